//! The cassette recorder: it keeps what SAVE sends, and finds what LOAD waits for.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use draughts_harness::basic::character_text;
use draughts_harness::driver::Driver;
use zx81::tape::{Image, Tape};
use zx81::{Cassette, Key};

use super::folder::{self, Folder};
use crate::host::Host;
use crate::load;

/// T-states for which BREAK is held: long enough for LOAD, and too short for the editor.
const BREAK: u64 = 5_000;

pub(super) struct Deck {
    pub(super) folder: Folder,
    /// The tape that was given. Few programs LOAD, so it is not read again until one does.
    file: Option<PathBuf>,
    /// Its programs, or why one is damaged.
    given: Vec<Result<Tape, String>>,
    /// Those saved in this sitting, which follow them on the tape.
    saved: Vec<Tape>,
    /// Which program `LOAD ""` would get.
    next: usize,
    /// Where the tape stood at the start.
    start: usize,
    /// Why a SAVE is not in the folder.
    lost: Option<String>,
}

/// What the deck has done for the machine, in words.
pub(super) enum Served {
    Saved(String),
    Playing(String),
    Failed(String),
}

impl Deck {
    pub(super) fn new(folder: Option<PathBuf>) -> Self {
        Self {
            folder: Folder(folder),
            file: None,
            given: Vec::new(),
            saved: Vec::new(),
            next: 0,
            start: 0,
            lost: None,
        }
    }

    /// Puts in a tape, wound past so many programs.
    pub(super) fn insert(&mut self, file: &Path, played: usize) {
        (self.file, self.next, self.start) = (Some(file.into()), played, played);
    }

    pub(super) fn rewind(&mut self) {
        self.next = self.start;
    }

    /// Stores a SAVE that has ended, or else answers a LOAD that waits.
    pub(super) fn serve(&mut self, host: &dyn Host, driver: &mut Driver) -> Option<Served> {
        match driver.machine_mut().take_recording() {
            Some(Ok(tape)) => Some(self.store(host, tape)),
            Some(Err(_)) => Some(Served::Failed(
                "SAVE was cut short, so nothing is saved".into(),
            )),
            None if driver.machine().cassette() == Cassette::Awaited => {
                Some(self.play(host, driver))
            }
            None => None,
        }
    }

    /// Fails if any SAVE could not be written.
    pub(super) fn close(&self) -> Result<()> {
        self.lost.as_ref().map_or(Ok(()), |why| bail!("{why}"))
    }

    fn store(&mut self, host: &dyn Host, tape: Tape) -> Served {
        let name = quoted(tape.name());
        let stored = self
            .folder
            .save(host, &folder::stem_of(tape.name()), tape.image());
        self.saved.push(tape);
        match stored {
            Ok(path) => Served::Saved(format!("saved {name} as {}", path.display())),
            Err(error) => {
                let why = format!("{name} is not saved: {error:#}");
                self.lost = Some(why.clone());
                Served::Failed(why)
            }
        }
    }

    fn play(&mut self, host: &dyn Host, driver: &mut Driver) -> Served {
        let name = driver.machine().awaited_name().unwrap_or_default();
        match self.find(host, &name) {
            Ok((image, source)) => {
                driver.machine_mut().cue_tape(&Tape::new(&name, image));
                Served::Playing(format!("LOAD {} plays {source}", quoted(&name)))
            }
            Err(error) => {
                driver.hold_keys(&[Key::Space]);
                driver.run(BREAK);
                driver.hold_keys(&[]);
                let name = quoted(&name);
                Served::Failed(format!("LOAD {name} has nothing to load: {error:#}"))
            }
        }
    }

    /// The image that a LOAD should get, and where it comes from.
    fn find(&mut self, host: &dyn Host, name: &[u8]) -> Result<(Image, String)> {
        if let Some(file) = self.file.take() {
            let damaged = |index, error| format!("program {index} of the tape is damaged: {error}");
            let programs = load::recordings(host, &file)?.into_iter().zip(1..);
            self.given =
                (programs.map(|(it, index)| it.map_err(|why| damaged(index, why)))).collect();
        }
        if name.is_empty() {
            return self.next_program();
        }
        if let Some(tape) = self.saved.iter().rfind(|tape| tape.name() == name) {
            return Ok(as_saved(tape));
        }
        let ahead = self.next.min(self.given.len());
        let is_named = |&at: &usize| self.given[at].as_ref().is_ok_and(|it| it.name() == name);
        match (ahead..self.given.len()).chain(0..ahead).find(is_named) {
            Some(index) => {
                self.next = index;
                self.next_program()
            }
            None => self.find_in_folder(host, name),
        }
    }

    fn next_program(&mut self) -> Result<(Image, String)> {
        let index = self.next;
        let found = match self.given.get(index) {
            Some(Ok(tape)) => Ok((
                tape.image().clone(),
                format!("program {} of the tape", index + 1),
            )),
            Some(Err(damage)) => Err(anyhow!("{damage}")),
            None => match self.saved.get(index.saturating_sub(self.given.len())) {
                Some(tape) => Ok(as_saved(tape)),
                None if index == 0 => {
                    bail!("no tape was given; a program in the save folder is loaded by its name")
                }
                None => bail!("the tape has no more programs"),
            },
        };
        self.next += 1;
        found
    }

    fn find_in_folder(&self, host: &dyn Host, name: &[u8]) -> Result<(Image, String)> {
        let stem = folder::stem_of(name);
        if let Some((image, path)) = self.folder.load(host, &stem).transpose()? {
            return Ok((image, path.display().to_string()));
        }
        let file = self.folder.path(host)?.join(format!("{stem}.p"));
        match self.given.iter().find_map(|it| it.as_ref().err()) {
            Some(damage) => bail!("there is no {}, and {damage}", file.display()),
            None if self.given.is_empty() => bail!("there is no {}", file.display()),
            None => bail!("it is not on the tape, and there is no {}", file.display()),
        }
    }
}

fn as_saved(tape: &Tape) -> (Image, String) {
    (
        tape.image().clone(),
        format!("{} as it was saved", quoted(tape.name())),
    )
}

fn quoted(name: &[u8]) -> String {
    let text: String = name.iter().map(|&code| character_text(code)).collect();
    format!("\"{text}\"")
}
