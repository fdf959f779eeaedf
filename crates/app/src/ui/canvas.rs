//! Pixels to draw on, at the display's own resolution.

use std::ops::Range;

use tiny_skia::{FillRule, LineCap, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};

use super::{Point, Rect};
use crate::assets::Glyphs;

/// In pixels each way: twice an 8K display's height, and a gigabyte at most.
const LARGEST: u32 = 16384;

/// 0xTTRRGGBB, where TT is how far it can be seen through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Colour(pub(crate) u32);

impl Colour {
    pub(crate) const BLACK: Self = Self(0x000000);
    pub(crate) const WHITE: Self = Self(0xFFFFFF);
    pub(crate) const GOLD: Self = Self(0xF2B93B);
    /// Around the picture.
    pub(crate) const SURROUND: Self = Self(0x141517);
    /// A panel or a bar, on the surround.
    pub(crate) const PANEL: Self = Self(0x202225);
    pub(crate) const QUIET: Self = Self(0xA3A8AE);
    pub(crate) const PLAIN: Self = Self(0xE6E7E9);

    /// The same colour with so much of its strength, from 0 to 1.
    pub(crate) const fn faded(self, opacity: f32) -> Self {
        Self(self.0 & 0xFF_FFFF | (((1.0 - opacity) * 255.0) as u32) << 24)
    }

    pub(crate) fn rgba(self) -> [u8; 4] {
        let [clear, red, green, blue] = self.0.to_be_bytes();
        [red, green, blue, !clear]
    }

    pub(crate) fn paint(self) -> Paint<'static> {
        let [red, green, blue, alpha] = self.rgba();
        let mut paint = Paint::default();
        paint.set_color_rgba8(red, green, blue, alpha);
        paint
    }

    /// Lays this colour over a pixel, where it covers a share of it from 0 to 255.
    fn blend(self, pixel: &mut [u8; 4], cover: u32) {
        let ink = self.rgba();
        let share = cover * u32::from(ink[3]) / 255;
        for (under, ink) in pixel.iter_mut().zip(ink).take(3) {
            *under = ((u32::from(*under) * (255 - share) + u32::from(ink) * share) / 255) as u8;
        }
    }
}

/// An opaque picture. What is drawn beyond its edges is clipped.
pub struct Canvas {
    pixmap: Pixmap,
}

impl Canvas {
    /// A black canvas, of at least one pixel.
    pub fn new(width: u32, height: u32) -> Self {
        let pixmap = Pixmap::new(width.clamp(1, LARGEST), height.clamp(1, LARGEST));
        let mut pixmap = pixmap.expect("the size is in range");
        pixmap.fill(tiny_skia::Color::BLACK);
        Self { pixmap }
    }

    /// The width and the height.
    pub fn size(&self) -> (u32, u32) {
        (self.pixmap.width(), self.pixmap.height())
    }

    /// The whole canvas.
    pub fn bounds(&self) -> Rect {
        let (width, height) = self.size();
        Rect::new(0.0, 0.0, width as f32, height as f32)
    }

    /// Red, green, blue and 255 for each pixel, row by row.
    pub fn pixels(&self) -> &[[u8; 4]] {
        self.pixmap.data().as_chunks().0
    }

    /// The columns and rows of the canvas that a rectangle takes, to the nearest pixel.
    pub(crate) fn span(&self, rect: Rect) -> (Range<usize>, Range<usize>) {
        let (rect, (width, height)) = (rect.snapped(), self.size());
        let clip = |at: f32, most: u32| (at as usize).min(most as usize);
        (
            clip(rect.x, width)..clip(rect.right(), width),
            clip(rect.y, height)..clip(rect.bottom(), height),
        )
    }

    pub(crate) fn row_mut(&mut self, y: usize) -> &mut [[u8; 4]] {
        let width = self.pixmap.width() as usize;
        &mut self.pixmap.data_mut().as_chunks_mut().0[y * width..][..width]
    }

    /// Fills whole pixels.
    pub(crate) fn fill(&mut self, rect: Rect, colour: Colour) {
        let (columns, rows) = self.span(rect);
        for y in rows {
            let pixels = &mut self.row_mut(y)[columns.clone()];
            match colour.rgba() {
                solid @ [.., 255] => pixels.fill(solid),
                _ => pixels.iter_mut().for_each(|it| colour.blend(it, 255)),
            }
        }
    }

    /// Fills a shape, smoothly. Where one outline lies inside another, there is a hole.
    pub(crate) fn fill_path(&mut self, shape: PathBuilder, paint: &Paint) {
        if let Some(path) = shape.finish() {
            (self.pixmap).fill_path(&path, paint, FillRule::EvenOdd, Transform::identity(), None);
        }
    }

    pub(crate) fn stroke_path(&mut self, path: Option<Path>, width: f32, colour: Colour) {
        let stroke = Stroke {
            width,
            line_cap: LineCap::Round,
            ..Stroke::default()
        };
        if let Some(path) = path {
            (self.pixmap).stroke_path(&path, &colour.paint(), &stroke, Transform::identity(), None);
        }
    }

    pub(crate) fn fill_rounded(&mut self, rect: Rect, radius: f32, colour: Colour) {
        let mut shape = PathBuilder::new();
        push_rounded(&mut shape, rect, radius);
        self.fill_path(shape, &colour.paint());
    }

    /// Fills between two rectangles, each given with the radius of its corners.
    pub(crate) fn fill_between(&mut self, outer: (Rect, f32), inner: (Rect, f32), colour: Colour) {
        let mut shape = PathBuilder::new();
        push_rounded(&mut shape, outer.0, outer.1);
        push_rounded(&mut shape, inner.0, inner.1);
        self.fill_path(shape, &colour.paint());
    }

    /// A line of some width, just inside a rectangle with round corners.
    pub(crate) fn outline(&mut self, rect: Rect, radius: f32, width: f32, colour: Colour) {
        let inner = (rect.inset(width), (radius - width).max(0.0));
        self.fill_between((rect, radius), inner, colour);
    }

    pub(crate) fn disc(&mut self, centre: Point, radius: f32, colour: Colour) {
        let mut shape = PathBuilder::new();
        shape.push_circle(centre.x, centre.y, radius);
        self.fill_path(shape, &colour.paint());
    }

    pub(crate) fn line(&mut self, from: Point, to: Point, width: f32, colour: Colour) {
        let mut shape = PathBuilder::new();
        shape.move_to(from.x, from.y);
        shape.line_to(to.x, to.y);
        self.stroke_path(shape.finish(), width, colour);
    }

    /// The ink of a ZX81 character, filling a cell; bit 7 of the code inverts it.
    pub(crate) fn glyph(&mut self, cell: Rect, glyphs: &Glyphs, code: u8, ink: Colour) {
        let rows = &glyphs[usize::from(code & 0x3F) * 8..];
        let is_ink = |dot: usize| (rows[dot / 8] << (dot % 8) ^ code) & 0x80 != 0;
        let mask: [u8; 64] = std::array::from_fn(|dot| if is_ink(dot) { 255 } else { 0 });
        self.stamp(cell, &mask, 8, ink);
    }

    /// Stretches a mask, in rows of `width`, over a rectangle. Each pixel takes the mean of its part.
    pub(crate) fn stamp(&mut self, rect: Rect, mask: &[u8], width: usize, ink: Colour) {
        let (x, y) = (rect.x.floor(), rect.y.floor());
        let touched = Rect::new(x, y, rect.right().ceil() - x, rect.bottom().ceil() - y);
        let (columns, rows) = self.span(touched);
        for y in rows {
            let down = shares(y as f32 - rect.y, rect.height, mask.len() / width);
            let pixels = self.row_mut(y);
            for x in columns.clone() {
                let across = shares(x as f32 - rect.x, rect.width, width);
                let mut cover = 0.5;
                for (row, of_row) in down.clone() {
                    for (column, of_column) in across.clone() {
                        cover += f32::from(mask[row * width + column]) * of_row * of_column;
                    }
                }
                if cover >= 1.0 {
                    ink.blend(&mut pixels[x], (cover as u32).min(255));
                }
            }
        }
    }
}

/// Of `count` dots spread over `length` pixels, those in the pixel at `at`, and how much each fills.
fn shares(at: f32, length: f32, count: usize) -> impl Iterator<Item = (usize, f32)> + Clone {
    let dot = length / count as f32;
    let dots = (at / dot) as usize..(((at + 1.0) / dot + 0.999) as usize).min(count);
    dots.map(move |index| {
        let start = index as f32 * dot;
        (index, (start + dot).min(at + 1.0) - start.max(at))
    })
}

/// Adds a rectangle with round corners to a shape.
fn push_rounded(shape: &mut PathBuilder, rect: Rect, radius: f32) {
    let radius = radius.min(rect.width / 2.0).min(rect.height / 2.0);
    let (left, top, right, bottom) = (rect.x, rect.y, rect.right(), rect.bottom());
    shape.move_to(left + radius, top);
    shape.line_to(right - radius, top);
    shape.quad_to(right, top, right, top + radius);
    shape.line_to(right, bottom - radius);
    shape.quad_to(right, bottom, right - radius, bottom);
    shape.line_to(left + radius, bottom);
    shape.quad_to(left, bottom, left, bottom - radius);
    shape.line_to(left, top + radius);
    shape.quad_to(left, top, left + radius, top);
    shape.close();
}
