//! Works out which checks the computer makes in a turn, and which of them succeed.
//!
//! The port could say, but then a port that overlooked a move would also keep the position that
//! shows it out of the sweep. This only chooses positions, and has no part in a verdict.

use draughts_port::{Cell, Edition};

use super::check::{Check, Goal};
use crate::diff::grid::{self, DIRECTIONS, Grid, Place, SCAN};

/// When each cell of the scan is drawn by lot, in each of the two passes.
#[derive(Clone)]
pub(super) struct Lots {
    pub(super) seed: u16,
    ranks: [[u8; 49]; 2],
}

impl Lots {
    pub(super) fn new(seed: u16) -> Self {
        let mut state = seed;
        let ranks = [(); 2].map(|()| {
            let mut ranks = [0; 49];
            for (rank, (place, after)) in (0..).zip(grid::draws(state)) {
                ranks[Self::index(place)] = rank;
                state = after;
            }
            ranks
        });
        Self { seed, ranks }
    }

    fn index(place: Place) -> usize {
        (place - SCAN.start()) as usize
    }

    /// Sorts checks into the order in which the computer makes them.
    fn order(&self, check: Check) -> (Goal, u8, Option<usize>) {
        let rank = match check.goal {
            Goal::SafeStep => self.ranks[0][Self::index(check.place)],
            Goal::AnyStep => self.ranks[1][Self::index(check.place)],
            _ => check.place as u8,
        };
        let direction = DIRECTIONS.iter().position(|&way| way == check.direction);
        (check.goal, rank, direction)
    }
}

/// One turn of the computer's.
#[derive(Clone)]
pub(super) struct Turn {
    pub(super) lots: Lots,
    /// The board as the player left it, before any crowning.
    pub(super) start: Grid,
    /// The checks that succeed: one step, a chain of jumps, or none if the computer concedes.
    pub(super) moves: Vec<Check>,
    /// The board after each jump.
    after_jumps: Vec<Grid>,
}

impl Turn {
    pub(super) fn of(start: Grid, edition: Edition, lots: Lots) -> Self {
        let mut board = start.clone();
        for place in SCAN {
            board.put(place, grid::crowned(place, start.at(place)));
        }
        let holds = |board: &Grid, check: &Check| {
            (check.terms(edition)).all(|(place, kinds)| kinds.has(board.at(place)))
        };
        let pieces: Vec<Place> = SCAN.filter(|&at| board.at(at).is_computer()).collect();
        let first_for = |goal| {
            let checks = pieces.iter().flat_map(|&place| Check::at(goal, place));
            let successes = checks.filter(|check| holds(&board, check));
            successes.min_by_key(|&check| lots.order(check))
        };
        let goals = [Goal::Jump, Goal::Shield, Goal::SafeStep, Goal::AnyStep];
        let mut next = goals.into_iter().find_map(first_for);

        let (mut moves, mut after_jumps) = (Vec::new(), Vec::new());
        while let Some(check) = next.take() {
            moves.push(check);
            if check.goal <= Goal::NextJump {
                board.put(check.ahead(2), board.at(check.place));
                board.put(check.ahead(1), Cell::Empty);
                board.put(check.place, Cell::Empty);
                after_jumps.push(board.clone());
                let mut further = Check::at(Goal::NextJump, check.ahead(2)).into_iter();
                next = further.find(|check| holds(&board, check));
            }
        }
        Self {
            lots,
            start,
            moves,
            after_jumps,
        }
    }

    /// The board on which the computer makes a check, unless it moves before it gets that far.
    pub(super) fn board_at(&self, check: Check) -> Option<&Grid> {
        let is_reached = |chosen: Option<&Check>| {
            chosen.is_none_or(|&chosen| self.lots.order(check) <= self.lots.order(chosen))
        };
        if check.goal != Goal::NextJump {
            return is_reached(self.moves.first()).then_some(&self.start);
        }
        let lands_there = |&index: &usize| {
            self.moves[index].ahead(2) == check.place && is_reached(self.moves.get(index + 1))
        };
        let jump = (0..self.after_jumps.len()).find(lands_there)?;
        Some(&self.after_jumps[jump])
    }
}
