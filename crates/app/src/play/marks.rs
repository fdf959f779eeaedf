//! The marks that are drawn over the 1980s board. Each mark has a shape of its own, as well as a colour.

use draughts_port::{Decision, Place, Reason, Square};

use super::hand::Hand;
use super::position::Position;
use crate::ui::television::{Cells, Television, Zoom};
use crate::ui::{Canvas, Colour, Point, Rect, Viewport};

/// The score, and the board with its lettering. Once the game has ended, its result too.
pub(crate) fn zoom(has_ended: bool) -> Zoom {
    let (rows, columns) = if has_ended {
        (4..18, 7..25)
    } else {
        (4..14, 8..20)
    };
    Zoom {
        heading: Cells {
            rows: 2..3,
            columns: 4..25,
        },
        body: Cells { rows, columns },
    }
}

const CHOSEN: Colour = Colour(0xFFB000);
const LANDING: Colour = Colour(0x5BE37D);
const REPLY: Colour = Colour(0x35A7FF);
const SLIP: Colour = Colour(0xFF4A36);

fn cell(set: &Television, square: Square) -> Rect {
    let (row, column) = (0..24)
        .flat_map(|row| (0..32).map(move |column| (row, column)))
        .find(|&(row, column)| Square::on_screen(row, column) == Some(square))
        .unwrap_or_default();
    set.cell(row, column)
}

/// The computer's last move: an arrow where each step began, a cross on each capture, and a frame
/// where it ended.
pub(crate) fn draw_reply(canvas: &mut Canvas, set: &Television, reply: &[Decision]) {
    let cell_of = |place: Place| place.square().map(|square| cell(set, square));
    let end = reply.last().map(|last| last.to);
    for decision in reply {
        if let (Some(from), Some(to)) = (cell_of(decision.from), cell_of(decision.to))
            && Some(decision.from) != end
        {
            let reach = |distance: f32| 0.25 * from.width * distance.signum();
            let (x, y) = (reach(to.x - from.x), reach(to.y - from.y));
            let centre = from.centre();
            for tail in [
                centre.offset(-x, -y),
                centre.offset(x, -0.3 * y),
                centre.offset(-0.3 * x, y),
            ] {
                canvas.line(tail, centre.offset(x, y), 0.09 * from.width, REPLY);
            }
        }
        if let Reason::Capture { taken, .. } = decision.reason
            && let Some(taken) = cell_of(taken)
        {
            let cross = taken.inset(0.33 * taken.width);
            for (top, bottom) in [(cross.x, cross.right()), (cross.right(), cross.x)] {
                let ends = (Point::new(top, cross.y), Point::new(bottom, cross.bottom()));
                canvas.line(ends.0, ends.1, 0.09 * taken.width, REPLY);
            }
        }
    }
    if let Some(end) = end.and_then(cell_of) {
        set.frame(canvas, end, REPLY);
    }
}

/// The piece in hand, a dot on each square that it can reach, and an arrow where line 1180 would act.
pub(super) fn draw_hand(
    canvas: &mut Canvas,
    set: &Television,
    viewport: &Viewport,
    hand: &Hand,
    position: &Position,
) {
    let Some(piece) = hand
        .piece(position)
        .filter(|&square| position.board().at(square).is_human())
    else {
        return;
    };
    let held = cell(set, piece);
    let size = held.width;
    canvas.fill(held, CHOSEN.faded(0.35));
    set.frame(canvas, held, CHOSEN);
    for landing in position.landings(piece) {
        match position.slip(landing) {
            Some(instead) => draw_slip(canvas, set, landing, instead),
            None => canvas.disc(cell(set, landing).centre(), 0.24 * size, LANDING),
        }
    }
    if let Some(at) = hand.dragged_to(set) {
        let lifted = Rect::around(at, size, size).snapped();
        canvas.fill(held, Colour::BLACK.faded(0.7));
        canvas.fill(lifted, CHOSEN);
        canvas.glyph(
            lifted,
            viewport.glyphs,
            position.board().at(piece) as u8,
            Colour::BLACK,
        );
    }
}

/// An arrow from the square that is meant to the one that the program will take for it.
pub(super) fn draw_slip(canvas: &mut Canvas, set: &Television, meant: Square, taken: Square) {
    let (meant, taken) = (cell(set, meant), cell(set, taken));
    let (size, tip) = (meant.width, Point::new(taken.x, taken.centre().y));
    let wing = |side: f32| tip.offset(-0.35 * size, side * 0.25 * size);
    for tail in [meant.centre(), wing(-1.0), wing(1.0)] {
        canvas.line(tail, tip, 0.09 * size, SLIP);
    }
    canvas.disc(meant.centre(), 0.24 * size, SLIP);
    set.frame(canvas, taken, SLIP);
}
