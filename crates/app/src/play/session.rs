//! A sitting at the 1980s game, whichever engine runs it and wherever it is shown.
//!
//! An answer goes into the journal, and is saved, the moment that it is given. Its keys then wait
//! for the engine, which may be half a minute behind.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use draughts_harness::driver::Progress;
use draughts_harness::{EventKind, Record};
use draughts_port::{Answer, Edition, Prompt};

use super::engines::{AnyEngine, Engines};
use super::journal::{Journal, RECORD_LIMIT};
use super::run::Run;
use super::typing::Typing;
use crate::host::Host;
use crate::load;
use crate::saving::Saver;
use crate::text::quoted;
use crate::ui::Input;

const FILE_NAME: &str = "draughts.game";
/// Snapshots kept for undo. A long game has 60 moves; undoing past these plays it through again.
const MOST_SNAPSHOTS: usize = 1000;
/// How many saved games are looked at for an unfinished one.
const RECENT_GAMES: usize = 50;

/// A game in progress, and the files of the games before it.
pub struct Session {
    pub(super) host: Rc<dyn Host>,
    pub(super) engines: Engines,
    pub(super) journal: Journal,
    pub(super) saver: Saver,
    pub(super) typing: Typing,
    pub(super) run: Run,
    /// The listing of the edition in play, tokenised.
    pub(super) program: Vec<u8>,
    /// The run at the start of each move.
    snapshots: Vec<Run>,
}

impl Session {
    /// A new game, kept at `keep_at` or else in the data folder.
    pub fn begin(
        host: &Rc<dyn Host>,
        engines: Engines,
        edition: Option<Edition>,
        seed: Option<u16>,
        keep_at: Option<&Path>,
    ) -> Result<Self> {
        let seed = seed.unwrap_or_else(|| host.seed() as u16);
        let record = Record::new(edition.unwrap_or_default(), seed);
        Self::new(host, engines, Journal::begin(record))?.kept_at(keep_at)
    }

    /// A saved game, carried on in its own file.
    pub fn resume(host: &Rc<dyn Host>, engines: Engines, path: &Path) -> Result<Self> {
        let bytes = host.store().read(path, RECORD_LIMIT)?;
        let mut session = Self::new(host, engines, Journal::parse(path, &bytes)?)?;
        session.saver.carry_on_in(path, bytes);
        Ok(session)
    }

    /// A game carried on in a copy, at `keep_at` or else in the data folder.
    pub fn copy(
        host: &Rc<dyn Host>,
        engines: Engines,
        path: &Path,
        keep_at: Option<&Path>,
    ) -> Result<Self> {
        let journal = Journal::read(&**host, path)?;
        Self::new(host, engines, journal)?.kept_at(keep_at)
    }

    /// The saved game to carry on: the latest, unless no move was made in it and another is unfinished.
    pub fn latest(host: &Rc<dyn Host>) -> Result<PathBuf> {
        let saver = Saver::new(host, FILE_NAME);
        let (games, folder) = (saver.saved_games()?, saver.folder()?);
        let latest = games.first();
        let latest = latest
            .with_context(|| format!("there is no game to resume in {}", folder.display()))?;
        let is_empty = Journal::read(&**host, latest).is_ok_and(|it| !it.has_a_move());
        let instead = is_empty.then(|| unfinished(&**host, &saver)).flatten();
        Ok(instead.unwrap_or_else(|| latest.clone()))
    }

    fn new(host: &Rc<dyn Host>, engines: Engines, journal: Journal) -> Result<Self> {
        let record = journal.record();
        Ok(Self {
            host: Rc::clone(host),
            run: Run::new(engines.start_any(host.assets(), record)?, record),
            typing: Typing::after(&record.answers),
            program: load::edition(host.assets(), record.edition)?,
            saver: Saver::new(host, FILE_NAME),
            snapshots: Vec::new(),
            engines,
            journal,
        })
    }

    fn kept_at(mut self, path: Option<&Path>) -> Result<Self> {
        if let Some(path) = path {
            let advice = format!(
                "carry on with `--resume {}`, or choose another name",
                quoted(path)
            );
            self.saver.begin_at(path, self.journal.bytes(), &advice)?;
            self.saver.name_games_after(path);
        }
        Ok(self)
    }

    /// The game's record, as it is saved.
    pub fn record_text(&self) -> &str {
        self.journal.text()
    }

    /// The latest saved game that is still under way, while nothing has been played in this one.
    pub(super) fn unfinished_game(&self) -> Option<PathBuf> {
        let is_fresh = self.journal.record().answers.is_empty() && self.engines.listing().is_none();
        is_fresh
            .then(|| unfinished(&*self.host, &self.saver))
            .flatten()
    }

    /// Turns to [`Self::unfinished_game`], if there is one.
    pub(crate) fn take_up_unfinished(&mut self) -> Result<()> {
        if let Some(path) = self.unfinished_game() {
            let bytes = self.host.store().read(&path, RECORD_LIMIT)?;
            self.start(self.engines.clone(), Some(Journal::parse(&path, &bytes)?))?;
            self.saver.carry_on_in(&path, bytes);
        }
        Ok(())
    }

    /// Another game, in another file.
    pub(super) fn new_game(&mut self, edition: Edition) -> Result<()> {
        let record = Record::new(edition, self.host.seed() as u16);
        self.start(self.engines.clone(), Some(Journal::begin(record)))?;
        self.saver.next_game();
        Ok(())
    }

    /// Carries the same game on, on the other engine.
    pub(super) fn change_engine(&mut self) -> Result<()> {
        let other = match self.engines {
            Engines::Port => Engines::Emulator(self.host.computer()?, None),
            Engines::Emulator(..) => Engines::Port,
        };
        self.start(other, None)
    }

    /// Begins this game again, from the K cursor and a cassette.
    pub(super) fn load_from_tape(&mut self) -> Result<()> {
        let (engines, record) = (
            Engines::Emulator(self.host.computer()?, None),
            self.journal.record(),
        );
        let listing = engines
            .load(self.host.assets(), record.edition)?
            .context("there is no tape")?;
        let engine = AnyEngine::Emulator(listing.on_cassette()?.start(record.seed).into());
        self.engines = engines;
        self.snapshots.clear();
        self.go_back_to(Run::new(engine, record));
        Ok(())
    }

    /// Starts an engine on a new journal or the present one. If that fails, nothing has changed.
    fn start(&mut self, engines: Engines, journal: Option<Journal>) -> Result<()> {
        let record = journal.as_ref().unwrap_or(&self.journal).record();
        let run = Run::new(engines.start_any(self.host.assets(), record)?, record);
        if let Some(journal) = journal {
            self.program = load::edition(self.host.assets(), journal.record().edition)?;
            self.journal = journal;
        }
        self.engines = engines;
        self.snapshots.clear();
        self.go_back_to(run);
        Ok(())
    }

    fn go_back_to(&mut self, run: Run) {
        self.typing = Typing::after(&self.journal.record().answers[run.answered..]);
        self.run = run;
        self.feed();
    }

    /// Takes back the player's last move, or the half of one that has been given.
    pub(super) fn undo(&mut self) -> Result<()> {
        let keep = match self.run.follows_the_port() {
            true => self.journal.before_last_move(),
            false => self.run.answered.checked_sub(1),
        };
        keep.map_or(Ok(()), |keep| self.keep_answers(keep))
    }

    /// Takes back the last answer, if it was a Y to the question of jumping again.
    pub(super) fn undo_jumping_again(&mut self) -> Result<()> {
        let position = self.journal.position();
        match self.run.follows_the_port()
            && position.is_mid_turn()
            && position.prompt() == Some(Prompt::From)
        {
            true => self.keep_answers(self.journal.record().answers.len() - 1),
            false => Ok(()),
        }
    }

    fn keep_answers(&mut self, keep: usize) -> Result<()> {
        self.journal.truncate(keep)?;
        self.saver.save(self.journal.bytes());
        self.snapshots.retain(|it| it.answered <= keep);
        match self.snapshots.last().cloned() {
            Some(snapshot) => self.go_back_to(snapshot),
            None => self.start(self.engines.clone(), None)?,
        }
        self.run.turn.forget_quirks();
        Ok(())
    }

    /// Whether the game takes no more answers. Only the engine can say so of a changed listing.
    pub(super) fn is_over(&self) -> bool {
        match self.engines.listing() {
            Some(_) => self.run.is_at(EventKind::Stop),
            None => self.journal.position().prompt().is_none(),
        }
    }

    /// Whether the engine has had every answer, and has halted.
    pub(super) fn is_settled(&self) -> bool {
        self.run.halted().is_some()
    }

    /// Takes a key that may type or mend an answer.
    pub(super) fn edit(&mut self, input: Input) -> Result<()> {
        if self.accepts_more()? {
            let finished = self.typing.edit(input).context("not typed")?;
            self.commit(finished);
        }
        Ok(())
    }

    /// Gives whole answers, in place of anything half typed, and saves them as one.
    pub(super) fn answer(&mut self, answers: Vec<Answer>) -> Result<()> {
        if self.accepts_more()? {
            let given: Vec<_> = answers.into_iter().map(|it| self.typing.give(it)).collect();
            self.commit(given);
        }
        Ok(())
    }

    /// Rubs out anything half typed, and says whether there was any.
    pub(super) fn rub_out(&mut self) -> bool {
        let was_typing = !self.typing.text().as_str().is_empty();
        self.typing.rub_out();
        self.feed();
        was_typing
    }

    fn accepts_more(&self) -> Result<bool> {
        let room = RECORD_LIMIT.bytes() as usize - 4 * Answer::MAX_LENGTH;
        ensure!(
            self.journal.text().len() < room,
            "the game has outgrown the limit of {} MiB for a record",
            RECORD_LIMIT.mebibytes
        );
        Ok(!self.is_over())
    }

    fn commit(&mut self, answers: impl IntoIterator<Item = Answer>) {
        if answers
            .into_iter()
            .map(|it| self.journal.append(it))
            .count()
            > 0
        {
            self.saver.save(self.journal.bytes());
        }
        self.feed();
    }

    fn feed(&mut self) {
        while self.run.is_at(EventKind::Input)
            && let Some(key) = self.typing.next_key()
        {
            self.run.press(key);
        }
        if self.run.is_at(EventKind::Stop) {
            self.typing = Typing::default();
        }
    }

    /// Runs for a player who is watching, and says whether an event came before the time was up.
    pub(super) fn run_for(&mut self, time: Duration) -> Result<bool> {
        let event = self.run.engine.get_mut().run_for(time)?;
        Ok(event.map(|event| self.reach(event)).is_some())
    }

    /// As [`Self::run_for`], but says whether the emulator came to the start of a BASIC line.
    pub(super) fn run_to_line(&mut self, time: Duration) -> Result<bool> {
        let AnyEngine::Emulator(engine) = &mut self.run.engine else {
            return self.run_for(time);
        };
        match engine.run_to_line(time)? {
            Some(Progress::Event(event)) => self.reach(*event),
            progress => return Ok(progress.is_some()),
        }
        Ok(false)
    }

    /// Runs unwatched to the next event, and says whether there was one to run to.
    pub(super) fn next_event(&mut self) -> Result<bool> {
        if self.is_settled() {
            return Ok(false);
        }
        let event = self.run.engine.get_mut().next_event()?;
        self.reach(event);
        Ok(true)
    }

    fn reach(&mut self, event: draughts_harness::Event) {
        self.run.reach(event);
        if self.run.is_at_the_start_of_a_move() {
            if self.snapshots.len() == MOST_SNAPSHOTS {
                self.snapshots.remove(0);
            }
            self.snapshots.push(self.run.clone());
        }
        self.feed();
    }

    /// Says where the game is saved, or fails if it is not.
    pub(super) fn close(&mut self) -> Result<()> {
        let resumed = self.saver.path().map(Path::to_owned);
        if let Some(path) = self.saver.close()?.or(resumed.as_deref()) {
            self.host
                .note(&format!("the game record is {}", path.display()));
        }
        Ok(())
    }
}

fn unfinished(host: &dyn Host, saver: &Saver) -> Option<PathBuf> {
    let mut recent = saver.saved_games().ok()?.into_iter().take(RECENT_GAMES);
    recent.find(|path| Journal::read(host, path).is_ok_and(|it| it.is_under_way()))
}
