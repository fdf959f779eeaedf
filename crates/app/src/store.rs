//! Where a host keeps the user's files.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};
use zx81::tape::Format;

/// The ROM that the user has installed.
pub const ROM: &str = "zx81.rom";

/// A year, month and day.
pub type Date = (i16, i8, i8);
/// A date, hour and minute.
pub type Time = (Date, i8, i8);

/// Named files, each written whole or not at all. Errors name the file.
pub trait Store {
    /// A path in the user's data folder, which need not exist.
    fn data_path(&self, name: &str) -> Result<PathBuf>;

    /// The files in a folder, latest first. A missing folder has none.
    fn list(&self, folder: &Path) -> Result<Vec<PathBuf>>;

    /// The whole content of a file.
    fn read(&self, path: &Path, limit: Limit) -> Result<Vec<u8>>;

    /// Writes a file, but only if it is missing or its content is still `expected`.
    fn replace(&self, path: &Path, expected: &[u8], content: &[u8]) -> Result<Replacement>;

    /// Deletes a file, unless it is missing already.
    fn remove(&self, path: &Path) -> Result<()>;

    /// When a file was last written, unless it is missing.
    fn time_written(&self, path: &Path) -> Option<Time>;

    /// A path that leads to the same file from any current folder.
    fn full_path(&self, path: &Path) -> PathBuf {
        path.into()
    }
}

/// A folder in the data folder.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Folder {
    /// The user's own games.
    #[default]
    Games,
    Links,
    /// What was dropped, picked or pasted.
    Opened,
    Tapes,
}

impl Folder {
    /// Nothing in these is ever taken for the user's latest game.
    pub(crate) const APART: [Self; 2] = [Self::Links, Self::Opened];

    /// The one of [`Self::APART`] that holds a file, if any does.
    pub(crate) fn apart_with(store: &dyn Store, file: &Path) -> Option<Self> {
        let holds_it = |folder: &Self| folder.path(store).is_ok_and(|path| file.starts_with(path));
        Self::APART.into_iter().find(holds_it)
    }

    pub(crate) fn path(self, store: &dyn Store) -> Result<PathBuf> {
        store.data_path(match self {
            Self::Games => "games",
            Self::Links => "links",
            Self::Opened => "opened",
            Self::Tapes => "tapes",
        })
    }

    /// Its files, latest first, less the hidden ones that systems such as macOS leave.
    pub(crate) fn files(self, store: &dyn Store) -> Result<Vec<PathBuf>> {
        let mut files = store.list(&self.path(store)?)?;
        files.retain(|path| {
            (path.file_name()).is_some_and(|name| !name.as_encoded_bytes().starts_with(b"."))
        });
        Ok(files)
    }
}

/// The result of [`Store::replace`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Replacement {
    /// The file is written.
    Done,
    /// Someone else has changed the file, so it is left alone.
    Changed,
    /// The file is read-only, and is left alone.
    ReadOnly,
}

impl Replacement {
    /// Why the file was left alone, if it was.
    pub(crate) fn refusal(self) -> Option<&'static str> {
        match self {
            Self::Done => None,
            Self::Changed => Some("was changed by another tab or program"),
            Self::ReadOnly => Some("is read-only"),
        }
    }

    /// Fails unless the file was written.
    pub fn or_error(self, path: &Path) -> Result<()> {
        match self.refusal() {
            Some(why) => bail!("cannot write {}: it {why}", path.display()),
            None => Ok(()),
        }
    }
}

/// Writes a new file at `first` or, if that or a copy of it is there, as the next numbered copy.
pub fn create(store: &dyn Store, first: &Path, content: &[u8]) -> Result<PathBuf> {
    let latest = copies(store, first)
        .first()
        .map_or(0, |&(number, _)| number);
    for number in u64::from(latest) + 1.. {
        let path = numbered(first, number);
        if store.replace(&path, &[], content)? == Replacement::Done {
            return Ok(path);
        }
    }
    bail!("cannot write {}: no name is free", first.display())
}

/// `NAME.EXT`, `NAME-2.EXT`, `NAME-3.EXT` and so on.
pub fn numbered_names(first: &Path) -> impl Iterator<Item = PathBuf> {
    (1..).map(|number| numbered(first, number))
}

fn numbered(first: &Path, number: u64) -> PathBuf {
    if number == 1 {
        return first.into();
    }
    let mut name = first.file_stem().unwrap_or_default().to_owned();
    name.push(format!("{}{number}", copy_mark(first)));
    if let Some(extension) = first.extension() {
        name.push(".");
        name.push(extension);
    }
    first.with_file_name(name)
}

/// What stands before a copy's number. A tape's own name can end in `-2`, but cannot hold `_`.
fn copy_mark(first: &Path) -> char {
    Format::of_path(first).map_or('-', |_| '_')
}

/// A file and its numbered copies, in any case of letters, from the highest number down.
pub(crate) fn copies(store: &dyn Store, first: &Path) -> Vec<(u32, PathBuf)> {
    let stem = |path: &Path| Some(path.file_stem()?.to_string_lossy().to_ascii_uppercase());
    let number = |path: &Path| {
        let is_same_format =
            Format::of_path(first).is_some_and(|format| Format::of_path(path) == Some(format));
        match stem(path)?.strip_prefix(&stem(first)?)? {
            _ if !is_same_format && path.extension() != first.extension() => None,
            "" => Some(1),
            rest => rest.strip_prefix(copy_mark(first))?.parse().ok(),
        }
    };
    let files = first.parent().and_then(|folder| store.list(folder).ok());
    let numbered = |path: PathBuf| Some((number(&path)?, path));
    let mut copies = Vec::from_iter(files.into_iter().flatten().filter_map(numbered));
    copies.sort_by(|a, b| b.cmp(a));
    copies
}

/// The size limit for a kind of file.
#[derive(Clone, Copy)]
pub struct Limit {
    /// The kind of file, with its article: "a game record".
    pub of: &'static str,
    /// Its greatest size.
    pub mebibytes: u64,
}

impl Limit {
    /// The greatest size, in bytes.
    pub fn bytes(self) -> u64 {
        self.mebibytes << 20
    }

    /// Refuses a file of too many bytes.
    pub fn check(self, path: &Path, size: u64) -> Result<()> {
        let Self { of, mebibytes } = self;
        ensure!(
            size <= self.bytes(),
            "{} is larger than {mebibytes} MiB, the limit for {of}",
            path.display()
        );
        Ok(())
    }
}
