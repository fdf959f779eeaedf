//! What the app needs of the world outside it.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};
use draughts_port::Edition;

use crate::checkers::search::{Question, Reply};
use crate::firmware::Computer;

/// A desktop, a browser or a test.
pub trait Host {
    /// The files that are built into the program.
    fn assets(&self) -> &'static Assets;

    /// The machine that the user has chosen to emulate.
    fn computer(&self) -> Result<Computer>;

    /// A new random number.
    fn seed(&self) -> u64;

    /// The time since any fixed moment. It only bounds a burst of work: games go by ticks.
    fn now(&self) -> Duration;

    /// The year, month and day where the user is, if the host knows them.
    fn today(&self) -> Option<(i16, i8, i8)> {
        None
    }

    /// Where games and settings are kept.
    fn store(&self) -> &dyn Store;

    /// A new place to search in, away from the thread that draws.
    fn searcher(&self) -> Box<dyn Searcher>;

    /// Tells the user something that should outlast the status line.
    fn note(&self, message: &str);
}

/// The files that are built into the program.
pub struct Assets {
    /// Our own firmware.
    pub firmware: &'static [u8; 0x4000],
    /// The listing as published.
    pub original: &'static str,
    /// The listing with its two typing slips mended.
    pub repaired: &'static str,
}

/// The 64 characters, eight rows of pixels each.
pub type Glyphs = [u8; 512];

impl Assets {
    /// The firmware's characters, in which the port's screen is drawn too.
    pub fn glyphs(&self) -> &'static Glyphs {
        const ADDRESS: usize = 0x1E00;
        &self.firmware.as_chunks().0[ADDRESS / size_of::<Glyphs>()]
    }

    /// The BASIC text of an edition.
    pub fn listing(&self, edition: Edition) -> &'static str {
        match edition {
            Edition::Repaired => self.repaired,
            _ => self.original,
        }
    }
}

/// Named files, each written whole or not at all. Errors name the file.
pub trait Store {
    /// A path in the user's data folder, which need not exist.
    fn data_path(&self, name: &str) -> Result<PathBuf>;

    /// The files in a folder, from the one written last. A missing folder has none.
    fn list(&self, folder: &Path) -> Vec<PathBuf>;

    /// All that a file holds.
    fn read(&self, path: &Path, limit: Limit) -> Result<Vec<u8>>;

    /// Writes a new file at `wanted`, or at the first of its [`numbered_names`] that is free.
    fn create(&self, wanted: &Path, content: &[u8]) -> Result<PathBuf>;

    /// Writes a file, if it is absent or still holds just what is `expected`.
    fn replace(&self, path: &Path, expected: &[u8], content: &[u8]) -> Result<Replacement>;
}

/// What came of [`Store::replace`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Replacement {
    /// The file is written.
    Done,
    /// The file holds something else, and is left alone.
    Changed,
    /// The file is read-only, and is left alone.
    ReadOnly,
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

/// The most that a kind of file may hold.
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

/// Puts questions to a [`Search`](crate::checkers::search::Search) of its own, one at a time.
pub trait Searcher {
    /// Asks a question, in place of any that is open.
    fn ask(&mut self, question: Question);

    /// The reply, if it has come. It is given once.
    fn poll(&mut self) -> Option<Reply>;

    /// Waits for the reply. Only a terminal does, so a host that cannot block need not.
    fn wait(&mut self) -> Option<Reply> {
        self.poll()
    }

    /// Drops the open question, if there is one.
    fn cancel(&mut self);
}
