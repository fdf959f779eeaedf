//! The TS1000's membrane keyboard, drawn with all that each key can give.

use draughts_harness::driver::Chord;
use zx81::Key as Zx;

use super::{Canvas, Colour, Input, Key, Point, Rect, lettering};
use crate::assets::Glyphs;

const CASE: Colour = Colour(0x060607);
const EDGE: Colour = Colour(0x3A3B3E);
const FACE: Colour = Colour(0xE8E7E1);
const SHIFTED: Colour = Colour(0xC2221A);

/// How far each row is set in, in keys.
const STAGGER: [f32; 4] = [0.0, 0.4, 0.6, 0.15];
/// The keyboard's width in keys, with its case.
const KEYS_ACROSS: f32 = 10.9;
/// A row's height in keys' widths: at the least, and at the most on an upright phone.
const ROW_HEIGHT: (f32, f32) = (0.66, 1.6);

/// What a key gives: by itself, with SHIFT, at the K cursor and at the F cursor; and the code of
/// its graphic, if it has one.
struct Legends(&'static str, &'static str, &'static str, &'static str, u8);

/// In the order of [`Zx::LAYOUT`].
#[rustfmt::skip]
const LEGENDS: [[Legends; 10]; 4] = {
    use Legends as L;
    [
        [
            L("1", "EDIT", "", "", 1), L("2", "AND", "", "", 2), L("3", "THEN", "", "", 135),
            L("4", "TO", "", "", 4), L("5", "←", "", "", 5), L("6", "↓", "", "", 131),
            L("7", "↑", "", "", 3), L("8", "→", "", "", 133), L("9", "GRAPHICS", "", "", 0),
            L("0", "DELETE", "", "", 0),
        ],
        [
            L("Q", "\"\"", "PLOT", "SIN", 129), L("W", "OR", "UNPLOT", "COS", 130),
            L("E", "STEP", "REM", "TAN", 7), L("R", "<=", "RUN", "INT", 132),
            L("T", "<>", "RAND", "RND", 6), L("Y", ">=", "RETURN", "STR$", 134),
            L("U", "$", "IF", "CHR$", 0), L("I", "(", "INPUT", "CODE", 0),
            L("O", ")", "POKE", "PEEK", 0), L("P", "\"", "PRINT", "TAB", 0),
        ],
        [
            L("A", "STOP", "NEW", "ARCSIN", 8), L("S", "LPRINT", "SAVE", "ARCCOS", 10),
            L("D", "SLOW", "DIM", "ARCTAN", 9), L("F", "FAST", "FOR", "SGN", 138),
            L("G", "LLIST", "GOTO", "ABS", 137), L("H", "**", "GOSUB", "SQR", 136),
            L("J", "-", "LOAD", "VAL", 0), L("K", "+", "LIST", "LEN", 0),
            L("L", "=", "LET", "USR", 0), L("ENTER", "FUNCTION", "", "", 0),
        ],
        [
            L("SHIFT", "", "", "", 0), L("Z", ":", "COPY", "LN", 0),
            L("X", ";", "CLEAR", "EXP", 0), L("C", "?", "CONT", "AT", 0),
            L("V", "/", "CLS", "", 0), L("B", "*", "SCROLL", "INKEY$", 0),
            L("N", "<", "NEXT", "NOT", 0), L("M", ">", "PAUSE", "PI", 0),
            L(".", ",", "", "", 0), L("SPACE", "£", "BREAK", "", 0),
        ],
    ]
};

/// The key that gives a keyword at the K cursor.
pub(crate) fn key_for_keyword(word: &str) -> Option<&'static str> {
    let mut keys = LEGENDS.as_flattened().iter();
    keys.find(|key| key.0.len() == 1 && !word.is_empty() && key.2 == word)
        .map(|key| key.0)
}

/// The keyboard, at its place on the canvas.
pub(crate) struct Keyboard {
    case: Rect,
    /// The width and height of a key, with the words above and below it.
    pitch: (f32, f32),
}

/// What one finger is doing on the drawn keys. SHIFT stays down until the next key.
#[derive(Clone, Copy, Default)]
pub(crate) struct Finger {
    pub(crate) shifted: bool,
    pub(crate) down: Option<Chord>,
}

impl Finger {
    /// Presses a key, and gives the chord unless it was SHIFT.
    pub(crate) fn press(&mut self, key: Zx) -> Option<Chord> {
        let shifted = std::mem::take(&mut self.shifted);
        self.down = match key {
            Zx::Shift => None,
            _ if shifted => Some(Chord::shifted(key)),
            _ => Some(Chord::plain(key)),
        };
        self.shifted = key == Zx::Shift && !shifted;
        self.down
    }

    /// Lets go when the button does.
    pub(crate) fn follow(&mut self, input: Input) {
        self.down.take_if(|_| matches!(input, Input::Release(_)));
    }

    fn holds(self, key: Zx) -> bool {
        (key == Zx::Shift && self.shifted)
            || self
                .down
                .is_some_and(|chord| chord.keys().any(|down| down == key))
    }
}

/// The PC's key that does what a chord does at an INPUT, if there is one.
pub(crate) fn input_for(chord: Chord) -> Option<Input> {
    Some(match chord {
        Chord::NEWLINE => Input::Key(Key::Enter),
        Chord::RUBOUT => Input::Key(Key::Backspace),
        Chord::LEFT => Input::Key(Key::Left),
        Chord::RIGHT => Input::Key(Key::Right),
        _ => Input::Character((' '..='£').find(|&typed| Chord::typing(typed) == Some(chord))?),
    })
}

impl Keyboard {
    pub(super) fn new(area: Rect) -> Self {
        const ROWS: f32 = 4.05;
        let area = area.inset(area.height / 80.0);
        let width = (area.width / KEYS_ACROSS).min(area.height / ROWS / ROW_HEIGHT.0);
        let height = (area.height / ROWS).min(width * ROW_HEIGHT.1);
        Self {
            case: Rect::around(area.centre(), width * KEYS_ACROSS, height * ROWS).snapped(),
            pitch: (width, height),
        }
    }

    /// Each key, and all that belongs to it of the canvas.
    fn keys(&self) -> impl Iterator<Item = (Zx, &'static Legends, Rect)> {
        let (width, height) = self.pitch;
        (0..40).map(move |index| {
            let (row, column) = (index / 10, index % 10);
            let x = self.case.x + (0.15 + STAGGER[row] + column as f32) * width;
            let place = Rect::new(x, self.case.y + row as f32 * height, width, height);
            (Zx::LAYOUT[row][column], &LEGENDS[row][column], place)
        })
    }

    pub(super) fn key_at(&self, point: Point) -> Option<Zx> {
        self.keys().find(|it| it.2.contains(point)).map(|it| it.0)
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, glyphs: &Glyphs, finger: Finger) {
        let corner = self.pitch.0 / 8.0;
        canvas.fill_rounded(self.case, corner, CASE);
        canvas.outline(self.case, corner, 1.0, EDGE);
        for (key, legends, place) in self.keys() {
            legends.draw(canvas, glyphs, place, finger.holds(key));
        }
    }
}

impl Legends {
    fn draw(&self, canvas: &mut Canvas, glyphs: &Glyphs, place: Rect, is_down: bool) {
        let &Self(plain, shifted, keyword, function, graphic) = self;
        let small = (place.height * 0.215).min(place.width * 0.33);
        let (above, rest) = place.split_top(small);
        let (face, below) = rest.split_top(rest.height - small);
        lettering::centre(canvas, above, small * 1.05, keyword, Colour::WHITE);
        lettering::centre(canvas, below, small, function, Colour::QUIET);

        let face = Rect::around(face.centre(), face.width * 0.9, face.height).snapped();
        let colour = if is_down { Colour::GOLD } else { FACE };
        canvas.fill_rounded(face, place.width / 14.0, colour);
        let face = face.inset(place.width / 30.0);
        let (top, bottom) = face.split_top(small);
        if plain.len() > 1 {
            let (within, ink) = if shifted.is_empty() {
                (face, SHIFTED)
            } else {
                (bottom, Colour::BLACK)
            };
            lettering::centre(canvas, within, small * 1.25, plain, ink);
        } else {
            let size = (face.height * 0.95).min(face.width * 0.75);
            let at = Point::new(face.x + size / 20.0, face.bottom() - size * 0.82);
            for weight in [0.0, (size / 30.0).max(1.0)] {
                lettering::write(canvas, at.offset(weight, 0.0), size, plain, Colour::BLACK);
            }
        }

        let width = lettering::width(shifted, small * 1.1)
            .max(small)
            .min(face.width);
        let (_, corner) = top.split_left(top.width - width);
        match ["→", "↓", "←", "↑"].iter().position(|&it| it == shifted) {
            Some(turns) => draw_arrow(canvas, corner.centre(), small * 0.36, turns),
            None => lettering::centre(canvas, corner, small * 1.1, shifted, SHIFTED),
        }
        if graphic != 0 {
            let side = (bottom.height * 0.85).min(face.width * 0.36).floor();
            let cell = Rect::new(
                (face.right() - side - 1.0).round(),
                (face.bottom() - side - 1.0).round(),
                side,
                side,
            );
            canvas.outline(cell.inset(-1.0), 0.0, 1.0, Colour::BLACK);
            canvas.glyph(cell, glyphs, graphic, Colour::BLACK);
        }
    }
}

/// An arrow that points right, after so many quarter turns clockwise.
fn draw_arrow(canvas: &mut Canvas, centre: Point, reach: f32, turns: usize) {
    let (x, y) = (0..turns).fold((reach, 0.0), |(x, y): (f32, f32), _| (-y, x));
    for tail in [(-x, -y), (-y * 0.8, x * 0.8), (y * 0.8, -x * 0.8)] {
        canvas.line(
            centre.offset(tail.0, tail.1),
            centre.offset(x, y),
            reach / 3.0,
            SHIFTED,
        );
    }
}
