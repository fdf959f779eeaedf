//! The board on the canvas: where its squares are, and what is marked on them.

use draughts_checkers::{Move, Position, Side, Square};
use tiny_skia::PathBuilder;

use super::piece;
use crate::ui::{Canvas, Colour, Point, Rect, lettering};

const GREEN: Colour = Colour(0x4B7F5B);
pub(super) const BUFF: Colour = Colour(0xE3D3A8);
const WOOD: Colour = Colour(0x4A3322);
const CREAM: Colour = Colour(0xFFF6DC);
const TRAIL: Colour = Colour(0x729A5A);
const TRAIL_INK: Colour = Colour(0xE4EFB8);
const CHOSEN: Colour = Colour(0x8FBF88);
const ARROW: Colour = Colour(0x8FD8FF);
const EDGE: Colour = Colour(0x10202A);

/// The frame's share of the board's width, on each side.
const FRAME: f32 = 0.016;

/// The least height of a square's number that can be read, in pixels.
const SMALLEST_NUMBER: f32 = 11.0;

/// The square that is seen at a place, counted from the top left, with one side at the bottom.
pub(super) fn square_seen_at(row: u8, column: u8, bottom: Side) -> Option<Square> {
    match bottom {
        Side::White => Square::at(row, column),
        Side::Black => Square::at(7 - row, 7 - column),
    }
}

/// The row and the column in which a square is seen.
pub(super) fn place_of(square: Square, bottom: Side) -> (u8, u8) {
    match bottom {
        Side::White => (square.row(), square.column()),
        Side::Black => (7 - square.row(), 7 - square.column()),
    }
}

/// The board in its place, turned so that one side is at the bottom.
#[derive(Clone, Copy)]
pub(super) struct Board {
    frame: Rect,
    squares: Rect,
    bottom: Side,
}

/// What to show besides the pieces. Each mark has a shape of its own, so none relies on colour.
#[derive(Default)]
pub(super) struct Marks<'a> {
    pub(super) last_move: Option<Move>,
    /// The squares that the piece in hand has been on.
    pub(super) route: &'a [Square],
    pub(super) landings: Vec<Square>,
    pub(super) must_jump: Vec<Square>,
    pub(super) hint: Option<Move>,
    pub(super) cursor: Option<Square>,
    /// A piece that is away from its square, and where its centre is.
    pub(super) lifted: Option<(Square, Point)>,
}

impl Marks<'_> {
    /// The colours of a square and of its number.
    fn colours(&self, square: Square) -> (Colour, Colour) {
        let is_on_trail = |played: Move| played.route().contains(&square);
        match square {
            _ if self.route.contains(&square) => (CHOSEN, EDGE),
            _ if self.last_move.is_some_and(is_on_trail) => (TRAIL, CREAM),
            _ => (GREEN, BUFF),
        }
    }
}

impl Board {
    /// Fills a square frame. The squares are whole pixels, and all alike.
    pub(super) fn new(frame: Rect, bottom: Side) -> Self {
        let side = 8.0 * (frame.width * (1.0 - 2.0 * FRAME) / 8.0).floor().max(1.0);
        let corner = Rect::around(frame.centre(), side, side).snapped();
        Self {
            frame,
            squares: Rect::new(corner.x, corner.y, side, side),
            bottom,
        }
    }

    /// The side of a square, in which the marks are measured.
    fn unit(self) -> f32 {
        self.squares.width / 8.0
    }

    pub(super) fn square_at(self, point: Point) -> Option<Square> {
        let place = |along: f32| (along / self.unit()).min(7.0) as u8;
        let (row, column) = (
            place(point.y - self.squares.y),
            place(point.x - self.squares.x),
        );
        square_seen_at(row, column, self.bottom).filter(|_| self.squares.contains(point))
    }

    fn rect(self, square: Square) -> Rect {
        let ((row, column), unit) = (place_of(square, self.bottom), self.unit());
        let corner =
            (self.squares.corner()).offset(f32::from(column) * unit, f32::from(row) * unit);
        Rect::new(corner.x, corner.y, unit, unit)
    }

    pub(super) fn centre(self, square: Square) -> Point {
        self.rect(square).centre()
    }

    /// The point that is a `share` of the way from one square to another.
    pub(super) fn between(self, from: Square, to: Square, share: f32) -> Point {
        let (from, to) = (self.centre(from), self.centre(to));
        from.offset((to.x - from.x) * share, (to.y - from.y) * share)
    }

    pub(super) fn draw(self, canvas: &mut Canvas, position: &Position, marks: &Marks) {
        self.draw_squares(canvas, marks);
        self.draw_last_move(canvas, marks.last_move);
        let draw_piece = |canvas: &mut Canvas, square, centre, radius: f32| {
            if marks.must_jump.contains(&square) {
                canvas.disc(centre, radius * 1.22, Colour::GOLD);
            }
            if let Some(it) = position.piece_at(square) {
                piece::draw(canvas, centre, radius, it);
            }
        };
        let radius = 0.37 * self.unit();
        let lifted = marks.lifted.map(|(square, _)| square);
        for square in Square::all().filter(|&it| Some(it) != lifted) {
            draw_piece(canvas, square, self.centre(square), radius);
        }
        for square in Square::all() {
            self.draw_number(canvas, square, marks);
        }
        for hop in marks.route.windows(2) {
            self.draw_cross(canvas, self.between(hop[0], hop[1], 0.5), CREAM);
        }
        for &landing in &marks.landings {
            canvas.disc(self.centre(landing), 0.17 * self.unit(), EDGE.faded(0.6));
            canvas.disc(self.centre(landing), 0.15 * self.unit(), CREAM);
        }
        if let Some((square, at)) = marks.lifted {
            draw_piece(canvas, square, at, radius * 1.03);
        }
        if let Some(hint) = marks.hint {
            self.draw_arrow(canvas, &hint.route(), 0.13, EDGE);
            self.draw_arrow(canvas, &hint.route(), 0.08, ARROW);
        }
        if let Some(cursor) = marks.cursor {
            let (rect, width) = (self.rect(cursor), (0.05 * self.unit()).ceil());
            canvas.outline(rect.inset(-2.0 * width), 3.0 * width, 2.0 * width, EDGE);
            canvas.outline(rect.inset(-1.5 * width), 2.5 * width, width, Colour::WHITE);
        }
    }

    fn draw_squares(self, canvas: &mut Canvas, marks: &Marks) {
        canvas.fill_rounded(self.frame, FRAME * self.frame.width, WOOD);
        canvas.fill(self.squares, BUFF);
        for square in Square::all() {
            canvas.fill(self.rect(square), marks.colours(square).0);
        }
    }

    /// In the corner that a piece leaves free. On a small board it covers the piece's rim instead.
    fn draw_number(self, canvas: &mut Canvas, square: Square, marks: &Marks) {
        let (paper, ink) = marks.colours(square);
        let size: f32 = (0.23 * self.unit()).round().max(SMALLEST_NUMBER);
        let number: String = square.number().to_string();
        let corner: Point = self.rect(square).corner().offset(0.03 * self.unit(), 0.0);
        let (top, width) = (corner.y + 0.15 * size, lettering::width(&number, size));
        canvas.fill(Rect::new(corner.x, top, width, 0.7 * size), paper);
        lettering::write(canvas, corner, size, &number, ink);
    }

    /// A ring where the piece was, a border where it is, and a cross for each piece taken.
    fn draw_last_move(self, canvas: &mut Canvas, played: Option<Move>) {
        let Some(played) = played else { return };
        let (unit, ink) = (self.unit(), TRAIL_INK);
        let width = (0.025 * unit).ceil();
        canvas.outline(self.rect(played.to()), 0.0, width, ink);
        canvas.disc(self.centre(played.from()), 0.12 * unit, ink);
        canvas.disc(self.centre(played.from()), 0.08 * unit, TRAIL);
        for taken in played.captures() {
            self.draw_cross(canvas, self.centre(taken), ink);
        }
    }

    fn draw_cross(self, canvas: &mut Canvas, centre: Point, ink: Colour) {
        let arm = 0.15 * self.unit();
        for rise in [arm, -arm] {
            canvas.line(
                centre.offset(-arm, -rise),
                centre.offset(arm, rise),
                arm / 2.0,
                ink,
            );
        }
    }

    fn draw_arrow(self, canvas: &mut Canvas, route: &[Square], width: f32, ink: Colour) {
        let points: Vec<_> = route.iter().map(|&it| self.centre(it)).collect();
        let mut shape = PathBuilder::new();
        let mut add = |from: Point, to: Point| {
            shape.move_to(from.x, from.y);
            shape.line_to(to.x, to.y);
        };
        points.windows(2).for_each(|hop| add(hop[0], hop[1]));
        if let [.., before, tip] = points[..] {
            // Every hop is diagonal, so the barbs lie along a row and a column.
            let barb = |back: f32| (0.26 * self.unit()).copysign(back);
            add(tip, tip.offset(barb(before.x - tip.x), 0.0));
            add(tip, tip.offset(0.0, barb(before.y - tip.y)));
        }
        canvas.stroke_path(shape.finish(), width * self.unit(), ink);
    }
}
