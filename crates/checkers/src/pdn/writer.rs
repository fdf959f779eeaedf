//! Writes a game as PDN 3.0.

use crate::game::{Game, Outcome};
use crate::position::Position;
use crate::square::Side;

const LINE_LENGTH: usize = 79;

/// One record: the given tags, then `Result`, `GameType` and `FEN` as the game has them, and the moves.
///
/// Captures are written with their whole route, so that none is ambiguous.
pub fn write(game: &Game, tags: &[(&str, &str)]) -> String {
    let result = match game.outcome() {
        Some(Outcome::Won(Side::Black)) => "1-0",
        Some(Outcome::Won(Side::White)) => "0-1",
        Some(Outcome::Drawn) => "1/2-1/2",
        None => "*",
    };
    let start = game.positions()[0];
    let fen = start.to_string();
    let mut tags = [tags, &[("Result", result), ("GameType", "21")]].concat();
    if start != Position::START {
        tags.push(("FEN", &fen));
    }

    let mut text = String::new();
    for (name, value) in tags {
        let value = value
            .replace('\\', "\\\\")
            .replace('"', "\\\"")
            .replace(char::is_control, " ");
        text += &format!("[{name} \"{value}\"]\n");
    }
    text.push('\n');

    let words =
        game.moves()
            .iter()
            .zip(game.positions())
            .enumerate()
            .map(|(ply, (played, before))| match before.turn() {
                Side::Black => format!("{}. {played}", game.number_of(ply)),
                Side::White if ply == 0 => format!("1... {played}"),
                Side::White => played.to_string(),
            });
    let mut line_start = text.len();
    for word in words.chain(["*".to_owned()]) {
        if text.len() - line_start + word.len() >= LINE_LENGTH {
            text.push('\n');
            line_start = text.len();
        } else if text.len() > line_start {
            text.push(' ');
        }
        text += &word;
    }
    text + "\n"
}
