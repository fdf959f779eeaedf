//! A(100), laid out so that its diagonal steps of 6 and 7 cells are diagonal.
//!
//! Thirteen cells make two rows. The board's 32 are drawn large, and the sentinels round them small.

use std::ops::Range;

use draughts_harness::text_screen;
use draughts_port::{Cell, Place};

use super::sheet::Sheet;
use super::{Contents, Fact};
use crate::ui::{Colour, Rect, lettering};

/// Lengths are in heights of a line of text.
pub(super) const WIDTH: f32 = COLUMNS.edge(13);
pub(super) const HEIGHT: f32 = ROWS.edge(17);
const SENTINEL_SIDE: f32 = 0.4;
const COLUMNS: Axis = Axis {
    board: 0..8,
    square: 2.1,
};
const ROWS: Axis = Axis {
    board: 5..13,
    square: 1.3,
};

const SQUARE: Colour = Colour(0x44484E);
const SENTINEL: Colour = Colour(0x5A5F66);
const INVISIBLE: Colour = Colour(0xE0523C);
const MOVED: Colour = Colour(0x35A7FF);

/// The map's rows, or its columns.
struct Axis {
    board: Range<usize>,
    square: f32,
}

impl Axis {
    /// Where a row or column begins.
    const fn edge(&self, index: usize) -> f32 {
        let squares = index.saturating_sub(self.board.start) - index.saturating_sub(self.board.end);
        squares as f32 * self.square + (index - squares) as f32 * SENTINEL_SIDE
    }
}

fn is_square(subscript: usize) -> bool {
    Place::new(subscript).is_some_and(|place| place.square().is_some())
}

fn holds(value: f64, cell: Cell) -> bool {
    value == f64::from(cell as u8)
}

/// The map's key. It names the invisible squares, which are too small to be labelled.
pub(super) fn key(cells: &[f64]) -> Fact {
    let mut text = "The dots are sentinels, which hold 9.".to_owned();
    for (subscript, &value) in (1..).zip(cells) {
        if !is_square(subscript) && !holds(value, Cell::Sentinel) {
            text += &format!(" Cell {subscript}, in red, is now an invisible square");
            if !holds(value, Cell::Empty) {
                text += &format!(" with {} on it", text_screen::character(value as u8));
            }
            text += ".";
        }
    }
    Fact {
        heading: "The board, A(100)".into(),
        text,
    }
}

/// Draws the map from the sheet's next line down.
pub(super) fn draw(sheet: &mut Sheet, cells: &[f64], contents: &Contents) {
    // A narrow phone gets narrower squares, with smaller lettering.
    let (size, across) = (sheet.size, sheet.size.min(sheet.view.width / WIDTH));
    for (subscript, &value) in (1..).zip(cells) {
        let position = 2 * (100 - subscript) + 10;
        let (row, column) = (position / 13, position % 13);
        let [left, right] = [column, column + 1].map(|at| COLUMNS.edge(at) * across);
        let [top, bottom] = [row, row + 1].map(|at| ROWS.edge(at) * size);
        let slot = Rect::new(
            sheet.view.x + left,
            sheet.y + top,
            right - left,
            bottom - top,
        );
        if !sheet.shows(slot) {
            continue;
        }
        let dot = |side: f32| Rect::around(slot.centre(), side * size, side * size).snapped();
        let (cell, paper) = match is_square(subscript) {
            true => (slot.snapped(), SQUARE),
            false if holds(value, Cell::Sentinel) => (dot(0.25), SENTINEL),
            false => (dot(0.5), INVISIBLE),
        };
        sheet.canvas.fill(cell, paper);
        if is_square(subscript) {
            let (number, piece) = cell.inset(size / 8.0).split_left(cell.width * 0.55);
            lettering::centre(
                sheet.canvas,
                number,
                size,
                &subscript.to_string(),
                Colour::QUIET,
            );
            if !holds(value, Cell::Empty) {
                let letter = text_screen::character(value as u8).to_string();
                lettering::centre(sheet.canvas, piece, size * 1.25, &letter, Colour::WHITE);
            }
        }
        let is_scanned = contents.scanned == Some(subscript);
        if is_scanned || contents.moved.contains(&subscript) {
            let ink = if is_scanned { Colour::GOLD } else { MOVED };
            sheet
                .canvas
                .outline(cell.inset(-size / 16.0), 0.0, size / 8.0, ink);
        }
    }
    sheet.y += HEIGHT * size;
}
