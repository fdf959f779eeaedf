//! TZX files, in which a ZX81 program is a "generalised data" block, or else sampled sound.

use std::cmp::Ordering;

use super::contents::{Contents, Kind};
use super::envelope::{Envelope, RATES};
use super::error::{Cause, Error};
use super::signal::{PULSES_IN_ONE, PULSES_IN_ZERO};
use super::{Tape, side};

pub(super) const SIGNATURE: &[u8] = b"ZXTape!\x1A";
const VERSION: [u8; 2] = [1, 20];
const GENERALISED_DATA: u8 = 0x19;
const DIRECT_RECORDING: u8 = 0x15;
const COMPRESSED_RECORDING: u8 = 0x18;
const PAUSE: u8 = 0x20;

// TZX counts T-states of the Spectrum's 3.5 MHz clock.
const CLOCK_HZ: usize = 3_500_000;
const HIGH: u16 = 530;
const LOW: u16 = 520;
const GAP: u16 = 4689;
const SILENCE_MS: u16 = 3000;
/// The flags of a symbol whose first half-pulse is forced high.
const BEGINS_HIGH: u8 = 3;

pub(super) fn write(recorded: &[u8]) -> Vec<u8> {
    let halves = 2 * PULSES_IN_ONE;
    let mut block = SILENCE_MS.to_le_bytes().to_vec();
    block.extend([0; 6]); // no pilot tone
    block.extend((8 * recorded.len() as u32).to_le_bytes());
    block.extend([halves as u8, 2]);
    for pulses in [PULSES_IN_ZERO, PULSES_IN_ONE] {
        let mut lengths = [HIGH, LOW].repeat(pulses - 1);
        lengths.extend([HIGH, GAP]);
        lengths.resize(halves, 0);
        block.push(BEGINS_HIGH);
        block.extend(lengths.into_iter().flat_map(u16::to_le_bytes));
    }
    block.extend(recorded);
    let length = (block.len() as u32).to_le_bytes();
    let silence = SILENCE_MS.to_le_bytes();
    [
        SIGNATURE,
        &VERSION,
        &[PAUSE],
        &silence,
        &[GENERALISED_DATA],
        &length,
        &block,
    ]
    .concat()
}

pub(super) fn read(file: &[u8]) -> Contents {
    if !file.starts_with(SIGNATURE) {
        return Error::at(0, Cause::Unsigned("TZX", "ZXTape!")).into();
    }
    let mut contents = Contents::default();
    let mut nothing_found = Error::at(file.len(), Cause::NoProgramBlock);
    let mut at = SIGNATURE.len() + VERSION.len();
    while let Some(&id) = file.get(at) {
        let end = block_length(id, &file[at + 1..]).map(|length| length.saturating_add(at + 1));
        let block = &file[at..end.unwrap_or(usize::MAX).min(file.len())];
        let is_cut = end.is_none_or(|end| end > file.len());
        let data = (id == GENERALISED_DATA).then(|| draft_data(block).or_else(|| data(block)));
        match data.flatten() {
            Some(Data { start, bytes }) => {
                contents.add(Tape::from_recorded(&bytes), at + start, bytes.len());
            }
            None if id == DIRECT_RECORDING && listen(block, at, &mut contents).is_some() => {}
            // After a program, only the start of another makes a damaged one.
            None if is_cut && (contents.recordings.is_empty() || id == GENERALISED_DATA) => {
                contents.add(Err(Error::at(0, Cause::CutBlock(id))), at, 0);
            }
            None => {
                if [DIRECT_RECORDING, COMPRESSED_RECORDING].contains(&id) {
                    nothing_found = Error::at(at, Cause::UnheardBlock(id));
                }
                if let Some(kind) = kind(id, is_cut) {
                    contents.leave(kind, at, block.len());
                }
            }
        }
        at += block.len();
    }
    contents.or(nothing_found)
}

/// Adds the programs in a block of one-bit samples that lies at `at`, if it has any.
fn listen(block: &[u8], at: usize, contents: &mut Contents) -> Option<()> {
    const HEADER: usize = 9;
    let rate = CLOCK_HZ
        .checked_div(number(block, 1, 2)?)
        .filter(|rate| RATES.contains(rate))?;
    let mut envelope = Envelope::new(rate as u32);
    for byte in block.get(HEADER..)? {
        (0..8)
            .rev()
            .for_each(|bit| envelope.hear(f32::from(byte >> bit & 1)));
    }
    let before = contents.recordings.len();
    let offset = |seconds| at + HEADER + (seconds * rate as f64) as usize / 8;
    side::listen(&[envelope], offset, contents);
    (contents.recordings.len() > before).then_some(())
}

/// What a block holds that is no program. Pauses and the marks round a group hold nothing.
fn kind(id: u8, is_cut: bool) -> Option<Kind> {
    let signal = |name| Some(Kind::Signal(id, name));
    match id {
        0x10 => signal("data at the Spectrum's speed"),
        0x11 => signal("turbo data"),
        0x12 | 0x13 => signal("pulses"),
        0x14 | 0x16 | 0x17 | GENERALISED_DATA => signal("data for another loader"),
        DIRECT_RECORDING | COMPRESSED_RECORDING => signal("sampled data"),
        PAUSE | 0x21 | 0x22 | 0x5A => None,
        0x23..=0x2B => Some(Kind::Remark("orders for the player")),
        0x30..=0x35 => Some(Kind::Remark("description")),
        _ if is_cut => Some(Kind::Tail),
        _ => signal("unknown data"),
    }
}

/// The length of a block, from what follows its ID.
fn block_length(id: u8, body: &[u8]) -> Option<usize> {
    // A fixed part that ends in a count, the width of that count, and the size of each item.
    let (fixed, width, item) = match id {
        0x10 => (4, 2, 1),
        0x11 => (18, 3, 1),
        0x12 => (4, 0, 0),
        0x13 => (1, 1, 2),
        0x14 => (10, 3, 1),
        DIRECT_RECORDING => (8, 3, 1),
        PAUSE | 0x23 | 0x24 => (2, 0, 0),
        0x21 | 0x30 => (1, 1, 1),
        0x22 | 0x25 | 0x27 => (0, 0, 0),
        0x26 => (2, 2, 2),
        0x28 | 0x32 => (2, 2, 1),
        0x31 => (2, 1, 1),
        0x33 => (1, 1, 3),
        0x34 => (8, 0, 0),
        0x35 => (20, 4, 1),
        0x40 => (4, 3, 1),
        0x5A => (9, 0, 0),
        // Every other block, those of later versions included, begins with its length.
        _ => (4, 4, 1),
    };
    Some((number(body, fixed - width, width)? * item).saturating_add(fixed))
}

/// The bytes that a block records, and where in it they begin.
struct Data {
    start: usize,
    bytes: Vec<u8>,
}

impl Data {
    /// `zero` and `one` are the lengths of each symbol's pulses. A ZX81's differ in number.
    fn new(start: usize, bytes: &[u8], zero: &[u8], one: &[u8]) -> Option<Self> {
        let used = |symbol: &[u8]| symbol.chunks(2).take_while(|it| it != &[0, 0]).count();
        let flip = match used(zero).cmp(&used(one)) {
            Ordering::Less => 0,
            Ordering::Equal => return None,
            Ordering::Greater => 0xFF,
        };
        let bytes = bytes.iter().map(|byte| byte ^ flip).collect();
        Some(Self { start, bytes })
    }
}

/// The data of a block as a draft of TZX 1.20 laid it out, which early emulators followed.
///
/// In the final layout these bytes would describe the symbols of a pilot tone that is not there.
fn draft_data(block: &[u8]) -> Option<Data> {
    let [0 | 1, 0, 0, 0, 0, 0, halves @ 1..=255, 2, rest @ ..] = block.get(5..)? else {
        return None;
    };
    let (table, rest) = rest.split_at_checked(2 * 2 * usize::from(*halves))?;
    let (zero, one) = table.split_at(table.len() / 2);
    // The bits used of the last byte, and the pause, come first.
    let bytes = rest.get(3..)?;
    Data::new(block.len() - bytes.len(), bytes, zero, one)
}

/// The data of a generalised data block, if it has one symbol for each kind of bit.
fn data(block: &[u8]) -> Option<Data> {
    let field = |at, width| number(block, at, width);
    let (pilot_runs, pilot_halves, pilot_symbols) = (field(7, 4)?, field(11, 1)?, field(12, 1)?);
    let (bits, halves, symbols) = (field(13, 4)?, field(17, 1)?, field(18, 1)?);
    let pilot = match (pilot_runs, pilot_symbols) {
        (0, _) => 0,
        (runs, 0) => runs
            .checked_mul(3)?
            .checked_add(256 * (1 + 2 * pilot_halves))?,
        (runs, symbols) => runs
            .checked_mul(3)?
            .checked_add(symbols * (1 + 2 * pilot_halves))?,
    };
    let (table, data) = block
        .get(19..)?
        .get(pilot..)?
        .split_at_checked(2 * (1 + 2 * halves))?;
    let (zero, one) = table.split_at(table.len() / 2);
    let bytes = &data[..data.len().min(bits / 8)];
    Data::new(block.len() - data.len(), bytes, &zero[1..], &one[1..]).filter(|_| symbols == 2)
}

/// A little-endian number.
fn number(bytes: &[u8], at: usize, width: usize) -> Option<usize> {
    let digits = bytes.get(at..at + width)?.iter().rev();
    Some(digits.fold(0, |number, &byte| number << 8 | usize::from(byte)))
}
