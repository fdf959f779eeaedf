//! A session of the 1980s game, whichever engine runs it and wherever it is shown.
//!
//! An answer goes into the journal, and is saved, as soon as it is given. Its keys then wait for the
//! engine, which may be half a minute behind.

mod files;
mod undo;

use std::cell::OnceCell;
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Context, Result};
use draughts_harness::Progress;
use draughts_harness::{Event, EventKind, Record};
use draughts_port::{Answer, Edition, Prompt};

pub(super) use self::files::State;
use self::undo::Undone;
use super::engines::{AnyEngine, Engines};
use super::entry::Entry;
use super::journal::Journal;
use super::position::Position;
use super::run::Run;
use crate::host::Host;
use crate::kind::Kind;
use crate::load;
use crate::notice::{Notice, require};
use crate::saving::Saver;

/// Snapshots kept for undo. A long game has 60 moves; undoing past these plays it through again.
const MOST_SNAPSHOTS: usize = 1000;

/// A game in progress, and the files of the games before it.
pub struct Session {
    host: Rc<dyn Host>,
    engines: Engines,
    journal: Journal,
    saver: Saver,
    entry: Entry,
    run: Run,
    /// The listing of the edition in play, tokenised when Inside first wants it.
    program: OnceCell<Vec<u8>>,
    /// The run at the start of each move.
    snapshots: Vec<Run>,
    undone: Option<Undone>,
}

impl Session {
    /// A new game.
    pub fn begin(
        host: &Rc<dyn Host>,
        engines: Engines,
        edition: Option<Edition>,
        seed: Option<u16>,
    ) -> Result<Self> {
        let journal = new_journal(&**host, &engines, edition.unwrap_or_default(), seed)?;
        let mut session = Self::new(host, engines, journal)?;
        session.saver.next_game(host.store());
        Ok(session)
    }

    fn new(host: &Rc<dyn Host>, engines: Engines, journal: Journal) -> Result<Self> {
        let record = journal.record();
        Ok(Self {
            host: Rc::clone(host),
            run: Run::new(engines.start(host.assets(), record)?, record),
            entry: Entry::after(&record.answers),
            program: OnceCell::new(),
            saver: Saver::new(Kind::Record),
            snapshots: Vec::new(),
            undone: None,
            engines,
            journal,
        })
    }

    pub(super) fn engines(&self) -> &Engines {
        &self.engines
    }

    pub(super) fn journal(&self) -> &Journal {
        &self.journal
    }

    pub(super) fn record(&self) -> &Record {
        self.journal.record()
    }

    /// The position after every answer so far, which the engine may not have reached.
    pub(super) fn position(&self) -> &Position {
        self.journal.position()
    }

    pub(super) fn entry(&self) -> &Entry {
        &self.entry
    }

    pub(super) fn run(&self) -> &Run {
        &self.run
    }

    pub(super) fn program(&self) -> &[u8] {
        let tokenise = || load::edition(self.host.assets(), self.record().edition);
        self.program.get_or_init(|| tokenise().unwrap_or_default())
    }

    /// Starts another game, in another file.
    pub(super) fn new_game(&mut self, edition: Edition) -> Result<()> {
        let journal = new_journal(&*self.host, &self.engines, edition, None)?;
        self.start(self.engines.clone(), Some(journal))?;
        self.saver.next_game(self.host.store());
        Ok(())
    }

    /// Carries on the same game on the other engine.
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
            self.record(),
        );
        let listing = engines.load(self.host.assets(), record.edition)?;
        let engine = listing
            .context("there is no tape")?
            .on_cassette()?
            .start_record(record);
        let run = Run::new(AnyEngine::Emulator(engine.into()), record);
        self.begin_run(engines, run);
        Ok(())
    }

    /// Starts an engine on a new journal or the present one. If that fails, nothing has changed.
    fn start(&mut self, engines: Engines, journal: Option<Journal>) -> Result<()> {
        let record = journal.as_ref().unwrap_or(&self.journal).record();
        let run = Run::new(engines.start(self.host.assets(), record)?, record);
        if let Some(journal) = journal {
            (self.journal, self.program, self.undone) = (journal, OnceCell::new(), None);
        }
        self.begin_run(engines, run);
        Ok(())
    }

    fn begin_run(&mut self, engines: Engines, run: Run) {
        self.engines = engines;
        self.snapshots.clear();
        self.go_back_to(run);
    }

    fn go_back_to(&mut self, run: Run) {
        self.entry = Entry::after(&self.record().answers[run.answered..]);
        self.run = run;
        self.feed();
    }

    /// Whether the game takes no more answers. For a changed listing, only the engine knows.
    pub(super) fn is_over(&self) -> bool {
        match self.engines.listing() {
            Some(_) => self.run.is_at(EventKind::Stop),
            None => self.position().prompt().is_none(),
        }
    }

    /// Whether the engine has had every answer, and has halted.
    pub(super) fn is_settled(&self) -> bool {
        self.run.halted().is_some()
    }

    /// Passes a key, a click or an answer to the entry, and saves any answers that it completes.
    pub(super) fn enter(
        &mut self,
        enter: impl FnOnce(&mut Entry, &Position) -> Result<Vec<Answer>, Notice>,
    ) -> Result<(), Notice> {
        let room = Kind::Record.limit("").bytes() as usize - 4 * Answer::MAX_LENGTH;
        require(
            self.journal.text().len() < room,
            "the game has reached the limit of 1 MiB for a record",
        )?;
        if self.is_over() {
            return Ok(());
        }
        let answers = enter(&mut self.entry, self.journal.position())?;
        if !answers.is_empty() {
            // Until a changed listing has played a record through, that game may be a finished one.
            if self.engines.listing().is_some() && self.entry.is_replaying() {
                self.saver.make_final();
            }
            if self.position().prompt() == Some(Prompt::From) {
                self.saver.dismiss_note();
            }
            answers
                .into_iter()
                .for_each(|answer| self.journal.append(answer));
            self.undone = None;
            self.saver.save(self.host.store(), self.journal.bytes());
        }
        self.feed();
        Ok(())
    }

    /// Says whether there was a piece to put down.
    pub(super) fn put_down(&mut self) -> bool {
        self.entry.put_down()
    }

    /// Clears a half-typed answer, and says whether there was one.
    pub(super) fn rub_out(&mut self) -> bool {
        let was_typing = self.entry.rub_out();
        self.feed();
        was_typing
    }

    pub(super) fn pass_time(&mut self, elapsed: Duration) {
        self.entry.pass_time(elapsed);
    }

    fn feed(&mut self) {
        while self.run.is_at(EventKind::Input)
            && let Some(key) = self.entry.next_key()
        {
            self.run.press(key);
        }
        if self.run.is_at(EventKind::Stop) {
            self.entry = Entry::default();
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

    fn reach(&mut self, event: Event) {
        self.run.reach(event);
        if self.run.is_at_the_start_of_a_move() {
            if self.snapshots.len() == MOST_SNAPSHOTS {
                self.snapshots.remove(0);
            }
            self.snapshots.push(self.run.clone());
        }
        self.feed();
    }
}

fn new_journal(
    host: &dyn Host,
    engines: &Engines,
    edition: Edition,
    seed: Option<u16>,
) -> Result<Journal> {
    Ok(Journal::begin(Record {
        listing: engines.changed_listing(host.assets(), edition)?,
        ..Record::new(edition, seed.unwrap_or_else(|| host.seed() as u16))
    }))
}
