//! The cassette recorder on the MIC socket, which carries the same sync as the television.
//!
//! The signal is exact, so it is enough to count pulses: four to a zero, and nine to a one.

use std::collections::VecDeque;
use std::mem::take;

use crate::tape::{Error, Format, Tape};

/// T-states from one pulse of a bit to the next: 300 µs, give or take.
const SHORTEST_PULSE: u64 = 600;
const LONGEST_PULSE: u64 = 1_800;
/// T-states from the last pulse of a bit to the first of the next: 1,600 µs, give or take.
const LONGEST_GAP: u64 = 12_000;
/// Fewer bits may be a program's beeps.
const FEWEST_BITS: usize = 16;
/// More than all memory and a name.
const MOST_BITS: usize = 8 * 0x1_0100;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Recorder {
    last_pulse: u64,
    /// In the burst that is being heard.
    pulses: u32,
    bits: Vec<bool>,
    finished: VecDeque<Vec<u8>>,
}

impl Recorder {
    /// Takes the end of a sync, which is the start of a pulse. Gives the time since the last.
    #[inline]
    pub(crate) fn notice_sync(&mut self, now: u64) -> u64 {
        let period = now - std::mem::replace(&mut self.last_pulse, now);
        match period {
            ..SHORTEST_PULSE => {
                self.pulses = 0;
                self.end_recording();
            }
            SHORTEST_PULSE..=LONGEST_PULSE => {}
            _ if period <= LONGEST_GAP => self.end_burst(),
            _ => self.fall_silent(),
        }
        self.pulses = self.pulses.saturating_add(1);
        period
    }

    pub(crate) fn is_recording(&self, now: u64) -> bool {
        self.bits.len() >= FEWEST_BITS && now <= self.last_pulse + LONGEST_GAP
    }

    pub(crate) fn take(&mut self, now: u64) -> Option<Result<Tape, Error>> {
        if now > self.last_pulse + LONGEST_GAP {
            self.fall_silent();
        }
        let bytes = self.finished.pop_front()?;
        Format::P81.read(&bytes).into_iter().next()
    }

    fn fall_silent(&mut self) {
        self.end_burst();
        self.end_recording();
    }

    fn end_burst(&mut self) {
        match take(&mut self.pulses) {
            pulses @ (4 | 9) if self.bits.len() < MOST_BITS => self.bits.push(pulses == 9),
            _ => self.end_recording(),
        }
    }

    fn end_recording(&mut self) {
        if self.bits.len() >= FEWEST_BITS {
            let byte = |bits: &[bool]| bits.iter().fold(0, |byte, &bit| byte << 1 | u8::from(bit));
            self.finished
                .push_back(self.bits.chunks_exact(8).map(byte).collect());
        }
        self.bits.clear();
    }
}
