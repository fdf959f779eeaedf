//! How the board and the score sheet share the view: side by side, or one above the other.

use crate::ui::{Rect, Viewport};

/// The widths of the move list and of a player's line, in characters.
pub(super) const LIST_COLUMNS: f32 = 17.0;
const PLAYER_COLUMNS: f32 = 12.0;
/// A row's height, in characters.
const ROW: f32 = 1.5;

pub(super) struct Layout {
    pub(super) board: Rect,
    pub(super) sheet: Rect,
    /// The lines of the players at the top and at the bottom of the board.
    pub(super) players: [Rect; 2],
    /// The line for the result, the count to the draw, or what is being typed.
    pub(super) banner: Rect,
    pub(super) list: Rect,
    /// The width and height of a ZX81 character.
    pub(super) cell: f32,
    pub(super) row: f32,
}

impl Layout {
    /// With `comments` to read, an upright view gives the list more of its height.
    pub(super) fn new(viewport: &Viewport, comments: bool) -> Self {
        let shorter = viewport.area.width.min(viewport.area.height);
        let gap = (shorter / 90.0).round();
        let area = viewport.area.inset(gap).snapped();
        let beside = Self::beside(area, gap, viewport.density);
        let above = Self::above(
            area,
            gap,
            viewport.density,
            if comments { 6.0 } else { 3.0 },
        );
        if beside.board.width >= above.board.width {
            beside
        } else {
            above
        }
    }

    fn beside(area: Rect, gap: f32, density: f32) -> Self {
        let spare = (area.width - area.height - gap) / LIST_COLUMNS;
        let wanted = (area.height / 30.0).max(12.0 * density);
        let cell = sharp(wanted.min(spare.max(area.width / 56.0)).max(8.0 * density));
        let (width, row) = (cell * LIST_COLUMNS, (cell * ROW).round());
        let side = area.height.min(area.width - width - gap);
        let whole = Rect::around(area.centre(), side + gap + width, side).snapped();
        let (board, rest) = whole.split_left(side);
        let sheet = rest.split_left(gap).1;
        let (top, rest) = sheet.split_top(1.5 * row);
        let (rest, bottom) = rest.split_top(rest.height - top.height);
        let (list, banner) = rest.split_top(rest.height - row);
        Self {
            board,
            sheet,
            players: [top, bottom],
            banner,
            list,
            cell,
            row,
        }
    }

    fn above(area: Rect, gap: f32, density: f32, least_rows: f32) -> Self {
        let columns = LIST_COLUMNS + PLAYER_COLUMNS;
        let cell = sharp((area.width / columns).min((area.height / 40.0).max(12.0 * density)));
        let row = (cell * ROW).round();
        let side = area
            .width
            .min(area.height - gap - least_rows * row)
            .max(0.0);
        let (top, rest) = area.split_top(side);
        let below = rest.split_top(gap).1;
        let sheet = Rect::around(below.centre(), side.max(columns * cell), below.height).snapped();
        let (left, list) = sheet.split_left(sheet.width * PLAYER_COLUMNS / columns);
        let line = |index: f32| Rect::new(left.x, left.y + index * row, left.width, row);
        Self {
            board: Rect::around(top.centre(), side, side).snapped(),
            sheet,
            players: [line(0.0), line(1.0)],
            banner: line(2.0),
            list,
            cell,
            row,
        }
    }
}

/// A size of character near this one. Whole pixels to a dot are sharpest, where they cost little.
fn sharp(cell: f32) -> f32 {
    let whole = (cell / 8.0).floor() * 8.0;
    if whole >= 0.8 * cell {
        whole
    } else {
        cell.floor()
    }
    .max(1.0)
}
