//! A sitting at the board: everything that the window and the terminal have in common.

use std::borrow::Cow;
use std::num::NonZeroUsize;
use std::path::Path;
use std::rc::Rc;

use anyhow::{Context, Result, bail, ensure};
use draughts_checkers::{Game, Level, Move, Outcome, Position, Side, Square};

use super::collection::Collection;
use super::picker::Picker;
use super::save::Pairing;
use super::search::{Question, Reply};
use super::study::Study;
use crate::host::{Host, Searcher};
use crate::saving::Saver;
use crate::text::quoted;

/// The count towards the draw is shown once each side has made five quiet moves.
const SLOW_PLIES: usize = 10;

const REVIEWING: &str = "this is a review; play on from here first";

/// What the player has asked for, which overrides what a record says.
#[derive(Clone, Copy, Default)]
pub struct Preferences {
    /// How well the computer plays.
    pub level: Option<Level>,
    /// The player's pieces.
    pub side: Option<Side>,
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
    pairing: Pairing,
    preferences: Preferences,
    pub(super) picker: Picker,
    searcher: Box<dyn Searcher>,
    is_thinking: bool,
    reply: Option<Reply>,
    review: Option<usize>,
    collection: Option<Collection>,
    study: Option<Study>,
    pub(super) saver: Saver,
}

impl Session {
    /// A new game.
    pub fn begin(host: &Rc<dyn Host>, start: Position, preferences: Preferences) -> Self {
        let pairing = Pairing {
            human: preferences.side.unwrap_or(start.turn()),
            level: preferences.level.unwrap_or_default(),
        };
        Self {
            game: Game::new(start),
            pairing,
            preferences,
            picker: Picker::default(),
            host: Rc::clone(host),
            searcher: host.searcher(),
            is_thinking: false,
            reply: None,
            review: None,
            collection: None,
            study: None,
            saver: Saver::new(host, "checkers.pdn"),
        }
    }

    /// A new game with no options or, to resume, the latest that is unfinished.
    pub fn fresh(host: &Rc<dyn Host>, resumes: bool) -> Self {
        let new = Self::begin(host, Position::START, Preferences::default());
        let saved = new
            .saver
            .saved_games()
            .ok()
            .filter(|_| resumes)
            .unwrap_or_default();
        let open =
            |path: &std::path::PathBuf| Self::open(host, path, None, Preferences::default()).ok();
        let is_under_way =
            |it: &Self| it.plies() > 0 && matches!(it.phase(), Phase::Human | Phase::Computer);
        saved
            .iter()
            .filter_map(open)
            .find(is_under_way)
            .unwrap_or(new)
    }

    /// Saves the game in a new file of the user's choice.
    pub fn keep_at(&mut self, path: &Path) -> Result<()> {
        self.saver.begin_at(
            path,
            self.pairing.pdn(&self.game).into(),
            "choose another name",
        )
    }

    /// Resumes a file that is one unfinished game, and opens any other for study.
    pub fn open(
        host: &Rc<dyn Host>,
        path: &Path,
        number: Option<NonZeroUsize>,
        preferences: Preferences,
    ) -> Result<Self> {
        let collection = Collection::read(&**host, path)?;
        let number = number
            .map(NonZeroUsize::get)
            .or_else(|| collection.legal().next())
            .with_context(|| format!("{} holds no legal record", collection.path().display()))?;
        let resumes = collection.len() == 1 && !collection.record(number)?.is_finished();
        let mut session = Self::begin(host, Position::START, preferences);
        session.collection = Some(collection);
        session.open_record(number)?;
        if resumes {
            session.step(isize::MAX);
            session.play_on();
        }
        Ok(session)
    }

    pub(super) fn open_record(&mut self, number: usize) -> Result<()> {
        let collection = self
            .collection
            .as_ref()
            .context("no file is open; start with --pdn FILE")?;
        let record = collection.record(number)?;
        let (game, recorded) = (record.game().clone(), Pairing::of(&record));
        let study = Study::of(&record, number, collection.len());
        match recorded {
            Some(pairing) => self
                .saver
                .carry_on_in(collection.path(), pairing.pdn(&game).into()),
            None => self.saver.next_game(),
        }
        self.pairing.human = self
            .preferences
            .side
            .or(recorded.map(|it| it.human))
            .unwrap_or(game.positions()[0].turn());
        self.pairing.level = self
            .preferences
            .level
            .or(recorded.map(|it| it.level))
            .unwrap_or_default();
        self.study = Some(study);
        (self.game, self.review) = (game, Some(0));
        self.interrupt();
        Ok(())
    }

    /// Opens the next legal record, or the one before.
    pub(super) fn turn_page(&mut self, forwards: bool) -> Result<()> {
        let (Some(collection), Some(study)) = (&self.collection, &self.study) else {
            return Ok(());
        };
        let number = if forwards {
            collection
                .legal()
                .find(|&it| it > study.number)
                .context("this is the last record")?
        } else {
            collection
                .legal()
                .rfind(|&it| it < study.number)
                .context("this is the first record")?
        };
        self.open_record(number)
    }

    pub(super) fn phase(&self) -> Phase {
        match (self.review, self.game.outcome()) {
            (Some(ply), _) => Phase::Review(ply),
            (None, Some(outcome)) => Phase::Over(outcome),
            (None, None) if self.game.position().turn() == self.pairing.human => Phase::Human,
            (None, None) => Phase::Computer,
        }
    }

    /// The game as far as the position on show.
    pub(super) fn shown(&self) -> Cow<'_, Game> {
        self.review.map_or(Cow::Borrowed(&self.game), |ply| {
            Cow::Owned(self.game.up_to(ply))
        })
    }

    /// The length of the whole game, however much of it is on show.
    pub(super) fn plies(&self) -> usize {
        self.game.moves().len()
    }

    pub(super) fn pairing(&self) -> Pairing {
        self.pairing
    }

    pub(super) fn study(&self) -> Option<&Study> {
        self.study.as_ref()
    }

    /// The moves that each side has left before the draw, once the game has slowed.
    pub(super) fn moves_to_draw(&self) -> Option<usize> {
        let quiet = self.shown().quiet_plies();
        (SLOW_PLIES..Game::DRAW_PLIES)
            .contains(&quiet)
            .then(|| (Game::DRAW_PLIES - quiet).div_ceil(2))
    }

    /// The squares that the player may choose now.
    pub(super) fn choices(&self) -> Vec<Square> {
        match self.phase() {
            Phase::Human => self.game.position().next_squares(self.picker.route()),
            _ => Vec::new(),
        }
    }

    /// Takes squares towards the player's move, and makes the move once they settle it.
    pub(super) fn pick(&mut self, squares: &[Square]) -> Result<()> {
        match self.phase() {
            Phase::Human => {}
            Phase::Computer => bail!("it is the computer's turn"),
            Phase::Over(_) => bail!("the game is over; undo, or start a new one"),
            Phase::Review(_) => bail!(REVIEWING),
        }
        match self.picker.pick(self.game.position(), squares)? {
            Some(chosen) => self.play(chosen),
            None => Ok(()),
        }
    }

    /// Sets the computer thinking if it is its turn, and says whether it has its move.
    pub(super) fn reply_is_ready(&mut self) -> bool {
        if self.phase() == Phase::Computer && !std::mem::replace(&mut self.is_thinking, true) {
            (self.searcher).ask(Question::new(
                self.pairing.level,
                self.host.seed(),
                &self.game,
            ));
        }
        self.reply = self.reply.take().or_else(|| self.searcher.poll());
        self.reply.is_some()
    }

    /// Waits for the computer's move and makes it.
    pub(super) fn reply(&mut self) -> Result<()> {
        self.reply_is_ready();
        let reply = self.reply.take().or_else(|| self.searcher.wait());
        self.is_thinking = false;
        let chosen = reply.and_then(|it| it.chosen(&self.game));
        self.play(chosen.context("the computer found no move")?)
    }

    fn play(&mut self, chosen: Move) -> Result<()> {
        self.game.play(chosen)?;
        self.save()
    }

    /// Takes back the player's last move, and the reply if there was one.
    pub(super) fn undo(&mut self) -> Result<()> {
        if self.picker.route().len() > 1 {
            self.picker.clear();
            return Ok(());
        }
        ensure!(self.study.is_none(), REVIEWING);
        let played = &self.game.positions()[..self.plies()];
        let last = played
            .iter()
            .rposition(|before| before.turn() == self.pairing.human);
        self.game = self
            .game
            .up_to(last.context("you have no move to take back")?);
        self.review = None;
        self.interrupt();
        self.save()
    }

    pub(super) fn new_game(&mut self) {
        self.saver.next_game();
        (self.game, self.review, self.study) = (Game::default(), None, None);
        self.interrupt();
    }

    pub(super) fn set_level(&mut self, level: Level) -> Result<()> {
        (self.pairing.level, self.preferences.level) = (level, Some(level));
        self.stop_thinking();
        self.save_pairing()
    }

    /// Turns the board round: the player takes this side, and the computer the other.
    pub(super) fn set_side(&mut self, side: Side) -> Result<()> {
        (self.pairing.human, self.preferences.side) = (side, Some(side));
        self.interrupt();
        self.save_pairing()
    }

    /// Looks so many plies further on, or back. Reaching the end of a game in play returns to it.
    pub(super) fn step(&mut self, plies: isize) {
        let end = self.plies();
        let ply = self
            .review
            .unwrap_or(end)
            .saturating_add_signed(plies)
            .min(end);
        let review = (ply < end || self.study.is_some()).then_some(ply);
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
        if ply < self.plies() {
            // The moves after this point stay where they are; the new line gets a file of its own.
            self.saver.next_game();
            self.game = self.game.up_to(ply);
        }
        if self.study.take().is_some_and(|study| !study.paired) {
            self.pairing.human = self.preferences.side.unwrap_or(self.game.position().turn());
        }
    }

    /// Drops whatever either side had in mind.
    fn interrupt(&mut self) {
        self.picker.clear();
        self.stop_thinking();
    }

    fn stop_thinking(&mut self) {
        self.searcher.cancel();
        (self.is_thinking, self.reply) = (false, None);
    }

    fn save_pairing(&mut self) -> Result<()> {
        match self.saver.path().filter(|_| self.study.is_none()) {
            Some(_) => self.save(),
            None => Ok(()),
        }
    }

    fn save(&mut self) -> Result<()> {
        self.saver.save(self.pairing.pdn(&self.game).into());
        Ok(())
    }

    /// Says where the game is saved, or fails if it is not.
    pub(super) fn close(&mut self) -> Result<()> {
        if let Some(path) = self.saver.close()? {
            let command = format!("draughts checkers --pdn {}", quoted(path));
            self.host
                .note(&format!("saved; `{command}` opens the game again"));
        }
        Ok(())
    }
}
