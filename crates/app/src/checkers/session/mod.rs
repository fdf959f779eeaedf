//! A session of checkers: everything that the window and the terminal have in common.

mod computer;
mod files;
mod players;
mod resuming;

use std::borrow::Cow;
use std::rc::Rc;

use draughts_checkers::{Game, Level, Move, Outcome, Position, Side, Square};

pub(super) use self::computer::{Remark, Standing};
use super::bookmark::Bookmark;
use super::collection::Collection;
use super::pairing::{Pairing, Preferences};
use super::picker::Picker;
use super::played::Played;
use super::study::Study;
use super::thinker::Thinker;
use crate::action::{Action, Seat};
use crate::host::Host;
use crate::kind::Kind;
use crate::notice::{Notice, Severity, require};
use crate::saving::Saver;

/// A game has slowed once each side has made five quiet moves.
const SLOW_PLIES: usize = 10;

const REVIEWING: &str = "this is a review; to change the game, play from here first";
const OVER: &str = "the game is over; undo, or start a new one";
const COMPUTERS_TURN: &str = "it is the computer's turn";

/// Whose turn it is to do what.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Phase {
    Human,
    Computer,
    Over(Outcome),
    /// Looking at the position after so many plies. Nobody moves.
    Review(usize),
}

/// A game of checkers being played, or a record being read.
pub struct Session {
    host: Rc<dyn Host>,
    played: Played,
    /// The record that is being read, or that the game is played on from.
    record: Option<Study>,
    is_reading: bool,
    /// The ply on show, unless it is the position in play.
    review: Option<usize>,
    /// The level and side that the controls show.
    pairing: Pairing,
    /// Those that the user has chosen, for new games.
    chosen: Pairing,
    /// Those that override any record's own.
    asked: Preferences,
    /// Whether the side has been settled. If not, whoever plays on from a record is the side to move.
    is_seated: bool,
    bottom: Side,
    picker: Picker,
    thinker: Thinker,
    remark: Option<Remark>,
    collection: Option<Collection>,
    saver: Saver,
    /// The bookmark that was last written from here.
    marked: Option<Bookmark>,
}

impl Session {
    /// A new game.
    pub fn begin(host: &Rc<dyn Host>, start: Position, preferences: Preferences) -> Self {
        let pairing_for = |start: Position| {
            preferences.or(Pairing {
                seat: Seat::One(start.turn()),
                level: Level::default(),
            })
        };
        let pairing = pairing_for(start);
        let mut session = Self {
            host: Rc::clone(host),
            played: Played::new(&**host, Game::new(start), pairing.seat),
            record: None,
            is_reading: false,
            review: None,
            pairing,
            chosen: pairing_for(Position::START),
            asked: Preferences::default(),
            is_seated: true,
            bottom: start.turn(),
            picker: Picker::default(),
            thinker: Thinker::new(host.searcher()),
            remark: None,
            collection: None,
            saver: Saver::new(Kind::Pdn),
            marked: None,
        };
        session.saver.next_game(host.store());
        session.sit(pairing.seat);
        session
    }

    /// Does what the window or the terminal is asked to.
    pub(super) fn act(&mut self, action: Action) -> Result<(), Notice> {
        match (action, self.pairing.seat) {
            (Action::Hint, _) => self.ask_hint()?,
            (Action::Undo, _) => self.undo()?,
            (Action::OfferDraw, _) => self.offer_draw()?,
            (Action::Resign(side), _) => self.resign(side)?,
            (Action::NewGame, _) => self.new_game(),
            (Action::TryAgain, _) => self.interrupt(),
            (Action::Sit(seat), _) => self.set_side(seat),
            (Action::SwapSides, Seat::One(side)) => self.set_side(Seat::One(side.opponent())),
            (Action::TwoPlayers, Seat::One(_)) => self.set_side(Seat::Both),
            (Action::TwoPlayers, Seat::Both) => self.set_side(Seat::One(self.bottom)),
            (Action::SetLevel(level), _) => self.set_level(level),
            (Action::NextLevel, _) => {
                let mut onwards = Level::ALL
                    .iter()
                    .skip_while(|&&level| level != self.pairing.level);
                self.set_level(*onwards.nth(1).unwrap_or(&Level::ALL[0]));
            }
            (Action::TurnBoard, _) => self.bottom = self.bottom.opponent(),
            (Action::Back, _) => self.go_to(self.plies_shown().saturating_sub(1)),
            (Action::Forward, _) => self.go_to(self.plies_shown() + 1),
            (Action::First, _) => self.go_to(0),
            (Action::Last, _) => self.go_to(usize::MAX),
            (Action::PlayFromHere, _) => self.play_from_here(),
            (Action::NextRecord, _) => self.skip_records(1)?,
            (Action::PreviousRecord, _) => self.skip_records(-1)?,
            (Action::SkipRecords(count), _) => self.skip_records(count)?,
            (Action::Record(number), _) => self.open_record(number)?,
            _ => {}
        }
        // Leaving tries again, and reports a failure.
        let _ = self.mark_place();
        Ok(())
    }

    pub(super) fn phase(&self) -> Phase {
        match (self.review, self.game().outcome()) {
            (Some(ply), _) => Phase::Review(ply),
            (None, Some(outcome)) => Phase::Over(outcome),
            (None, None) if self.players().has(self.game().position().turn()) => Phase::Human,
            (None, None) => Phase::Computer,
        }
    }

    /// The whole game, however much of it is on show.
    pub(super) fn game(&self) -> &Game {
        &self.played.game
    }

    /// The game as far as the position on show.
    pub(super) fn shown(&self) -> Cow<'_, Game> {
        match self.review {
            Some(ply) if ply < self.plies() => Cow::Owned(self.game().up_to(ply)),
            _ => Cow::Borrowed(self.game()),
        }
    }

    pub(super) fn plies(&self) -> usize {
        self.game().moves().len()
    }

    pub(super) fn plies_shown(&self) -> usize {
        self.review.unwrap_or(self.plies())
    }

    /// How many plies the move list gives. A problem's solution is listed only as far as it is shown.
    pub(super) fn plies_listed(&self) -> usize {
        match self.study().is_some_and(Study::is_problem) {
            true => self.plies_shown(),
            false => self.plies(),
        }
    }

    pub(super) fn comment(&self, ply: usize) -> Option<&String> {
        self.played.comment(self.record.as_ref()?, ply)
    }

    pub(super) fn has_comments(&self) -> bool {
        (self.record.as_ref()).is_some_and(|record| !record.comments.is_empty())
    }

    /// The level and side that the controls show.
    pub(super) fn pairing(&self) -> Pairing {
        self.pairing
    }

    /// The pieces that people move in the game on show. In a record, neither side is "you".
    pub(super) fn players(&self) -> Seat {
        match self.game().outcome() {
            _ if self.is_reading => Seat::Both,
            Some(_) => self.played.players.seat,
            None => self.pairing.seat,
        }
    }

    /// The side whose end of the board is nearest.
    pub(super) fn bottom(&self) -> Side {
        self.bottom
    }

    /// The record, while it is being read.
    pub(super) fn study(&self) -> Option<&Study> {
        self.record.as_ref().filter(|_| self.is_reading)
    }

    /// The moves that each side has left before the draw, once the game has slowed.
    pub(super) fn moves_to_draw(&self) -> Option<usize> {
        let game = self.shown();
        let quiet = game.quiet_plies();
        (quiet >= SLOW_PLIES && game.outcome().is_none())
            .then(|| (Game::DRAW_PLIES - quiet).div_ceil(2))
    }

    /// The squares that the player has chosen so far for a move.
    pub(super) fn route(&self) -> &[Square] {
        self.picker.route()
    }

    /// Takes back the last of those squares.
    pub(super) fn step_back_on_route(&mut self) {
        self.picker.back();
    }

    pub(super) fn put_down(&mut self) {
        self.picker.clear();
    }

    /// The squares that the player may choose now.
    pub(super) fn choices(&self) -> Vec<Square> {
        match self.phase() {
            Phase::Human => self.game().position().next_squares(self.route()),
            _ => Vec::new(),
        }
    }

    /// Says why not, unless a person is to move.
    pub(super) fn require_humans_turn(&self) -> Result<(), Notice> {
        match self.phase() {
            Phase::Human => Ok(()),
            Phase::Computer => Err(COMPUTERS_TURN.into()),
            Phase::Over(_) => Err(OVER.into()),
            Phase::Review(_) => Err(REVIEWING.into()),
        }
    }

    /// Adds squares to the player's move, and makes the move once only one fits them.
    pub(super) fn pick(&mut self, squares: &[Square]) -> Result<(), Notice> {
        let position = *self.shown().position();
        // A move at a problem begins an attempt at it.
        if self.study().is_some_and(Study::is_set_up) && self.shown().outcome().is_none() {
            match Picker::default().pick(&position, squares) {
                Err(refusal) if refusal.severity == Severity::Error => return Err(refusal),
                _ => self.is_seated &= self.pairing.seat.has(position.turn()),
            }
            self.play_from_here();
        }
        self.require_humans_turn()?;
        let Some(chosen) = self.picker.pick(&position, squares)? else {
            return Ok(());
        };
        self.saver.dismiss_note();
        self.play(chosen)?;
        self.mark_move();
        Ok(())
    }

    fn play(&mut self, chosen: Move) -> Result<(), Notice> {
        let (is_computers, plies) = (self.phase() == Phase::Computer, self.plies());
        self.played.game.play(chosen).map_err(Notice::error)?;
        if is_computers {
            self.played.players.add_move_by(self.pairing.level, plies);
        }
        self.save();
        Ok(())
    }

    fn resign(&mut self, named: Option<Side>) -> Result<(), Notice> {
        if self.phase() != Phase::Computer {
            self.require_humans_turn()?;
        }
        let loser = named.unwrap_or(match self.players() {
            Seat::One(side) => side,
            Seat::Both => self.game().position().turn(),
        });
        require(
            self.players().has(loser),
            "you cannot resign for the computer",
        )?;
        self.conclude(Outcome::Won(loser.opponent()));
        Ok(())
    }

    fn conclude(&mut self, outcome: Outcome) {
        self.played.game.conclude(outcome);
        self.save();
        self.mark_move();
    }

    /// Takes back a resignation or an agreed draw, or else the player's last move and any reply.
    fn undo(&mut self) -> Result<(), Notice> {
        // A game that was finished here can be taken back from its end.
        if self.study().is_some_and(|study| study.players.is_some())
            && self.review == Some(self.plies())
        {
            self.play_from_here();
        }
        require(self.review.is_none(), REVIEWING)?;
        if self.route().len() > 1 {
            self.picker.clear();
            return Ok(());
        }
        let is_humans = |before: &Position| self.players().has(before.turn());
        let plies = match self.game().is_concluded() {
            true => Some(self.plies()),
            false => self.game().positions()[..self.plies()]
                .iter()
                .rposition(is_humans),
        };
        self.played
            .cut_to(plies.ok_or("you have no move to take back")?);
        if self.saver.is_kept_up() {
            self.saver.save(self.host.store(), self.played.pdn().into());
        }
        self.interrupt();
        Ok(())
    }

    /// Saves a move or a result. Once the game is over, its file never changes again.
    fn save(&mut self) {
        self.played.players.seat = self.pairing.seat;
        self.saver.save(self.host.store(), self.played.pdn().into());
        if self.game().outcome().is_some() {
            self.saver.make_final();
        }
        self.interrupt();
    }

    fn new_game(&mut self) {
        self.saver.next_game(self.host.store());
        self.collection.take_if(|collection| collection.len() == 1);
        self.pairing.level = self.chosen.level;
        self.sit(self.chosen.seat);
        self.played = Played::new(&*self.host, Game::default(), self.chosen.seat);
        (self.record, self.is_reading, self.review) = (None, false, None);
        self.interrupt();
    }

    /// Shows the position after so many plies. Reaching the end of a game in play returns to it.
    pub(super) fn go_to(&mut self, ply: usize) {
        let ply = ply.min(self.plies());
        let review = (ply < self.plies() || self.is_reading).then_some(ply);
        if review != self.review {
            self.review = review;
            self.interrupt();
        }
    }

    /// Drops any half-made move, search and remark.
    fn interrupt(&mut self) {
        self.picker.clear();
        self.thinker.cancel();
        self.remark = None;
    }
}
