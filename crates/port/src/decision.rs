//! Why the computer moved as it did.

use std::fmt;

use crate::{Cell, Place};

/// One step or jump of the computer's, and the reason for it. Telling it changes nothing in the game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decision {
    /// The cell that the piece left.
    pub from: Place,
    /// The cell that it reached.
    pub to: Place,
    /// The man or king that moved.
    pub piece: Cell,
    /// What made the program choose this move.
    pub reason: Reason,
}

/// The part of the program that chose a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Phase {
    /// Lines 9350-9380.
    Opening,
    /// Lines 2000-2210.
    Capture,
    /// Lines 2240-2345.
    Shield,
    /// Lines 2348-2490.
    Random,
}

/// What the program had found when it chose a move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// It has the first move, and picks one of six without looking.
    Opening,
    /// This is the first jump that it came to.
    #[non_exhaustive]
    Capture {
        /// The cell that it jumped over.
        taken: Place,
        /// Which jump of the turn this is, from 1.
        jump: u8,
    },
    /// It has no jump, and fills the cell behind a piece that stands next to an enemy.
    #[non_exhaustive]
    Shield {
        /// The computer's piece that is now backed up.
        shielded: Place,
        /// The player's piece, which may or may not have been able to jump it.
        threat: Place,
        /// Whether line 2280, which is for kings, saw it before line 2290 could.
        by_kings_line: bool,
    },
    /// It has nothing to take or to shield, and draws cells by lot until a piece can step.
    #[non_exhaustive]
    Random {
        /// How many cells it drew, most of them empty or off the board. A pass has 49.
        draws: u8,
        /// Whether the step passed line 2406. If none does, a second pass takes any step.
        looked_safe: bool,
        /// What it turned down on the way, in order.
        passed_over: Vec<PassedOver>,
    },
}

/// A piece that was drawn by lot, and why it did not move, or not that way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PassedOver {
    /// It has no empty cell to step to.
    #[non_exhaustive]
    Blocked {
        /// Where it stands.
        piece: Place,
    },
    /// Line 2406 refused one of its steps.
    #[non_exhaustive]
    Unsafe {
        /// Where it stands.
        piece: Place,
        /// Where it would have gone.
        to: Place,
        /// The first of the player's pieces that the line saw.
        enemy: Place,
    },
}

impl Decision {
    /// The part of the program that chose the move.
    pub fn phase(&self) -> Phase {
        match self.reason {
            Reason::Opening => Phase::Opening,
            Reason::Capture { .. } => Phase::Capture,
            Reason::Shield { .. } => Phase::Shield,
            Reason::Random { .. } => Phase::Random,
        }
    }

    /// The BASIC lines that chose the move and, last, the one that put the piece down.
    pub fn lines(&self) -> &'static [u16] {
        match self.reason {
            Reason::Opening => &[9350, 9360, 9370],
            Reason::Capture { jump: 1, .. } => &[8020, 2080, 2125],
            Reason::Capture { .. } => &[8020, 2190, 2125],
            Reason::Shield { by_kings_line, .. } if by_kings_line => &[2280, 2320],
            Reason::Shield { .. } => &[2290, 2320],
            Reason::Random { looked_safe, .. } if looked_safe => &[2373, 2406, 2460],
            Reason::Random { .. } => &[2373, 2410, 2460],
        }
    }
}

impl fmt::Display for Phase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Opening => "opening",
            Self::Capture => "capture",
            Self::Shield => "shield",
            Self::Random => "random",
        })
    }
}
