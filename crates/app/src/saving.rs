//! The one rule for saving a game: write over nothing but what this sitting last read or wrote.
//!
//! Anything else in the file is somebody's work, be it a comment, another record or the moves of a
//! second window. The game then turns aside to a new file, and says so.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Result, anyhow, bail};

use crate::host::{Host, Replacement};
use crate::text;

const FOLDER: &str = "games";

/// Saves the games of one sitting, each in a file of its own.
pub(crate) struct Saver {
    host: Rc<dyn Host>,
    /// What new files in the data folder are named after.
    default_name: &'static str,
    /// What new files are named after instead, if the user has said.
    chosen: Option<PathBuf>,
    /// This game's file, and what it must still hold to be replaced.
    file: Option<(PathBuf, Vec<u8>)>,
    /// What the last save failed to write, and why.
    unsaved: Option<(Vec<u8>, String)>,
    /// Why an earlier game was never saved.
    lost: Option<String>,
    last_written: Option<PathBuf>,
    turned_aside: Option<String>,
}

impl Saver {
    /// Makes no file until there is something to save.
    pub(crate) fn new(host: &Rc<dyn Host>, default_name: &'static str) -> Self {
        Self {
            host: Rc::clone(host),
            default_name,
            chosen: None,
            file: None,
            unsaved: None,
            lost: None,
            last_written: None,
            turned_aside: None,
        }
    }

    /// The saved games of this kind in the data folder, from the latest.
    pub(crate) fn saved_games(&self) -> Result<Vec<PathBuf>> {
        let mut paths = self.host.store().list(&self.folder()?);
        paths.retain(|path| path.extension() == Path::new(self.default_name).extension());
        Ok(paths)
    }

    pub(crate) fn folder(&self) -> Result<PathBuf> {
        self.host.store().data_path(FOLDER)
    }

    /// Starts a file that the user has named, at once, so that a bad path is found before the game.
    pub(crate) fn begin_at(&mut self, path: &Path, content: Vec<u8>, advice: &str) -> Result<()> {
        match self.host.store().replace(path, &[], &content)? {
            Replacement::Done => {}
            Replacement::Changed => bail!("{} already exists; {advice}", path.display()),
            Replacement::ReadOnly => bail!("cannot write {}: it is read-only", path.display()),
        }
        self.carry_on_in(path, content);
        self.last_written = Some(path.into());
        Ok(())
    }

    /// Has later games take numbered names beside a file, and not go to the data folder.
    pub(crate) fn name_games_after(&mut self, path: &Path) {
        self.chosen = Some(path.into());
    }

    /// Turns to the game in a file, which may be replaced for as long as it holds `content`.
    pub(crate) fn carry_on_in(&mut self, path: &Path, content: Vec<u8>) {
        self.next_game();
        self.file = Some((path.into(), content));
    }

    /// Turns to a game that has no file yet.
    pub(crate) fn next_game(&mut self) {
        if let Some((content, _)) = self.unsaved.clone() {
            self.save(content);
        }
        self.lost = self.unsaved.take().map(|it| it.1).or(self.lost.take());
        (self.file, self.turned_aside) = (None, None);
    }

    /// This game's file, if it has one.
    pub(crate) fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(|(path, _)| path.as_path())
    }

    /// A full disk need not end the game: the user is told, and the next save tries it all again.
    pub(crate) fn save(&mut self, content: Vec<u8>) {
        match self.write(&content) {
            Ok(path) => {
                self.last_written = Some(path.clone());
                (self.file, self.unsaved) = (Some((path, content)), None);
            }
            Err(error) => {
                let cause = format!("the game is not saved: {error:#}");
                if self.unsaved.is_none() {
                    self.host.note(&cause);
                }
                self.unsaved = Some((content, cause));
            }
        }
    }

    fn write(&mut self, content: &[u8]) -> Result<PathBuf> {
        let store = self.host.store();
        let in_data_folder = || anyhow::Ok(self.folder()?.join(self.default_name));
        let Some((path, expected)) = &self.file else {
            let wanted = self.chosen.clone().map_or_else(in_data_folder, Ok)?;
            return store.create(&wanted, content);
        };
        let (why, failure) = match store.replace(path, expected, content) {
            Ok(Replacement::Done) => return Ok(path.clone()),
            Ok(Replacement::Changed) => ("holds something else too", None),
            Ok(Replacement::ReadOnly) => ("is read-only", None),
            Err(failure) => ("cannot be written", Some(failure)),
        };
        let aside = in_data_folder().and_then(|wanted| store.create(&wanted, content));
        let aside = aside.map_err(|second| failure.unwrap_or(second))?;
        let (old, new) = (path.display(), aside.display());
        let news = format!("{old} {why}, so it is left alone, and the game goes on in {new}");
        self.host.note(&news);
        self.turned_aside = Some(news + ".");
        Ok(aside)
    }

    /// What the player should know of the saving, as a sentence.
    pub(crate) fn notice(&self) -> Option<String> {
        match &self.unsaved {
            Some((_, cause)) => Some(text::sentence(&anyhow!("{cause}"))),
            None => self.turned_aside.clone(),
        }
    }

    /// The player has had a move's time to read that the game turned aside.
    pub(crate) fn dismiss_notice(&mut self) {
        self.turned_aside = None;
    }

    /// Ends the sitting. Gives the file that was written last, or fails if any game is not saved.
    pub(crate) fn close(&mut self) -> Result<Option<&Path>> {
        self.next_game();
        match &self.lost {
            Some(cause) => bail!("{cause}"),
            None => Ok(self.last_written.as_deref()),
        }
    }
}
