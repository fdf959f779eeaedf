//! What goes into the machine and comes out of it: SAVE, LOAD, pasted lines and its state.

use std::path::Path;
use std::rc::Rc;

use anyhow::Result;
use draughts_harness::driver::Chord;
use serde::{Deserialize, Serialize};
use zx81::tape::{Image, Tape};
use zx81::{Cassette, Key};

use super::Session;
use crate::host::Host;
use crate::machine::deck::{Found, Source, quoted};
use crate::machine::folder::UNSAVED;
use crate::machine::program::{Beginning, Program, Recording, begin};
use crate::machine::script::Script;
use crate::machine::typed::{is_at_editor, memory_of};
use crate::notice::Notice;
use crate::saving::Saver;

/// T-states for which BREAK is held: long enough for LOAD, and too short for the editor.
const BREAK: u64 = 5_000;
const STARTED_AGAIN: &str =
    "the program has been started again: its lines are stored, but not its progress";

/// Where a session's program is stored. It is not a snapshot of the machine.
#[derive(Serialize, Deserialize)]
pub(in crate::machine) struct State {
    given: Saver,
    /// The program in memory, unless it is the one given, or was typed.
    loaded: Option<Source>,
    is_empty: bool,
    is_running: bool,
    typed: Saver,
    saves: Saver,
}

impl Session {
    pub(in crate::machine) fn state(&self) -> State {
        State {
            given: self.given.clone(),
            loaded: self.source.clone(),
            is_empty: self.is_empty(),
            is_running: self.is_running_loaded,
            typed: self.typed.saver.clone(),
            saves: self.deck.saver.clone(),
        }
    }

    pub(in crate::machine) fn restore(host: &Rc<dyn Host>, mut state: State) -> Result<Self> {
        let store = host.store();
        let typed = state.typed.read_again(store)?;
        // The file that was given is no loss once the machine holds another program.
        let is_needed = typed.is_none() && state.loaded.is_none() && !state.is_empty;
        let given = state.given.read_again(store);
        let given = given.or_else(|error| if is_needed { Err(error) } else { Ok(None) })?;
        let program = given.map(|file| Program::read(&file, None, None, &mut Vec::new()));
        let mut session = Self::new(host, program.transpose()?, Script::default(), None)?;
        let is_started_again = match (typed, state.loaded) {
            (Some(typed), _) => session.put_in(&typed.bytes, false)?,
            _ if state.is_empty => {
                session.put_in(Image::from_program(&[], None)?.bytes(), false)?
            }
            (_, Some(source)) => session.load_at_once(source, state.is_running)?,
            (_, None) => session.program.is_some(),
        };
        (session.given, session.typed.saver, session.deck.saver) =
            (state.given, state.typed, state.saves);
        session.news = is_started_again.then(|| Notice::note(STARTED_AGAIN));
        Ok(session)
    }

    /// The stored file that the program in memory came from, or is kept in.
    pub(in crate::machine) fn file(&self) -> Option<&Path> {
        let loaded = match &self.source {
            Some(Source::File(path)) => Some(&**path),
            Some(Source::Draughts | Source::Unsaved(_)) => None,
            Some(Source::Given(_)) | None => self.given.path(),
        };
        self.typed
            .saver
            .path()
            .or(loaded)
            .filter(|_| !self.is_empty())
    }

    fn is_empty(&self) -> bool {
        is_at_editor(&self.driver) && self.driver.program().is_empty()
    }

    /// Starts the machine afresh with a tape in its memory, and says whether that runs or is listed.
    fn put_in(&mut self, tape: &[u8], may_run: bool) -> Result<bool, Notice> {
        let mut driver = self.host.computer()?.boot()?;
        let runs = may_run && Image::parse(tape).is_ok_and(|image| image.autostart().is_some());
        begin(&mut driver, tape, (!runs).then_some(Beginning::Stopped))?;
        driver.type_keys((!runs).then_some(Chord::NEWLINE));
        self.restart(driver)?;
        (self.is_running_loaded, self.has_rested) = (runs, true);
        Ok(runs)
    }

    fn load_at_once(&mut self, source: Source, may_run: bool) -> Result<bool, Notice> {
        let runs = self.put_in(&self.deck.fetch(&*self.host, &source)?, may_run)?;
        self.source = Some(source);
        Ok(runs)
    }

    /// Loads the tape of the 1980s game at once.
    pub(in crate::machine) fn load_draughts(&mut self) -> Result<(), Notice> {
        self.load_at_once(Source::Draughts, true).map(drop)
    }

    /// The latest lines that were typed and not saved.
    pub(in crate::machine) fn unsaved_lines(&self) -> Option<Vec<u8>> {
        let (image, _) = self.deck.folder.load(self.host.store(), UNSAVED)?.ok()?;
        Some(image.program().into())
    }

    /// Loads those lines at once.
    pub(in crate::machine) fn resume(&mut self) -> Result<(), Notice> {
        let found = self.deck.find_in_folder(self.host.store(), UNSAVED)?;
        self.load_at_once(found.source, false)?;
        self.news = None;
        Ok(())
    }

    /// Enters lines into the program in memory, whose file stays as it is. Says whether there was
    /// one that they do not wholly replace.
    pub(in crate::machine) fn enter_lines(&mut self, lines: &Program) -> Result<bool, Notice> {
        self.finish();
        let entered = memory_of(&self.driver).map(|memory| lines.entered_into(&memory));
        let Some(entered) = entered.transpose()?.flatten() else {
            return Ok(false);
        };
        self.put_in(entered.bytes(), false)?;
        self.typed
            .save(&entered, self.host.store(), &self.deck.folder);
        self.news = Some(Notice::note(
            "the pasted lines have been entered into the program",
        ));
        Ok(true)
    }

    /// Stores a SAVE that has ended, and answers a LOAD that waits.
    pub(super) fn serve_tapes(&mut self) {
        while let Some(recording) = self.driver.machine_mut().take_recording() {
            let cut_short = |_| Notice::warning("SAVE was cut short, so nothing is saved");
            let saved = recording
                .map_err(cut_short)
                .and_then(|tape| self.save(&tape));
            self.tell(Some(saved.unwrap_or_else(|failure| failure)));
        }
        if self.driver.machine().cassette() == Cassette::Awaited {
            let name = self.driver.machine().awaited_name().unwrap_or_default();
            let news = match self.cue(&name) {
                Ok(tape) => Notice::note(format!("LOAD {} plays {tape}", quoted(&name))),
                Err(why) => {
                    self.driver.hold_keys(&[Key::Space]);
                    self.driver.run(BREAK);
                    self.driver.hold_keys(&[]);
                    Notice::warning(format!(
                        "LOAD {} has nothing to load: {why:#}",
                        quoted(&name)
                    ))
                }
            };
            self.tell(Some(news));
        }
    }

    fn save(&mut self, tape: &Tape) -> Result<Notice, Notice> {
        let saved = self.deck.record(&*self.host, Recording::of(tape))?;
        // The lines are no longer unsaved.
        self.typed.saver.discard(self.host.store());
        self.source = self.deck.saver.path().map(|path| Source::File(path.into()));
        Ok(saved)
    }

    /// Plays the tape that LOAD wants, and says which that is.
    fn cue(&mut self, name: &[u8]) -> Result<String> {
        let found = match name.is_empty() && self.has_rested && self.deck.is_empty() {
            true => Found {
                image: self.host.assets().tape.into(),
                source: Source::Draughts,
                name: "Draughts, since there is no other tape".into(),
            },
            false => self.deck.find(self.host.store(), name)?,
        };
        self.driver
            .machine_mut()
            .cue_tape(&Tape::new(name, Image::parse(&found.image)?));
        self.typed.leave_program(&self.deck.folder);
        (self.source, self.is_running_loaded) = (Some(found.source), true);
        Ok(found.name)
    }
}
