//! Squares, sides and pieces, and the bitboard layout behind them.
//!
//! ```text
//!        square numbers                 bit numbers
//!      1     2     3     4           0     1     2     3
//!   5     6     7     8           4     5     6     7    (8)
//!      9    10    11    12           9    10    11    12
//!  13    14    15    16          13    14    15    16   (17)
//!     17    18    19    20          18    19    20    21
//!  21    22    23    24          22    23    24    25   (26)
//!     25    26    27    28          27    28    29    30
//!  29    30    31    32          31    32    33    34
//! ```
//!
//! The three unused bits make every diagonal step a shift by 4 or 5, on odd and even rows alike.
//! A step over the side of the board lands on one of them.

use std::fmt;

/// A set of squares, in the layout above.
pub(crate) type Bits = u64;

pub(crate) const BOARD: Bits = ((1 << 35) - 1) & !(1 << 8 | 1 << 17 | 1 << 26);

/// One of the 32 dark squares, numbered from Black's side.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub struct Square(u8);

impl Square {
    /// The square with this number, from 1 to 32.
    pub const fn new(number: u8) -> Option<Self> {
        match number {
            1..=32 => Some(Self(number - 1 + (number - 1) / 8)),
            _ => None,
        }
    }

    /// The square at this place, if it is a dark one. See [`row`](Self::row).
    pub const fn at(row: u8, column: u8) -> Option<Self> {
        if row < 8 && column < 8 && (row + column) % 2 == 1 {
            Self::new(row * 4 + column / 2 + 1)
        } else {
            None
        }
    }

    /// Squares 1 to 32.
    pub fn all() -> impl Iterator<Item = Self> {
        squares(BOARD)
    }

    /// The number that notation uses.
    pub const fn number(self) -> u8 {
        self.0 - self.0 / 9 + 1
    }

    /// From 0 at the top to 7, in a diagram with Black at the top.
    pub const fn row(self) -> u8 {
        (self.number() - 1) / 4
    }

    /// From 0 at the left to 7, in a diagram with Black at the top.
    pub const fn column(self) -> u8 {
        (self.number() - 1) % 4 * 2 + (self.row() + 1) % 2
    }

    pub(crate) const fn of_bit(number: u32) -> Self {
        Self(number as u8)
    }

    pub(crate) const fn lowest(bits: Bits) -> Self {
        Self::of_bit(bits.trailing_zeros())
    }

    pub(crate) const fn bit(self) -> Bits {
        1 << self.0
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

/// The squares of a set, in rising order.
#[inline(always)]
pub(crate) fn squares(bits: Bits) -> impl Iterator<Item = Square> {
    ones(bits).map(Square::of_bit)
}

/// The numbers of the bits that are set, in rising order.
#[inline(always)]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros())?;
        word &= word - 1;
        Some(bit)
    })
}

/// Closes the gaps in a set, so that square `n` is bit `n - 1`.
#[inline(always)]
pub(crate) const fn packed(bits: Bits) -> u32 {
    (bits & 0xff | bits >> 1 & 0xff00 | bits >> 2 & 0xff_0000 | bits >> 3 & 0xff00_0000) as u32
}

/// A diagonal, in a diagram with Black at the top.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Direction {
    DownLeft,
    DownRight,
    UpRight,
    UpLeft,
}

impl Direction {
    pub(crate) const ALL: [Self; 4] =
        [Self::DownLeft, Self::DownRight, Self::UpRight, Self::UpLeft];

    /// Moves every square one step. What leaves the board is for the caller to mask.
    #[inline(always)]
    pub(crate) const fn step(self, bits: Bits) -> Bits {
        match self {
            Self::DownLeft => bits << 4,
            Self::DownRight => bits << 5,
            Self::UpRight => bits >> 4,
            Self::UpLeft => bits >> 5,
        }
    }

    /// The inverse of [`step`](Self::step).
    #[inline(always)]
    pub(crate) const fn back(self, bits: Bits) -> Bits {
        Self::ALL[self as usize ^ 2].step(bits)
    }

    /// The side whose men move this way.
    #[inline(always)]
    pub(crate) const fn forward_for(self) -> Side {
        match self {
            Self::DownLeft | Self::DownRight => Side::Black,
            Self::UpRight | Self::UpLeft => Side::White,
        }
    }
}

/// One of the two players.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Side {
    /// Starts on squares 1 to 12, and moves first.
    Black,
    /// Starts on squares 21 to 32. These pieces are red on many boards.
    White,
}

impl Side {
    /// The other player.
    #[inline(always)]
    pub const fn opponent(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }

    #[inline(always)]
    pub(crate) const fn crowning_row(self) -> Bits {
        match self {
            Self::Black => 0xf << 31,
            Self::White => 0xf,
        }
    }
}

/// What stands on a square.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Piece {
    /// Whose it is.
    pub side: Side,
    /// Whether it has been crowned.
    pub king: bool,
}
