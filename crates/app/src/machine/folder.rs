//! The save folder, where each tape is a file named after it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use draughts_harness::basic::character_text;
use zx81::tape::Image;

use crate::document::Document;
use crate::load;
use crate::saving::{Saver, Subject};
use crate::store::{self, Store};

/// The tape that typed lines are kept in.
pub(super) const UNSAVED: &str = "UNSAVED";
/// To LOAD, the copy of that tape before the latest. Earlier releases kept it under this name.
const EARLIER: &str = "EARLIER";
/// Windows takes these for devices, with any ending.
const DEVICES: [&str; 6] = ["AUX", "COM", "CON", "LPT", "NUL", "PRN"];
/// File systems allow 255 bytes.
const LONGEST_STEM: usize = 200;

/// The folder that the user has chosen, or else the one in the data folder.
#[derive(Clone)]
pub(super) struct Folder(pub(super) Option<PathBuf>);

impl Folder {
    /// The file for the first copy that has this stem.
    pub(super) fn file(&self, store: &dyn Store, stem: &str) -> Result<PathBuf> {
        let folder = self
            .0
            .clone()
            .map_or_else(|| store::Folder::Tapes.path(store), Ok)?;
        Ok(folder.join(format!("{stem}.p")))
    }

    /// Turns a saver to the next copy that has this stem.
    pub(super) fn begin_tape(&self, saver: &mut Saver, subject: Subject, stem: &str) {
        saver.next_tape(subject, format!("{stem}.p"), self.0.as_deref());
    }

    /// The latest copy that has this stem, and its file.
    pub(super) fn load(&self, store: &dyn Store, stem: &str) -> Option<Result<(Image, PathBuf)>> {
        let path = self.latest_copy(store, stem)?;
        Some(read(store, &path).map(|image| (image, path)))
    }

    /// The file that a LOAD of this stem takes.
    pub(super) fn latest_copy(&self, store: &dyn Store, stem: &str) -> Option<PathBuf> {
        let copy = |stem, index| {
            let copies = store::copies(store, &self.file(store, stem).ok()?);
            copies.into_iter().nth(index).map(|(_, path)| path)
        };
        let earlier_lines = (stem == EARLIER).then(|| copy(UNSAVED, 1));
        earlier_lines.flatten().or_else(|| copy(stem, 0))
    }
}

pub(super) fn read(store: &dyn Store, path: &Path) -> Result<Image> {
    let tape = load::recording(&Document::read(store, path)?, None, &mut Vec::new())?;
    Ok(tape
        .with_context(|| path.display().to_string())?
        .image()
        .clone())
}

/// A ZX81 name as a file name that is safe anywhere: what is not plain is `%` and its code in hex.
pub(super) fn stem_of(name: &[u8]) -> String {
    let texts: Vec<_> = name.iter().map(|&code| character_text(code)).collect();
    let first_word = texts.concat();
    let first_word = first_word.split(['.', ' ']).next().unwrap_or_default();
    let is_device = DEVICES.contains(&first_word.trim_end_matches(|c: char| c.is_ascii_digit()));
    let mut stem = String::new();
    for (index, (code, text)) in name.iter().zip(&texts).enumerate() {
        let is_plain = match text.as_bytes() {
            _ if index == 0 && is_device => false,
            [b'A'..=b'Z' | b'0'..=b'9' | b'+'] => true,
            [b' ' | b'-' | b'.'] => index != 0,
            _ => false,
        };
        if is_plain {
            stem.push_str(text);
        } else {
            stem.push_str(&format!("%{code:02X}"));
        }
    }
    stem.truncate(LONGEST_STEM);
    stem
}
