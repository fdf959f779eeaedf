//! The window's own text. It has lower case, so nobody takes it for the ZX81 speaking.

use std::convert::Infallible;

use embedded_graphics::mono_font::{MonoFont, MonoTextStyle, iso_8859_1 as fonts};
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::{self as graphics, DrawTarget, Drawable, OriginDimensions, Pixel};
use embedded_graphics::text::{Baseline, Text};

use super::{Canvas, Colour, Point, Size};

/// A bitmap font, enlarged to suit the picture beside it.
#[derive(Clone, Copy)]
pub(super) struct Lettering {
    font: &'static MonoFont<'static>,
    zoom: i32,
}

impl Lettering {
    /// Never more than 4 by 7 ZX81 pixels a character.
    pub(super) fn for_scale(scale: i32) -> Self {
        let (font, zoom) = match scale {
            ..=1 => (&fonts::FONT_4X6, 1),
            _ if scale % 3 == 0 => (&fonts::FONT_10X20, scale / 3),
            _ => (&fonts::FONT_7X13, scale / 2),
        };
        Self { font, zoom }
    }

    pub(super) fn cell(self) -> Size {
        let size = self.font.character_size;
        Size::new(
            size.width as i32 * self.zoom,
            size.height as i32 * self.zoom,
        )
    }

    /// Draws one line, and gives the point at which it ends.
    pub(super) fn write(self, canvas: &mut Canvas, at: Point, text: &str, colour: Colour) -> Point {
        let style = MonoTextStyle::new(self.font, BinaryColor::On);
        let mut pen = Pen {
            canvas,
            at,
            zoom: self.zoom,
            colour,
        };
        let Ok(end) =
            Text::with_baseline(text, graphics::Point::zero(), style, Baseline::Top).draw(&mut pen);
        at.offset(end.x * self.zoom, 0)
    }
}

struct Pen<'a> {
    canvas: &'a mut Canvas,
    at: Point,
    zoom: i32,
    colour: Colour,
}

impl OriginDimensions for Pen<'_> {
    fn size(&self) -> graphics::Size {
        let size = self.canvas.size();
        graphics::Size::new(size.width as u32, size.height as u32)
    }
}

impl DrawTarget for Pen<'_> {
    type Color = BinaryColor;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<BinaryColor>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        for Pixel(dot, _) in pixels {
            let at = self.at.offset(dot.x * self.zoom, dot.y * self.zoom);
            self.canvas
                .fill(at, Size::new(self.zoom, self.zoom), self.colour);
        }
        Ok(())
    }
}
