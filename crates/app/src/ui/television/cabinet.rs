//! A portable black-and-white set of about 1982. Measures are in ZX81 pixels.

use tiny_skia::PathBuilder;

use super::Television;
use crate::ui::{Canvas, Colour, Point, Rect};

/// The room that the set needs, and how much more the dials take beside the glass.
pub(super) const SIZE: (f32, f32) = (310.0, 240.0);
pub(super) const DIALS: f32 = 40.0;
/// From the glass to the edge of the case, and the dark rim within that.
const WALL: f32 = 11.0;
const RIM: f32 = 5.0;
const GLASS_CORNER: f32 = 15.0;

const CASE: Colour = Colour(0x34322F);
const EDGE: Colour = Colour(0x4A4743);
const RECESS: Colour = Colour(0x0B0B0C);
const METAL: Colour = Colour(0x9C9A94);
const LAMP: Colour = Colour(0xE0523C);

/// All that lies behind and beside the glass.
pub(super) fn draw_case(canvas: &mut Canvas, set: &Television) {
    let unit = set.unit;
    let mut case = set.glass.inset(-WALL * unit);
    if set.has_dials {
        case.width += DIALS * unit;
    }
    let case = case.within(set.area).snapped();
    // With a hole for the glass, since a smooth fill is slow over so many pixels.
    let hole = (set.glass, 0.0);
    canvas.fill_between((case, 9.0 * unit), hole, CASE);
    canvas.outline(case, 9.0 * unit, (0.6 * unit).max(1.0), EDGE);
    if set.has_dials {
        let left = set.glass.right() + RIM * unit;
        let panel = Rect::new(left, set.glass.y, case.right() - left, set.glass.height);
        draw_dials(canvas, panel, unit);
    }
    let rim = (set.glass.inset(-RIM * unit), (GLASS_CORNER + 1.0) * unit);
    canvas.fill_between(rim, hole, RECESS);
}

/// Rounds off the glass.
pub(super) fn draw_corners(canvas: &mut Canvas, set: &Television) {
    let (glass, radius) = (set.glass, GLASS_CORNER * set.unit);
    for (x, across) in [(glass.x, radius), (glass.right(), -radius)] {
        for (y, down) in [(glass.y, radius), (glass.bottom(), -radius)] {
            let mut shape = PathBuilder::new();
            shape.move_to(x, y);
            shape.line_to(x + across, y);
            shape.quad_to(x, y, x, y + down);
            shape.close();
            canvas.fill_path(shape, &RECESS.paint());
        }
    }
}

fn draw_dials(canvas: &mut Canvas, panel: Rect, unit: f32) {
    let middle = panel.centre().x;
    for (down, angle) in [(20.0, -0.9f32), (58.0, 0.5)] {
        let centre = Point::new(middle, panel.y + down * unit);
        let spoke = |angle: f32, length: f32| {
            centre.offset(angle.sin() * length * unit, -angle.cos() * length * unit)
        };
        for tick in -4..=4 {
            canvas.disc(spoke(tick as f32 * 0.56, 15.0), 0.55 * unit, METAL);
        }
        canvas.disc(centre, 12.5 * unit, RECESS);
        canvas.disc(centre, 11.0 * unit, METAL.faded(0.75));
        canvas.disc(centre, 9.8 * unit, Colour(0x262523));
        canvas.line(spoke(angle, -7.0), spoke(angle, 7.0), 3.6 * unit, EDGE);
        canvas.line(spoke(angle, 3.5), spoke(angle, 7.5), unit, Colour::PLAIN);
    }
    let (top, bottom) = (panel.y + 86.0 * unit, panel.bottom() - 22.0 * unit);
    let pitch = (4.0 * unit).round().max(2.0);
    for slot in 0..((bottom - top) / pitch) as usize {
        let centre = Point::new(middle, top + slot as f32 * pitch);
        canvas.fill(
            Rect::around(centre, 28.0 * unit, (1.6 * unit).round()),
            RECESS,
        );
    }
    let lamp = Point::new(middle, panel.bottom() - 9.0 * unit);
    canvas.disc(lamp, 2.6 * unit, RECESS);
    canvas.disc(lamp, 1.6 * unit, LAMP);
}
