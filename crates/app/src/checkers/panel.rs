//! The column beside the board, in the ZX81's characters: the players, the moves and the result.

use draughts_checkers::{Game, Move, Outcome, Side};

use super::board;
use super::pixels::{Canvas, Colour, Point, Size};
use super::session::{Phase, Session};
use super::words::name_of;

const LEFT: i32 = 240;
const COLUMNS: usize = 9;
const LINE_HEIGHT: i32 = 10;
const LISTED_PLIES: usize = 8;

/// The ZX81's characters in the order of their codes, from the dollar sign.
const CHARACTERS: &str = "$:?()><=+-*/;,.0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const DOLLAR: usize = 13;

pub(super) fn draw(canvas: &mut Canvas, session: &Session, typed: &str) {
    let (game, pairing) = (session.shown(), session.pairing());
    let (top, bottom) = (pairing.human.opponent(), pairing.human);
    let studying = session.study().is_some();
    for (y, side, role) in [(9, top, "COMPUTER"), (210, bottom, "HUMAN")] {
        let name = if studying { name_of(side) } else { role };
        let to_move = game.position().turn() == side && game.outcome().is_none();
        if to_move {
            banner(canvas, y, name, Colour::BLACK)
        } else {
            write(canvas, 0, y, name, Colour::BLACK)
        }
        board::draw_disc(
            canvas,
            Point::new(LEFT + 5, y + 17),
            4,
            board::colour_of(side),
        );
        write(
            canvas,
            2,
            y + 13,
            &game.position().count(side).to_string(),
            Colour::BLACK,
        );
    }
    if !studying {
        write(canvas, 0, 34, &pairing.level.to_string(), Colour::BLACK);
    }

    write(
        canvas,
        0,
        60,
        &format!("MOVE {}", game.move_number()),
        Colour::BLACK,
    );
    canvas.fill(
        Point::new(LEFT, 70),
        Size::new(8 * COLUMNS as i32, 1),
        Colour::BLACK,
    );
    list_moves(canvas, 74, &game);

    let verdict = match session.phase() {
        Phase::Over(Outcome::Won(winner)) if winner == bottom => Some("YOU WIN"),
        Phase::Over(Outcome::Won(_)) => Some("I WIN"),
        Phase::Over(Outcome::Drawn) => Some("DRAWN"),
        Phase::Review(_) => Some("REVIEW"),
        Phase::Human | Phase::Computer => None,
    };
    if let Some(moves) = session.moves_to_draw() {
        write(canvas, 0, 160, "DRAW IN", Colour::BLACK);
        let unit = if moves == 1 { "MOVE" } else { "MOVES" };
        write(canvas, 0, 170, &format!("{moves} {unit}"), Colour::BLACK);
    }
    match verdict {
        Some(verdict) => banner(
            canvas,
            188,
            &format!("{verdict:^COLUMNS$}"),
            board::colour_of(Side::White),
        ),
        None if typed.is_empty() => {}
        None => {
            let end = &typed[typed.len().saturating_sub(COLUMNS - 1)..];
            write(canvas, 0, 188, end, Colour::BLACK);
            canvas.glyph(
                Point::new(LEFT + 8 * end.len() as i32, 188),
                code('L') | 0x80,
                Colour::BLACK,
            );
        }
    }
}

fn list_moves(canvas: &mut Canvas, top: i32, game: &Game) {
    let first = game.moves().len().saturating_sub(LISTED_PLIES);
    let played = game.moves().iter().zip(game.positions()).skip(first);
    for (line, (&it, before)) in (0..).zip(played) {
        write(
            canvas,
            0,
            top + line * LINE_HEIGHT,
            &fitted(it),
            board::colour_of(before.turn()),
        );
    }
}

/// A move with its whole route if that fits, and otherwise with its ends alone.
fn fitted(played: Move) -> String {
    let whole = played.to_string();
    if whole.len() <= COLUMNS {
        whole
    } else {
        format!("{}x..x{}", played.from(), played.to())
    }
}

/// Inverse video.
fn banner(canvas: &mut Canvas, y: i32, text: &str, paper: Colour) {
    canvas.fill(
        Point::new(LEFT - 1, y - 1),
        Size::new(8 * COLUMNS as i32 + 2, LINE_HEIGHT),
        paper,
    );
    write(canvas, 0, y, text, Colour::WHITE);
}

fn write(canvas: &mut Canvas, column: i32, y: i32, text: &str, ink: Colour) {
    for (column, character) in (column..).zip(text.chars()) {
        canvas.glyph(Point::new(LEFT + 8 * column, y), code(character), ink);
    }
}

/// What the ZX81 lacks is a space.
fn code(character: char) -> u8 {
    CHARACTERS
        .find(character.to_ascii_uppercase())
        .map_or(0, |place| (DOLLAR + place) as u8)
}
