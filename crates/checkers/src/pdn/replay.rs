//! Replays written moves under the rules.
//!
//! A capture written as its two ends may fit several routes, and often only a later move shows which
//! was played. So every reading is followed until the moves rule it out.

use super::{Error, token};
use crate::game::Game;
use crate::moves::Move;
use crate::notation::Objection;
use crate::position::Position;
use crate::square::{Side, Square};

/// Beyond the longest game that the draw rule allows.
const MOST_PLIES: usize = 20_000;
const MOST_READINGS: usize = 64;

/// One way to read the moves so far.
struct Reading {
    position: Position,
    played: Move,
    /// Which reading of the ply before this one continues.
    earlier: usize,
}

struct Ply<'a> {
    text: &'a str,
    line: usize,
    /// Each leads to a different position.
    readings: Vec<Reading>,
}

pub(super) struct Replay<'a> {
    start: Position,
    /// The record leaves it open which end of the board starts, so the first move decides.
    turn_unknown: bool,
    is_set_up: bool,
    plies: Vec<Ply<'a>>,
    plies_before_setup: usize,
}

impl Default for Replay<'_> {
    fn default() -> Self {
        Self {
            start: Position::START,
            turn_unknown: false,
            is_set_up: false,
            plies: Vec::new(),
            plies_before_setup: 0,
        }
    }
}

impl<'a> Replay<'a> {
    pub(super) fn plies(&self) -> usize {
        self.plies_before_setup + self.plies.len()
    }

    /// The plies since the last position that was set up.
    pub(super) fn plies_in_game(&self) -> usize {
        self.plies.len()
    }

    pub(super) fn is_set_up(&self) -> bool {
        self.is_set_up
    }

    /// White moves first. PDN numbers the squares from the starter's end, but not every writer does.
    pub(super) fn let_white_start(&mut self) {
        (self.start, self.turn_unknown) = (Position::START.passed(), true);
    }

    pub(super) fn set_up(&mut self, fen: &str, line: usize) -> Result<(), Error> {
        let start = fen.replacen("?:", "B:", 1).parse();
        *self = Self {
            start: start.map_err(|error| Error::new(line, format_args!("bad FEN: {error}")))?,
            turn_unknown: fen.contains("?:"),
            is_set_up: true,
            plies: Vec::new(),
            plies_before_setup: self.plies(),
        };
        Ok(())
    }

    pub(super) fn play(&mut self, text: &'a str, line: usize) -> Result<(), Error> {
        if self.plies() == MOST_PLIES {
            return Err(self.error(
                text,
                line,
                format_args!("a record may have {MOST_PLIES} plies at most"),
            ));
        }
        let named: Result<Vec<Square>, _> = token::square_names(text).map(str::parse).collect();
        let named = named.map_err(|error| self.error(text, line, error))?;
        if std::mem::take(&mut self.turn_unknown) && self.start.other & named[0].bit() != 0 {
            self.start = self.start.passed();
        }
        let positions = match self.plies.last() {
            Some(ply) => ply.readings.iter().map(|it| it.position).collect(),
            None => vec![self.start],
        };
        let mut readings: Vec<Reading> = Vec::new();
        for (earlier, before) in positions.iter().enumerate() {
            for played in before.moves_named(&named) {
                let position = before.after(played);
                if readings.iter().all(|it| it.position != position) {
                    readings.push(Reading {
                        position,
                        played,
                        earlier,
                    });
                }
            }
        }
        match readings.len() {
            0 => return Err(self.error(text, line, why_not(&positions[0], &named))),
            1..=MOST_READINGS => self.plies.push(Ply {
                text,
                line,
                readings,
            }),
            _ => {
                return Err(self.error(
                    text,
                    line,
                    "too many captures are ambiguous; write their whole routes",
                ));
            }
        }
        Ok(())
    }

    /// An error at the move that comes next.
    pub(super) fn error(&self, text: &str, line: usize, cause: impl ToString) -> Error {
        self.error_at(self.plies.len(), text, line, cause)
    }

    fn error_at(&self, ply: usize, text: &str, line: usize, cause: impl ToString) -> Error {
        let number = Game::new(self.start).number_of(ply);
        let text = text
            .chars()
            .filter(|&c| !token::is_blank(c))
            .take(40)
            .flat_map(char::escape_debug)
            .collect();
        Error {
            at_move: Some((number, text)),
            ..Error::new(line, cause)
        }
    }

    /// The game, if the moves have left one reading.
    pub(super) fn game(&self) -> Result<Game, Error> {
        let moves = self.moves_of(0);
        if self.plies.last().is_some_and(|ply| ply.readings.len() > 1) {
            let mut pairs = moves.iter().zip(self.moves_of(1)).enumerate();
            if let Some((ply, (one, other))) = pairs.find(|(_, (one, other))| *one != other) {
                let Ply { text, line, .. } = self.plies[ply];
                return Err(self.error_at(
                    ply,
                    text,
                    line,
                    format_args!("it is ambiguous: {one} or {other}"),
                ));
            }
        }
        let mut game = Game::new(self.start);
        moves.into_iter().for_each(|it| game.push(it));
        Ok(game)
    }

    /// The moves that led to one of the last ply's readings.
    fn moves_of(&self, mut reading: usize) -> Vec<Move> {
        let mut moves = Vec::with_capacity(self.plies.len());
        for ply in self.plies.iter().rev() {
            moves.push(ply.readings[reading].played);
            reading = ply.readings[reading].earlier;
        }
        moves.reverse();
        moves
    }
}

fn why_not(position: &Position, named: &[Square]) -> String {
    let side = if position.turn() == Side::Black {
        "Black"
    } else {
        "White"
    };
    if position.legal_moves().is_empty() {
        return format!("the game is over, as {side} cannot move");
    }
    let unfinished = || Objection::MustJumpOn(named[named.len() - 1], position.next_squares(named));
    let objection = position.objection(named).unwrap_or_else(unfinished);
    format!("{objection}, with {side} to move in {position}")
}
