//! Checkers in a terminal, or from a pipe.

use std::ops::ControlFlow;

use anyhow::{Context, Result, bail};
use draughts_checkers::{Move, Piece, Side};

use super::pairing::Seat;
use super::session::Session;
use super::words::{self, name_of};
use super::{board, picker};
use crate::conversation::{Conversation, Output};

const HELP: &str = "\
Type a move as its squares: 11-15, 11 15 or 10x17x26. Men are b and r; kings are B and R.
Playing:   moves, hint, undo, draw, resign, new, help, quit
Choosing:  level 1980s|easy|medium|hard, side black|red|both, turn (the board round)
Reviewing: next (or just Enter), back, first, last, list, record N|next|back, play (on from here)";

/// Checkers, as a [`Conversation`].
pub struct Terminal {
    session: Session,
    shown: String,
}

impl Terminal {
    /// Plays a session.
    pub fn new(session: Session) -> Self {
        Self {
            session,
            shown: String::new(),
        }
    }
}

impl Conversation for Terminal {
    fn help(&self) -> &'static str {
        HELP
    }

    fn catch_up(&mut self, said: &mut Vec<Output>) -> Result<String> {
        self.session.take_answer()?;
        let board = diagram(&self.session);
        if self.shown != board {
            said.push(Output::Text(board.clone()));
            self.shown = board;
        }
        Ok(format!("{}\n> ", words::status(&self.session)))
    }

    fn obey(&mut self, line: &str, said: &mut Vec<Output>) -> Result<ControlFlow<()>> {
        obey(&mut self.session, &line.trim().to_lowercase(), said).or_else(|refusal| {
            said.push(Output::Text(
                refusal.downcast::<picker::WhichWay>()?.to_string(),
            ));
            Ok(ControlFlow::Continue(()))
        })
    }

    fn close(&mut self) -> Result<()> {
        self.session.close()
    }
}

fn obey(session: &mut Session, line: &str, said: &mut Vec<Output>) -> Result<ControlFlow<()>> {
    match line.split_whitespace().collect::<Vec<_>>()[..] {
        ["quit" | "q" | "exit"] => return Ok(ControlFlow::Break(())),
        ["help" | "?"] => said.push(Output::Text(HELP.into())),
        ["moves"] => {
            let moves: Vec<_> = session
                .shown()
                .position()
                .legal_moves()
                .iter()
                .map(Move::to_string)
                .collect();
            said.push(Output::Text(moves.join(" ")));
        }
        ["list"] => said.push(Output::Text(list(session))),
        ["hint"] => session.ask_hint()?,
        ["draw"] => session.offer_draw()?,
        ["resign"] => session.resign()?,
        ["undo"] => session.undo()?,
        ["new"] => session.new_game(),
        ["level", level] => session.set_level(level.parse()?),
        ["side", side] => session.set_side(side.parse()?),
        ["turn"] => session.turn_board(),
        [] | ["next"] => session.step(1),
        ["back"] => session.step(-1),
        ["first"] => session.go_to(0),
        ["last"] => session.go_to(usize::MAX),
        ["record", way @ ("next" | "back")] => session.turn_page(way == "next")?,
        ["record", number] => {
            session.open_record(number.parse().ok().context("give the record's number")?)?
        }
        ["play"] => session.play_on(),
        _ if line.contains(|c: char| c.is_ascii_digit()) => {
            session.pick(&picker::squares_in(line)?)?
        }
        _ => bail!("that is neither a move nor a command; type help to see both"),
    }
    Ok(ControlFlow::Continue(()))
}

/// The whole game, a move to a line, with the one on show in brackets.
fn list(session: &Session) -> String {
    let mut text = String::from("Start");
    for ply in 0..session.plies() {
        if ply % 2 == 0 {
            text += &format!("\n{:3}.", ply / 2 + 1);
        }
        let played = words::notation(session.game(), ply);
        text += &match ply + 1 == session.plies_shown() {
            true => format!(" [{played}]"),
            false => format!(" {played}"),
        };
    }
    text
}

/// The board, beside it the numbers of its squares, and below it what the record says here.
pub(super) fn diagram(session: &Session) -> String {
    let (game, pairing) = (session.shown(), session.pairing());
    let position = game.position();
    let mut text = String::from("\n");
    for row in 0..8 {
        let squares = (0..8).map(|column| board::square_seen_at(row, column, session.bottom()));
        let piece = |square| letter(position.piece_at(square));
        let pieces: String = squares.clone().map(|it| it.map_or("  ", piece)).collect();
        let numbers: String = squares
            .map(|it| it.map_or("  ".into(), |square| format!("{square:2}")))
            .collect();
        text += &format!("  |{pieces} |    {}\n", numbers.trim_end());
    }
    let players = match pairing.seat {
        Seat::One(_) => format!("Level {}", pairing.level),
        Seat::Both => "Two players".into(),
    };
    let count = |side| format!("{} {}", name_of(side), position.count(side));
    text += &format!(
        "\nMove {}. {}, {}. {players}.",
        game.moves().len() / 2 + 1,
        count(Side::Black),
        count(Side::White),
    );
    if let Some(moves) = session.moves_to_draw() {
        text += &format!(" Draw in {moves}, unless there is a capture or a man moves.");
    }
    if let Some(comment) = session.comments().get(&session.plies_shown()) {
        text += &format!("\n{{{comment}}}");
    }
    if let Some(doubt) = session.study().and_then(|it| it.doubt.as_ref()) {
        text += &format!("\n{doubt}");
    }
    text
}

fn letter(piece: Option<Piece>) -> &'static str {
    match piece.map(|it| (it.side, it.king)) {
        None => " .",
        Some((Side::Black, false)) => " b",
        Some((Side::Black, true)) => " B",
        Some((Side::White, false)) => " r",
        Some((Side::White, true)) => " R",
    }
}
