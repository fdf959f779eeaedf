//! What goes into the machine and comes out of it: SAVE, LOAD, the working copy and its state.

use std::path::PathBuf;
use std::rc::Rc;

use anyhow::Result;
use draughts_harness::driver::Chord;
use serde::{Deserialize, Serialize};
use zx81::tape::{Image, Tape};
use zx81::{Cassette, Key};

use super::Session;
use crate::host::Host;
use crate::machine::deck::quoted;
use crate::machine::folder::stem_of;
use crate::machine::program::{Beginning, Program, Recording, begin};
use crate::machine::script::Script;
use crate::machine::typed::{TypedLines, UNSAVED, program_of};
use crate::notice::Notice;

/// T-states for which BREAK is held: long enough for LOAD, and too short for the editor.
const BREAK: u64 = 5_000;
/// A browser copies the state often, so the rest of a longer tape is left out of it.
const MOST_PROGRAMS_IN_STATE: usize = 8;

/// What a session needs to come back with the same program. It is not a snapshot of the machine.
#[derive(Serialize, Deserialize)]
pub(in crate::machine) struct State {
    program: Option<Program>,
    /// The tape that has just been loaded, or else the lines in memory if they are not `program`'s.
    memory: Option<Vec<u8>>,
    is_running: bool,
    folder: Option<PathBuf>,
    typed: TypedLines,
    lost: Vec<(Recording, String)>,
}

impl Session {
    pub(in crate::machine) fn state(&self) -> State {
        let mut program = self.program.clone();
        program
            .iter_mut()
            .for_each(|given| given.tape.truncate(given.played + MOST_PROGRAMS_IN_STATE));
        let given = program
            .as_ref()
            .map_or(Some(Vec::new()), |given| program_of(&given.image));
        let changed = self
            .typed
            .memory()
            .filter(|memory| program_of(memory) != given);
        State {
            program,
            memory: self.loaded.clone().or(changed),
            is_running: self.loaded.is_some(),
            folder: self.deck.folder.0.clone(),
            typed: self.typed.clone(),
            lost: self.deck.lost.clone(),
        }
    }

    pub(in crate::machine) fn restore(host: &Rc<dyn Host>, state: State) -> Result<Self> {
        let mut session = Self::new(host, state.program, Script::default(), state.folder)?;
        if let Some(memory) = state.memory {
            session.put_in(memory, state.is_running)?;
        }
        (session.typed, session.deck.lost) = (state.typed, state.lost);
        session.look_for_typing();
        Ok(session)
    }

    /// Starts the machine afresh with a tape in its memory, either running or listed.
    fn put_in(&mut self, tape: Vec<u8>, is_running: bool) -> Result<(), Notice> {
        let mut driver = self.host.computer()?.boot()?;
        let runs = is_running && Image::parse(&tape).is_ok_and(|image| image.autostart().is_some());
        begin(&mut driver, &tape, (!runs).then_some(Beginning::Stopped))?;
        driver.type_keys((!runs).then_some(Chord::NEWLINE));
        self.restart(driver)?;
        (self.loaded, self.has_rested) = (Some(tape), true);
        Ok(())
    }

    /// Loads the tape of the 1980s game at once.
    pub(in crate::machine) fn load_draughts(&mut self) -> Result<(), Notice> {
        self.put_in(self.host.assets().tape.into(), true)
    }

    /// The lines in the working copy, if there is one.
    pub(in crate::machine) fn working_copy(&self) -> Option<Vec<u8>> {
        let (image, _) = self.deck.folder.load(self.host.store(), UNSAVED)?.ok()?;
        Some(image.program().into())
    }

    /// Loads the working copy at once.
    pub(in crate::machine) fn resume(&mut self) -> Result<(), Notice> {
        let (tape, _) = self.deck.find_in_folder(self.host.store(), UNSAVED)?;
        self.put_in(tape, false)?;
        self.news = None;
        Ok(())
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
                Ok(source) => Notice::note(format!("LOAD {} plays {source}", quoted(&name))),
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
        // A tape that the user has saved under the working copy's own name must stay.
        if stem_of(tape.name()) != UNSAVED {
            self.typed
                .mark_saved(self.host.store(), &self.deck.folder, tape.image().bytes());
        }
        Ok(saved)
    }

    /// Plays the tape that LOAD wants, and says which that is.
    fn cue(&mut self, name: &[u8]) -> Result<String> {
        let store = self.host.store();
        let (tape, source) = match (&*stem_of(name), self.typed.stem_to_load()) {
            ("", _) if self.has_rested && self.deck.is_empty() => (
                self.host.assets().tape.into(),
                "Draughts, since there is no other tape".into(),
            ),
            (UNSAVED, earlier) if earlier != UNSAVED => {
                let (tape, _) = self.deck.find_in_folder(store, earlier)?;
                self.typed.bring_back(store, &self.deck.folder, &tape);
                (tape, "your earlier lines".into())
            }
            _ => self.deck.find(store, name)?,
        };
        self.driver
            .machine_mut()
            .cue_tape(&Tape::new(name, Image::parse(&tape)?));
        self.typed.leave_program();
        self.loaded = Some(tape);
        Ok(source)
    }
}
