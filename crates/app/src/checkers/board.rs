//! The board on the canvas: where its squares are, and how they look.

use draughts_checkers::{Move, Piece, Position, Side, Square};

use super::pixels::{Canvas, Colour, Point, Size};

/// In ZX81 pixels, as are all the measures here.
const SQUARE: i32 = 26;
const CORNER: Point = Point::new(16, 16);
const RADIUS: i32 = 8;

/// The ZX81's grey, which frames the 1980s board too.
const CHEQUER: u8 = 0x08;

const RED: Colour = Colour(0xC8_2B_22);
const DARK: Colour = Colour(0x2B_2D_30);
const NUMBER: Colour = Colour(0xA8_AD_B2);
const TRAIL: Colour = Colour(0x55_60_78);
const CHOSEN: Colour = Colour(0x2F_6F_C4);
const CURSOR: Colour = Colour(0x38_B0_F0);
const LANDING: Colour = Colour(0x2E_8B_4F);

const CROWN: [&str; 8] = [
    "....##....",
    "#...##...#",
    "##.####.##",
    "##########",
    "##########",
    ".########.",
    "..........",
    ".########.",
];

/// The ZX81's digits are too large to share a square with a piece. These are 3 by 5, a row an octal digit.
const DIGITS: [u16; 10] = [
    0o75557, 0o26227, 0o71747, 0o71317, 0o55711, 0o74717, 0o74757, 0o71122, 0o75757, 0o75717,
];

/// The square that a player sees at a place, counted from the top left, with their side at the bottom.
pub(super) fn square_seen_at(row: u8, column: u8, bottom: Side) -> Option<Square> {
    match bottom {
        Side::White => Square::at(row, column),
        Side::Black => Square::at(7 - row, 7 - column),
    }
}

/// The board, turned so that one side is at the bottom.
#[derive(Clone, Copy)]
pub(super) struct Board {
    pub(super) bottom: Side,
}

/// What to show on the board.
pub(super) struct Display<'a> {
    pub(super) position: &'a Position,
    pub(super) last_move: Option<Move>,
    /// The squares that the piece in hand has been on.
    pub(super) route: &'a [Square],
    pub(super) landings: &'a [Square],
    pub(super) must_jump: &'a [Square],
    pub(super) cursor: Option<Square>,
    /// A piece that is away from its square, and where its centre is.
    pub(super) lifted: Option<(Square, Point)>,
}

impl Board {
    pub(super) fn square_at(self, point: Point) -> Option<Square> {
        let place = |along: i32| {
            u8::try_from(along.div_euclid(SQUARE))
                .ok()
                .filter(|&it| it < 8)
        };
        square_seen_at(
            place(point.y - CORNER.y)?,
            place(point.x - CORNER.x)?,
            self.bottom,
        )
    }

    fn corner(self, square: Square) -> Point {
        let seen = |place: u8| {
            i32::from(if self.bottom == Side::White {
                place
            } else {
                7 - place
            })
        };
        CORNER.offset(seen(square.column()) * SQUARE, seen(square.row()) * SQUARE)
    }

    /// A little below the middle, clear of the square's number.
    pub(super) fn centre(self, square: Square) -> Point {
        self.corner(square).offset(SQUARE / 2 + 1, SQUARE / 2 + 2)
    }

    pub(super) fn draw(self, canvas: &mut Canvas, display: &Display) {
        draw_frame(canvas);
        let trail = display.last_move.map(Move::route).unwrap_or_default();
        for square in Square::all() {
            let colour = match square {
                _ if display.landings.contains(&square) => LANDING,
                _ if display.route.contains(&square) => CHOSEN,
                _ if trail.contains(&square) => TRAIL,
                _ => DARK,
            };
            canvas.fill(self.corner(square), Size::new(SQUARE, SQUARE), colour);
            let ink = if colour == DARK {
                NUMBER
            } else {
                Colour::WHITE
            };
            draw_number(
                canvas,
                self.corner(square).offset(1, 1),
                square.number(),
                ink,
            );
        }
        for taken in display.last_move.iter().flat_map(|it| it.captures()) {
            draw_cross(canvas, self.centre(taken), NUMBER);
        }
        for &landing in display.landings {
            draw_disc(canvas, self.centre(landing), 3, Colour::WHITE);
        }
        self.draw_pieces(canvas, display);
    }

    fn draw_pieces(self, canvas: &mut Canvas, display: &Display) {
        let lifted = display.lifted.map(|(square, _)| square);
        for square in Square::all().filter(|&it| Some(it) != lifted) {
            if let Some(piece) = display.position.piece_at(square) {
                draw_piece(
                    canvas,
                    self.centre(square),
                    piece,
                    display.must_jump.contains(&square),
                );
            }
        }
        for hop in display.route.windows(2) {
            draw_cross(
                canvas,
                between(self.centre(hop[0]), self.centre(hop[1]), 0.5),
                Colour::WHITE,
            );
        }
        if let Some(cursor) = display.cursor {
            for inset in -2..=0 {
                let side = SQUARE - 2 * inset;
                canvas.outline(
                    self.corner(cursor).offset(inset, inset),
                    Size::new(side, side),
                    CURSOR,
                );
            }
        }
        if let Some((square, at)) = display.lifted
            && let Some(piece) = display.position.piece_at(square)
        {
            draw_piece(canvas, at, piece, display.must_jump.contains(&square));
        }
    }
}

/// The point that is a `share` of the way from one to another.
pub(super) fn between(from: Point, to: Point, share: f32) -> Point {
    let part = |distance: i32| (distance as f32 * share).round() as i32;
    from.offset(part(to.x - from.x), part(to.y - from.y))
}

fn draw_frame(canvas: &mut Canvas) {
    let cells = SQUARE + 2;
    let outer = CORNER.offset(-8, -8);
    for along in 0..cells {
        for (x, y) in [
            (along, 0),
            (along, cells - 1),
            (0, along),
            (cells - 1, along),
        ] {
            canvas.glyph(outer.offset(8 * x, 8 * y), CHEQUER, Colour::BLACK);
        }
    }
    canvas.outline(outer, Size::new(8 * cells, 8 * cells), Colour::BLACK);
    canvas.outline(
        CORNER.offset(-1, -1),
        Size::new(8 * SQUARE + 2, 8 * SQUARE + 2),
        Colour::BLACK,
    );
}

fn draw_piece(canvas: &mut Canvas, centre: Point, piece: Piece, must_jump: bool) {
    if must_jump {
        draw_disc(canvas, centre, RADIUS + 2, Colour::GOLD);
    } else {
        draw_disc(canvas, centre, RADIUS + 1, Colour::WHITE);
    }
    draw_disc(canvas, centre, RADIUS, colour_of(piece.side));
    if piece.king {
        for (y, row) in (-4..).zip(CROWN) {
            for (x, _) in (-5..).zip(row.bytes()).filter(|&(_, dot)| dot == b'#') {
                canvas.plot(centre.offset(x, y), Colour::WHITE);
            }
        }
    } else {
        let groove = if piece.side == Side::Black {
            Colour(0x60_64_69)
        } else {
            Colour(0xF0_80_70)
        };
        draw_disc(canvas, centre, RADIUS - 3, groove);
        draw_disc(canvas, centre, RADIUS - 4, colour_of(piece.side));
    }
}

pub(super) fn colour_of(side: Side) -> Colour {
    match side {
        Side::Black => Colour::BLACK,
        Side::White => RED,
    }
}

/// The centre is the top left corner of the pixel given.
pub(super) fn draw_disc(canvas: &mut Canvas, centre: Point, radius: i32, colour: Colour) {
    for y in -radius..radius {
        let reach = ((4 * radius * radius - (2 * y + 1).pow(2)).isqrt() + 1) / 2;
        canvas.fill(centre.offset(-reach, y), Size::new(2 * reach, 1), colour);
    }
}

fn draw_cross(canvas: &mut Canvas, centre: Point, colour: Colour) {
    for along in -4..4 {
        canvas.fill(centre.offset(along - 1, along), Size::new(2, 1), colour);
        canvas.fill(centre.offset(-along - 2, along), Size::new(2, 1), colour);
    }
}

fn draw_number(canvas: &mut Canvas, at: Point, number: u8, ink: Colour) {
    for (place, digit) in (0..).zip(number.to_string().bytes()) {
        let dots = DIGITS[usize::from(digit - b'0')];
        for dot in (0..15).filter(|dot| dots >> (14 - dot) & 1 != 0) {
            canvas.plot(at.offset(4 * place + dot % 3, dot / 3), ink);
        }
    }
}
