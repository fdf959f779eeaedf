//! The signal that SAVE makes: each bit is a burst of pulses, and then a gap.

/// Each half of a pulse: 150 µs.
const HALF_PULSE: u32 = 488;
/// From the end of a bit's last high half to the next bit.
const GAP: u32 = 4_354;
/// The silence by which LOAD knows that a recording begins: one second.
const LEADER: u32 = 3_250_000;

pub(super) const PULSES_IN_ZERO: usize = 4;
pub(super) const PULSES_IN_ONE: usize = 9;

/// Lengths in T-states, high and low by turns.
pub(super) fn pulses(bytes: impl Iterator<Item = u8>) -> Vec<u32> {
    let mut lengths = vec![0, LEADER];
    for byte in bytes {
        for bit in (0..8).rev() {
            let one = byte >> bit & 1 == 1;
            let count = if one { PULSES_IN_ONE } else { PULSES_IN_ZERO };
            lengths.extend(std::iter::repeat_n(HALF_PULSE, 2 * count - 1));
            lengths.push(GAP);
        }
    }
    lengths
}
