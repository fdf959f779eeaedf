//! Counts the leaves of the game tree, to prove the move generator and to time it.

use crate::position::Position;
use crate::square::{Direction, Side};

impl Position {
    /// How many ways there are to play `depth` more moves. The draw rule plays no part.
    ///
    /// ```
    /// assert_eq!(draughts_checkers::Position::START.perft(4), 1469);
    /// ```
    pub fn perft(&self, depth: u8) -> u64 {
        match (depth, self.turn) {
            (0, _) => 1,
            (1, _) => count_moves(self),
            (_, Side::Black) => leaves::<true>(self, depth),
            (_, Side::White) => leaves::<false>(self, depth),
        }
    }
}

/// Compiled once for each side, so that the generator's tests of whose turn it is fold away.
fn leaves<const BLACK: bool>(position: &Position, depth: u8) -> u64 {
    let turn = if BLACK { Side::Black } else { Side::White };
    let position = Position { turn, ..*position };
    let mut total = 0;
    if depth == 2 {
        position.each_move(
            #[inline(always)]
            |it| {
                total += count_moves(&Position {
                    turn: turn.opponent(),
                    ..position.after(it)
                })
            },
        );
    } else if BLACK {
        position.each_move(|it| total += leaves::<false>(&position.after(it), depth - 1));
    } else {
        position.each_move(|it| total += leaves::<true>(&position.after(it), depth - 1));
    }
    total
}

#[inline(always)]
fn count_moves(position: &Position) -> u64 {
    let jumpers = position.jumpers();
    if jumpers != 0 {
        let mut routes = 0;
        position.each_capture(jumpers, &mut |_| routes += 1);
        return routes;
    }
    // Plain x86-64 has no instruction to count bits, so two directions share each count. Nothing
    // steps down from the last row or up from the first, which leaves 31 bits to a direction.
    let [down_left, down_right, up_right, up_left] = Direction::ALL.map(|it| position.steppers(it));
    let down = down_left | down_right << 32;
    let up = up_right >> 4 | up_left << 28;
    let (forward, backward) = if position.turn == Side::Black {
        (down, up)
    } else {
        (up, down)
    };
    if backward == 0 {
        forward.count_ones().into()
    } else {
        (forward.count_ones() + backward.count_ones()).into()
    }
}
