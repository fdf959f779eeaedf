//! The score sheet beside the board, in the ZX81's characters: the players, the moves and the result.

use draughts_checkers::{Outcome, Piece, Side};

use super::layout::Layout;
use super::piece;
use super::session::{Phase, Session};
use super::words::name_of;
use crate::action::Seat;
use crate::assets::Glyphs;
use crate::ui::{Canvas, Colour, Rect};

pub(super) const PAPER: Colour = Colour(0xF1E8D0);
pub(super) const INK: Colour = Colour(0x1B1A18);
const RED_INK: Colour = Colour(0xB0211A);
const HEADING: Colour = super::board::BUFF;

/// The ZX81's characters in the order of their codes, from the dollar sign.
const CHARACTERS: &str = "$:?()><=+-*/;,.0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const DOLLAR: usize = 13;
/// An inverse L: the ZX81's cursor, when it waits for a line.
const CURSOR: char = '\u{2588}';
const CURSOR_CODE: u8 = 0xB1;

pub(super) fn ink_of(side: Side) -> Colour {
    match side {
        Side::Black => INK,
        Side::White => RED_INK,
    }
}

/// Writes in the ZX81's characters.
#[derive(Clone, Copy)]
pub(super) struct Pen {
    pub(super) glyphs: &'static Glyphs,
    pub(super) cell: f32,
}

impl Pen {
    /// Writes from the left of a rectangle, narrower if the text would not fit.
    pub(super) fn write(self, canvas: &mut Canvas, within: Rect, text: &str, ink: Colour) {
        let width = self.cell.min(within.width / text.chars().count() as f32);
        let y = (within.centre().y - self.cell / 2.0).round();
        for (column, character) in text.chars().enumerate() {
            let cell = Rect::new(
                within.x.round() + column as f32 * width,
                y,
                width,
                self.cell,
            );
            canvas.glyph(cell, self.glyphs, code(character), ink);
        }
    }
}

/// A character that the ZX81 lacks becomes a space.
fn code(character: char) -> u8 {
    match CHARACTERS.find(character.to_ascii_uppercase()) {
        Some(place) => (DOLLAR + place) as u8,
        None if character == CURSOR => CURSOR_CODE,
        None => 0,
    }
}

/// Draws all but the move list.
pub(super) fn draw(canvas: &mut Canvas, layout: &Layout, pen: Pen, session: &Session, typed: &str) {
    canvas.fill(layout.sheet, HEADING);
    canvas.fill(layout.list, PAPER);
    let sides = [session.bottom().opponent(), session.bottom()];
    for (line, side) in layout.players.into_iter().zip(sides) {
        draw_player(canvas, line, pen, session, side);
    }

    let line = layout.banner;
    let columns = (line.width / pen.cell) as usize;
    let (text, paper, ink) = match (verdict(session), session.moves_to_draw()) {
        (Some(verdict), _) => (verdict, RED_INK, Colour::WHITE),
        _ if !typed.is_empty() => {
            let end = &typed[typed.len().saturating_sub(columns.saturating_sub(2))..];
            (format!("{end}{CURSOR}"), Colour::WHITE, INK)
        }
        (_, Some(moves)) => (format!("DRAW IN {moves}"), HEADING, INK),
        _ if matches!(session.phase(), Phase::Review(_)) => ("REVIEW".into(), HEADING, INK),
        _ => (format!("MOVE {}", session.plies() / 2 + 1), HEADING, INK),
    };
    canvas.fill(line, paper);
    let width = (text.chars().count() as f32 * pen.cell).min(line.width);
    pen.write(
        canvas,
        Rect::around(line.centre(), width, line.height),
        &text,
        ink,
    );
}

/// A piece, a name and a count, in inverse video for the side to move.
fn draw_player(canvas: &mut Canvas, line: Rect, pen: Pen, session: &Session, side: Side) {
    let (game, cell) = (session.shown(), pen.cell);
    let name = match session.players() {
        Seat::One(human) if human == side => "YOU",
        Seat::One(_) => "COMPUTER",
        Seat::Both => name_of(side),
    };
    let (left, rest) = line.split_left((line.height + 0.2 * cell).min(2.4 * cell));
    let mut ink = INK;
    if game.position().turn() == side && game.outcome().is_none() {
        canvas.fill(rest, INK);
        ink = PAPER;
    }

    piece::draw(
        canvas,
        left.centre(),
        0.36 * line.height,
        Piece { side, king: false },
    );
    let (label, count) = rest.split_left(rest.width - 2.3 * cell);
    pen.write(
        canvas,
        label
            .split_left(0.3 * cell)
            .1
            .split_left(label.width - 0.8 * cell)
            .0,
        name,
        ink,
    );
    pen.write(
        canvas,
        count,
        &format!("{:2}", game.position().count(side)),
        ink,
    );
}

fn verdict(session: &Session) -> Option<String> {
    let Outcome::Won(winner) = session.shown().outcome()? else {
        return Some("DRAWN".into());
    };
    Some(match session.players() {
        Seat::One(human) if human == winner => "YOU WIN".into(),
        Seat::One(_) => "I WIN".into(),
        Seat::Both => format!("{} WINS", name_of(winner)),
    })
}
