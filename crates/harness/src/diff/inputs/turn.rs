//! The model of the computer's turn on which games and positions are chosen: which checks it makes,
//! and which of them succeed.
//!
//! The port could say, but then a port that overlooked a move would also keep the position that
//! shows it out of the check. The model has no part in a verdict.

use draughts_port::{Cell, Edition};

use super::check::{Check, Goal};
use super::grid::{self, DIRECTIONS, Direction, Grid, SCAN, Subscript};

/// Lines 2355-2436: the order in which the cells are drawn at random, in each of the two passes.
#[derive(Clone)]
pub(super) struct Lots {
    pub(super) seed: u16,
    drawn: [[Subscript; 49]; 2],
}

impl Lots {
    pub(super) fn new(seed: u16) -> Self {
        let mut state = u32::from(seed);
        let drawn = [(); 2].map(|()| {
            let mut undrawn = Vec::from_iter(SCAN);
            [(); 49].map(|()| {
                state = 75 * (state + 1) % 65537 - 1;
                undrawn.swap_remove((state as usize * undrawn.len()) >> 16)
            })
        });
        Self { seed, drawn }
    }

    /// How many cells the computer looks at for a goal before it comes to this one.
    pub(super) fn rank(&self, goal: Goal, place: Subscript) -> usize {
        let drawn = self
            .pass(goal)
            .and_then(|cells| cells.iter().position(|&cell| cell == place));
        drawn.unwrap_or((place - SCAN.start()) as usize)
    }

    fn pass(&self, goal: Goal) -> Option<&[Subscript; 49]> {
        match goal {
            Goal::SafeStep => Some(&self.drawn[0]),
            Goal::AnyStep => Some(&self.drawn[1]),
            _ => None,
        }
    }

    /// Whether the computer makes one check no later than another.
    fn is_in_order(&self, first: Check, second: Check) -> bool {
        let order = |check: Check| {
            let direction = DIRECTIONS.iter().position(|&way| way == check.direction);
            (self.rank(check.goal, check.place), direction)
        };
        first.goal < second.goal || (first.goal == second.goal && order(first) <= order(second))
    }

    /// Each goal with each cell, in the order of a turn in which nothing is found.
    fn search(&self) -> impl Iterator<Item = (Goal, Subscript)> {
        let goals = [Goal::Jump, Goal::Shield, Goal::SafeStep, Goal::AnyStep];
        goals.into_iter().flat_map(move |goal| {
            let cell = move |(rank, scanned)| self.pass(goal).map_or(scanned, |cells| cells[rank]);
            SCAN.enumerate().map(move |next| (goal, cell(next)))
        })
    }
}

/// One turn of the computer's.
#[derive(Clone)]
pub(super) struct Turn {
    pub(super) edition: Edition,
    pub(super) lots: Lots,
    /// The board as the player left it, before any crowning.
    pub(super) start: Grid,
    /// The checks that succeed: one step, a chain of jumps, or none if the computer concedes.
    pub(super) moves: Vec<Check>,
    /// The board after crowning, and then after each jump.
    boards: Vec<Grid>,
}

/// A cell that the computer looks at, for one goal.
pub(super) struct Visit<'a> {
    pub(super) goal: Goal,
    pub(super) place: Subscript,
    pub(super) board: &'a Grid,
    /// The direction in which it finds a move there.
    pub(super) found: Option<Direction>,
}

impl Turn {
    pub(super) fn of(start: Grid, edition: Edition, lots: Lots) -> Self {
        let mut board = start.clone();
        for place in SCAN {
            board.put(place, grid::crowned(place, start.at(place)));
        }
        let find = |board: &Grid, goal, place| {
            let mut checks = Check::at(goal, place).into_iter();
            checks.find(|check| check.succeeds(board, edition))
        };
        let mut next = (lots.search())
            .filter(|&(_, place)| board.at(place).is_computer())
            .find_map(|(goal, place)| find(&board, goal, place));
        let (mut moves, mut boards) = (Vec::new(), vec![board.clone()]);
        while let Some(check) = next.take() {
            moves.push(check);
            if check.goal <= Goal::NextJump {
                board.put(check.ahead(2), board.at(check.place));
                board.put(check.ahead(1), Cell::Empty);
                board.put(check.place, Cell::Empty);
                boards.push(board.clone());
                next = find(&board, Goal::NextJump, check.ahead(2));
            }
        }
        Self {
            edition,
            lots,
            start,
            moves,
            boards,
        }
    }

    /// The cells that it looks at, in order.
    pub(super) fn visits(&self) -> Vec<Visit<'_>> {
        let visit = |goal, place, jumps: usize| {
            let is_here = |made: &&Check| (made.goal, made.place) == (goal, place);
            let found = self.moves.get(jumps).filter(is_here);
            Visit {
                goal,
                place,
                board: &self.boards[jumps],
                found: found.map(|made| made.direction),
            }
        };
        let mut visits = Vec::new();
        for (goal, place) in self.lots.search() {
            visits.push(visit(goal, place, 0));
            if visits.last().is_some_and(|last| last.found.is_some()) {
                break;
            }
        }
        let landing = |jumps: usize| visit(Goal::NextJump, self.moves[jumps - 1].ahead(2), jumps);
        visits.extend((1..self.boards.len()).map(landing));
        visits
    }

    /// The board on which the computer makes a check, unless it moves before it gets that far.
    pub(super) fn board_at(&self, check: Check) -> Option<&Grid> {
        let is_reached = |jumps: usize| {
            (self.moves.get(jumps)).is_none_or(|&made| self.lots.is_in_order(check, made))
        };
        if check.goal != Goal::NextJump {
            return is_reached(0).then_some(&self.start);
        }
        let lands_there =
            |&jumps: &usize| self.moves[jumps - 1].ahead(2) == check.place && is_reached(jumps);
        Some(&self.boards[(1..self.boards.len()).find(lands_there)?])
    }
}
