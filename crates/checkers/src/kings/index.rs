//! Where each ending of kings lies in the table. The build script shares this file.

use crate::position::Position;
use crate::square::{Bits, packed};

pub(crate) const MOST_A_SIDE: usize = 3;
pub(crate) const MOST_IN_ALL: usize = 5;

/// The entry of a position that neither side can win. Any other is one more than the number of
/// plies left with best play, and the side to move wins if that number is odd.
pub(crate) const DRAWN: u8 = 0;

/// The ways to place so many kings on 32 squares.
const PLACINGS: [usize; MOST_A_SIDE + 1] = [1, 32, 496, 4960];

/// Where each ending starts, by the mover's kings and then the other side's; and the total length.
pub(crate) const LAYOUT: ([[usize; MOST_A_SIDE + 1]; MOST_A_SIDE + 1], usize) = {
    let mut starts = [[0; MOST_A_SIDE + 1]; MOST_A_SIDE + 1];
    let mut length = 0;
    let mut own = 0;
    while own <= MOST_A_SIDE {
        let mut other = 0;
        while other <= MOST_A_SIDE && own + other <= MOST_IN_ALL {
            starts[own][other] = length;
            length += PLACINGS[own] * PLACINGS[other];
            other += 1;
        }
        own += 1;
    }
    (starts, length)
};

/// The place of a position in the table, if it has one. Kings move alike for both colours.
#[inline]
pub(crate) fn index(position: &Position) -> Option<usize> {
    if position.kings != position.own | position.other {
        return None;
    }
    let (own, own_rank) = count_and_rank(position.own)?;
    let (other, other_rank) = count_and_rank(position.other)?;
    (own + other <= MOST_IN_ALL)
        .then(|| LAYOUT.0[own][other] + own_rank * PLACINGS[other] + other_rank)
}

/// The size of a set, and its number among those of that size in the combinatorial number system.
fn count_and_rank(kings: Bits) -> Option<(usize, usize)> {
    let mut left = packed(kings);
    let (mut count, mut rank) = (0, 0);
    while left != 0 {
        let n = left.trailing_zeros() as usize;
        left &= left - 1;
        count += 1;
        rank += match count {
            1 => n,
            2 => n * (n - 1) / 2,
            3 => n * (n - 1) * (n - 2) / 6,
            _ => return None,
        };
    }
    Some((count, rank))
}
