//! A sitting at the board: everything that the window and the terminal have in common.

use std::borrow::Cow;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use draughts_checkers::{Game, Level, Move, Outcome, Position, Side, Square};

use super::picker::Picker;
use super::save::{Pairing, Save};
use super::shelf::Shelf;
use super::study::Study;
use super::thinker::Thinker;
use crate::console;

/// The count towards the draw is shown once each side has made five quiet moves.
const SLOW_PLIES: usize = 10;

const REVIEWING: &str = "this is a review; play on from here first";

/// What the player has asked for, which overrides what a record says.
#[derive(Clone, Copy)]
pub(super) struct Wishes {
    pub(super) level: Option<Level>,
    pub(super) side: Option<Side>,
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

pub(super) struct Session {
    game: Game,
    pairing: Pairing,
    wishes: Wishes,
    pub(super) picker: Picker,
    thinker: Thinker,
    review: Option<usize>,
    shelf: Option<Shelf>,
    study: Option<Study>,
    save: Save,
    /// Where the last game that was put away was saved.
    saved_earlier: Option<PathBuf>,
}

impl Session {
    pub(super) fn begin(start: Position, wishes: Wishes, save: Save) -> Self {
        let pairing = Pairing {
            human: wishes.side.unwrap_or(start.turn()),
            level: wishes.level.unwrap_or_default(),
        };
        Self {
            game: Game::new(start),
            pairing,
            wishes,
            picker: Picker::default(),
            thinker: Thinker::new(pairing.level),
            review: None,
            shelf: None,
            study: None,
            save,
            saved_earlier: None,
        }
    }

    /// Resumes a file that is one unfinished game, and opens any other for study.
    pub(super) fn open(shelf: Shelf, number: Option<NonZeroUsize>, wishes: Wishes) -> Result<Self> {
        let number = number
            .map(NonZeroUsize::get)
            .or_else(|| shelf.legal().next())
            .with_context(|| format!("{} holds no legal record", shelf.path().display()))?;
        let resumes = shelf.len() == 1 && !shelf.record(number)?.is_finished();
        let mut session = Self::begin(Position::START, wishes, Save::default());
        session.shelf = Some(shelf);
        session.open_record(number)?;
        if resumes {
            session.step(isize::MAX);
            session.play_on();
        }
        Ok(session)
    }

    pub(super) fn open_record(&mut self, number: usize) -> Result<()> {
        let shelf = self
            .shelf
            .as_ref()
            .context("no file is open; start with --pdn FILE")?;
        let record = shelf.record(number)?;
        let (game, recorded) = (record.game().clone(), Pairing::of(&record));
        let study = Study::of(&record, number, shelf.len());
        let save = recorded.map_or_else(Save::default, |it| Save::at(shelf.path(), it.pdn(&game)));

        self.change_file(save);
        self.pairing.human = self
            .wishes
            .side
            .or(recorded.map(|it| it.human))
            .unwrap_or(game.positions()[0].turn());
        self.pairing.level = self
            .wishes
            .level
            .or(recorded.map(|it| it.level))
            .unwrap_or_default();
        self.thinker = Thinker::new(self.pairing.level);
        self.study = Some(study);
        (self.game, self.review) = (game, Some(0));
        self.interrupt();
        Ok(())
    }

    /// Opens the next legal record, or the one before.
    pub(super) fn turn_page(&mut self, forwards: bool) -> Result<()> {
        let (Some(shelf), Some(study)) = (&self.shelf, &self.study) else {
            return Ok(());
        };
        let number = if forwards {
            shelf
                .legal()
                .find(|&it| it > study.number)
                .context("this is the last record")?
        } else {
            shelf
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
        if self.phase() == Phase::Computer {
            self.thinker.think(&self.game);
        }
        self.thinker.is_ready()
    }

    /// Waits for the computer's move and makes it.
    pub(super) fn reply(&mut self) -> Result<()> {
        self.thinker.think(&self.game);
        let chosen = self
            .thinker
            .answer()
            .context("the computer found no move")?;
        self.play(chosen)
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
        self.change_file(Save::default());
        (self.game, self.review, self.study) = (Game::default(), None, None);
        self.interrupt();
    }

    pub(super) fn set_level(&mut self, level: Level) -> Result<()> {
        (self.pairing.level, self.wishes.level) = (level, Some(level));
        self.thinker = Thinker::new(level);
        self.save_pairing()
    }

    /// Turns the board round: the player takes this side, and the computer the other.
    pub(super) fn set_side(&mut self, side: Side) -> Result<()> {
        (self.pairing.human, self.wishes.side) = (side, Some(side));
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
            self.change_file(Save::default());
            self.game = self.game.up_to(ply);
        }
        if self.study.take().is_some_and(|study| !study.paired) {
            self.pairing.human = self.wishes.side.unwrap_or(self.game.position().turn());
        }
    }

    /// Drops whatever either side had in mind.
    fn interrupt(&mut self) {
        self.picker.clear();
        self.thinker.cancel();
    }

    fn change_file(&mut self, save: Save) {
        if let Some(path) = std::mem::replace(&mut self.save, save).path() {
            self.saved_earlier = Some(path.into());
        }
    }

    fn save_pairing(&mut self) -> Result<()> {
        if self.save.path().is_some() {
            self.save()
        } else {
            Ok(())
        }
    }

    pub(super) fn save(&mut self) -> Result<()> {
        self.save
            .write(self.pairing.pdn(&self.game))
            .context("the game is not saved")
    }

    pub(super) fn say_where_saved(&self) {
        if let Some(path) = self.save.path().or(self.saved_earlier.as_deref()) {
            console::note(format_args!(
                "saved; `draughts checkers --pdn {}` opens the game again",
                path.display()
            ));
        }
    }
}
