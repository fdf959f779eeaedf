//! The array A(100).

use std::ops::{Index, IndexMut};

use crate::square::{Place, Square};

/// What a cell of A() holds. The value is the character that is printed for it (lines 9060-9100).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Cell {
    /// Off the board.
    Sentinel = 9,
    /// A solid block.
    Empty = 128,
    /// Inverse K.
    ComputerKing = 176,
    /// Inverse O.
    ComputerMan = 180,
    /// Inverse W.
    HumanKing = 188,
    /// Inverse X.
    HumanMan = 189,
}

impl Cell {
    /// Whether this is one of the player's pieces.
    pub fn is_human(self) -> bool {
        matches!(self, Self::HumanMan | Self::HumanKing)
    }

    /// Whether this is one of the computer's pieces.
    pub fn is_computer(self) -> bool {
        matches!(self, Self::ComputerMan | Self::ComputerKing)
    }
}

/// The 32 squares and the 68 sentinels around and between them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board([Cell; 100]);

impl Board {
    /// A board with what `cell` gives on each of the 32 squares.
    pub fn from_fn(mut cell: impl FnMut(Square) -> Cell) -> Self {
        let mut board = Self([Cell::Sentinel; 100]);
        for square in Square::all() {
            board[square.place()] = cell(square);
        }
        board
    }

    /// Lines 9110-9160.
    pub(crate) fn set_up() -> Self {
        Self::from_fn(|square| match square.row() {
            0..=2 => Cell::ComputerMan,
            3 | 4 => Cell::Empty,
            _ => Cell::HumanMan,
        })
    }

    /// What stands on a square.
    pub fn at(&self, square: Square) -> Cell {
        self[square.place()]
    }

    /// A(1) to A(100).
    pub fn cells(&self) -> &[Cell; 100] {
        &self.0
    }

    /// Copies and then clears, as every move in the listing does, so that a move onto itself
    /// leaves nothing.
    pub(crate) fn shift(&mut self, from: Place, to: Place) {
        self[to] = self[from];
        self[from] = Cell::Empty;
    }
}

// BASIC counts from 1.
impl Index<Place> for Board {
    type Output = Cell;

    fn index(&self, place: Place) -> &Cell {
        &self.0[usize::from(place.0) - 1]
    }
}

impl IndexMut<Place> for Board {
    fn index_mut(&mut self, place: Place) -> &mut Cell {
        &mut self.0[usize::from(place.0) - 1]
    }
}
