//! A session's files: the records that it opens, the one that it saves, and its state.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result};
use draughts_harness::Record;
use serde::{Deserialize, Serialize};

use super::Session;
use crate::document::Document;
use crate::host::Host;
use crate::kind::Kind;
use crate::notice::Notice;
use crate::play::engines::Engines;
use crate::play::journal::{Journal, require_edition};
use crate::saving::{self, Saver, Subject};
use crate::store::Folder;

/// How many saved games are looked at for an unfinished one.
const RECENT_GAMES: usize = 50;

/// Where a session's game is stored, and how much of it is on show.
#[derive(Serialize, Deserialize)]
pub(in crate::play) struct State {
    saver: Saver,
    /// The edition and seed of a game that has no file yet.
    headers: Option<String>,
    /// While a finished game is looked through: how many answers were on show before each Undo, and now.
    steps: Vec<usize>,
    is_on_emulator: bool,
}

impl Session {
    /// The game in a record, on the port, unless it was played on a changed listing.
    pub fn open(host: &Rc<dyn Host>, record: &Document) -> Result<Self> {
        require_edition(&record.name, Journal::parse(record)?.record())?;
        Self::open_on(host, Engines::Port, record)
    }

    /// A record's answers, on any engine. If the record is a file, the game goes on being saved there.
    pub fn open_on(host: &Rc<dyn Host>, engines: Engines, document: &Document) -> Result<Self> {
        let mut journal = Journal::parse(document)?;
        let record = journal.record().clone();
        let listing = engines.changed_listing(host.assets(), record.edition)?;
        let checksums = [&listing, &record.listing].map(|listing| Some(listing.as_ref()?.checksum));
        // On another listing the same answers are another game.
        let is_another_game = checksums[0] != checksums[1];
        if is_another_game {
            journal = Journal::begin(Record { listing, ..record });
        }
        let mut session = Self::new(host, engines, journal)?;
        session.saver.open(host.store(), document, Subject::Game);
        if is_another_game {
            session.saver.make_final();
        }
        Ok(session)
    }

    /// Saves this game in a new file of the user's choice, and later games beside it.
    pub fn keep_at(&mut self, path: &Path) -> Result<()> {
        self.saver.name_games_after(path);
        (self.saver).begin_at(self.host.store(), path, self.journal.bytes())
    }

    /// The saved game to carry on: the latest, unless it has no move and another is unfinished.
    pub fn latest(host: &dyn Host) -> Result<PathBuf> {
        let store = host.store();
        let is_blank = |path: &PathBuf| {
            Document::read(store, path).is_ok_and(|record| record.text().trim().is_empty())
        };
        let (games, folder) = (
            saving::saved_games(store, Kind::Record)?,
            Folder::Games.path(store)?,
        );
        let latest = (games.into_iter().find(|path| !is_blank(path)))
            .with_context(|| format!("there is no game to resume in {}", folder.display()))?;
        let has_no_move = Journal::read(host, &latest).is_ok_and(|game| game.moves() == 0);
        Ok(has_no_move
            .then(|| unfinished(host))
            .flatten()
            .unwrap_or(latest))
    }

    pub(in crate::play) fn state(&self) -> State {
        State {
            saver: self.saver.clone(),
            headers: (!self.saver.has_begun()).then(|| self.record().without_answers().to_string()),
            steps: self.steps_looked_back(),
            is_on_emulator: self.engines.is_emulator(),
        }
    }

    pub(in crate::play) fn restore(host: &Rc<dyn Host>, mut state: State) -> Result<Self> {
        let unbegun = || as_document(state.headers.unwrap_or_default().into());
        let document = state
            .saver
            .read_again(host.store())?
            .unwrap_or_else(unbegun);
        let journal = Journal::parse(&document)?;
        require_edition(&document.name, journal.record())?;
        let engines = match state.is_on_emulator {
            true => Engines::Emulator(host.computer()?, None),
            false => Engines::Port,
        };
        let mut session = Self {
            saver: state.saver,
            ..Self::new(host, engines, journal)?
        };
        session.look_back_again(state.steps)?;
        Ok(session)
    }

    pub(in crate::play) fn document(&self) -> Document {
        as_document(self.journal.bytes())
    }

    pub(in crate::play) fn saver(&self) -> &Saver {
        &self.saver
    }

    /// What the player should know about the saving.
    pub(in crate::play) fn notices(&self) -> Vec<Notice> {
        let mut notices = self.saver.notices();
        if self.saver.has_begun() && !self.steps_looked_back().is_empty() {
            notices.push(Notice::note(
                "the saved game stays whole: Redo goes forward, and another move starts a new file",
            ));
        }
        notices
    }

    /// Whether there is an unfinished game that could be carried on instead of this one.
    pub(in crate::play) fn can_resume(&self) -> bool {
        self.record().answers.is_empty()
            && self.engines.listing().is_none()
            && unfinished(&*self.host).is_some()
    }

    /// Turns to the user's latest unfinished game.
    pub(in crate::play) fn resume(&mut self) -> Result<()> {
        let path = unfinished(&*self.host).context("there is no unfinished game")?;
        let record = Document::read(self.host.store(), &path)?;
        self.start(self.engines.clone(), Some(Journal::parse(&record)?))?;
        self.saver.open(self.host.store(), &record, Subject::Game);
        Ok(())
    }

    /// Says where the game is saved, or fails if it is not.
    pub(in crate::play) fn close(&mut self) -> Result<Option<Notice>, Notice> {
        let written = self.saver.close(self.host.store())?;
        let path = self.saver.path().or(written.as_deref());
        Ok(path.map(saving::note_of_record))
    }
}

fn as_document(record: Vec<u8>) -> Document {
    Document::new(saving::file_name(Kind::Record), Kind::Record, record)
}

fn unfinished(host: &dyn Host) -> Option<PathBuf> {
    let games = saving::saved_games(host.store(), Kind::Record).ok()?;
    let mut recent = games.into_iter().take(RECENT_GAMES);
    let is_under_way =
        |game: Journal| game.moves() > 0 && !game.is_finished() && game.record().listing.is_none();
    recent.find(|path| Journal::read(host, path).is_ok_and(is_under_way))
}
