//! The signal that SAVE makes: each bit is a burst of pulses, and then a gap.

/// Each half of a pulse: 150 µs.
const HALF_PULSE: u32 = 488;
/// From the end of a bit's last high half to the next bit.
const GAP: u32 = 4_354;

pub(super) const PULSES_IN_ZERO: usize = 4;
pub(super) const PULSES_IN_ONE: usize = 9;

/// Lengths in T-states, high and low by turns, for each byte from its top bit down.
pub(super) fn pulses(bytes: &[u8]) -> impl Iterator<Item = u32> {
    let bits = bytes
        .iter()
        .flat_map(|byte| (0..8).rev().map(move |bit| byte >> bit & 1 == 1));
    bits.flat_map(|one| {
        let count = if one { PULSES_IN_ONE } else { PULSES_IN_ZERO };
        std::iter::repeat_n(HALF_PULSE, 2 * count - 1).chain([GAP])
    })
}
