//! What the window and the terminal say to the player.

use draughts_checkers::{Game, Outcome, Position, Side, Square, pdn};
use draughts_harness::words::counted;

use super::session::{Phase, Remark, Session, Standing};
use super::study::{Progress, Study};
use super::thinker::Purpose;
use crate::action::Seat;
use crate::document::{Description, Document};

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
    match session.record_tried() {
        Some(record) => format!("{} {record}.", progress(session)),
        None => progress(session),
    }
}

fn progress(session: &Session) -> String {
    let (game, seat) = (session.shown(), session.players());
    let (turn, last) = (game.position().turn(), game.moves().last());
    let news = match (news(session), last) {
        (Some(news), _) => news + " ",
        (_, Some(last)) if seat.has(turn) && !game.is_concluded() && session.route().is_empty() => {
            format!("{} played {last}. ", name_of(turn.opponent()))
        }
        _ => String::new(),
    };
    let choices: Vec<_> = session.choices().iter().map(Square::to_string).collect();
    let (choices, name) = (choices.join(" or "), name_of(turn));
    match session.phase() {
        Phase::Human => match (session.route(), game.position().must_capture(), seat) {
            ([], true, Seat::Both) => format!("{news}{name} must capture, from {choices}."),
            ([], true, _) => format!("{news}You must capture, from {choices}."),
            ([], false, Seat::Both) => format!("{news}{name} to move."),
            ([], false, _) => format!("{news}Your move, as {name}."),
            ([from], ..) => format!("{news}From {from} to {choices}."),
            ([.., at], ..) => format!("{news}Jump on from {at} to {choices}."),
        },
        Phase::Computer if session.has_failed() => news.trim_end().into(),
        Phase::Computer => "The computer is thinking.".into(),
        Phase::Over(outcome) => news + &ending(&game, outcome, seat),
        Phase::Review(ply) => {
            let played = last.map_or(String::new(), |last| format!(": {last}"));
            let mut place = format!("Ply {ply} of {}{played}.", session.plies());
            place.extend(
                game.outcome()
                    .map(|outcome| format!(" {}", ending(&game, outcome, seat))),
            );
            match (self::news(session), session.study()) {
                (Some(news), _) => format!("{place} {news}"),
                (_, Some(study)) => format!("{study}. {place}"),
                _ => place,
            }
        }
    }
}

/// A stored game's length, opponent and result, or else what the file's first record is.
pub(crate) fn describe(file: &Document) -> Option<Description> {
    let text = file.text();
    let mut records = pdn::read(&text);
    let (first, count) = (records.next()?, 1 + records.count());
    let name = file.short_name();
    let text = |text| {
        Some(Description {
            text,
            is_blank: false,
        })
    };
    if count > 1 {
        return text(format!("{name}, {count} records"));
    }
    let study = Study::of(&first.ok()?, 1, 1);
    let (game, moves) = (
        &study.game,
        counted(study.game.moves().len().div_ceil(2), "move"),
    );
    let Some(players) = &study.players else {
        return text(format!(
            "{moves}, {}",
            if study.title.is_empty() {
                &name
            } else {
                &study.title
            }
        ));
    };
    let seat = players.seat;
    let opponent = match seat {
        Seat::One(side) => format!(
            "as {} against the {}",
            name_of(side),
            players.computer().to_lowercase()
        ),
        Seat::Both => "two players".into(),
    };
    let result = match (game.outcome(), seat) {
        (None, _) => "unfinished".into(),
        (Some(Outcome::Drawn), _) => "drawn".into(),
        (Some(Outcome::Won(winner)), Seat::Both) => format!("{} won", name_of(winner)),
        (Some(Outcome::Won(winner)), _) if seat.has(winner) => "you won".into(),
        (Some(_), _) => "you lost".into(),
    };
    Some(Description {
        text: format!("{moves}, {opponent}, {result}"),
        is_blank: game.positions()[0] == Position::START
            && matches!(study.progress(), Progress::NotBegun | Progress::Opened),
    })
}

/// A square and what stands on it, for screen readers.
pub(super) fn square(session: &Session, square: Square) -> String {
    match session.shown().position().piece_at(square) {
        Some(piece) if piece.king => format!("Square {square}: {} king", name_of(piece.side)),
        Some(piece) => format!("Square {square}: {} man", name_of(piece.side)),
        None => format!("Square {square}: empty"),
    }
}

/// What the computer has to say, or is about to.
fn news(session: &Session) -> Option<String> {
    Some(match session.thinking() {
        Some(Purpose::Hint) => "Looking for the best move.".into(),
        Some(Purpose::DrawOffer) => "The computer is considering a draw.".into(),
        _ => match session.remark()? {
            Remark::Hint(best, standing) => format!("Hint: {best}. {}", outlook(*standing)),
            Remark::TooSoonToDraw => "The computer declines: it is too soon for a draw.".into(),
            Remark::AheadSoNoDraw => "The computer declines the draw: it is ahead.".into(),
            Remark::Failed => "The computer could not choose a move.".into(),
        },
    })
}

fn outlook(standing: Standing) -> String {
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
