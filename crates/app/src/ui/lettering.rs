//! The app's own text. It has lower case, so nobody takes it for the ZX81 speaking.
//!
//! A size is the height of a line, in pixels. Every character has the same width.

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};

use super::{Canvas, Colour, Point, Rect};

/// The sizes that are sharp without scaling.
pub(crate) const SMALL: f32 = 16.0;
pub(crate) const LARGE: f32 = 20.0;

/// The largest view, in CSS pixels, that has lettering of the usual size.
const USUAL_VIEW: (f32, f32) = (1280.0, 720.0);

/// How many times its usual size the lettering is, in a view of this width and height.
pub(crate) fn growth(width: f32, height: f32) -> f32 {
    let growth = (width / USUAL_VIEW.0).min(height / USUAL_VIEW.1);
    // In quarters, so that a line is a whole number of pixels high.
    ((4.0 * growth).floor() / 4.0).max(1.0)
}

fn raster_for(size: f32) -> RasterHeight {
    match size {
        SMALL => RasterHeight::Size16,
        LARGE => RasterHeight::Size20,
        _ => RasterHeight::Size32,
    }
}

/// The width of a character.
pub(crate) fn advance(size: f32) -> f32 {
    let raster = raster_for(size);
    get_raster_width(FontWeight::Regular, raster) as f32 * size / raster.val() as f32
}

pub(crate) fn width(text: &str, size: f32) -> f32 {
    text.chars().count() as f32 * advance(size)
}

/// How many characters fit in a width.
pub(crate) fn columns(width: f32, size: f32) -> usize {
    (width / advance(size)) as usize
}

pub(crate) fn wrap(text: &str, columns: usize) -> Vec<String> {
    // A flag or a move must not be broken at its hyphen.
    let options =
        textwrap::Options::new(columns.max(1)).word_splitter(textwrap::WordSplitter::NoHyphenation);
    let lines = textwrap::wrap(text, options);
    lines.into_iter().map(String::from).collect()
}

/// Draws one line from its top left, and gives the point at which it ends.
pub(crate) fn write(canvas: &mut Canvas, at: Point, size: f32, text: &str, ink: Colour) -> Point {
    let (mut at, advance) = (Point::new(at.x.round(), at.y.round()), advance(size));
    let raster = |character| get_raster(character, FontWeight::Regular, raster_for(size));
    for character in text.chars() {
        if let Some(shape) = raster(character)
            .or_else(|| raster('?'))
            .filter(|_| character != ' ')
        {
            let cell = Rect::new(at.x, at.y, advance, size);
            canvas.stamp(cell, shape.pixels(), shape.width(), ink);
        }
        at.x += advance;
    }
    at
}

/// Draws one line in the middle of a rectangle, smaller if it would not fit.
pub(crate) fn centre(canvas: &mut Canvas, within: Rect, size: f32, text: &str, ink: Colour) {
    let size = size * (within.width / width(text, size)).min(1.0);
    let line = Rect::around(within.centre(), width(text, size), size);
    write(canvas, line.corner(), size, text, ink);
}
