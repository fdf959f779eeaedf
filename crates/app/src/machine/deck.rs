//! The cassette recorder: it keeps what SAVE sends, and finds what LOAD waits for.

use std::path::PathBuf;

use anyhow::{Result, anyhow, bail};
use draughts_harness::basic::character_text;

use super::folder::{self, Folder};
use super::program::{Program, Recording};
use crate::document::Document;
use crate::host::Host;
use crate::kind::Kind;
use crate::notice::Notice;
use crate::store::Store;

pub(super) struct Deck {
    pub(super) folder: Folder,
    /// The programs of the tape that was given, or why one is damaged.
    given: Vec<Result<Recording, String>>,
    /// Those saved since the start, which follow them on the tape.
    saved: Vec<Recording>,
    /// Which program `LOAD ""` would get.
    next: usize,
    /// Where the tape stood at the start.
    start: usize,
    /// The latest SAVE of each name that is not in the folder, and the warning about it.
    pub(super) lost: Vec<(Recording, String)>,
}

/// An image for LOAD, and where it comes from.
type Found = Result<(Vec<u8>, String)>;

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
            lost: Vec::new(),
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
        let is_downloaded = host.download(&Document::new(
            &format!("{stem}.p"),
            Kind::Tape,
            &*tape.image,
        ));
        self.lost.retain(|(lost, _)| lost.name != tape.name);
        self.saved.push(tape.clone());
        match (
            self.folder.save(host.store(), &stem, &tape.image),
            is_downloaded,
        ) {
            (Ok(_), true) => Ok(Notice::note(format!(
                "saved {name}, and sent it to your downloads"
            ))),
            (Ok(path), false) => Ok(Notice::note(format!("saved {name} as {}", path.display()))),
            (Err(why), true) => Err(Notice::warning(format!(
                "{name} was sent to your downloads, but is not stored here: {why:#}"
            ))),
            (Err(why), false) => {
                let warning = format!("{name} is not saved: {why:#}");
                self.lost.push((tape, warning.clone()));
                Err(Notice::warning(warning))
            }
        }
    }

    /// Tries again to store each SAVE that failed.
    pub(super) fn retry(&mut self, store: &dyn Store) {
        let save = |tape: &Recording| {
            self.folder
                .save(store, &folder::stem_of(&tape.name), &tape.image)
        };
        self.lost.retain(|(tape, _)| save(tape).is_err());
    }

    /// What a LOAD of this name should get.
    pub(super) fn find(&mut self, store: &dyn Store, name: &[u8]) -> Found {
        if name.is_empty() {
            return self.next_program();
        }
        if let Some(tape) = self.saved.iter().rfind(|tape| tape.name == name) {
            return as_saved(tape);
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

    fn next_program(&mut self) -> Found {
        let index = self.next;
        let found = match self.given.get(index) {
            Some(Ok(tape)) => Ok((
                tape.image.clone(),
                format!("program {} of the tape", index + 1),
            )),
            Some(Err(damage)) => Err(anyhow!("{damage}")),
            None => match self.saved.get(index.saturating_sub(self.given.len())) {
                Some(tape) => as_saved(tape),
                None if index == 0 => {
                    bail!("no tape was given; a program in the save folder is loaded by its name")
                }
                None => bail!("the tape has no more programs"),
            },
        };
        self.next += 1;
        found
    }

    pub(super) fn find_in_folder(&self, store: &dyn Store, stem: &str) -> Found {
        if let Some((image, path)) = self.folder.load(store, stem).transpose()? {
            return Ok((image.bytes().into(), path.display().to_string()));
        }
        let file = self.folder.file(store, stem)?;
        match self.given.iter().find_map(|tape| tape.as_ref().err()) {
            Some(damage) => bail!("there is no {}, and {damage}", file.display()),
            None if self.given.is_empty() => bail!("there is no {}", file.display()),
            None => bail!("it is not on the tape, and there is no {}", file.display()),
        }
    }
}

fn as_saved(tape: &Recording) -> Found {
    Ok((
        tape.image.clone(),
        format!("{} as it was saved", quoted(&tape.name)),
    ))
}

pub(super) fn quoted(name: &[u8]) -> String {
    let text: String = name.iter().map(|&code| character_text(code)).collect();
    format!("\"{text}\"")
}
