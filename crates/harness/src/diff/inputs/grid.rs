//! The board as the listing sees it: by subscripts of A().

use std::ops::RangeInclusive;

use draughts_port::{Board, Cell, Square};

/// A cell of A().
pub(super) type Subscript = i8;
/// The difference between the subscripts of two cells that touch at a corner.
pub(super) type Direction = i8;

/// The cells that the computer scans: the 32 squares, and the sentinels between their rows.
pub(super) const SCAN: RangeInclusive<Subscript> = 24..=72;
/// X(1) to X(4). The negative ones are the computer's forwards.
pub(super) const DIRECTIONS: [Direction; 4] = [-6, -7, 6, 7];

pub(super) fn place(square: Square) -> Subscript {
    square.place().subscript() as Subscript
}

/// Whether a cell of the scan starts as a sentinel. A jump can open it, and it is then a ghost.
pub(super) fn is_ghost(place: Subscript) -> bool {
    !matches!((place - 24) % 13, 0..=3 | 6..=9)
}

pub(super) fn is_square(place: Subscript) -> bool {
    SCAN.contains(&place) && !is_ghost(place)
}

/// Lines 2005 and 2030: what a cell holds once the men on the far rows have been crowned.
pub(super) fn crowned(place: Subscript, cell: Cell) -> Cell {
    match (place, cell) {
        (69..=72, Cell::HumanMan) => Cell::HumanKing,
        (24..=27, Cell::ComputerMan) => Cell::ComputerKing,
        _ => cell,
    }
}

/// Line 1450.
pub(super) fn is_jump(from: Square, to: Square) -> bool {
    place(from).abs_diff(place(to)) > 7
}

/// Line 1460.
pub(super) fn midpoint(from: Square, to: Square) -> Subscript {
    ((i16::from(place(from)) + i16::from(place(to)) + 1) / 2) as Subscript
}

#[derive(Clone)]
pub(super) struct Grid([Cell; 100]);

impl Grid {
    pub(super) fn new(cells: [Cell; 100]) -> Self {
        Self(cells)
    }

    pub(super) fn board(&self) -> Board {
        Board::from_fn(|square| self.at(place(square)))
    }

    pub(super) fn of(board: &Board) -> Self {
        Self(*board.cells())
    }

    pub(super) fn at(&self, place: Subscript) -> Cell {
        self.0[place as usize - 1]
    }

    pub(super) fn put(&mut self, place: Subscript, cell: Cell) {
        self.0[place as usize - 1] = cell;
    }

    pub(super) fn count(&self, wanted: impl Fn(Cell) -> bool) -> usize {
        SCAN.filter(|&place| wanted(self.at(place))).count()
    }
}

#[cfg(test)]
mod tests {
    use draughts_port::{Edition, Game};

    use super::*;

    #[test]
    fn places_agree_with_the_port() {
        let game = Game::new(Edition::Original, 0);
        let grid = Grid::of(game.board());
        for square in Square::all() {
            assert_eq!(grid.at(place(square)), game.board().at(square));
        }
        for place in SCAN {
            assert_eq!(is_ghost(place), grid.at(place) == Cell::Sentinel);
        }
    }
}
