//! The working copy: lines that were typed in and not saved, written to a file as each is entered.
//!
//! There is one working copy, the tape UNSAVED. When a different program is typed in, the one
//! that it held is moved to the tape EARLIER, so that a stray line cannot destroy an evening's work.

use std::path::PathBuf;

use anyhow::Result;
use draughts_harness::driver::{Driver, Signal};
use serde::{Deserialize, Serialize};
use zx81::tape::Image;

use super::folder::Folder;
use crate::kind::Kind;
use crate::notice::Notice;
use crate::store::Store;

pub(super) const UNSAVED: &str = "UNSAVED";
const EARLIER: &str = "EARLIER";
/// Where an image begins in RAM.
const ORIGIN: usize = Image::ORIGIN as usize - 0x4000;

/// Watches the program while the editor is in charge. What a running program does to it, by POKE,
/// LOAD or a crash, is not typing.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct TypedLines {
    /// The memory at the last look.
    #[serde(skip)]
    seen: Option<Image>,
    /// Whether anything has run since then.
    #[serde(skip)]
    has_run: bool,
    /// The program that the typing continues. A working copy that holds it may be overwritten.
    base: Option<Vec<u8>>,
    /// The tape that could not be written, and why.
    failed: Option<(Vec<u8>, String)>,
    /// The working copy, once these lines are in it.
    file: Option<PathBuf>,
    /// Where the program that these lines displaced has gone.
    displaced: Option<PathBuf>,
}

impl TypedLines {
    /// Writes the program if a line has been entered since the last look.
    pub(super) fn look(&mut self, driver: &Driver, store: &dyn Store, folder: &Folder) {
        self.has_run |= !is_at_editor(driver);
        let memory = is_at_editor(driver).then(|| Image::parse(&driver.machine().ram()[ORIGIN..]));
        let Some(Ok(now)) = memory else { return };
        let has_run = std::mem::take(&mut self.has_run);
        let Some(before) = self.seen.replace(now.clone()) else {
            return;
        };
        let (old, new) = (before.program(), now.program());
        if !has_run && old != new {
            self.base.get_or_insert_with(|| old.into());
        } else if old.len() != new.len() {
            return self.leave_program();
        } else if self.base.is_none() || (old == new && before.variables() == now.variables()) {
            return;
        }
        // After typing, this also follows variables, and machine code that is poked into a REM.
        self.failed = Some((tidy(&now), String::new()));
        self.write(store, folder);
    }

    /// Takes it that something has run since the last look.
    pub(super) fn interrupt(&mut self) {
        self.has_run = true;
    }

    /// Takes it that the machine holds another program from now on.
    pub(super) fn leave_program(&mut self) {
        (self.base, self.displaced, self.has_run) = (None, None, true);
    }

    /// Takes it that the machine has been switched off and on.
    pub(super) fn switch_off(&mut self) {
        self.leave_program();
        self.seen = None;
    }

    /// The memory when the editor was last in charge, as a tape that does not start itself.
    pub(super) fn memory(&self) -> Option<Vec<u8>> {
        self.seen.as_ref().map(tidy)
    }

    /// Writes the lines that have not been written.
    pub(super) fn write(&mut self, store: &dyn Store, folder: &Folder) {
        if let Some((tape, _)) = self.failed.take() {
            let error = self.replace_working_copy(store, folder, &tape).err();
            self.failed = error.map(|error| (tape, format!("{error:#}")));
        }
    }

    fn replace_working_copy(
        &mut self,
        store: &dyn Store,
        folder: &Folder,
        tape: &[u8],
    ) -> Result<()> {
        let (path, held) = working_copy(store, folder)?;
        let (old, new) = (program_of(&held), program_of(tape));
        let is_ours = self.base.is_some() && old == self.base;
        if new.as_ref().is_some_and(Vec::is_empty) {
            (self.file, self.base) = (None, None);
            return if is_ours { store.remove(&path) } else { Ok(()) };
        }
        if !held.is_empty() && !is_ours && old != new {
            let is_set_aside = |(copy, _): &(Image, PathBuf)| copy.bytes() == held;
            self.displaced = Some(
                match folder
                    .load(store, EARLIER)
                    .and_then(Result::ok)
                    .filter(is_set_aside)
                {
                    Some((_, copy)) => copy,
                    None => folder.save(store, EARLIER, &held)?,
                },
            );
        }
        store.replace(&path, &held, tape)?.or_error(&path)?;
        (self.file, self.base) = (Some(path), new);
        Ok(())
    }

    /// Drops the working copy if SAVE has stored the same program.
    pub(super) fn mark_saved(&mut self, store: &dyn Store, folder: &Folder, saved: &[u8]) {
        let program = program_of(saved);
        self.failed.take_if(|(tape, _)| program_of(tape) == program);
        if let Ok((path, held)) = working_copy(store, folder)
            && program_of(&held) == program
            && store.remove(&path).is_ok()
        {
            (self.file, self.base) = (None, None);
        }
    }

    /// The tape that `LOAD "UNSAVED"` means: the one that was there before these lines were typed.
    pub(super) fn stem_to_load(&self) -> &'static str {
        self.displaced.as_ref().map_or(UNSAVED, |_| EARLIER)
    }

    /// Makes a program that was set aside the working copy again.
    pub(super) fn bring_back(&mut self, store: &dyn Store, folder: &Folder, tape: &[u8]) {
        if let Some(copy) = self.displaced.take() {
            self.base = None;
            if self.replace_working_copy(store, folder, tape).is_ok() {
                // If this fails there is only a spare copy.
                let _ = store.remove(&copy);
            }
        }
    }

    pub(super) fn failure(&self) -> Option<Notice> {
        let (_, why) = self.failed.as_ref()?;
        Some(Notice::warning(format!(
            "the lines that you typed are not saved: {why}"
        )))
    }

    /// Says where the program that was typed before this one has gone.
    pub(super) fn displacement(&self) -> Option<Notice> {
        let file = self.displaced.as_ref()?.display();
        Some(Notice::note(format!(
            "your earlier lines are now in {file}; LOAD \"{EARLIER}\" brings them back"
        )))
    }

    /// Says where the lines are kept, if any have been typed.
    pub(super) fn whereabouts(&self) -> Option<Notice> {
        let file = self
            .file
            .as_ref()
            .filter(|_| self.failed.is_none())?
            .display();
        Some(Notice::note(format!(
            "the lines that you typed are kept in {file}; LOAD \"{UNSAVED}\" brings them back"
        )))
    }
}

/// The working copy's file and its content, which is empty if there is none yet.
fn working_copy(store: &dyn Store, folder: &Folder) -> Result<(PathBuf, Vec<u8>)> {
    // Release 11f3600 made numbered copies, and LOAD takes the latest.
    match folder.latest_copy(store, UNSAVED) {
        Some((_, path)) => store
            .read(&path, Kind::Tape.limit(""))
            .map(|held| (path, held)),
        None => Ok((folder.file(store, UNSAVED)?, Vec::new())),
    }
}

fn tidy(memory: &Image) -> Vec<u8> {
    let tidy = Image::from_parts(memory.program(), memory.screen(), memory.variables());
    tidy.as_ref().unwrap_or(memory).bytes().into()
}

pub(super) fn program_of(tape: &[u8]) -> Option<Vec<u8>> {
    Image::parse(tape).ok().map(|image| image.program().into())
}

pub(super) fn is_at_editor(driver: &Driver) -> bool {
    matches!(driver.waiting(), Some(Signal::Prompt | Signal::Report(_)))
}
