//! Files and links on their way into the page, and what there is to say of each.

use std::path::Path;
use std::rc::Rc;

use anyhow::{Result, anyhow};
use draughts_app::firmware::Firmware;
use draughts_app::load::ListingErrors;
use draughts_app::opening::Kind;
use draughts_app::{Host, Start, link, text};
use serde::Serialize;

use crate::Page;
use crate::keys::reworded;
use crate::store::{Given, LINKS, ROM};

/// What came of opening something.
#[derive(Serialize)]
pub(crate) struct Report {
    is_error: bool,
    sentences: Vec<String>,
    /// A listing's errors, whose marks need their columns.
    marked: Vec<String>,
}

impl Page {
    /// Runs an opening, and gathers its notes and its error.
    pub(crate) fn report(&mut self, open: impl FnOnce(&mut Self) -> Result<()>) -> Report {
        self.tab.notes.take();
        let error = open(self).err();
        let status = self.app.status().note.map(reworded).unwrap_or_default();
        let notes = self.tab.notes.take().into_iter().map(|it| anyhow!(it));
        let marked = error.as_ref().and_then(|it| it.downcast_ref());
        Report {
            is_error: error.is_some(),
            marked: marked.map_or_else(Vec::new, |it: &ListingErrors| it.each.clone()),
            sentences: (notes.chain(error).map(|it| reworded(text::sentence(&it))))
                .filter(|it| !status.contains(it))
                .collect(),
        }
    }

    pub(crate) fn open_fragment(&mut self, fragment: &str) -> Result<()> {
        let Some((kind, content)) = link::read(fragment)? else {
            return Ok(());
        };
        // Each kind has its own name, since a game of each may be open at once.
        let (name, copy) = match kind {
            Kind::Pdn => ("the link's PDN", "link.pdn"),
            _ => ("the link's game", "link.game"),
        };
        let given = Given::new(content, Path::new(LINKS).join(copy));
        self.open_given(Path::new(name), given, Some(kind))
    }

    /// If the file is refused, an open one of the same name is none the worse.
    pub(crate) fn open_given(
        &mut self,
        path: &Path,
        file: Given,
        kind: Option<Kind>,
    ) -> Result<()> {
        let earlier = self.tab.files.swap(path, Some(file));
        let opened = self.open(path, kind);
        if opened.is_err() {
            self.tab.files.swap(path, earlier);
        }
        opened
    }

    pub(crate) fn open(&mut self, path: &Path, kind: Option<Kind>) -> Result<()> {
        let host: Rc<dyn Host> = self.tab.clone();
        let kind = kind.map_or_else(|| Kind::of(&*host, path), Ok)?;
        if kind == Kind::Rom {
            return self.install_rom(&host, path);
        }
        let start = kind.open(&host, path)?;
        self.show(start);
        self.tab.files.opened(path, kind);
        Ok(())
    }

    /// The scene that goes has nothing to say unless its game is lost.
    fn show(&mut self, start: Start) {
        let notes = self.tab.notes.take();
        let closed = self.app.scenes().open(start);
        self.tab.notes.replace(notes);
        if let Err(error) = closed {
            self.tab.note(&format!("as for what was open, {error:#}"));
        }
    }

    /// Stores a ROM only once a machine has started on it.
    fn install_rom(&mut self, host: &Rc<dyn Host>, path: &Path) -> Result<()> {
        let (files, installed) = (&self.tab.files, Path::new(ROM));
        let firmware = Firmware::read(&**host, path)?;
        let (image, notes) = (firmware.rom.bytes(), self.tab.notes.take());
        let earlier = files.swap(installed, Some(Given::new(image.into(), ROM.into())));
        let start = Kind::Rom.open(host, installed).inspect_err(|_| {
            files.swap(installed, earlier);
        })?;
        self.tab.notes.replace(notes);
        host.note(&format!("the emulator now starts on the {firmware}"));
        match files.write(installed, image) {
            Ok(()) => drop(files.swap(installed, None)),
            Err(error) => host.note(&format!("it is for this visit only: {error:#}")),
        }
        self.show(start);
        Ok(())
    }
}
