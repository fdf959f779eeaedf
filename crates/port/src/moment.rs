//! What can be seen of the program when it pauses, asks or stops.

use crate::{Board, Decision, Quirks, Screen};

/// The program's state at a point where it waits.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Moment {
    /// What it waits for.
    pub wait: Wait,
    /// The system variable SEED.
    pub seed: u16,
    /// S and T.
    pub score: Score,
    /// A(). At a pause this is the board that is about to be drawn.
    pub board: Board,
    /// The screen.
    pub screen: Screen,
    /// The bugs that have struck since the moment before.
    pub quirks: Quirks,
    /// The computer's move since the moment before. Each jump of a chain has a moment of its own.
    pub decision: Option<Decision>,
}

/// How many pieces the program thinks that each side has taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    /// S.
    pub computer: u8,
    /// T.
    pub human: u8,
}

/// The three ways in which the program waits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wait {
    /// The PAUSE before each drawing of the board.
    Pause,
    /// An INPUT.
    Input(Prompt),
    /// For ever: a report is on the screen.
    Stop(Ending),
}

/// The program's four INPUT statements.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Prompt {
    /// DO YOU WANT THE FIRST MOVE?
    FirstMove,
    /// The square to move from.
    From,
    /// The square to move to.
    To,
    /// CAN YOU JUMP AGAIN?
    JumpAgain,
}

/// The ways in which the program ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ending {
    /// The computer has no move.
    Conceded,
    /// S has reached 12.
    ComputerWon,
    /// T has reached 12.
    HumanWon,
    /// The program has used a square that was never set.
    SubscriptWrong,
}

impl Wait {
    /// The BASIC line that waits.
    pub fn line(self) -> u16 {
        match self {
            Self::Pause => 7007,
            Self::Input(Prompt::FirstMove) => 9310,
            Self::Input(Prompt::From) => 1020,
            Self::Input(Prompt::To) => 1040,
            Self::Input(Prompt::JumpAgain) => 7280,
            Self::Stop(Ending::Conceded) => 7220,
            Self::Stop(Ending::ComputerWon | Ending::HumanWon) => 7250,
            Self::Stop(Ending::SubscriptWrong) => 1430,
        }
    }
}

impl Ending {
    /// The ZX81's report code: 9 for STOP, 3 for a subscript out of range.
    pub fn report(self) -> char {
        match self {
            Self::Conceded | Self::ComputerWon | Self::HumanWon => '9',
            Self::SubscriptWrong => '3',
        }
    }
}
