//! Makes programs of the runs of bits that were heard on one side of a cassette.
//!
//! A drop-out breaks a program into several runs. It must still count as one, or every later
//! program would answer to the wrong number.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::contents::{Contents, Kind};
use super::demodulate::{Run, SHORTEST_LEADER};
use super::error::{Cause, Error};
use super::{Image, LONGEST_NAME, Tape};

/// How long a drop-out may last, in seconds, in a program whose length was not heard.
const LONGEST_DROP_OUT: f64 = 2.0;
/// A recorder's click, or the byte more that some tools record.
const SPARE_BYTES: usize = 2;

/// A run of bits, and the program that it would be by itself.
struct Piece {
    run: Run,
    tape: Result<Tape, Error>,
}

/// `runs` come from every way of listening, the likeliest first. `offset` places a time in the file.
pub(super) fn programs(runs: impl Iterator<Item = Run>, offset: impl Fn(f64) -> usize) -> Contents {
    let mut contents = Contents::default();
    let mut last_heard = f64::NEG_INFINITY;
    // Of the last program, if it is damaged and its length is known.
    let mut bits_to_come = None;
    for Piece { run, tape } in clearest(runs) {
        let silence = run.start() - std::mem::replace(&mut last_heard, run.end());
        let announced = Tape::announced_length(&run.bytes);
        let is_headless = tape.is_err() && announced.is_none();
        let carries_on = silence < SHORTEST_LEADER;
        let fills_the_gap = bits_to_come.map_or(silence < LONGEST_DROP_OUT, |bits: usize| {
            run.bits <= bits + 8 * SPARE_BYTES
        });
        let leave_from = |byte| {
            let start = offset(run.time_of(byte));
            (start, offset(run.end()) - start)
        };
        match contents.recordings.last() {
            Some(Err(_)) if carries_on || (is_headless && fills_the_gap) => {
                bits_to_come = bits_to_come.map(|bits| bits.saturating_sub(run.bits));
            }
            Some(Ok(_)) if carries_on && is_headless => {
                let (start, length) = leave_from(0);
                contents.leave(Kind::Bits, start, length);
            }
            _ => {
                bits_to_come = announced.map(|bytes| (8 * bytes).saturating_sub(run.bits));
                let used = tape.as_ref().map_or(usize::MAX, Tape::length);
                if (run.bits / 8).saturating_sub(used) > SPARE_BYTES {
                    let (start, length) = leave_from(used);
                    contents.leave(Kind::Bits, start, length);
                }
                contents.recordings.push(tape.map_err(|error| {
                    let seconds = run.time_of(error.offset().unwrap_or(0));
                    error.heard_at(offset(seconds), seconds)
                }));
            }
        }
    }
    contents
}

/// The best reading of each stretch of the tape, in order of time.
fn clearest(runs: impl Iterator<Item = Run>) -> impl Iterator<Item = Piece> {
    let piece = |run| Piece {
        tape: program(&run),
        run,
    };
    let mut pieces: Vec<Piece> = runs.map(piece).collect();
    pieces.sort_by_key(|it| it.tape.is_err().then_some(Reverse(it.run.bytes.len())));
    let microseconds = |seconds: f64| (seconds * 1e6) as u64;
    let mut by_start = BTreeMap::<u64, Piece>::new();
    for piece in pieces {
        let before = by_start.range(..microseconds(piece.run.end())).next_back();
        if before.is_none_or(|(_, other)| other.run.end() < piece.run.start()) {
            by_start.insert(microseconds(piece.run.start()), piece);
        }
    }
    by_start.into_values()
}

fn program(run: &Run) -> Result<Tape, Error> {
    let heard = run.bytes.len();
    let has_no_start = Tape::announced_length(&run.bytes).is_none();
    match Tape::from_recorded(&run.bytes) {
        // Any bits at all may hold an E_LINE, but only a program ends just where that says.
        Ok(tape) if has_no_start && run.bits / 8 > tape.length() + SPARE_BYTES => {
            Err(Error::at(0, Cause::NoStart))
        }
        Err(_) if has_no_start && heard > LONGEST_NAME + Image::PROGRAM => {
            Err(Error::at(0, Cause::NoStart))
        }
        // A tape has no checksum, but a bit too many shifts the image's last byte, which is fixed.
        Ok(tape) if run.has_spare_bits && !tape.image().is_well_ended() => {
            Err(Error::at(heard, Cause::StrayBits).salvaging(tape.image().program()))
        }
        other => other,
    }
}
