//! The browser's storage, and the files that the visitor has given to this tab.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{error, fmt};

use anyhow::{Context, Result, anyhow};
use draughts_app::host::{Limit, Replacement, Store, numbered_names};
use draughts_app::opening::Kind;

use crate::browser::Browser;

pub(crate) const GAMES: &str = "games";
/// Games from links are carried on here, where none is taken for the visitor's latest.
pub(crate) const LINKS: &str = "links";
pub(crate) const TAPES: &str = "tapes";
pub(crate) const ROM: &str = "zx81.rom";
/// What the machine calls typed lines, which it keeps unasked.
const UNSAVED: &str = "UNSAVED";

pub(crate) struct Files {
    browser: Browser,
    given: RefCell<BTreeMap<PathBuf, Given>>,
}

/// A file that was dropped or picked, or a link. It is in this tab's memory only.
pub(crate) struct Given {
    size: u64,
    content: Option<Vec<u8>>,
    /// What is written to it goes into storage instead, under this name or a numbered one.
    copy: PathBuf,
    is_copied: bool,
}

/// The file is within its limit, and its content is now wanted.
#[derive(Debug)]
pub(crate) struct Unread;

impl Given {
    pub(crate) fn new(content: Vec<u8>, copy: PathBuf) -> Self {
        Self {
            size: content.len() as u64,
            content: Some(content),
            copy,
            is_copied: false,
        }
    }

    /// A file that is known only by its size, so that one too large is refused without reading it.
    pub(crate) fn unread(size: u64) -> Self {
        Self {
            size,
            content: None,
            copy: PathBuf::new(),
            is_copied: false,
        }
    }
}

impl Files {
    pub(crate) fn new(browser: Browser) -> Self {
        let given = RefCell::default();
        Self { browser, given }
    }

    /// Adds or withdraws a given file, and returns the one that had its name.
    pub(crate) fn swap(&self, path: &Path, file: Option<Given>) -> Option<Given> {
        match file {
            Some(file) => self.given.borrow_mut().insert(path.into(), file),
            None => self.given.borrow_mut().remove(path),
        }
    }

    /// A given file has been opened as a kind. A game's copy needs its kind's ending to be found
    /// again, and a program takes the place of the last tape, which may be large.
    pub(crate) fn opened(&self, path: &Path, kind: Kind) {
        let mut given = self.given.borrow_mut();
        match (kind, given.get_mut(path)) {
            (Kind::Record, Some(file)) => _ = file.copy.set_extension("game"),
            (Kind::Pdn, Some(file)) => _ = file.copy.set_extension("pdn"),
            (Kind::Program, _) => given.retain(|it, _| it == path || Kind::named(it) != Some(kind)),
            _ => {}
        }
    }

    pub(crate) fn content(&self, path: &Path) -> Option<Vec<u8>> {
        match self.given.borrow().get(path) {
            Some(given) => given.content.clone(),
            None => self.browser.read(&path.to_string_lossy()),
        }
    }

    pub(crate) fn write(&self, path: &Path, content: &[u8]) -> Result<()> {
        let refusal = self.browser.write(&path.to_string_lossy(), content);
        let cause = match refusal.as_deref() {
            None => return Ok(()),
            Some("QuotaExceededError") => "the browser's storage is full",
            Some(_) => "the browser does not allow storage",
        };
        Err(anyhow!(cause).context(format!("cannot write {}", path.display())))
    }

    /// The stored game that holds just this text.
    pub(crate) fn find_game(&self, text: &str) -> Option<PathBuf> {
        let stored = [GAMES, LINKS].map(|folder| self.list(Path::new(folder)));
        let is_same = |path: &PathBuf| self.content(path).is_some_and(|it| it == text.as_bytes());
        stored.into_iter().flatten().find(is_same)
    }

    /// SAVE gives a download, so storage is needed only for LOAD on another day.
    fn save_tape(&self, path: &Path, content: &[u8]) {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        self.browser.download(&name, content);
        let _ = self.write(path, content);
    }
}

impl Store for Files {
    fn data_path(&self, name: &str) -> Result<PathBuf> {
        Ok(name.into())
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let paths = self.browser.names().into_iter().map(PathBuf::from);
        paths.filter(|it| it.parent() == Some(folder)).collect()
    }

    fn read(&self, path: &Path, limit: Limit) -> Result<Vec<u8>> {
        if let Some(given) = self.given.borrow().get(path) {
            limit.check(path, given.size)?;
            return Ok(given.content.clone().ok_or(Unread)?);
        }
        let missing = || format!("cannot read {}: it is not stored here", path.display());
        let content = self.content(path).with_context(missing)?;
        limit.check(path, content.len() as u64)?;
        Ok(content)
    }

    fn create(&self, wanted: &Path, content: &[u8]) -> Result<PathBuf> {
        let is_free = |path: &PathBuf| self.content(path).is_none();
        let path = numbered_names(wanted).find(is_free);
        let path = path.context("no name is free")?;
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        match path.starts_with(TAPES) && stem.split('_').next() != Some(UNSAVED) {
            true => self.save_tape(&path, content),
            false => self.write(&path, content)?,
        }
        Ok(path)
    }

    fn replace(&self, path: &Path, expected: &[u8], content: &[u8]) -> Result<Replacement> {
        let copy = (self.given.borrow().get(path)).map(|it| (it.copy.clone(), it.is_copied));
        match copy {
            Some((copy, true)) => return self.replace(&copy, expected, content),
            Some((wanted, false)) => {
                let copy = self.create(&wanted, content)?;
                if let Some(given) = self.given.borrow_mut().get_mut(path) {
                    (given.copy, given.is_copied) = (copy, true);
                }
            }
            None if self.content(path).is_some_and(|it| it != expected) => {
                return Ok(Replacement::Changed);
            }
            None => self.write(path, content)?,
        }
        Ok(Replacement::Done)
    }
}

impl fmt::Display for Unread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the file has yet to be read")
    }
}

impl error::Error for Unread {}
