//! A game in progress, whichever engine runs it and wherever it is shown.
//!
//! An answer goes into the journal the moment that it is given. Its keys then queue for the engine,
//! which may be half a minute behind. A second port follows the engine key for key, to say which
//! bugs have struck: the emulator cannot know.

use std::collections::VecDeque;
use std::time::Duration;

use anyhow::Result;
use draughts_harness::{Draft, Engine, Event, EventKind, Keystroke, PortEngine, View};
use draughts_port::{Answer, AnswerError, Prompt, Quirk, Wait};

use super::journal::Journal;
use crate::console;
use crate::engines::Engines;

pub(super) struct Session {
    engines: Engines,
    journal: Journal,
    draft: Draft,
    run: Run,
}

/// The engine on show.
struct Run {
    engine: Box<dyn Engine>,
    commentator: PortEngine,
    backlog: VecDeque<Keystroke>,
    /// The event at which the engine stands still, if it does.
    halted: Option<Event>,
    /// The bugs that have struck since the player's last move.
    quirks: Vec<Quirk>,
}

impl Session {
    pub(super) fn new(engines: Engines, journal: Journal) -> Result<Self> {
        let run = Run::catch_up(&engines, &journal)?;
        Ok(Self {
            engines,
            journal,
            draft: Draft::default(),
            run,
        })
    }

    pub(super) fn journal(&self) -> &Journal {
        &self.journal
    }

    pub(super) fn engines(&self) -> &Engines {
        &self.engines
    }

    pub(super) fn draft(&self) -> &Draft {
        &self.draft
    }

    /// The `input` or `stop` that the engine has reached, unless it is running.
    pub(super) fn halted(&self) -> Option<&Event> {
        self.run.halted.as_ref()
    }

    /// What the program on show waits for, unless it is running.
    pub(super) fn wait(&self) -> Option<Wait> {
        self.halted()
            .and(self.run.commentator.moment())
            .map(|moment| moment.wait)
    }

    pub(super) fn quirks(&self) -> &[Quirk] {
        &self.run.quirks
    }

    /// Whether the player is a whole answer ahead of the engine.
    pub(super) fn is_behind(&self) -> bool {
        self.run.backlog.contains(&Keystroke::Enter)
    }

    pub(super) fn view(&self) -> View {
        self.run.engine.view()
    }

    /// Types a key. The inner error is a key that was refused; the outer, a record not written.
    pub(super) fn press(&mut self, key: Keystroke) -> Result<Result<(), AnswerError>> {
        if self.journal.prompt().is_none() || !self.draft.allows(key) {
            return Ok(Ok(()));
        }
        let finished = match self.draft.press(key) {
            Ok(finished) => finished,
            Err(refusal) => return Ok(Err(refusal)),
        };
        self.run.backlog.push_back(key);
        self.run.feed();
        finished
            .map_or(Ok(()), |answer| self.journal.append(answer))
            .map(Ok)
    }

    /// Gives a whole answer, in place of anything half typed.
    pub(super) fn answer(&mut self, answer: &Answer) -> Result<()> {
        self.hold(Keystroke::Right)?;
        self.hold(Keystroke::Rubout)?;
        for key in Keystroke::spell(answer) {
            self.press(key)??;
        }
        Ok(())
    }

    /// Repeats Left, Right or Rubout for as long as it has an effect.
    pub(super) fn hold(&mut self, key: Keystroke) -> Result<()> {
        while self.journal.prompt().is_some() && self.draft.allows(key) {
            self.press(key)??;
        }
        Ok(())
    }

    /// See [`Engine::run_for`].
    pub(super) fn run_for(&mut self, time: Duration) -> Result<Option<Event>> {
        Ok(self
            .run
            .engine
            .run_for(time)?
            .inspect(|event| self.run.reach(event)))
    }

    /// Runs at full speed to the next event, unless the engine has halted.
    pub(super) fn next_event(&mut self) -> Result<Option<Event>> {
        self.run.next_event()
    }

    pub(super) fn undo(&mut self) -> Result<()> {
        let saved = self.journal.undo();
        self.restart()?;
        self.run.quirks.clear();
        saved
    }

    pub(super) fn new_game(&mut self) -> Result<()> {
        self.journal = self.journal.next_game();
        self.restart()
    }

    fn restart(&mut self) -> Result<()> {
        self.draft = Draft::default();
        self.run = Run::catch_up(&self.engines, &self.journal)?;
        Ok(())
    }

    pub(super) fn say_where_saved(&self) {
        if let Some(path) = self.journal.path() {
            console::note(format_args!("the game record is {}", path.display()));
        }
    }
}

impl Run {
    /// A fresh engine, run at full speed through the answers so far.
    fn catch_up(engines: &Engines, journal: &Journal) -> Result<Self> {
        let record = journal.record();
        let mut run = Self {
            engine: engines.start(record.edition, record.seed)?,
            commentator: PortEngine::new(record.edition, record.seed),
            backlog: record.answers.iter().flat_map(Keystroke::spell).collect(),
            halted: None,
            quirks: Vec::new(),
        };
        while run.next_event()?.is_some() {}
        Ok(run)
    }

    fn next_event(&mut self) -> Result<Option<Event>> {
        if self.halted.is_some() {
            return Ok(None);
        }
        let event = self.engine.next_event()?;
        self.reach(&event);
        Ok(Some(event))
    }

    fn reach(&mut self, event: &Event) {
        if let (Ok(_), Some(moment)) = (self.commentator.next_event(), self.commentator.moment()) {
            self.quirks.extend(moment.quirks.iter());
        }
        self.halted = (event.kind != EventKind::Pause).then(|| event.clone());
        if event.kind == EventKind::Stop {
            self.backlog.clear();
        }
        self.feed();
    }

    /// Keys wait for an INPUT, because on a ZX81 any key ends a PAUSE and a space is BREAK.
    fn feed(&mut self) {
        while self
            .halted
            .as_ref()
            .is_some_and(|event| event.kind == EventKind::Input)
            && let Some(key) = self.backlog.pop_front()
        {
            if key == Keystroke::Enter {
                self.halted = None;
                if self.commentator.game().prompt() == Some(Prompt::To) {
                    self.quirks.clear();
                }
            }
            self.engine.press(key);
            self.commentator.press(key);
        }
    }
}
