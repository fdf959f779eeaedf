//! The board's own small canvas, which is enlarged to fit the window.

use crate::host::Glyphs;
use crate::ui;

/// 0xRRGGBB.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Colour(pub(crate) u32);

impl Colour {
    pub(crate) const BLACK: Self = Self(0x000000);
    pub(crate) const WHITE: Self = Self(0xFFFFFF);
    pub(crate) const GOLD: Self = Self(0xF2B93B);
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
    pub(crate) const fn new(width: i32, height: i32) -> Self {
        Self { width, height }
    }
}

pub(crate) struct Canvas {
    size: Size,
    pixels: Vec<u32>,
    glyphs: &'static Glyphs,
}

/// The top left corner of the small canvas in an area, and how much it is enlarged.
fn fit(area: ui::Rect) -> (ui::Point, f32) {
    let scale = (area.width / 320.0)
        .min(area.height / 240.0)
        .floor()
        .max(1.0);
    (area.centre().offset(-160.0 * scale, -120.0 * scale), scale)
}

impl Point {
    pub(crate) fn under(point: ui::Point, area: ui::Rect) -> Self {
        let (origin, scale) = fit(area);
        Self::new(
            ((point.x - origin.x) / scale) as i32,
            ((point.y - origin.y) / scale) as i32,
        )
    }
}

impl Canvas {
    pub(crate) fn new(glyphs: &'static Glyphs) -> Self {
        Self {
            size: Size::new(320, 240),
            pixels: vec![Colour::WHITE.0; 320 * 240],
            glyphs,
        }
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
        for (y, row) in (0..8).zip(&self.glyphs[usize::from(code & 0x3F) * 8..]) {
            for x in (0..8).filter(|x| (row ^ invert) & (0x80 >> x) != 0) {
                self.plot(at.offset(x, y), ink);
            }
        }
    }

    pub(crate) fn enlarge(&self, onto: &mut ui::Canvas, area: ui::Rect) {
        let (origin, scale) = fit(area);
        for (index, &colour) in self.pixels.iter().enumerate() {
            let at = origin.offset((index % 320) as f32 * scale, (index / 320) as f32 * scale);
            onto.fill(ui::Rect::new(at.x, at.y, scale, scale), ui::Colour(colour));
        }
    }
}
