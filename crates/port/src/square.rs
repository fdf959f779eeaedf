//! Places in the array A(), and the four directions between them.
//!
//! ```text
//!       1  2  3  4  5  6  7  8
//!   A     72    71    70    69
//!   B  66    65    64    63
//!   C     59    58    57    56
//!   D  53    52    51    50
//!   E     46    45    44    43
//!   F  40    39    38    37
//!   G     33    32    31    30
//!   H  27    26    25    24
//! ```
//!
//! Numbered so, every diagonal step is 6 or 7 cells, and a step off the board meets a sentinel.

use std::fmt;

/// The leftmost dark square of each row, from A to H.
const ROW_STARTS: [u8; 8] = [72, 66, 59, 53, 46, 40, 33, 27];

/// One of the 32 dark squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Square {
    row: u8,
    column: u8,
}

impl Square {
    /// The square at a row (0 is A) and a column (0 is 1), unless it is light or off the board.
    pub fn at(row: usize, column: usize) -> Option<Self> {
        (row < 8 && column < 8 && (row + column) % 2 == 1).then_some(Self {
            row: row as u8,
            column: column as u8,
        })
    }

    /// Every square, from A2 to H7.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..8).flat_map(Self::in_row)
    }

    /// The row: 0 is A, the computer's back row.
    pub fn row(self) -> usize {
        self.row.into()
    }

    /// The column: 0 is 1.
    pub fn column(self) -> usize {
        self.column.into()
    }

    pub(crate) fn in_row(row: u8) -> impl Iterator<Item = Self> + Clone {
        (0..4).map(move |index| Self {
            row,
            column: 2 * index + 1 - row % 2,
        })
    }

    /// Where A() keeps it.
    pub fn place(self) -> Place {
        Place(ROW_STARTS[self.row()] - self.column / 2)
    }
}

/// The name that a player types, such as `F3`.
impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'A' + self.row), self.column + 1)
    }
}

/// A subscript of A(): a square, or a sentinel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Place(pub(crate) u8);

impl Place {
    /// The place with a subscript from 1 to 100.
    pub fn new(subscript: usize) -> Option<Self> {
        matches!(subscript, 1..=100).then_some(Self(subscript as u8))
    }

    /// The subscript, from 1 to 100.
    pub fn subscript(self) -> usize {
        self.0.into()
    }

    /// The square that is kept here, unless this is a sentinel's cell.
    pub fn square(self) -> Option<Square> {
        (0..)
            .zip(ROW_STARTS)
            .find_map(|(row, start)| Square::in_row(row).nth(start.checked_sub(self.0)?.into()))
    }

    /// `FOR Z=24 TO 72`: from H7 to A2, the sentinels between the rows included.
    pub(crate) fn scan() -> impl Iterator<Item = Self> {
        (24..=72).map(Self)
    }

    /// Pieces stay within [`Self::scan`] and nothing looks further than 14 cells, so this is
    /// always inside the array.
    pub(crate) fn offset(self, cells: i8) -> Self {
        Self(self.0.wrapping_add_signed(cells))
    }

    pub(crate) fn step(self, direction: Direction, steps: i8) -> Self {
        self.offset(direction as i8 * steps)
    }

    pub(crate) fn is_square(self) -> bool {
        ROW_STARTS
            .iter()
            .any(|&start| (start - 3..=start).contains(&self.0))
    }
}

/// The square's name, or `A(41)` for a cell that has none.
impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.square() {
            Some(square) => square.fmt(f),
            None => write!(f, "A({})", self.0),
        }
    }
}

/// X(1) to X(4), lines 9020-9050. Down the screen is forwards for the computer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    DownLeft = -6,
    DownRight = -7,
    UpRight = 6,
    UpLeft = 7,
}

impl Direction {
    pub(crate) const ALL: [Self; 4] =
        [Self::DownLeft, Self::DownRight, Self::UpRight, Self::UpLeft];

    pub(crate) fn is_down(self) -> bool {
        matches!(self, Self::DownLeft | Self::DownRight)
    }

    pub(crate) fn is_left(self) -> bool {
        matches!(self, Self::DownLeft | Self::UpLeft)
    }
}
