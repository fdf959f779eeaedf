//! Enlarges the picture onto the glass.
//!
//! Softness, scan lines and the dimming towards the edges each work along one axis. So every line
//! of the picture is stretched across once, and a pixel of the canvas is a blend of two lines.

use std::f32::consts::TAU;

use zx81::Picture;

use super::{Projection, Television};
use crate::ui::{Canvas, Colour, Look, Rect, tube};

/// How a look shows light.
struct Finish {
    ink: Colour,
    paper: Colour,
    /// How far the beam spreads, in ZX81 pixels.
    softness: f32,
    /// How much darker it is between two scan lines, and at the edge of the glass.
    scan_lines: f32,
    dimming: f32,
}

const TV: Finish = Finish {
    ink: Colour(0x101214),
    paper: Colour(0xF1F3EC),
    softness: 0.22,
    scan_lines: 0.075,
    dimming: 0.09,
};
const CRISP: Finish = Finish {
    ink: Colour::BLACK,
    paper: Colour::WHITE,
    softness: 0.0,
    scan_lines: 0.0,
    dimming: 0.0,
};

/// What one column or row of the canvas takes from two neighbours in the picture, out of 256.
struct Blend {
    /// Counted from the blank one before the part that is shown.
    first: usize,
    weights: [u16; 2],
}

impl Blend {
    /// `at` is in ZX81 pixels from the start of the `count` that are shown.
    fn new(at: f32, spread: f32, count: usize, gain: f32) -> Self {
        let start = (at - spread / 2.0).max(-1.0).min(count as f32);
        let second = ((start + spread - start.floor() - 1.0) / spread).max(0.0);
        let (whole, second) = ((256.0 * gain).round(), (256.0 * gain * second).round());
        Self {
            first: (start.floor() + 1.0) as usize,
            weights: [(whole - second) as u16, second as u16],
        }
    }

    fn of(&self, first: u8, second: u8) -> u8 {
        ((u16::from(first) * self.weights[0] + u16::from(second) * self.weights[1]) >> 8) as u8
    }
}

pub(super) fn light(
    canvas: &mut Canvas,
    set: &Television,
    picture: &Picture,
    projection: &Projection,
    onto: Rect,
) {
    let finish = if set.look == Look::Tv { TV } else { CRISP };
    let (columns, rows) = canvas.span(onto.within(set.glass));
    let (part, shown) = (projection.part, projection.project(projection.part));
    let (width, height) = (part.width as usize, part.height as usize);
    let spread = ((1.0 + finish.softness * set.unit) / projection.scale).min(1.0);
    let dimmed = |at: f32, start: f32, length: f32| {
        1.0 - finish.dimming * (2.0 * (at - start) / length - 1.0).powi(4)
    };

    let across = columns.clone().map(|x| {
        let x = x as f32 + 0.5;
        let gain = dimmed(x, set.glass.x, set.glass.width);
        Blend::new((x - shown.x) / projection.scale, spread, width, gain)
    });
    let across: Vec<Blend> = across.collect();
    let stretched = |y: usize| {
        let mut line = vec![tube::paper(picture); width + 3];
        if (1..=height).contains(&y) {
            for (x, level) in (part.x as usize..).zip(&mut line[1..=width]) {
                *level = tube::level(picture, x, part.y as usize + y - 1);
            }
        }
        let level = |it: &Blend| it.of(line[it.first], line[it.first + 1]);
        across.iter().map(level).collect()
    };
    let lines: Vec<Vec<u8>> = (0..height + 3).map(stretched).collect();

    // Lines less than two pixels apart would beat against the display's own.
    let scan_lines = finish.scan_lines * (set.unit - 1.6).clamp(0.0, 1.0);
    let palette = palette(finish.ink, finish.paper);
    for y in rows {
        let middle = y as f32 + 0.5;
        let phase = (y as f32 - set.body.origin.y) / set.unit;
        let gain = dimmed(middle, set.glass.y, set.glass.height)
            * (1.0 - scan_lines * (0.5 + 0.5 * (TAU * phase).cos()));
        let down = Blend::new((middle - shown.y) / projection.scale, spread, height, gain);
        let levels = lines[down.first].iter().zip(&lines[down.first + 1]);
        for (pixel, (&upper, &lower)) in canvas.row_mut(y)[columns.clone()].iter_mut().zip(levels) {
            *pixel = palette[usize::from(down.of(upper, lower))];
        }
    }
}

fn palette(ink: Colour, paper: Colour) -> [[u8; 4]; 256] {
    let (ink, paper) = (ink.rgba().map(usize::from), paper.rgba().map(usize::from));
    std::array::from_fn(|level| {
        std::array::from_fn(|part| ((ink[part] * (255 - level) + paper[part] * level) / 255) as u8)
    })
}
