//! Counts the leaves of the game tree, to prove the move generator and to time it.

use crate::moves::Move;
use crate::position::{Position, paired};
use crate::square::Direction::{self, DownLeft, DownRight, UpLeft, UpRight};
use crate::square::{Bits, Side};

impl Position {
    /// How many ways there are to play `depth` more moves. The draw rule plays no part.
    ///
    /// ```
    /// assert_eq!(draughts_checkers::Position::START.perft(4), 1469);
    /// ```
    pub fn perft(&self, depth: u8) -> u64 {
        match depth {
            0 => 1,
            1 => count_moves(self),
            _ => descend(*self, depth),
        }
    }
}

#[inline(always)]
fn descend(position: Position, depth: u8) -> u64 {
    match (position.turn, position.kings != 0) {
        (Side::Black, false) => leaves::<true, false>(&position, depth),
        (Side::Black, true) => leaves::<true, true>(&position, depth),
        (Side::White, false) => leaves::<false, false>(&position, depth),
        (Side::White, true) => leaves::<false, true>(&position, depth),
    }
}

/// Compiled for each side, with and without kings, so that directions nobody can take fold away.
#[inline(never)]
fn leaves<const BLACK: bool, const KINGS: bool>(position: &Position, depth: u8) -> u64 {
    let position = folded::<BLACK, KINGS>(*position);
    let jumpers = position.jumpers();
    if jumpers != 0 {
        let mut total = 0;
        let sum = &mut total;
        position.each_capture(
            jumpers,
            #[inline(always)]
            move |it| *sum += below::<BLACK, KINGS>(position, it, depth),
        );
        return total;
    }
    let mut total = 0;
    position.each_step(
        #[inline(always)]
        |it| total += below::<BLACK, KINGS>(position, it, depth),
    );
    total
}

/// The same position, with what is known of it spelt out for the compiler.
#[inline(always)]
fn folded<const BLACK: bool, const KINGS: bool>(position: Position) -> Position {
    Position {
        turn: if BLACK { Side::Black } else { Side::White },
        kings: if KINGS { position.kings } else { 0 },
        ..position
    }
}

#[inline(always)]
fn below<const BLACK: bool, const KINGS: bool>(position: Position, played: Move, depth: u8) -> u64 {
    let next = folded::<BLACK, KINGS>(position).after(played);
    match depth {
        // A man just crowned is the other side's, and makes no difference to a count of moves.
        2 if !KINGS => count_moves(&Position { kings: 0, ..next }),
        2 => count_moves(&next),
        _ => descend(next, depth - 1),
    }
}

/// Counts steps and single jumps by the set. Only multiple jumps are followed one by one.
#[inline(always)]
fn count_moves(position: &Position) -> u64 {
    let jumping = |way| position.facing(way) & position.springboards(way);
    let going_on = landings(position, position.facing(DownLeft))
        & (position.springboards(DownLeft) | position.springboards(DownRight))
        | landings(position, position.facing(UpLeft))
            & (position.springboards(UpLeft) | position.springboards(UpRight));
    if going_on != 0 {
        return count_routes(position.own, position.other, position.kings, position.turn);
    }
    let (jumps, steps) = (paired(jumping), paired(|way| position.steppers(way)));
    // Masked and not branched on, since a processor cannot guess whether a capture is due.
    let may_step = if position.must_capture() { 0 } else { u64::MAX };
    let count = |half: usize| (jumps[half] | steps[half] & may_step).count_ones();
    (count(0) + count(1)).into()
}

/// Where one jump can take these pieces.
#[inline(always)]
fn landings(position: &Position, pieces: Bits) -> Bits {
    let mut landings = 0;
    for way in Direction::ALL {
        landings |= way.step(way.step(pieces & position.facing(way) & position.springboards(way)));
    }
    landings
}

/// Takes the position in parts, so that its caller can keep them in registers.
#[inline(never)]
fn count_routes(own: Bits, other: Bits, kings: Bits, turn: Side) -> u64 {
    let position = Position {
        own,
        other,
        kings,
        turn,
    };
    let mut routes = 0;
    position.each_capture(position.jumpers(), |_| routes += 1);
    routes
}
