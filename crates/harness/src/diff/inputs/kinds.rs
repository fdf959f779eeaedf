//! Sets of the things that a cell can hold.

use std::ops::{BitAnd, Not};

use draughts_port::Cell;

use super::grid::{self, Direction, Subscript};

/// Plainest first: a cell that may hold several kinds is given the first of them.
const CELLS: [Cell; 6] = [
    Cell::Empty,
    Cell::HumanMan,
    Cell::ComputerMan,
    Cell::HumanKing,
    Cell::ComputerKing,
    Cell::Sentinel,
];

/// A set of [`Cell`]s. Each has the bit of its index in [`CELLS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Kinds(u8);

impl Kinds {
    pub(super) const ANY: Self = Self(0b11_1111);
    pub(super) const EMPTY: Self = Self::only(Cell::Empty);
    pub(super) const HUMAN: Self = Self::only(Cell::HumanMan).with(Cell::HumanKing);
    pub(super) const COMPUTER: Self = Self::only(Cell::ComputerMan).with(Cell::ComputerKing);

    pub(super) const fn only(cell: Cell) -> Self {
        Self(match cell {
            Cell::Empty => 1,
            Cell::HumanMan => 1 << 1,
            Cell::ComputerMan => 1 << 2,
            Cell::HumanKing => 1 << 3,
            Cell::ComputerKing => 1 << 4,
            Cell::Sentinel => 1 << 5,
        })
    }

    const fn with(self, cell: Cell) -> Self {
        Self(self.0 | Self::only(cell).0)
    }

    /// The computer's pieces that may go in a direction.
    pub(super) fn movers(direction: Direction) -> Self {
        match direction < 0 {
            true => Self::COMPUTER,
            false => Self::only(Cell::ComputerKing),
        }
    }

    /// What a record's board can put on a cell.
    pub(super) fn possible_at(place: Subscript) -> Self {
        let sentinel = Self::only(Cell::Sentinel);
        match grid::is_square(place) {
            true => !sentinel,
            false => sentinel,
        }
    }

    pub(super) fn has(self, cell: Cell) -> bool {
        self.0 & Self::only(cell).0 != 0
    }

    pub(super) fn first(self) -> Option<Cell> {
        CELLS.get(self.0.trailing_zeros() as usize).copied()
    }

    pub(super) fn iter(self) -> impl Iterator<Item = Cell> {
        CELLS.into_iter().filter(move |&cell| self.has(cell))
    }
}

impl BitAnd for Kinds {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Not for Kinds {
    type Output = Self;

    fn not(self) -> Self {
        Self(Self::ANY.0 & !self.0)
    }
}
