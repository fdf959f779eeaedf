//! A(100), laid out so that its diagonal steps of 6 and 7 cells are diagonal.
//!
//! Thirteen cells make two rows. Among them lies the board, with sentinels on every side.

use draughts_port::{Cell, Place};

use super::Contents;
use crate::text_screen;
use crate::ui::{Canvas, Colour, Point, Rect, lettering};

/// Of the whole map and of one cell, in heights of a line of text.
pub(super) const WIDTH: f32 = 7.0 * CELL_WIDTH;
const CELL_WIDTH: f32 = 2.4;
const ROWS: usize = 17;

const SQUARE: Colour = Colour(0x44484E);
const SENTINEL: Colour = Colour(0x747980);
const INVISIBLE: Colour = Colour(0x9A2F22);
const MOVED: Colour = Colour(0x35A7FF);

/// Draws the map, and gives its height.
pub(super) fn draw(
    canvas: &mut Canvas,
    at: Point,
    size: f32,
    cells: &[f64],
    contents: &Contents,
) -> f32 {
    lettering::write(canvas, at, size, "A(100)", Colour::GOLD);
    let mut has_invisible = false;
    for (subscript, &value) in (1..).zip(cells) {
        let half_cells = 2 * (100 - subscript) + 10;
        let (row, column) = (half_cells / 13, half_cells % 13);
        let corner = at.offset(column as f32 * CELL_WIDTH * size / 2.0, row as f32 * size);
        let cell = Rect::new(corner.x, corner.y, CELL_WIDTH * size - 1.0, size - 1.0).snapped();
        let is_square = Place::new(subscript).is_some_and(|it| it.square().is_some());
        let is_sentinel = value == f64::from(Cell::Sentinel as u8);
        has_invisible |= !is_square && !is_sentinel;
        let (paper, ink) = match (is_square, is_sentinel) {
            (_, true) => (Colour::SURROUND, SENTINEL),
            (true, _) => (SQUARE, Colour::QUIET),
            (false, _) => (INVISIBLE, Colour::WHITE),
        };
        canvas.fill(cell, paper);
        let (number, content) = cell.split_left(cell.width * 0.6);
        lettering::centre(canvas, number, size, &format!("{subscript:2}"), ink);
        if !is_sentinel && value != f64::from(Cell::Empty as u8) {
            let letter = text_screen::character(value as u8).to_string();
            lettering::centre(canvas, content, size, &letter, Colour::WHITE);
        }
        if contents.scanned == Some(subscript) {
            canvas.outline(cell.inset(-1.0), 0.0, size / 8.0, Colour::GOLD);
        } else if contents.moved.contains(&subscript) {
            canvas.outline(cell.inset(-1.0), 0.0, size / 8.0, MOVED);
        }
    }
    let key = match has_invisible {
        true => "Dark: sentinels. Red: invisible.",
        false => "The dark cells are sentinels, 9.",
    };
    lettering::write(
        canvas,
        at.offset(0.0, ROWS as f32 * size),
        size,
        key,
        SENTINEL,
    );
    (ROWS + 1) as f32 * size
}
