//! What the television shows.

use std::fmt;
use std::ops::Range;

const ROW_BYTES: usize = Picture::WIDTH / 8;

/// A bit for each pixel. The leftmost pixel of each byte is its top bit.
type Bitmap = Box<[[u8; ROW_BYTES]; Picture::HEIGHT]>;

/// One frame, black on white: the 256 by 192 text area and a border around it.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    ink: Bitmap,
    sync: Option<Bitmap>,
    locked: bool,
}

impl Picture {
    /// Pixels across, with the border.
    pub const WIDTH: usize = 320;
    /// Pixels down, with the border.
    pub const HEIGHT: usize = 240;
    /// Pixels to the left of the text area.
    pub const TEXT_LEFT: usize = 32;
    /// Pixels above the text area.
    pub const TEXT_TOP: usize = 24;

    /// All white.
    pub fn blank() -> Self {
        Self {
            ink: empty_bitmap(),
            sync: None,
            locked: true,
        }
    }

    /// The picture of a screen of character codes, given eight bytes for each of the 64 glyphs.
    pub fn from_text(text: &[[u8; 32]; 24], glyphs: &[u8; 512]) -> Self {
        let mut picture = Self::blank();
        for y in 0..8 * text.len() {
            let row = &mut picture.ink[Self::TEXT_TOP + y][Self::TEXT_LEFT / 8..];
            for (pixels, &code) in row.iter_mut().zip(&text[y / 8]) {
                let glyph = glyphs[usize::from(code & 0x3F) * 8 + y % 8];
                *pixels = if code & 0x80 == 0 { glyph } else { !glyph };
            }
        }
        picture
    }

    /// Whether the machine drew a pixel black. Beyond the edges all is white.
    pub fn is_black(&self, x: usize, y: usize) -> bool {
        is_set(&self.ink, x, y)
    }

    /// Whether the machine sent sync at a pixel, which a set shows as black: the stripes of LOAD
    /// and SAVE. Only a picture that is not locked has any.
    pub fn is_sync(&self, x: usize, y: usize) -> bool {
        self.sync.as_ref().is_some_and(|sync| is_set(sync, x, y))
    }

    /// Whether a steady frame sync holds the picture. Without one, as in FAST mode, a set goes grey.
    pub fn is_locked(&self) -> bool {
        self.locked
    }

    /// What the machine drew, with no sign of how a set took it.
    pub(crate) fn ink_alone(&self) -> Self {
        Self {
            ink: self.ink.clone(),
            sync: None,
            locked: true,
        }
    }

    /// Blackens up to eight pixels from `x`, less those beyond the edges.
    pub(crate) fn paint(&mut self, x: i64, y: i64, pixels: u8) {
        let Some(row) = usize::try_from(y).ok().and_then(|y| self.ink.get_mut(y)) else {
            return;
        };
        let straddling = (u16::from(pixels) << 8 >> (x & 7)).to_be_bytes();
        for (column, part) in (x >> 3..).zip(straddling) {
            if let Some(byte) = usize::try_from(column).ok().and_then(|at| row.get_mut(at)) {
                *byte |= part;
            }
        }
    }

    /// Marks part of a row as sync, less what lies beyond the edges.
    pub(crate) fn paint_sync(&mut self, across: Range<i64>, y: i64) {
        let across = across.start.max(0)..across.end.min(Self::WIDTH as i64);
        if across.is_empty() || !(0..Self::HEIGHT as i64).contains(&y) {
            return;
        }
        let row = &mut self.sync.get_or_insert_with(empty_bitmap)[y as usize];
        for x in across {
            row[x as usize / 8] |= 0x80 >> (x % 8);
        }
    }

    /// Ends the frame. Programs that draw their own picture send scraps of sync on every line, and
    /// a set that is locked does not show them.
    pub(crate) fn finish(&mut self, locked: bool) {
        self.locked = locked;
        self.sync.take_if(|_| locked);
    }

    pub(crate) fn clear(&mut self) {
        self.ink.fill([0; ROW_BYTES]);
        (self.sync, self.locked) = (None, true);
    }
}

fn empty_bitmap() -> Bitmap {
    Box::new([[0; ROW_BYTES]; Picture::HEIGHT])
}

fn is_set(bitmap: &Bitmap, x: usize, y: usize) -> bool {
    let pixels = bitmap.get(y).and_then(|row| row.get(x / 8));
    pixels.is_some_and(|pixels| pixels << (x % 8) & 0x80 != 0)
}

/// Draws the picture as text, two rows of pixels to a line.
impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.locked {
            writeln!(f, "(not locked)")?;
        }
        let is_dark = |x, y| self.is_black(x, y) || self.is_sync(x, y);
        for y in (0..Self::HEIGHT).step_by(2) {
            let line: String = (0..Self::WIDTH)
                .map(|x| match (is_dark(x, y), is_dark(x, y + 1)) {
                    (false, false) => ' ',
                    (true, false) => '▀',
                    (false, true) => '▄',
                    (true, true) => '█',
                })
                .collect();
            writeln!(f, "{}", line.trim_end())?;
        }
        Ok(())
    }
}
