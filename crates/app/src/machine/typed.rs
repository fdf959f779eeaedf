//! Lines that were typed in and not saved, written to a tape as each is entered.
//!
//! Each program gets a copy of the tape UNSAVED to itself, so that a stray line cannot destroy an
//! evening's work.

use draughts_harness::driver::{Driver, Signal};
use zx81::tape::Image;

use super::folder::{Folder, UNSAVED};
use crate::kind::Kind;
use crate::notice::Notice;
use crate::saving::{Saver, Subject};
use crate::store::Store;

/// Where an image begins in RAM.
const ORIGIN: usize = Image::ORIGIN as usize - 0x4000;

/// Watches the program while the editor is in charge. What a running program does to it, by POKE,
/// LOAD or a crash, is not typing.
pub(super) struct TypedLines {
    /// The memory at the last look.
    seen: Option<Image>,
    /// Whether anything has run since then.
    has_run: bool,
    /// Whether a line of the program in memory has been typed since it was loaded.
    has_typed: bool,
    /// It has begun a file once the program in memory is one that was typed.
    pub(super) saver: Saver,
    /// Whether this program's file has taken the place of another as the latest.
    has_displaced: bool,
}

impl TypedLines {
    pub(super) fn new(folder: &Folder) -> Self {
        let mut typed = Self {
            seen: None,
            has_run: false,
            has_typed: false,
            saver: Saver::new(Kind::Tape),
            has_displaced: false,
        };
        typed.leave_program(folder);
        typed
    }

    /// Writes the program if a line has been entered since the last look.
    pub(super) fn look(&mut self, driver: &Driver, store: &dyn Store, folder: &Folder) {
        self.has_run |= !is_at_editor(driver);
        let Some(now) = is_at_editor(driver).then(|| memory_of(driver)).flatten() else {
            return;
        };
        let has_run = std::mem::take(&mut self.has_run);
        let Some(before) = self.seen.replace(now.clone()) else {
            self.recognise(&now, store, folder);
            return;
        };
        let (old, new) = (before.program(), now.program());
        let is_typed = !has_run && old != new;
        if !is_typed && old.len() != new.len() {
            self.leave_program(folder);
            self.recognise(&now, store, folder);
            self.seen = Some(now);
        } else if is_typed && new.is_empty() {
            self.saver.discard(store);
        } else if is_typed
            || self.has_typed
                && self.saver.has_begun()
                && (old != new || before.variables() != now.variables())
        {
            // After typing, this also follows variables, and machine code that is poked into a REM.
            self.save(&now, store, folder);
        }
    }

    pub(super) fn save(&mut self, memory: &Image, store: &dyn Store, folder: &Folder) {
        if !self.saver.has_begun() {
            self.has_displaced = folder.latest_copy(store, UNSAVED).is_some();
        }
        self.has_typed = true;
        // The screen is left out, since it may still show the line that is being entered.
        let tidy = Image::from_program(&[], None).and_then(|clear| {
            Image::from_parts(memory.program(), clear.screen(), memory.variables())
        });
        (self.saver).save(store, tidy.as_ref().unwrap_or(memory).bytes().into());
    }

    /// If the latest unsaved lines have just been loaded, typing goes on in their file.
    fn recognise(&mut self, memory: &Image, store: &dyn Store, folder: &Folder) {
        if !self.saver.has_begun()
            && !memory.program().is_empty()
            && let Some(Ok((tape, path))) = folder.load(store, UNSAVED)
            && (tape.program(), tape.variables()) == (memory.program(), memory.variables())
        {
            self.saver.carry_on_in(path, tape.bytes().into());
        }
    }

    /// Records that something has run since the last look.
    pub(super) fn interrupt(&mut self) {
        self.has_run = true;
    }

    /// Records that the machine holds another program from now on, or has been switched off and on.
    pub(super) fn leave_program(&mut self, folder: &Folder) {
        folder.begin_tape(&mut self.saver, Subject::TypedLines, UNSAVED);
        (self.seen, self.has_typed, self.has_displaced) = (None, false, false);
    }

    /// Says how to get back the program that was typed before this one.
    pub(super) fn displacement(&self) -> Option<Notice> {
        (self.has_displaced && self.saver.path().is_some()).then(|| {
            Notice::note("your earlier lines are kept too; LOAD \"EARLIER\" brings them back")
        })
    }
}

pub(super) fn memory_of(driver: &Driver) -> Option<Image> {
    Image::parse(&driver.machine().ram()[ORIGIN..]).ok()
}

pub(super) fn is_at_editor(driver: &Driver) -> bool {
    matches!(driver.waiting(), Some(Signal::Prompt | Signal::Report(_)))
}
