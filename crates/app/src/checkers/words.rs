//! What the window and the terminal say to the player.

use anyhow::{Result, bail};
use draughts_checkers::{Game, Outcome, Side, Square};

use super::session::{Phase, Session};

/// A side as the player sees it.
pub fn name_of(side: Side) -> &'static str {
    match side {
        Side::Black => "Black",
        Side::White => "Red",
    }
}

/// How things stand, in a sentence or two.
pub(super) fn status(session: &Session) -> String {
    let (game, human) = (session.shown(), session.pairing().human);
    let last = game.moves().last();
    let reply = match last {
        Some(it) if game.position().turn() == human => {
            format!("{} played {it}. ", name_of(human.opponent()))
        }
        _ => String::new(),
    };
    let choices: Vec<_> = session.choices().iter().map(Square::to_string).collect();
    let choices = choices.join(" or ");
    match session.phase() {
        Phase::Human => match session.picker.route() {
            [] if game.position().must_capture() => {
                format!("{reply}You must capture, from {choices}.")
            }
            [] => format!("{reply}Your move, as {}.", name_of(human)),
            [from] => format!("From {from} to {choices}."),
            [.., at] => format!("Jump on from {at} to {choices}."),
        },
        Phase::Computer => "The computer is thinking.".into(),
        Phase::Over(outcome) => reply + &ending(&game, outcome, human),
        Phase::Review(ply) => {
            let record = session
                .study()
                .map_or(String::new(), |it| format!("{it}. "));
            let played = last.map_or(String::new(), |it| format!(": {it}"));
            format!("{record}Ply {ply} of {}{played}.", session.plies())
        }
    }
}

fn ending(game: &Game, outcome: Outcome, human: Side) -> String {
    let Outcome::Won(winner) = outcome else {
        return "The game is drawn: 40 moves each with no capture and no man moved.".into();
    };
    let verdict = if winner == human {
        "You win"
    } else {
        "The computer wins"
    };
    let loser = winner.opponent();
    let lack = match game.position().count(loser) {
        0 => "pieces",
        _ => "move",
    };
    format!("{verdict}: {} has no {lack} left.", name_of(loser))
}

/// The side that a player calls so.
pub fn side_named(name: &str) -> Result<Side> {
    match name.to_ascii_lowercase().as_str() {
        "black" => Ok(Side::Black),
        "red" | "white" => Ok(Side::White),
        _ => bail!("the sides are black and red"),
    }
}
