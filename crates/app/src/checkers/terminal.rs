//! Checkers in a terminal, or from a pipe.

use std::ops::ControlFlow;

use draughts_checkers::{Move, Piece, Side};

use super::session::Session;
use super::words::{self, name_of};
use super::{board, picker};
use crate::action::{Action, Seat};
use crate::conversation::{Conversation, Output};
use crate::notice::{Notice, Severity};

const HELP: &str = "\
Type a move as its squares: 11-15, 11 15 or 10x17x26. Men are b and r; kings are B and R.
Playing:   moves, hint, undo, draw, resign [black|red], new, help, quit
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

    fn catch_up(&mut self, said: &mut Vec<Output>) -> Result<String, Notice> {
        self.session.take_answer()?;
        let board = diagram(&self.session);
        if self.shown != board {
            said.push(Output::Text(board.clone()));
            self.shown = board;
        }
        Ok(format!("{}\n> ", words::status(&self.session)))
    }

    fn obey(&mut self, line: &str, said: &mut Vec<Output>) -> Result<ControlFlow<()>, Notice> {
        let (session, line) = (&mut self.session, line.trim().to_lowercase());
        let mut say = |text| said.push(Output::Text(text));
        match (line.as_str(), Action::typed(&line)?) {
            ("q" | "exit", _) | (_, Some(Action::Quit)) => return Ok(ControlFlow::Break(())),
            ("?", _) | (_, Some(Action::Help)) => say(HELP.into()),
            (_, Some(action)) if action != Action::Redo => session.act(action)?,
            ("", _) => session.act(Action::Forward)?,
            ("list", _) => say(list(session)),
            ("moves", _) => {
                let moves = session.shown().position().legal_moves();
                say(Vec::from_iter(moves.iter().map(Move::to_string)).join(" "));
            }
            _ if line.contains(|c: char| c.is_ascii_digit()) => {
                match session.pick(&picker::squares_in(&line)?) {
                    Err(question) if question.severity == Severity::Note => say(question.text),
                    picked => picked?,
                }
            }
            _ => return Err("that is neither a move nor a command; type help to see both".into()),
        }
        Ok(ControlFlow::Continue(()))
    }

    fn notices(&self) -> Vec<Notice> {
        self.session.notices()
    }

    fn close(&mut self) -> Result<Option<Notice>, Notice> {
        self.session.close()
    }
}

/// The whole game, a move to a line, with the one on show in brackets.
fn list(session: &Session) -> String {
    let mut text = String::from("Start");
    for ply in 0..session.plies_listed() {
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
        let pieces: String = squares
            .clone()
            .map(|square| square.map_or("  ", piece))
            .collect();
        let numbers: String = squares
            .map(|square| square.map_or("  ".into(), |square| format!("{square:2}")))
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
    if let Some(comment) = session.comment(session.plies_shown()) {
        text += &format!("\n{{{comment}}}");
    }
    if let Some(doubt) = session.study().and_then(|study| study.doubt.as_ref()) {
        text += &format!("\n{doubt}");
    }
    text
}

fn letter(piece: Option<Piece>) -> &'static str {
    match piece.map(|piece| (piece.side, piece.king)) {
        None => " .",
        Some((Side::Black, false)) => " b",
        Some((Side::Black, true)) => " B",
        Some((Side::White, false)) => " r",
        Some((Side::White, true)) => " R",
    }
}
