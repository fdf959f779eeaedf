//! A sitting at the board: everything that the window and the terminal have in common.

mod computer;
mod files;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::rc::Rc;

use anyhow::{Context, Result, bail, ensure};
use draughts_checkers::{Game, Level, Move, Outcome, Position, Side, Square};

pub(super) use self::computer::{Remark, Standing};
use super::collection::Collection;
use super::pairing::{Pairing, Seat};
use super::picker::Picker;
use super::study::Study;
use super::thinker::Thinker;
use crate::host::Host;
use crate::saving::Saver;

/// A game has slowed once each side has made five quiet moves.
const SLOW_PLIES: usize = 10;

const REVIEWING: &str = "this is a review; play on from here first";
const OVER: &str = "the game is over; undo, or start a new one";
const COMPUTERS_TURN: &str = "it is the computer's turn";

/// What the player has asked for, which overrides what a record says.
#[derive(Clone, Copy, Default)]
pub struct Preferences {
    /// How well the computer plays.
    pub level: Option<Level>,
    /// The pieces that people move.
    pub side: Option<Seat>,
}

/// Whose turn it is to do what.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Phase {
    Human,
    Computer,
    Over(Outcome),
    /// Looking at the position after so many plies. Nobody moves.
    Review(usize),
}

/// A game of checkers, in play or under review.
pub struct Session {
    host: Rc<dyn Host>,
    game: Game,
    /// The day on which the game began, as PDN writes it.
    date: String,
    /// What the game's record says, by the number of plies before it.
    comments: BTreeMap<usize, String>,
    pairing: Pairing,
    preferences: Preferences,
    bottom: Side,
    pub(super) picker: Picker,
    thinker: Thinker,
    remark: Option<Remark>,
    review: Option<usize>,
    collection: Option<Collection>,
    study: Option<Study>,
    pub(super) saver: Saver,
}

impl Session {
    /// A new game.
    pub fn begin(host: &Rc<dyn Host>, start: Position, preferences: Preferences) -> Self {
        let seat = preferences.side.unwrap_or(Seat::One(start.turn()));
        let mut session = Self {
            host: Rc::clone(host),
            game: Game::new(start),
            date: files::today(&**host),
            comments: BTreeMap::new(),
            pairing: Pairing {
                seat,
                level: preferences.level.unwrap_or_default(),
            },
            preferences,
            bottom: start.turn(),
            picker: Picker::default(),
            thinker: Thinker::new(host.searcher()),
            remark: None,
            review: None,
            collection: None,
            study: None,
            saver: Saver::new(host, files::FILE_NAME),
        };
        session.seat(seat);
        session
    }

    pub(super) fn phase(&self) -> Phase {
        match (self.review, self.game.outcome()) {
            (Some(ply), _) => Phase::Review(ply),
            (None, Some(outcome)) => Phase::Over(outcome),
            (None, None) if self.pairing.seat.has(self.game.position().turn()) => Phase::Human,
            (None, None) => Phase::Computer,
        }
    }

    /// The whole game, however much of it is on show.
    pub(super) fn game(&self) -> &Game {
        &self.game
    }

    /// The game as far as the position on show.
    pub(super) fn shown(&self) -> Cow<'_, Game> {
        match self.review {
            Some(ply) if ply < self.plies() => Cow::Owned(self.game.up_to(ply)),
            _ => Cow::Borrowed(&self.game),
        }
    }

    pub(super) fn plies(&self) -> usize {
        self.game.moves().len()
    }

    pub(super) fn plies_shown(&self) -> usize {
        self.review.unwrap_or(self.plies())
    }

    pub(super) fn comments(&self) -> &BTreeMap<usize, String> {
        &self.comments
    }

    pub(super) fn pairing(&self) -> Pairing {
        self.pairing
    }

    /// The side whose end of the board is nearest.
    pub(super) fn bottom(&self) -> Side {
        self.bottom
    }

    pub(super) fn study(&self) -> Option<&Study> {
        self.study.as_ref()
    }

    /// The moves that each side has left before the draw, once the game has slowed.
    pub(super) fn moves_to_draw(&self) -> Option<usize> {
        let game = self.shown();
        let quiet = game.quiet_plies();
        (quiet >= SLOW_PLIES && game.outcome().is_none())
            .then(|| (Game::DRAW_PLIES - quiet).div_ceil(2))
    }

    /// The squares that the player may choose now.
    pub(super) fn choices(&self) -> Vec<Square> {
        match self.phase() {
            Phase::Human => self.game.position().next_squares(self.picker.route()),
            _ => Vec::new(),
        }
    }

    /// Says why not, unless a person is to move.
    pub(super) fn ensure_humans_turn(&self) -> Result<()> {
        match self.phase() {
            Phase::Human => Ok(()),
            Phase::Computer => bail!(COMPUTERS_TURN),
            Phase::Over(_) => bail!(OVER),
            Phase::Review(_) => bail!(REVIEWING),
        }
    }

    /// Takes squares towards the player's move, and makes the move once they settle it.
    pub(super) fn pick(&mut self, squares: &[Square]) -> Result<()> {
        self.ensure_humans_turn()?;
        match self.picker.pick(self.game.position(), squares)? {
            Some(chosen) => self.play(chosen),
            None => Ok(()),
        }
    }

    fn play(&mut self, chosen: Move) -> Result<()> {
        if self.pairing.seat.has(self.game.position().turn()) {
            self.saver.dismiss_notice();
        }
        self.game.play(chosen)?;
        self.changed();
        Ok(())
    }

    /// Gives the game up: for the player or, of two, for the one to move.
    pub(super) fn resign(&mut self) -> Result<()> {
        if self.phase() != Phase::Computer {
            self.ensure_humans_turn()?;
        }
        let loser = match self.pairing.seat {
            Seat::One(side) => side,
            Seat::Both => self.game.position().turn(),
        };
        self.conclude(Outcome::Won(loser.opponent()));
        Ok(())
    }

    fn conclude(&mut self, outcome: Outcome) {
        self.game.conclude(outcome);
        self.changed();
    }

    /// Takes back a resignation or an agreed draw; or else the player's last move, and any reply.
    pub(super) fn undo(&mut self) -> Result<()> {
        if self.picker.route().len() > 1 {
            self.picker.clear();
            return Ok(());
        }
        ensure!(self.study.as_ref().is_none_or(|it| it.paired), REVIEWING);
        let is_humans = |before: &Position| self.pairing.seat.has(before.turn());
        let plies = match self.game.is_concluded() {
            true => Some(self.plies()),
            false => self.game.positions()[..self.plies()]
                .iter()
                .rposition(is_humans),
        };
        self.cut_to(plies.context("you have no move to take back")?);
        self.changed();
        Ok(())
    }

    /// Makes the position after so many plies the one in play.
    fn cut_to(&mut self, plies: usize) {
        self.game = self.game.up_to(plies);
        self.comments.retain(|&ply, _| ply <= plies);
        (self.review, self.study) = (None, None);
    }

    pub(super) fn new_game(&mut self) {
        self.use_new_file();
        self.comments.clear();
        (self.game, self.review, self.study) = (Game::default(), None, None);
        self.interrupt();
    }

    pub(super) fn set_level(&mut self, level: Level) {
        (self.pairing.level, self.preferences.level) = (level, Some(level));
        self.thinker.cancel();
        self.save_pairing();
    }

    /// The player takes this side and the computer the other, or two players take both.
    pub(super) fn set_side(&mut self, seat: Seat) {
        // A swap in the middle of one problem says nothing of who is to solve the next.
        self.preferences.side = (seat == Seat::Both || self.study.is_some()).then_some(seat);
        self.seat(seat);
        self.interrupt();
        self.save_pairing();
    }

    fn seat(&mut self, seat: Seat) {
        self.pairing.seat = seat;
        if let Seat::One(side) = seat {
            self.bottom = side;
        }
    }

    /// Turns the board round, with no change of sides.
    pub(super) fn turn_board(&mut self) {
        self.bottom = self.bottom.opponent();
    }

    /// Looks so many plies further on, or back.
    pub(super) fn step(&mut self, plies: isize) {
        self.go_to(self.plies_shown().saturating_add_signed(plies));
    }

    /// Looks at the position after so many plies. Reaching the end of a game in play returns to it.
    pub(super) fn go_to(&mut self, ply: usize) {
        let ply = ply.min(self.plies());
        let review = (ply < self.plies() || self.study.is_some()).then_some(ply);
        if review != self.review {
            self.review = review;
            self.interrupt();
        }
    }

    /// Takes up the game from the position under review.
    pub(super) fn play_on(&mut self) {
        let Some(ply) = self.review.take() else {
            return;
        };
        let is_anothers = self.study.take().is_some_and(|study| !study.paired);
        if ply < self.plies() {
            // The moves after this point stay where they are; the new line gets a file of its own.
            self.use_new_file();
            self.cut_to(ply);
        }
        let seat = self
            .preferences
            .side
            .unwrap_or(Seat::One(self.game.position().turn()));
        if is_anothers && seat != self.pairing.seat {
            self.seat(seat);
        }
    }

    /// Drops whatever either side had in mind.
    fn interrupt(&mut self) {
        self.picker.clear();
        self.thinker.cancel();
        self.remark = None;
    }

    fn changed(&mut self) {
        self.interrupt();
        self.save();
    }
}
