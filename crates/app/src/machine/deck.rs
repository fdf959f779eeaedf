//! The cassette recorder: it keeps what SAVE sends, and finds what LOAD waits for.

use std::path::PathBuf;

use anyhow::{Result, anyhow, bail};
use draughts_harness::basic::character_text;
use serde::{Deserialize, Serialize};

use super::folder::{self, Folder};
use super::program::{Program, Recording};
use crate::document::Document;
use crate::host::Host;
use crate::kind::Kind;
use crate::notice::Notice;
use crate::saving::{Bytes, Saver, Subject};
use crate::store::Store;

pub(super) struct Deck {
    pub(super) folder: Folder,
    /// The programs of the tape that was given, or why one is damaged.
    given: Vec<Result<Recording, String>>,
    /// Those saved since the start, which follow them on the tape.
    saved: Vec<(Recording, Source)>,
    /// Which program `LOAD ""` would get.
    next: usize,
    /// Where the tape stood at the start.
    start: usize,
    pub(super) saver: Saver,
}

/// Where a program can be had again.
#[derive(Clone, Serialize, Deserialize)]
pub(super) enum Source {
    /// The tape of the 1980s game.
    Draughts,
    /// A program of the tape that was given, counted from 0.
    Given(usize),
    File(PathBuf),
    /// A SAVE that could not be stored.
    Unsaved(Bytes),
}

/// An image for LOAD.
pub(super) struct Found {
    pub(super) image: Vec<u8>,
    pub(super) source: Source,
    /// What to call it.
    pub(super) name: String,
}

impl Deck {
    /// Holds the program's tape, wound past the program.
    pub(super) fn new(folder: Option<PathBuf>, program: Option<&Program>) -> Self {
        let played = program.map_or(0, |program| program.played);
        Self {
            folder: Folder(folder),
            given: program.map_or(Vec::new(), |program| program.tape.clone()),
            saved: Vec::new(),
            next: played,
            start: played,
            saver: Saver::new(Kind::Tape),
        }
    }

    pub(super) fn rewind(&mut self) {
        self.next = self.start;
    }

    /// Whether no tape was given, and `LOAD ""` has nothing that was saved to play.
    pub(super) fn is_empty(&self) -> bool {
        self.given.is_empty() && self.next >= self.saved.len()
    }

    /// Stores what SAVE has sent, and says where, or why not.
    pub(super) fn record(&mut self, host: &dyn Host, tape: Recording) -> Result<Notice, Notice> {
        let (name, stem) = (quoted(&tape.name), folder::stem_of(&tape.name));
        let file = Document::new(&format!("{stem}.p"), Kind::Tape, &*tape.image);
        let is_downloaded = host.download(&file);
        (self.folder).begin_tape(&mut self.saver, Subject::Named(name.clone()), &stem);
        self.saver.save(host.store(), file.bytes);
        let source = match self.saver.path() {
            Some(path) => Source::File(path.into()),
            None => Source::Unsaved(Bytes(tape.image.clone())),
        };
        self.saved.push((tape, source));
        let why = self.saver.cause_of_failure().unwrap_or_default().to_owned();
        match (self.saver.path(), is_downloaded) {
            (Some(_), true) => Ok(Notice::note(format!(
                "saved {name}, and sent it to your downloads"
            ))),
            (Some(path), false) => Ok(Notice::note(format!("saved {name} as {}", path.display()))),
            (None, true) => {
                self.saver.give_up();
                Err(Notice::warning(format!(
                    "{name} was sent to your downloads, but is not stored here: {why}"
                )))
            }
            (None, false) => Err(Notice::warning(format!("{name} is not saved: {why}"))),
        }
    }

    pub(super) fn fetch(&self, host: &dyn Host, source: &Source) -> Result<Vec<u8>> {
        Ok(match source {
            Source::Draughts => host.assets().tape.into(),
            Source::Given(index) => match self.given.get(*index) {
                Some(Ok(tape)) => tape.image.clone(),
                _ => bail!("the tape has lost program {}", index + 1),
            },
            Source::File(path) => folder::read(host.store(), path)?.bytes().into(),
            Source::Unsaved(image) => image.0.clone(),
        })
    }

    /// What a LOAD of this name should get.
    pub(super) fn find(&mut self, store: &dyn Store, name: &[u8]) -> Result<Found> {
        if name.is_empty() {
            return self.next_program();
        }
        if let Some(saved) = self.saved.iter().rfind(|(tape, _)| tape.name == name) {
            return Ok(as_saved(saved));
        }
        let ahead = self.next.min(self.given.len());
        let is_named = |&index: &usize| {
            self.given[index]
                .as_ref()
                .is_ok_and(|tape| tape.name == name)
        };
        match (ahead..self.given.len()).chain(0..ahead).find(is_named) {
            Some(index) => {
                self.next = index;
                self.next_program()
            }
            None => self.find_in_folder(store, &folder::stem_of(name)),
        }
    }

    fn next_program(&mut self) -> Result<Found> {
        let index = self.next;
        let found = match self.given.get(index) {
            Some(Ok(tape)) => Ok(Found {
                image: tape.image.clone(),
                source: Source::Given(index),
                name: format!("program {} of the tape", index + 1),
            }),
            Some(Err(damage)) => Err(anyhow!("{damage}")),
            None => match self.saved.get(index.saturating_sub(self.given.len())) {
                Some(saved) => Ok(as_saved(saved)),
                None if index == 0 => {
                    bail!("no tape was given; a program in the save folder is loaded by its name")
                }
                None => bail!("the tape has no more programs"),
            },
        };
        self.next += 1;
        found
    }

    pub(super) fn find_in_folder(&self, store: &dyn Store, stem: &str) -> Result<Found> {
        if let Some((image, path)) = self.folder.load(store, stem).transpose()? {
            return Ok(Found {
                image: image.bytes().into(),
                name: path.display().to_string(),
                source: Source::File(path),
            });
        }
        let file = self.folder.file(store, stem)?;
        match self.given.iter().find_map(|tape| tape.as_ref().err()) {
            Some(damage) => bail!("there is no {}, and {damage}", file.display()),
            None if self.given.is_empty() => bail!("there is no {}", file.display()),
            None => bail!("it is not on the tape, and there is no {}", file.display()),
        }
    }
}

fn as_saved((tape, source): &(Recording, Source)) -> Found {
    Found {
        image: tape.image.clone(),
        source: source.clone(),
        name: format!("{} as it was saved", quoted(&tape.name)),
    }
}

pub(super) fn quoted(name: &[u8]) -> String {
    let text: String = name.iter().map(|&code| character_text(code)).collect();
    format!("\"{text}\"")
}
