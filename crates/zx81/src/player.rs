//! The cassette player on the EAR socket.

use std::sync::Arc;

/// Plays pulses that are high and low by turns, and then silence.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Player {
    pulses: Arc<[u32]>,
    /// The pulse that was last heard, and when it began.
    current: usize,
    began: u64,
}

impl Player {
    pub(crate) fn start(pulses: &[u32], now: u64) -> Self {
        Self {
            pulses: pulses.into(),
            current: 0,
            began: now,
        }
    }

    pub(crate) fn is_high(&mut self, now: u64) -> bool {
        while let Some(&length) = self.pulses.get(self.current) {
            if now < self.began + u64::from(length) {
                return self.current & 1 == 0;
            }
            self.began += u64::from(length);
            self.current += 1;
        }
        false
    }
}
