//! Writes a game as PDN 3.0.

use crate::game::{Game, Outcome};
use crate::position::Position;
use crate::square::Side;

const LINE_LENGTH: usize = 79;

/// One record: the given tags, then `Result`, `GameType` and `FEN` as the game has them, and the moves.
///
/// A capture is given by its ends, unless that is ambiguous. Whichever side starts makes the first
/// half of move 1, as in published problems; some readers cannot take `1...` for White.
pub fn write(game: &Game, tags: &[(&str, &str)]) -> String {
    let played = game.positions().iter().zip(game.moves()).enumerate();
    let words = played.map(|(ply, (before, &played))| match ply % 2 {
        0 => format!("{}. {}", ply / 2 + 1, before.notation(played)),
        _ => before.notation(played),
    });
    header(game, tags) + &wrapped(words)
}

fn header(game: &Game, tags: &[(&str, &str)]) -> String {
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
    text + "\n"
}

/// The words in lines, and the star that ends every record in PDN 3.0, whatever its result.
fn wrapped(words: impl Iterator<Item = String>) -> String {
    let mut text = String::new();
    let mut line_start = 0;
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
