//! The save folder, where each tape is a file named after it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use draughts_harness::basic::character_text;
use zx81::tape::{Format, Image};

use crate::document::Document;
use crate::load;
use crate::store::{Store, TAPES};

/// Stands between a name and the number of a later copy. No ZX81 name can hold it.
const COPY_MARK: char = '_';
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
        Ok(self.path(store)?.join(format!("{stem}.p")))
    }

    fn path(&self, store: &dyn Store) -> Result<PathBuf> {
        self.0.clone().map_or_else(|| store.data_path(TAPES), Ok)
    }

    /// Writes `STEM.p`, or if that is taken `STEM_2.p` and so on, and gives the path.
    pub(super) fn save(&self, store: &dyn Store, stem: &str, content: &[u8]) -> Result<PathBuf> {
        let free = match self.latest_copy(store, stem) {
            Some((number, _)) => &format!("{stem}{COPY_MARK}{}", u64::from(number) + 1),
            None => stem,
        };
        store.create(&self.file(store, free)?, content)
    }

    /// The latest copy that has this stem, and its file.
    pub(super) fn load(&self, store: &dyn Store, stem: &str) -> Option<Result<(Image, PathBuf)>> {
        let (_, path) = self.latest_copy(store, stem)?;
        let read = || {
            let tape = load::recording(&Document::read(store, &path)?, None, &mut Vec::new())?;
            Ok(tape
                .with_context(|| path.display().to_string())?
                .image()
                .clone())
        };
        Some(read().map(|image| (image, path)))
    }

    /// The number and the file of the latest copy that has this stem.
    pub(super) fn latest_copy(&self, store: &dyn Store, stem: &str) -> Option<(u32, PathBuf)> {
        let files = store.list(&self.path(store).ok()?).into_iter();
        files
            .filter_map(|path| Some((copy_number(&path, stem)?, path)))
            .max()
    }
}

fn copy_number(path: &Path, stem: &str) -> Option<u32> {
    Format::of_path(path).filter(|&format| format == Format::P)?;
    let found = path.file_stem()?.to_str()?.to_ascii_uppercase();
    match found.strip_prefix(stem)? {
        "" => Some(1),
        rest => rest.strip_prefix(COPY_MARK)?.parse().ok(),
    }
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
