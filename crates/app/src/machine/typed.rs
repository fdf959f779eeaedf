//! Lines that were typed in and have not been saved.

use anyhow::{Context, Result};
use draughts_harness::driver::{Driver, Signal};
use zx81::tape::Image;

use super::folder::Folder;
use crate::host::Host;

const STEM: &str = "UNSAVED";
/// Where an image begins in RAM.
const ORIGIN: usize = Image::ORIGIN as usize - 0x4000;

/// Watches the program while the editor is in charge. What a running program does to it, be it
/// POKE, LOAD or a crash, is not typing, and does not make the typing any less worth keeping.
#[derive(Default)]
pub(super) struct TypedLines {
    /// The program at the last look, unless something has run since.
    seen: Option<Vec<u8>>,
    unsaved: Option<Image>,
}

impl TypedLines {
    pub(super) fn look(&mut self, driver: &Driver) {
        let seen = self.seen.take();
        if !is_at_editor(driver) {
            return;
        }
        let Ok(image) = Image::parse(&driver.machine().ram()[ORIGIN..]) else {
            self.seen = seen;
            return;
        };
        let program = image.program().to_vec();
        let is_same_size = |it: &Image| it.program().len() == program.len();
        // The second case follows machine code as it is poked into a REM that was typed.
        if seen.is_some_and(|seen| seen != program)
            || self.unsaved.as_ref().is_some_and(is_same_size)
        {
            self.unsaved = Some(image).filter(|_| !program.is_empty());
        }
        self.seen = Some(program);
    }

    /// Takes it that something has run since the last look.
    pub(super) fn interrupt(&mut self) {
        self.seen = None;
    }

    pub(super) fn mark_saved(&mut self) {
        self.unsaved = None;
    }

    /// Writes them to the folder, if there are any, and gives what to tell the user.
    pub(super) fn keep(&mut self, host: &dyn Host, folder: &Folder) -> Result<Option<String>> {
        let Some(memory) = &self.unsaved else {
            return Ok(None);
        };
        // Unlike the memory as it stands, this does not start itself.
        let tidy = Image::from_parts(memory.program(), memory.screen(), memory.variables());
        let path = folder.save(host, STEM, tidy.as_ref().unwrap_or(memory));
        let path = path.context("the lines that you typed are not saved")?;
        self.unsaved = None;
        Ok(Some(format!(
            "the lines that you typed are kept in {}; LOAD \"{STEM}\" brings them back",
            path.display()
        )))
    }
}

pub(super) fn is_at_editor(driver: &Driver) -> bool {
    matches!(driver.waiting(), Some(Signal::Prompt | Signal::Report(_)))
}
