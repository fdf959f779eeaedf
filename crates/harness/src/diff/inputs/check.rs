//! The conditions that the computer checks, as patterns of cells.

use draughts_port::Edition;

use super::grid::{self, DIRECTIONS, Direction, Grid, SCAN, Subscript};
use super::kinds::Kinds;

/// What the computer looks for, in the order in which it looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Goal {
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
pub(super) type Term = (Subscript, Kinds);

/// The one term of a condition that is false, if any is.
pub(super) type Miss = Option<usize>;

/// One goal, checked on one square in one direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Check {
    pub(super) goal: Goal,
    /// Z.
    pub(super) place: Subscript,
    /// X(D).
    pub(super) direction: Direction,
}

impl Check {
    /// Every check for a goal, in the order of the computer's scan.
    pub(super) fn all(goal: Goal) -> impl Iterator<Item = Self> + Clone {
        SCAN.filter(|&place| grid::is_square(place))
            .flat_map(move |place| Self::at(goal, place))
    }

    pub(super) fn at(goal: Goal, place: Subscript) -> [Self; 4] {
        DIRECTIONS.map(|direction| Self {
            goal,
            place,
            direction,
        })
    }

    /// The cell that many steps along. A negative count looks behind.
    pub(super) fn ahead(self, steps: i8) -> Subscript {
        self.place + steps * self.direction
    }

    /// What must all be true for the computer to make this move. The piece on Z comes first.
    pub(super) fn terms(self, edition: Edition) -> impl Iterator<Item = Term> + Clone {
        let (terms, count) = self.basic_terms();
        let near_landing = [2 * self.direction, 13 * self.direction.signum()];
        let safety = (near_landing.into_iter().chain([self.watched_side(edition)]))
            .filter(move |_| self.goal == Goal::SafeStep)
            .map(move |offset| (self.place + offset, !Kinds::HUMAN));
        terms.into_iter().take(count).chain(safety)
    }

    /// The terms but for line 2406's test of safety: so many of an array.
    fn basic_terms(self) -> ([Term; 4], usize) {
        let term = |steps, kinds| (self.ahead(steps), kinds);
        let (mover, enemy) = (
            term(0, Kinds::movers(self.direction)),
            term(1, Kinds::HUMAN),
        );
        match self.goal {
            Goal::Jump | Goal::NextJump => ([mover, enemy, term(2, Kinds::EMPTY), mover], 3),
            Goal::Shield => {
                let [shielded, filler] = [0, -2].map(|steps| term(steps, Kinds::COMPUTER));
                ([shielded, enemy, term(-1, Kinds::EMPTY), filler], 4)
            }
            Goal::SafeStep | Goal::AnyStep => ([mover, term(1, Kinds::EMPTY), mover, mover], 2),
        }
    }

    pub(super) fn succeeds(self, board: &Grid, edition: Edition) -> bool {
        (self.terms(edition)).all(|(place, kinds)| kinds.has(board.at(place)))
    }

    /// Which of the basic terms is false, unless several are.
    pub(super) fn only_miss(self, board: &Grid) -> Option<Miss> {
        let ((terms, count), mut miss) = (self.basic_terms(), None);
        for (index, &(place, kinds)) in terms[..count].iter().enumerate() {
            if !kinds.has(board.at(place)) && miss.replace(index).is_some() {
                return None;
            }
        }
        Some(miss)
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
