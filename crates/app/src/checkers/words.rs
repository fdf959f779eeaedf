//! What the window and the terminal say to the player.

use draughts_checkers::{Game, Outcome, Side, Square};

use super::pairing::Seat;
use super::session::{Phase, Remark, Session, Standing};
use super::thinker::Purpose;

/// A side as the player sees it.
pub fn name_of(side: Side) -> &'static str {
    match side {
        Side::Black => "Black",
        Side::White => "Red",
    }
}

/// The move that a game has after so many plies, as it is written.
pub(super) fn notation(game: &Game, ply: usize) -> String {
    game.positions()[ply].notation(game.moves()[ply])
}

/// What has just happened and what to do next, in a sentence or three.
pub(super) fn status(session: &Session) -> String {
    let (game, seat) = (session.shown(), session.pairing().seat);
    let (turn, last) = (game.position().turn(), game.moves().last());
    let news = match (news(session), last) {
        (Some(news), _) => news + " ",
        (_, Some(it)) if seat.has(turn) && !game.is_concluded() => {
            format!("{} played {it}. ", name_of(turn.opponent()))
        }
        _ => String::new(),
    };
    let choices: Vec<_> = session.choices().iter().map(Square::to_string).collect();
    let (choices, name) = (choices.join(" or "), name_of(turn));
    match session.phase() {
        Phase::Human => match (session.picker.route(), game.position().must_capture(), seat) {
            ([], true, Seat::Both) => format!("{news}{name} must capture, from {choices}."),
            ([], true, _) => format!("{news}You must capture, from {choices}."),
            ([], false, Seat::Both) => format!("{news}{name} to move."),
            ([], false, _) => format!("{news}Your move, as {name}."),
            ([from], ..) => format!("From {from} to {choices}."),
            ([.., at], ..) => format!("Jump on from {at} to {choices}."),
        },
        Phase::Computer => "The computer is thinking.".into(),
        Phase::Over(outcome) => news + &ending(&game, outcome, seat),
        Phase::Review(ply) => {
            let played = last.map_or(String::new(), |it| format!(": {it}"));
            let place = format!("Ply {ply} of {}{played}.", session.plies());
            match (self::news(session), session.study()) {
                (Some(news), _) => format!("{place} {news}"),
                (_, Some(study)) => format!("{study}. {place}"),
                _ => place,
            }
        }
    }
}

/// What the computer has to say, or is about to.
fn news(session: &Session) -> Option<String> {
    Some(match session.thinking() {
        Some(Purpose::Hint) => "Looking for the best move.".into(),
        Some(Purpose::DrawOffer) => "The computer is considering a draw.".into(),
        _ => match session.remark()? {
            Remark::Hint(best, standing) => format!("Hint: {best}. {}", describe(*standing)),
            Remark::TooSoonToDraw => "The computer declines: it is too soon for a draw.".into(),
            Remark::AheadSoNoDraw => "The computer declines the draw: it is ahead.".into(),
        },
    })
}

fn describe(standing: Standing) -> String {
    match standing {
        Standing::Level => "The game is level.".into(),
        Standing::Edge(side) => format!("{} is a little better.", name_of(side)),
        Standing::Ahead(side) => format!("{} is well ahead.", name_of(side)),
        Standing::Winning(side) => format!("{} should win.", name_of(side)),
        Standing::Wins(side, 1) => format!("{} can win in 1 move.", name_of(side)),
        Standing::Wins(side, moves) => format!("{} can win in {moves} moves.", name_of(side)),
    }
}

fn ending(game: &Game, outcome: Outcome, seat: Seat) -> String {
    let winner = match outcome {
        Outcome::Won(winner) => winner,
        Outcome::Drawn if game.is_concluded() => return "The game is drawn by agreement.".into(),
        Outcome::Drawn => {
            return "The game is drawn: 40 moves each with no capture and no man moved.".into();
        }
    };
    let verdict = match seat {
        Seat::Both => format!("{} wins", name_of(winner)),
        Seat::One(human) if human == winner => "You win".into(),
        Seat::One(_) => "The computer wins".into(),
    };
    let loser = winner.opponent();
    let cause = match game.position().count(loser) {
        _ if game.is_concluded() => "resigned",
        0 => "has no pieces left",
        _ => "has no move left",
    };
    format!("{verdict}: {} {cause}.", name_of(loser))
}
