//! A move, with the whole route of a multiple jump.

use std::fmt;

use crate::square::{Bits, Direction, Square, squares};

/// One side's whole turn. It displays as `11-15` or `10x17x26`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move {
    pub(crate) captured: Bits,
    /// The direction of each jump in two bits, the latest lowest.
    turns: u32,
    from: Square,
    to: Square,
}

impl Move {
    #[inline(always)]
    pub(crate) const fn step(from: Square, to: Square) -> Self {
        Self {
            captured: 0,
            turns: 0,
            from,
            to,
        }
    }

    /// This move, carried on by one more jump.
    #[inline(always)]
    pub(crate) const fn then_jump(self, landing: Square) -> Self {
        let (from, to) = (self.to.index(), landing.index());
        // A jump spans 8 or 10 bits, up or down: its place in `Direction::ALL`.
        let direction = 2 * (to < from) as u32 + ((to ^ from) >> 1 & 1) as u32;
        Self {
            captured: self.captured | 1 << ((from + to) / 2),
            turns: self.turns << 2 | direction,
            from: self.from,
            to: landing,
        }
    }

    /// Where the piece starts.
    pub const fn from(self) -> Square {
        self.from
    }

    /// Where the piece ends, which for a king may be where it started.
    pub const fn to(self) -> Square {
        self.to
    }

    /// Whether the move jumps.
    pub(crate) const fn is_capture(self) -> bool {
        self.captured != 0
    }

    /// The squares of the pieces taken, in rising order.
    pub fn captures(self) -> impl Iterator<Item = Square> {
        squares(self.captured)
    }

    /// The starting square, then each landing in turn.
    pub fn route(self) -> Vec<Square> {
        if !self.is_capture() {
            return vec![self.from, self.to];
        }
        let mut route = vec![self.from];
        let mut at = self.from.bit();
        for jump in (0..self.captured.count_ones()).rev() {
            let direction = Direction::ALL[(self.turns >> (2 * jump) & 3) as usize];
            at = direction.step(direction.step(at));
            route.push(Square::lowest(at));
        }
        route
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let route: Vec<_> = self.route().iter().map(Square::to_string).collect();
        f.pad(&route.join(if self.is_capture() { "x" } else { "-" }))
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
