//! Saves games, typed lines, tapes and whatever is opened, all in one way.
//!
//! A file is overwritten only if it is unchanged since we last read or wrote it. Anything else in it
//! is somebody's work: a comment, another record, or the moves of a second window. Saving then goes
//! on in a new file, and says so. What cannot be written is kept, and tried again.

use std::mem;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::document::{Document, Origin};
use crate::kind::Kind;
use crate::notice::{Notice, Remedy};
use crate::store::{self, Folder, Replacement, Store};

/// The most bytes of a dropped or pasted file that are stored. A browser has room for about 5 MB.
pub(crate) const LARGEST_OPENED: usize = 2 << 20;

/// Keeps one file up to date at a time. Serialised, it names the file, and holds no content that
/// is stored: [`Self::read_again`] brings that back.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Saver {
    kind: Kind,
    /// The file that new games are named after, if the user has chosen one.
    chosen: Option<PathBuf>,
    file: SavedFile,
    /// Earlier files that could not be written. Every save tries them again.
    earlier: Vec<SavedFile>,
    last_written: Option<PathBuf>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct SavedFile {
    subject: Subject,
    /// Where a new file goes: where the user has chosen, or else by this name in the data folder.
    chosen: Option<PathBuf>,
    folder: Folder,
    name: String,
    path: Option<PathBuf>,
    /// What `path` must still hold to be overwritten.
    #[serde(skip)]
    content: Vec<u8>,
    /// For a new game, how many were stored when it began.
    games_before: Option<usize>,
    /// Whether `path` is to stay as it is.
    is_final: bool,
    unsaved: Option<Unsaved>,
    /// What has gone wrong with an earlier `path`.
    warning: Option<String>,
    /// The final file that saving has just gone on from.
    branched_from: Option<PathBuf>,
}

/// What is saved, as messages speak of it.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) enum Subject {
    #[default]
    Game,
    TypedLines,
    Named(String),
}

#[derive(Clone, Serialize, Deserialize)]
struct Unsaved {
    content: Bytes,
    expected: Bytes,
    cause: String,
}

/// In JSON, a character for each byte, which is a quarter the size of a list of numbers.
#[derive(Clone, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub(crate) struct Bytes(pub(crate) Vec<u8>);

impl From<String> for Bytes {
    fn from(text: String) -> Self {
        Self(text.chars().map(|character| character as u8).collect())
    }
}

impl From<Bytes> for String {
    fn from(bytes: Bytes) -> Self {
        bytes.0.into_iter().map(char::from).collect()
    }
}

/// The usual name for a file of a game of this kind.
pub(crate) fn file_name(kind: Kind) -> &'static str {
    match kind {
        Kind::Pdn => "checkers.pdn",
        _ => "draughts.game",
    }
}

/// Says where a 1980s game has been saved.
pub(crate) fn note_of_record(path: &Path) -> Notice {
    Notice::note(format!("the game record is {}", path.display()))
}

/// The user's own saved games of one kind, latest first.
pub(crate) fn saved_games(store: &dyn Store, kind: Kind) -> Result<Vec<PathBuf>> {
    let mut paths = Folder::Games.files(store)?;
    paths.retain(|path| Kind::named(&path.to_string_lossy()) == Some(kind));
    Ok(paths)
}

impl Saver {
    /// Makes no file until there is something to save.
    pub(crate) fn new(kind: Kind) -> Self {
        Self {
            kind,
            chosen: None,
            file: SavedFile::default(),
            earlier: Vec::new(),
            last_written: None,
        }
    }

    fn turn_to(&mut self, file: SavedFile) {
        let left = mem::replace(&mut self.file, file);
        self.earlier.extend(left.unsaved.is_some().then_some(left));
    }

    fn next_game_in(&mut self, folder: Folder) {
        self.turn_to(SavedFile {
            chosen: self.chosen.clone(),
            folder,
            name: file_name(self.kind).into(),
            ..SavedFile::default()
        });
    }

    /// Turns to a new game of the user's own.
    pub(crate) fn next_game(&mut self, store: &dyn Store) {
        self.next_game_in(Folder::Games);
        self.file.games_before = saved_games(store, self.kind).ok().map(|games| games.len());
    }

    /// Turns to a game that is played on from another saver's file, and is stored apart if that is.
    pub(crate) fn next_game_from(&mut self, source: &Self) {
        self.next_game_in(source.file.folder);
    }

    /// Turns to a new tape, which goes in the folder that the user has chosen, if any.
    pub(crate) fn next_tape(&mut self, subject: Subject, name: String, folder: Option<&Path>) {
        self.turn_to(SavedFile {
            subject,
            chosen: folder.map(|folder| folder.join(&name)),
            folder: Folder::Tapes,
            name,
            ..SavedFile::default()
        });
    }

    /// Turns to a document. One from a link, a paste or a drop is stored at once, unless it is too large.
    pub(crate) fn open(&mut self, store: &dyn Store, document: &Document, subject: Subject) {
        self.next_game_in(match &document.origin {
            Origin::File(path) => Folder::apart_with(store, path).unwrap_or_default(),
            Origin::Copy => Folder::Games,
            Origin::Given => Folder::Opened,
            Origin::Link => Folder::Links,
        });
        self.file.subject = subject;
        let content = &document.bytes;
        match &document.origin {
            Origin::File(path) => self.carry_on_in(path.clone(), content.clone()),
            Origin::Given | Origin::Link if content.len() <= LARGEST_OPENED => {
                self.file.name = name_to_store(document);
                let limit = self.kind.limit("");
                let mut files = self.file.folder.files(store).into_iter().flatten();
                match files.find(|path| store.read(path, limit).is_ok_and(|old| old == *content)) {
                    Some(path) => self.carry_on_in(path, content.clone()),
                    None => self.save(store, content.clone()),
                }
            }
            _ => {}
        }
    }

    /// Takes up a file that has just been read.
    pub(crate) fn carry_on_in(&mut self, path: PathBuf, content: Vec<u8>) {
        (self.file.path, self.file.content) = (Some(path), content);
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
        self.next_game_in(Folder::Games);
        self.carry_on_in(path.into(), content);
        self.last_written = Some(path.into());
        Ok(())
    }

    /// Gives later games numbered names beside a file, instead of names in the data folder.
    pub(crate) fn name_games_after(&mut self, path: &Path) {
        (self.chosen, self.file.chosen) = (Some(path.into()), Some(path.into()));
    }

    /// What the file holds now, or what could not be written to it. Call it after deserialising.
    pub(crate) fn read_again(&mut self, store: &dyn Store) -> Result<Option<Document>> {
        let (kind, has_begun, file) = (self.kind, self.has_begun(), &mut self.file);
        // A game with no move had no file to name, but may have got one since.
        if let Some(before) = file.games_before.filter(|_| !has_begun) {
            let games = saved_games(store, kind).unwrap_or_default();
            file.path = games.first().filter(|_| games.len() > before).cloned();
        }
        let stored = (file.path.as_ref()).map(|path| Document::read_as(kind, store, path));
        // There may have been room for it since.
        file.unsaved.take_if(
            |unsaved| matches!(&stored, Some(Ok(stored)) if stored.bytes == unsaved.content.0),
        );
        let document = match &file.unsaved {
            Some(unsaved) => Some(Document {
                origin: Origin::Copy,
                ..Document::new(&file.name, kind, &*unsaved.content.0)
            }),
            None => stored.transpose()?,
        };
        Ok(document.map(|mut document| {
            file.content.clone_from(&document.bytes);
            if let Subject::Named(name) = &file.subject {
                document.name.clone_from(name);
            }
            document
        }))
    }

    /// Leaves the file as it is. The next save makes a new one.
    pub(crate) fn make_final(&mut self) {
        self.file.is_final = self.has_begun();
    }

    /// The file, once there is one.
    pub(crate) fn path(&self) -> Option<&Path> {
        self.file.path.as_deref()
    }

    /// Whether there is a file, or there has been an attempt to make one.
    pub(crate) fn has_begun(&self) -> bool {
        self.file.path.is_some() || self.file.unsaved.is_some()
    }

    /// Whether the file follows every change, so that an undo must be saved too.
    pub(crate) fn is_kept_up(&self) -> bool {
        self.has_begun() && !self.file.is_final
    }

    /// Whether this came from a link, a paste or a drop, now or on an earlier visit.
    pub(crate) fn is_apart(&self) -> bool {
        Folder::APART.contains(&self.file.folder)
    }

    pub(crate) fn is_from_link(&self) -> bool {
        self.file.folder == Folder::Links
    }

    /// Why the last save failed, if it did.
    pub(crate) fn cause_of_failure(&self) -> Option<&str> {
        Some(&self.file.unsaved.as_ref()?.cause)
    }

    /// Gives up on the last save, because its content is safe elsewhere.
    pub(crate) fn give_up(&mut self) {
        self.file.unsaved = None;
    }

    /// A failure does not end the game: the user is warned, and the next save tries again.
    pub(crate) fn save(&mut self, store: &dyn Store, content: Vec<u8>) {
        if self.file.is_final {
            self.turn_to(SavedFile {
                path: None,
                is_final: false,
                unsaved: None,
                warning: None,
                branched_from: self.file.path.clone(),
                ..self.file.clone()
            });
        }
        let expected = self.file.unsaved.take().map(|unsaved| unsaved.expected);
        self.file.unsaved = Some(Unsaved {
            content: Bytes(content),
            expected: expected.unwrap_or_else(|| Bytes(self.file.content.clone())),
            cause: String::new(),
        });
        self.retry(store);
    }

    /// Deletes the file, unless someone else has changed it.
    pub(crate) fn discard(&mut self, store: &dyn Store) {
        let file = &mut self.file;
        let is_unchanged = |path: &PathBuf| {
            (store.read(path, self.kind.limit(""))).is_ok_and(|held| held == file.content)
        };
        if let Some(path) = file.path.take().filter(is_unchanged) {
            // If this fails there is only a spare copy.
            let _ = store.remove(&path);
        }
        file.unsaved = None;
    }

    fn retry(&mut self, store: &dyn Store) {
        for file in self.earlier.iter_mut().chain([&mut self.file]) {
            let Some(mut unsaved) = file.unsaved.take() else {
                continue;
            };
            match file.write(store, &unsaved) {
                Ok(path) => {
                    self.last_written = Some(path.clone());
                    (file.path, file.content) = (Some(path), unsaved.content.0);
                }
                Err(error) => {
                    unsaved.cause = format!("{error:#}");
                    file.unsaved = Some(unsaved);
                }
            }
        }
        self.earlier.retain(|file| file.unsaved.is_some());
    }

    /// What is not saved, and why.
    pub(crate) fn failure(&self) -> Option<String> {
        let (file, game) = match self.file.unsaved {
            Some(_) => (&self.file, "the game"),
            None => (self.earlier.first()?, "an earlier game"),
        };
        let cause = &file.unsaved.as_ref()?.cause;
        Some(match &file.subject {
            Subject::Game => format!("{game} is not saved: {cause}"),
            Subject::TypedLines => format!("the lines that you typed are not saved: {cause}"),
            Subject::Named(name) => format!("{name} is not saved: {cause}"),
        })
    }

    /// What the user should know about the saving.
    pub(crate) fn notices(&self) -> Vec<Notice> {
        let file = &self.file;
        let warnings = self.failure().into_iter().chain(file.warning.clone());
        let mut notices = Vec::from_iter(warnings.map(Notice::warning));
        if let (Subject::Game, Some(path), None) = (&file.subject, &file.path, &file.unsaved) {
            notices.extend(file.branched_from.iter().map(|old| {
                let (old, new) = (old.display(), path.display());
                Notice::note(format!(
                    "{old} is left as it was, and the game goes on in {new}"
                ))
            }));
            let source = match file.folder {
                Folder::Links => Some("came from a link"),
                Folder::Opened => Some("was pasted or opened"),
                Folder::Games | Folder::Tapes => None,
            };
            notices.extend(source.map(|source| {
                Notice::note(format!(
                    "this game {source}, and is stored apart from your own"
                ))
            }));
        }
        notices
    }

    /// Drops the note that the game has a new file, once the player has had time to read it.
    pub(crate) fn dismiss_note(&mut self) {
        self.file.branched_from = None;
    }

    /// Tries once more, and fails if anything is still not saved. Gives the file written last.
    pub(crate) fn close(&mut self, store: &dyn Store) -> Result<Option<PathBuf>, Notice> {
        self.retry(store);
        let is_gone = |path: &mut PathBuf| store.time_written(path).is_none();
        self.last_written.take_if(is_gone);
        if let Some(path) = self.file.path.take_if(is_gone) {
            self.file.warning = Some(format!("{} has been deleted", path.display()));
        }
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

/// A document's own name, if that says what it holds and is not hidden.
fn name_to_store(document: &Document) -> String {
    let name = document.short_name();
    let name = name.trim_start_matches('.');
    match document.kind {
        kind if Kind::named(name) == Some(kind) => name.into(),
        Kind::Record | Kind::Pdn => file_name(document.kind).into(),
        Kind::Listing => format!("{}.bas", name.trim_end_matches(".bas")),
        Kind::Tape | Kind::Rom => format!("{name}.p"),
    }
}

impl SavedFile {
    fn write(&mut self, store: &dyn Store, unsaved: &Unsaved) -> Result<PathBuf> {
        let content = &unsaved.content.0;
        let create = || store::create(store, &self.folder.path(store)?.join(&self.name), content);
        let Some(path) = &self.path else {
            let chosen = self.chosen.as_ref();
            return chosen.map_or_else(create, |chosen| store::create(store, chosen, content));
        };
        let replaced = store.replace(path, &unsaved.expected.0, content);
        let (why, new) = match replaced.map(Replacement::refusal) {
            Ok(None) => return Ok(path.clone()),
            Ok(Some(why)) => (why, create()?),
            Err(failure) => ("cannot be written", create().or(Err(failure))?),
        };
        let going_on = match self.subject {
            Subject::Game => "the game goes on in",
            _ => "your lines are now in",
        };
        let (old, file) = (path.display(), new.display());
        self.warning = Some(format!(
            "{old} {why}, so it is left alone, and {going_on} {file}"
        ));
        Ok(new)
    }
}
