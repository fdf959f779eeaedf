//! A session's files: the records that it opens, the one that it saves, and its state.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result};
use draughts_port::Edition;
use serde::{Deserialize, Serialize};

use super::Session;
use crate::document::Document;
use crate::host::Host;
use crate::kind::Kind;
use crate::notice::Notice;
use crate::play::engines::Engines;
use crate::play::journal::Journal;
use crate::saving::{self, Saver};
use crate::store::GAMES;

/// How many saved games are looked at for an unfinished one.
const RECENT_GAMES: usize = 50;

/// What a session needs to come back as it was.
#[derive(Serialize, Deserialize)]
pub(in crate::play) struct State {
    record: Vec<u8>,
    is_on_emulator: bool,
    saver: Saver,
}

impl Session {
    /// The game in a record. If that is a file, the game goes on being saved there.
    pub fn open(host: &Rc<dyn Host>, engines: Engines, record: &Document) -> Result<Self> {
        let mut session = Self::new(host, engines, Journal::parse(record)?)?;
        let content = Some(record.bytes.clone());
        session
            .saver
            .open(host.store(), &record.name, &record.origin, content);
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
            store.data_path(GAMES)?,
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
            record: self.journal.bytes(),
            is_on_emulator: self.engines.is_emulator(),
            saver: self.saver.clone(),
        }
    }

    pub(in crate::play) fn restore(host: &Rc<dyn Host>, state: State) -> Result<Self> {
        let engines = match state.is_on_emulator {
            true => Engines::Emulator(host.computer()?, None),
            false => Engines::Port,
        };
        let journal = Journal::parse(&as_document(state.record))?;
        Ok(Self {
            saver: state.saver,
            ..Self::new(host, engines, journal)?
        })
    }

    pub(in crate::play) fn document(&self) -> Document {
        as_document(self.journal.bytes())
    }

    pub(in crate::play) fn notices(&self) -> Vec<Notice> {
        self.saver.notices()
    }

    pub(in crate::play) fn is_from_link(&self) -> bool {
        self.saver.is_from_link()
    }

    /// Whether there is an unfinished game that could be carried on instead of this one.
    pub(in crate::play) fn can_resume(&self) -> bool {
        self.record().answers.is_empty()
            && self.engines.listing().is_none()
            && unfinished(&*self.host).is_some()
    }

    /// Turns to the user's latest unfinished game or, if there is none, to a new one.
    pub(in crate::play) fn resume(&mut self) -> Result<()> {
        let Some(path) = unfinished(&*self.host) else {
            return self.new_game(Edition::default());
        };
        let record = Document::read(self.host.store(), &path)?;
        self.start(self.engines.clone(), Some(Journal::parse(&record)?))?;
        (self.saver).open(
            self.host.store(),
            &record.name,
            &record.origin,
            Some(record.bytes),
        );
        Ok(())
    }

    /// Says where the game is saved, or fails if it is not.
    pub(in crate::play) fn close(&mut self) -> Result<Option<Notice>, Notice> {
        let written = self.saver.close(self.host.store())?;
        let path = self.saver.path().or(written.as_deref());
        Ok(path.map(|path| Notice::note(format!("the game record is {}", path.display()))))
    }
}

fn as_document(record: Vec<u8>) -> Document {
    Document::new(saving::file_name(Kind::Record), Kind::Record, record)
}

fn unfinished(host: &dyn Host) -> Option<PathBuf> {
    let games = saving::saved_games(host.store(), Kind::Record).ok()?;
    let mut recent = games.into_iter().take(RECENT_GAMES);
    recent.find(|path| Journal::read(host, path).is_ok_and(|game| game.is_under_way()))
}
