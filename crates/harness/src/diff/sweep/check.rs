//! The conditions that the computer checks, as patterns of cells.

use draughts_port::Edition;

use super::kinds::Kinds;
use crate::diff::grid::{self, DIRECTIONS, Direction, Place, SCAN};

/// What the computer looks for, in the order in which it looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Goal {
    /// Lines 2009-2110 and 8000-8050.
    Jump,
    /// Lines 2155-2190: a further jump, by the piece that has just landed.
    NextJump,
    /// Lines 2240-2305.
    Shield,
    /// Lines 2373-2436 with line 2406.
    SafeStep,
    /// The same with line 2410.
    AnyStep,
}

/// One part of a condition: a cell, and what it must hold.
pub(super) type Term = (Place, Kinds);

/// One goal, checked on one square in one direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Check {
    pub(super) goal: Goal,
    /// Z.
    pub(super) place: Place,
    /// X(D).
    pub(super) direction: Direction,
}

impl Check {
    /// Every check for a goal, in the order of the computer's scan.
    pub(super) fn all(goal: Goal) -> impl Iterator<Item = Self> + Clone {
        SCAN.filter(|&place| grid::is_square(place))
            .flat_map(move |place| Self::at(goal, place))
    }

    pub(super) fn at(goal: Goal, place: Place) -> [Self; 4] {
        DIRECTIONS.map(|direction| Self {
            goal,
            place,
            direction,
        })
    }

    /// The cell that many steps along. A negative count looks behind.
    pub(super) fn ahead(self, steps: i8) -> Place {
        self.place + steps * self.direction
    }

    /// What must all be true for the computer to make this move. The piece on Z comes first.
    pub(super) fn terms(self, edition: Edition) -> impl Iterator<Item = Term> + Clone {
        let piece = match self.goal {
            Goal::Shield => Kinds::COMPUTER,
            _ => Kinds::movers(self.direction),
        };
        let next = match self.goal {
            Goal::SafeStep | Goal::AnyStep => Kinds::EMPTY,
            _ => Kinds::HUMAN,
        };
        let others = match self.goal {
            Goal::Jump | Goal::NextJump => [Some((self.ahead(2), Kinds::EMPTY)), None, None],
            Goal::Shield => [
                Some((self.ahead(-1), Kinds::EMPTY)),
                Some((self.ahead(-2), Kinds::COMPUTER)),
                None,
            ],
            Goal::SafeStep => [
                self.ahead(2),
                self.place + 13 * self.direction.signum(),
                self.place + self.watched_side(edition),
            ]
            .map(|place| Some((place, !Kinds::HUMAN))),
            Goal::AnyStep => [None; 3],
        };
        let first = [(self.place, piece), (self.ahead(1), next)];
        first.into_iter().chain(others.into_iter().flatten())
    }

    /// Which cell beside the piece line 2406 looks at. The original always looks to the left.
    pub(super) fn watched_side(self, edition: Edition) -> i8 {
        let goes_right = matches!(self.direction, -7 | 6);
        if goes_right && edition != Edition::Original {
            -1
        } else {
            1
        }
    }
}
