//! Makes programs of the runs of bits that were heard on one side of a cassette.
//!
//! A drop-out breaks a program into several runs. It must still count as one, or every later
//! program would answer to the wrong number.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::burst::THRESHOLDS;
use super::contents::{Contents, Kind};
use super::demodulate::{self, LAST_BITS, Run, SHORTEST_LEADER};
use super::envelope::Envelope;
use super::error::{Cause, Error};
use super::image::END_OF_VARIABLES;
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

/// Adds the programs that any of the `channels` holds. `offset` places a time in the file.
pub(super) fn listen(
    channels: &[Envelope],
    offset: impl Fn(f64) -> usize,
    contents: &mut Contents,
) {
    // Channels are not mixed: one may be dead, or the other's opposite.
    let runs = THRESHOLDS.iter().flat_map(|&threshold| {
        let channels = channels.iter();
        channels.flat_map(move |channel| demodulate::runs(channel, threshold))
    });
    let earlier = contents.recordings.len();
    let mut last_heard = f64::NEG_INFINITY;
    // Of the last program, if it is damaged and its length is known.
    let mut bits_to_come = None;
    for Piece { run, tape } in clearest(runs) {
        let silence = run.start() - std::mem::replace(&mut last_heard, run.end());
        let announced = Tape::announced_length(&run.bytes);
        let is_headless = tape.is_err() && announced.is_none();
        let carries_on = silence < SHORTEST_LEADER;
        let fills_the_gap = bits_to_come.map_or(silence < LONGEST_DROP_OUT, |bits: usize| {
            run.bursts.len() <= bits + 8 * SPARE_BYTES
        });
        let leave_from = |byte| {
            let start = offset(run.time_of(byte));
            (start, offset(run.end()) - start)
        };
        match contents.recordings[earlier..].last() {
            Some(Err(_)) if carries_on || (is_headless && fills_the_gap) => {
                bits_to_come = bits_to_come.map(|bits| bits.saturating_sub(run.bursts.len()));
            }
            Some(Ok(_)) if carries_on && is_headless => {
                let (start, length) = leave_from(0);
                contents.leave(Kind::Bits, start, length);
            }
            _ => {
                bits_to_come = announced.map(|bytes| (8 * bytes).saturating_sub(run.bursts.len()));
                let used = tape.as_ref().map_or(usize::MAX, Tape::length);
                if (run.bursts.len() / 8).saturating_sub(used) > SPARE_BYTES {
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
    // Only the lines before the doubt are sure.
    let doubtful = |at: usize| {
        let sure = Tape::from_recorded(&run.bytes[..at.min(heard)]).err();
        Error::at(at, Cause::DoubtfulBit).salvaging(sure.as_ref().map_or(&[], Error::salvage))
    };
    match Tape::from_recorded(&run.bytes) {
        // Any bits at all may hold an E_LINE, but only a program ends just where that says.
        Ok(tape) if has_no_start && run.bursts.len() / 8 > tape.length() + SPARE_BYTES => {
            Err(Error::at(0, Cause::NoStart))
        }
        Err(_) if has_no_start && heard > LONGEST_NAME + Image::PROGRAM => {
            Err(Error::at(0, Cause::NoStart))
        }
        Err(error) if error.offset() == Some(heard) => {
            let stop = (run.bits.len() < run.bursts.len()).then_some(heard);
            let doubt = run.slip.or(stop);
            Err(doubt.map_or(error, doubtful))
        }
        Ok(tape) => match run.slip.filter(|&at| at < tape.length()) {
            Some(at) if !tape.image().is_well_formed() => Err(doubtful(at)),
            _ if is_shifted(run, &tape) => {
                Err(Error::at(tape.length(), Cause::Shifted).salvaging(tape.image().program()))
            }
            _ => Ok(tape),
        },
        other => other,
    }
}

/// A tape has no checksum, but a bit too many or too few spoils the bytes that end its screen and
/// its variables. Its author may have changed those, so it takes two signs to show damage.
fn is_shifted(run: &Run, tape: &Tape) -> bool {
    let due = 8 * tape.length();
    // The frame sync or the click after a SAVE is as long as a bit, and can stand in for a lost one.
    let is_short = run.bits[due - LAST_BITS..due]
        .iter()
        .any(|bit| !bit.is_clear);
    let spare = run.bits[due..].iter().rposition(|bit| bit.is_clear);
    let is_long =
        spare.is_some_and(|last| last % 8 != 7 || run.bytes[(due + last) / 8] == END_OF_VARIABLES);
    let signs = [
        is_short || is_long,
        !tape.image().is_well_ended(),
        tape.image().is_shifted(),
    ];
    signs.iter().filter(|&&sign| sign).count() >= 2
}
