//! Saves games. A file is overwritten only if it is unchanged since we last read or wrote it.
//!
//! Anything else in the file is somebody's work: a comment, another record, or the moves of a second
//! window. The game then moves to a new file, and says so.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::document::Origin;
use crate::kind::Kind;
use crate::notice::{Notice, Remedy};
use crate::store::{GAMES, LINKS, Replacement, Store};

/// Saves the games of one session, each in a file of its own.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Saver {
    kind: Kind,
    /// The file that new games are named after, if the user has chosen one.
    chosen: Option<PathBuf>,
    game: GameFile,
    /// Earlier games that could not be saved. Every save tries them again.
    earlier: Vec<GameFile>,
    last_written: Option<PathBuf>,
}

/// Where one game is saved.
#[derive(Clone, Default, Serialize, Deserialize)]
struct GameFile {
    /// Its file, and the content that the file must still have to be overwritten.
    file: Option<(PathBuf, Vec<u8>)>,
    /// The name for a new file, if not the usual one.
    name: Option<String>,
    is_from_link: bool,
    /// What the last save failed to write, and why.
    unsaved: Option<(Vec<u8>, String)>,
    /// Why the game has had to move to a new file.
    moved: Option<String>,
    /// The file that the game has just branched from.
    branched_from: Option<PathBuf>,
}

/// The usual name for a file of a game of this kind.
pub(crate) fn file_name(kind: Kind) -> &'static str {
    match kind {
        Kind::Pdn => "checkers.pdn",
        _ => "draughts.game",
    }
}

/// The user's own saved games of one kind, latest first.
pub(crate) fn saved_games(store: &dyn Store, kind: Kind) -> Result<Vec<PathBuf>> {
    let mut paths = store.list(&store.data_path(GAMES)?);
    paths.retain(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        // macOS leaves a hidden `._NAME` beside each file that it copies.
        Kind::named(&name) == Some(kind) && !name.starts_with('.')
    });
    Ok(paths)
}

impl Saver {
    /// Makes no file until there is something to save.
    pub(crate) fn new(kind: Kind) -> Self {
        Self {
            kind,
            chosen: None,
            game: GameFile::default(),
            earlier: Vec::new(),
            last_written: None,
        }
    }

    /// Writes a file that the user has named at once, so that a bad path is found before the game.
    pub(crate) fn begin_at(
        &mut self,
        store: &dyn Store,
        path: &Path,
        content: Vec<u8>,
    ) -> Result<()> {
        match store.replace(path, &[], &content)? {
            Replacement::Changed => {
                let taken = format!("{} already exists, so choose another name", path.display());
                return Err(Notice::error(taken).with(self.how_to_open(path)).into());
            }
            other => other.or_error(path)?,
        }
        self.game.file = Some((path.into(), content));
        self.last_written = Some(path.into());
        Ok(())
    }

    /// Gives later games numbered names beside a file, instead of names in the data folder.
    pub(crate) fn name_games_after(&mut self, path: &Path) {
        self.chosen = Some(path.into());
    }

    /// Turns to a game that has no file yet.
    pub(crate) fn next_game(&mut self) {
        let left = std::mem::take(&mut self.game);
        self.earlier.extend(left.unsaved.is_some().then_some(left));
    }

    /// Takes over the games that another saver has failed to save.
    pub(crate) fn take_unsaved_from(&mut self, other: &mut Self) {
        other.next_game();
        self.earlier.append(&mut other.earlier);
    }

    /// Turns to a game from a document. Its file is reused only while that holds `content`.
    pub(crate) fn open(
        &mut self,
        store: &dyn Store,
        name: &str,
        origin: &Origin,
        content: Option<Vec<u8>>,
    ) {
        self.next_game();
        self.game.is_from_link = is_from_link(store, origin);
        match origin {
            Origin::File(path) => self.game.file = content.map(|content| (path.clone(), content)),
            Origin::Given if content.is_some() && Kind::named(name) == Some(self.kind) => {
                self.game.name = Path::new(name)
                    .file_name()
                    .map(|name| name.display().to_string());
            }
            _ => {}
        }
    }

    /// Leaves this game's file as it is. The next save makes a new one.
    pub(crate) fn branch(&mut self) {
        let is_from_link = self.game.is_from_link;
        let old = self.path().map(PathBuf::from);
        self.next_game();
        (self.game.is_from_link, self.game.branched_from) = (is_from_link, old);
    }

    /// This game's file, if it has one.
    pub(crate) fn path(&self) -> Option<&Path> {
        self.game.file.as_ref().map(|(path, _)| path.as_path())
    }

    /// Whether this game has a file, or has tried to make one.
    pub(crate) fn has_begun(&self) -> bool {
        self.game.file.is_some() || self.game.unsaved.is_some()
    }

    pub(crate) fn is_from_link(&self) -> bool {
        self.game.is_from_link
    }

    /// A failure does not end the game: the user is warned, and the next save tries again.
    pub(crate) fn save(&mut self, store: &dyn Store, content: Vec<u8>) {
        self.game.unsaved = Some((content, String::new()));
        self.write_unsaved(store);
    }

    fn write_unsaved(&mut self, store: &dyn Store) {
        for game in self.earlier.iter_mut().chain([&mut self.game]) {
            let Some((content, _)) = game.unsaved.take() else {
                continue;
            };
            match game.write(store, self.kind, self.chosen.as_deref(), &content) {
                Ok(path) => {
                    self.last_written = Some(path.clone());
                    game.file = Some((path, content));
                }
                Err(error) => game.unsaved = Some((content, format!("{error:#}"))),
            }
        }
        self.earlier.retain(|game| game.unsaved.is_some());
    }

    fn failure(&self) -> Option<String> {
        let cause = |game: &GameFile| Some(game.unsaved.as_ref()?.1.clone());
        match cause(&self.game) {
            Some(cause) => Some(format!("the game is not saved: {cause}")),
            None => Some(format!(
                "an earlier game is not saved: {}",
                cause(self.earlier.first()?)?
            )),
        }
    }

    /// What the player should know about the saving.
    pub(crate) fn notices(&self) -> Vec<Notice> {
        let warnings = self.failure().into_iter().chain(self.game.moved.clone());
        let branched = self.game.branched_from.iter().map(|old| {
            Notice::note(format!(
                "{} is left as it was, and the game goes on in a new file",
                old.display()
            ))
        });
        warnings.map(Notice::warning).chain(branched).collect()
    }

    /// Drops the notice that the game has branched, once the player has had time to read it.
    pub(crate) fn dismiss_notice(&mut self) {
        self.game.branched_from = None;
    }

    /// Tries once more, and fails if any game is still not saved. Gives the file written last.
    pub(crate) fn close(&mut self, store: &dyn Store) -> Result<Option<PathBuf>, Notice> {
        self.write_unsaved(store);
        match self.failure() {
            Some(failure) => Err(Notice::error(failure)),
            None => Ok(self.last_written.clone()),
        }
    }

    pub(crate) fn how_to_open(&self, path: &Path) -> Remedy {
        match self.kind {
            Kind::Pdn => Remedy::OpenPdn(path.into()),
            _ => Remedy::ResumeRecord(path.into()),
        }
    }
}

/// Whether a game came from a link, now or on an earlier visit.
fn is_from_link(store: &dyn Store, origin: &Origin) -> bool {
    match origin {
        Origin::File(path) => store
            .data_path(LINKS)
            .is_ok_and(|links| path.starts_with(links)),
        other => *other == Origin::Link,
    }
}

impl GameFile {
    fn write(
        &mut self,
        store: &dyn Store,
        kind: Kind,
        chosen: Option<&Path>,
        content: &[u8],
    ) -> Result<PathBuf> {
        let folder = if self.is_from_link { LINKS } else { GAMES };
        let name = self.name.as_deref().unwrap_or(file_name(kind));
        let create = || store.create(&store.data_path(folder)?.join(name), content);
        let Some((path, expected)) = &self.file else {
            return chosen.map_or_else(create, |chosen| store.create(chosen, content));
        };
        let (why, new) = match store
            .replace(path, expected, content)
            .map(Replacement::refusal)
        {
            Ok(None) => return Ok(path.clone()),
            Ok(Some(why)) => (why, create()?),
            Err(failure) => ("cannot be written", create().or(Err(failure))?),
        };
        let (old, file) = (path.display(), new.display());
        self.moved = Some(format!(
            "{old} {why}, so it is left alone, and the game goes on in {file}"
        ));
        Ok(new)
    }
}
