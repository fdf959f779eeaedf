//! Where a host keeps the user's files.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

/// The folder of saved games, in the data folder.
pub const GAMES: &str = "games";
/// Games that came from links are saved here, so that none is taken for the user's latest.
pub const LINKS: &str = "links";
/// The folder where SAVE writes.
pub const TAPES: &str = "tapes";
/// The ROM that the user has installed.
pub const ROM: &str = "zx81.rom";

/// A year, month and day.
pub type Date = (i16, i8, i8);

/// Named files, each written whole or not at all. Errors name the file.
pub trait Store {
    /// A path in the user's data folder, which need not exist.
    fn data_path(&self, name: &str) -> Result<PathBuf>;

    /// The files in a folder, latest first. A missing folder has none.
    fn list(&self, folder: &Path) -> Vec<PathBuf>;

    /// The whole content of a file.
    fn read(&self, path: &Path, limit: Limit) -> Result<Vec<u8>>;

    /// Writes a new file at `wanted`, or at the first of its [`numbered_names`] that is free.
    fn create(&self, wanted: &Path, content: &[u8]) -> Result<PathBuf>;

    /// Writes a file, but only if it is missing or its content is still `expected`.
    fn replace(&self, path: &Path, expected: &[u8], content: &[u8]) -> Result<Replacement>;

    /// Deletes a file, unless it is missing already.
    fn remove(&self, path: &Path) -> Result<()>;

    /// The day on which a file was last written.
    fn date(&self, path: &Path) -> Option<Date>;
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

/// `NAME.EXT`, `NAME-2.EXT`, `NAME-3.EXT` and so on.
pub fn numbered_names(first: &Path) -> impl Iterator<Item = PathBuf> {
    let numbered = |number: u64| {
        let mut name = first.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}"));
        if let Some(extension) = first.extension() {
            name.push(".");
            name.push(extension);
        }
        first.with_file_name(name)
    };
    [first.to_owned()].into_iter().chain((2..).map(numbered))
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
