//! The 1980s program's three phases (capture, shield, random move), held to legal moves.
//!
//! It reasons in the program's own cell numbers, with its own side at the top.

use fastrand::Rng;

use crate::moves::Move;
use crate::opponent::pick;
use crate::position::Position;
use crate::square::{Side, Square};

/// The steps between cells, in the order that the program tries them: the forward two first.
const DIRECTIONS: [i32; 4] = [-6, -7, 6, 7];

pub(crate) fn choose(position: &Position, random: &mut Rng) -> Option<Move> {
    let view = View(position);
    let mut moves = position.legal_moves();
    moves.sort_by_cached_key(|&it| view.scan_order(it));
    if position.must_capture() {
        return moves.first().copied();
    }
    let shields = moves
        .iter()
        .filter_map(|&it| Some((view.shielded(it)?, view.scan_order(it).1, it)));
    if let Some((.., shield)) = shields.min_by(|a, b| (a.0, &a.1).cmp(&(b.0, &b.1))) {
        return Some(shield);
    }
    let safe: Vec<_> = moves
        .iter()
        .copied()
        .filter(|&it| view.looks_safe(it))
        .collect();
    let mut choices = if safe.is_empty() { moves } else { safe };
    // The program picks a piece at random, and then the first direction that will do.
    choices.dedup_by_key(|it| it.from());
    pick(&choices, random)
}

struct View<'a>(&'a Position);

impl View<'_> {
    fn cell(&self, square: Square) -> i32 {
        let from_home = i32::from(match self.0.turn() {
            Side::Black => square.number() - 1,
            Side::White => 32 - square.number(),
        });
        let row = from_home / 4;
        72 - row * 13 / 2 - from_home % 4
    }

    fn holds(&self, cell: i32, side: Side) -> bool {
        let square = Square::all().find(|&it| self.cell(it) == cell);
        square
            .and_then(|it| self.0.piece_at(it))
            .is_some_and(|piece| piece.side == side)
    }

    fn is_enemy(&self, cell: i32) -> bool {
        self.holds(cell, self.0.turn().opponent())
    }

    /// Lines 2009-2190 go through the cells upwards, and take the first direction at each jump.
    fn scan_order(&self, candidate: Move) -> (i32, Vec<Option<usize>>) {
        let reach = if candidate.is_capture() { 2 } else { 1 };
        let direction = |hop: &[Square]| {
            let step = (self.cell(hop[1]) - self.cell(hop[0])) / reach;
            DIRECTIONS.iter().position(|&it| it == step)
        };
        (
            self.cell(candidate.from()),
            candidate.route().windows(2).map(direction).collect(),
        )
    }

    /// Lines 2240-2345: the cell of the piece that this step backs up against an enemy, if any.
    fn shielded(&self, step: Move) -> Option<i32> {
        let (from, to) = (self.cell(step.from()), self.cell(step.to()));
        let (friend, attacker) = (to + (to - from), to + 2 * (to - from));
        (self.holds(friend, self.0.turn()) && self.is_enemy(attacker)).then_some(friend)
    }

    /// Line 2406, with its slip: it looks at the neighbour on one side, whichever way the step goes.
    fn looks_safe(&self, step: Move) -> bool {
        let from = self.cell(step.from());
        let direction = self.cell(step.to()) - from;
        ![2 * direction, 13 * direction.signum(), 1]
            .iter()
            .any(|offset| self.is_enemy(from + offset))
    }
}
