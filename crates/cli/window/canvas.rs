//! Pixels to draw on: a scene's picture, or the whole window.

use zx81::Picture;

use crate::embedded::GLYPHS;

/// 0xRRGGBB.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Colour(pub(crate) u32);

impl Colour {
    pub(crate) const BLACK: Self = Self(0x000000);
    pub(crate) const WHITE: Self = Self(0xFFFFFF);
    pub(crate) const GOLD: Self = Self(0xF2B93B);
    /// Around the picture.
    pub(super) const CABINET: Self = Self(0x1D1F21);
    pub(super) const QUIET: Self = Self(0x8E9398);
    pub(super) const PLAIN: Self = Self(0xD8DADC);
}

/// Pixels from the top left. It may lie outside the canvas, where drawing is clipped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Point {
    pub(crate) x: i32,
    pub(crate) y: i32,
}

impl Point {
    pub(crate) const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub(crate) const fn offset(self, x: i32, y: i32) -> Self {
        Self::new(self.x + x, self.y + y)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Size {
    pub(crate) width: i32,
    pub(crate) height: i32,
}

impl Size {
    /// The ZX81's picture, with its border.
    pub(crate) const TELEVISION: Self = Self::new(Picture::WIDTH as i32, Picture::HEIGHT as i32);

    pub(crate) const fn new(width: i32, height: i32) -> Self {
        Self { width, height }
    }
}

#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Canvas {
    size: Size,
    pixels: Vec<u32>,
}

impl Canvas {
    pub(crate) fn new(size: Size, colour: Colour) -> Self {
        Self {
            size,
            pixels: vec![colour.0; (size.width * size.height) as usize],
        }
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    pub(super) fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    pub(crate) fn plot(&mut self, at: Point, colour: Colour) {
        if (0..self.size.width).contains(&at.x) && (0..self.size.height).contains(&at.y) {
            self.pixels[(at.y * self.size.width + at.x) as usize] = colour.0;
        }
    }

    pub(crate) fn fill(&mut self, at: Point, size: Size, colour: Colour) {
        let [left, right] = [at.x, at.x + size.width.max(0)].map(|x| x.clamp(0, self.size.width));
        for y in at.y.max(0)..(at.y + size.height).min(self.size.height) {
            let row = y * self.size.width;
            self.pixels[(row + left) as usize..(row + right) as usize].fill(colour.0);
        }
    }

    /// A line one pixel wide, just inside the rectangle.
    pub(crate) fn outline(&mut self, at: Point, size: Size, colour: Colour) {
        for y in [0, size.height - 1] {
            self.fill(at.offset(0, y), Size::new(size.width, 1), colour);
        }
        for x in [0, size.width - 1] {
            self.fill(at.offset(x, 0), Size::new(1, size.height), colour);
        }
    }

    /// The ink of a ZX81 character, 8 by 8; bit 7 of the code inverts it.
    pub(crate) fn glyph(&mut self, at: Point, code: u8, ink: Colour) {
        let invert = if code & 0x80 == 0 { 0x00 } else { 0xFF };
        for (y, row) in (0..8).zip(&GLYPHS[usize::from(code & 0x3F) * 8..]) {
            for x in (0..8).filter(|x| (row ^ invert) & (0x80 >> x) != 0) {
                self.plot(at.offset(x, y), ink);
            }
        }
    }

    /// The ink of a ZX81's picture.
    pub(crate) fn picture(&mut self, at: Point, picture: &Picture) {
        for y in 0..Picture::HEIGHT {
            for x in (0..Picture::WIDTH).filter(|&x| picture.is_black(x, y)) {
                self.plot(at.offset(x as i32, y as i32), Colour::BLACK);
            }
        }
    }

    /// Another canvas, each of its pixels a square of `scale`.
    pub(super) fn enlarge(&mut self, at: Point, small: &Self, scale: i32) {
        let rows = small.pixels.chunks_exact(small.size.width.max(1) as usize);
        for (y, row) in (0..).zip(rows) {
            let mut x = 0;
            for run in row.chunk_by(|a, b| a == b) {
                let width = run.len() as i32 * scale;
                self.fill(
                    at.offset(x, y * scale),
                    Size::new(width, scale),
                    Colour(run[0]),
                );
                x += width;
            }
        }
    }
}
