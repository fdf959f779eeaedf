//! How a piece looks.

use draughts_checkers::{Piece, Side};
use tiny_skia::{Color, GradientStop, LinearGradient, Paint, PathBuilder, SpreadMode, Transform};

use crate::ui::{Canvas, Colour, Point};

/// The outline of a king's crown, in radii from the centre.
const CROWN: [(f32, f32); 7] = [
    (-0.36, 0.2),
    (-0.48, -0.3),
    (-0.2, -0.08),
    (0.0, -0.46),
    (0.2, -0.08),
    (0.48, -0.3),
    (0.36, 0.2),
];
const CROWN_BAND: [(f32, f32); 4] = [(-0.36, 0.27), (0.36, 0.27), (0.36, 0.39), (-0.36, 0.39)];

struct Finish {
    edge: Colour,
    lit: Colour,
    middle: Colour,
    shaded: Colour,
}

const BLACK: Finish = Finish {
    edge: Colour(0x050506),
    lit: Colour(0x4A4B52),
    middle: Colour(0x303136),
    shaded: Colour(0x121215),
};
const RED: Finish = Finish {
    edge: Colour(0x5A0F0A),
    lit: Colour(0xF25C48),
    middle: Colour(0xDC4132),
    shaded: Colour(0xB0211A),
};

pub(super) fn draw(canvas: &mut Canvas, centre: Point, radius: f32, piece: Piece) {
    let finish = match piece.side {
        Side::Black => BLACK,
        Side::White => RED,
    };
    let shadow = centre.offset(0.0, 0.07 * radius);
    canvas.disc(shadow, 1.04 * radius, Colour::BLACK.faded(0.3));
    canvas.disc(centre, radius, finish.edge);
    // Lit from above: a raised rim, and a dish whose shading runs the other way.
    shaded_disc(canvas, centre, 0.95 * radius, finish.lit, finish.shaded);
    if piece.side == Side::White {
        // For eyes to which red is as dark as black.
        canvas.disc(centre, 0.75 * radius, Colour(0xFFD9C4));
    }
    shaded_disc(canvas, centre, 0.7 * radius, finish.shaded, finish.middle);
    if piece.king {
        draw_crown(canvas, centre, radius);
    }
}

fn shaded_disc(canvas: &mut Canvas, centre: Point, radius: f32, top: Colour, bottom: Colour) {
    let stop = |at, colour: Colour| {
        let [red, green, blue, _] = colour.rgba();
        GradientStop::new(at, Color::from_rgba8(red, green, blue, 255))
    };
    let shader = LinearGradient::new(
        (centre.x, centre.y - radius).into(),
        (centre.x, centre.y + radius).into(),
        vec![stop(0.0, top), stop(1.0, bottom)],
        SpreadMode::Pad,
        Transform::identity(),
    );
    if let Some(shader) = shader {
        let mut shape = PathBuilder::new();
        shape.push_circle(centre.x, centre.y, radius);
        canvas.fill_path(
            shape,
            &Paint {
                shader,
                ..Paint::default()
            },
        );
    }
}

fn draw_crown(canvas: &mut Canvas, centre: Point, radius: f32) {
    let mut shape = PathBuilder::new();
    for outline in [&CROWN[..], &CROWN_BAND] {
        for (index, (x, y)) in outline.iter().enumerate() {
            let at = centre.offset(x * radius, y * radius);
            match index {
                0 => shape.move_to(at.x, at.y),
                _ => shape.line_to(at.x, at.y),
            }
        }
        shape.close();
    }
    canvas.fill_path(shape, &Colour(0xFFE08A).paint());
}
