//! Puts a chosen seed in the place of the one that RAND leaves.

use zx81::Machine;

use super::{inspect, statement};
use crate::basic::keyword::RAND;
use crate::sysvar::{self, FRAMES, SEED, high};

/// A seed that waits for its RAND.
#[derive(Clone, Copy, Debug)]
pub(super) struct PendingSeed {
    pub(super) seed: u16,
    /// Whether it passes over a RAND that has a seed of its own, as `RAND 1` has.
    pub(super) only_for_frames: bool,
}

impl PendingSeed {
    /// Called when SEED has been written, which RND does too. Gives itself back if it must wait on.
    pub(super) fn offer(self, machine: &mut Machine) -> Option<Self> {
        let Some(line) = inspect::running(machine, RAND) else {
            return Some(self);
        };
        // In SLOW mode a frame may be counted between the reading of FRAMES and the writing of SEED.
        let lag = sysvar::word(machine, SEED).wrapping_sub(sysvar::word(machine, FRAMES));
        let literal =
            statement::find(&line, &[RAND]).and_then(|at| statement::literal_after(&line, at));
        let is_from_frames = lag <= 1 && literal.is_none_or(|seed| seed < 0.5);
        if self.only_for_frames && !is_from_frames {
            return Some(self);
        }
        sysvar::set_word(machine, SEED, self.seed);
        machine.watch(high(SEED), false);
        None
    }
}
