//! What the television shows.

use std::fmt;

const ROW_BYTES: usize = Picture::WIDTH / 8;

/// One frame, black on white: the 256 by 192 text area and a border around it.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    /// The leftmost pixel of each byte is its top bit, and 1 is black.
    rows: Box<[[u8; ROW_BYTES]; Picture::HEIGHT]>,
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
            rows: Box::new([[0; ROW_BYTES]; Self::HEIGHT]),
        }
    }

    /// The picture of a screen of character codes, given eight bytes for each of the 64 glyphs.
    pub fn from_text(text: &[[u8; 32]; 24], glyphs: &[u8; 512]) -> Self {
        let mut picture = Self::blank();
        for y in 0..8 * text.len() {
            let row = &mut picture.rows[Self::TEXT_TOP + y][Self::TEXT_LEFT / 8..];
            for (pixels, &code) in row.iter_mut().zip(&text[y / 8]) {
                let glyph = glyphs[usize::from(code & 0x3F) * 8 + y % 8];
                *pixels = if code & 0x80 == 0 { glyph } else { !glyph };
            }
        }
        picture
    }

    /// Whether a pixel is black. Beyond the edges all is white.
    pub fn is_black(&self, x: usize, y: usize) -> bool {
        let pixels = self.rows.get(y).and_then(|row| row.get(x / 8));
        pixels.is_some_and(|pixels| pixels << (x % 8) & 0x80 != 0)
    }

    /// Blackens up to eight pixels from `x`, less those beyond the edges.
    pub(crate) fn paint(&mut self, x: i64, y: i64, pixels: u8) {
        let Some(row) = usize::try_from(y).ok().and_then(|y| self.rows.get_mut(y)) else {
            return;
        };
        let straddling = (u16::from(pixels) << 8 >> (x & 7)).to_be_bytes();
        for (column, part) in (x >> 3..).zip(straddling) {
            if let Some(byte) = usize::try_from(column).ok().and_then(|at| row.get_mut(at)) {
                *byte |= part;
            }
        }
    }

    pub(crate) fn clear(&mut self) {
        self.rows.fill([0; ROW_BYTES]);
    }
}

/// Draws the picture as text, two rows of pixels to a line.
impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for y in (0..Self::HEIGHT).step_by(2) {
            let line: String = (0..Self::WIDTH)
                .map(|x| match (self.is_black(x, y), self.is_black(x, y + 1)) {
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
