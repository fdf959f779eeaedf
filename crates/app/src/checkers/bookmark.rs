//! The user's place in each PDN file that was read lately, kept in the store for another day.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::kind::Kind;
use crate::store::Store;

const FILE: &str = "checkers-bookmark.json";
const MOST_FILES: usize = 20;

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Bookmark {
    pub(super) file: PathBuf,
    pub(super) record: usize,
    /// The game that was being played on from that record.
    pub(super) game: Option<PathBuf>,
    /// The ply on show, unless it was the position in play.
    pub(super) ply: Option<usize>,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Bookmarks {
    /// Latest first.
    places: Vec<Bookmark>,
    /// Whether the user has turned to a game since.
    has_moved_on: bool,
}

impl Bookmarks {
    pub(super) fn read(store: &dyn Store) -> Self {
        Self::parse(store, &content(store))
    }

    fn parse(store: &dyn Store, json: &[u8]) -> Self {
        serde_json::from_slice(json).unwrap_or_else(|_| Self {
            places: Vec::from_iter(released(store, json)),
            has_moved_on: false,
        })
    }

    /// Where the user left off, unless that was in a game.
    pub(super) fn latest(&self) -> Option<&Bookmark> {
        self.places.first().filter(|_| !self.has_moved_on)
    }

    pub(super) fn in_file(&self, file: &Path) -> Option<&Bookmark> {
        self.places.iter().find(|place| place.file == file)
    }

    /// Records where the user is: at a place or, with none, in a game.
    pub(super) fn write(store: &dyn Store, place: Option<&Bookmark>) -> Result<()> {
        let old = content(store);
        let mut all = Self::parse(store, &old);
        if all.latest() == place {
            return Ok(());
        }
        all.places
            .retain(|other| place.is_none_or(|place| place.file != other.file));
        all.places.splice(..0, place.cloned());
        all.places.truncate(MOST_FILES);
        all.has_moved_on = place.is_none();
        // If another window has just written it, that window's place is as good.
        store.replace(&store.data_path(FILE)?, &old, &serde_json::to_vec(&all)?)?;
        Ok(())
    }
}

fn content(store: &dyn Store) -> Vec<u8> {
    let read = |path: PathBuf| store.read(&path, Kind::Pdn.limit(""));
    store.data_path(FILE).and_then(read).unwrap_or_default()
}

/// The place in a bookmark of an earlier release, which held a copy of the whole session.
fn released(store: &dyn Store, json: &[u8]) -> Option<Bookmark> {
    let session: Value = serde_json::from_slice(json).ok()?;
    let number = |pointer| Some(session.pointer(pointer)?.as_u64()? as usize);
    let path = |pointer| {
        let path = Path::new(session.pointer(pointer)?.as_str()?);
        let beside = store.data_path("").ok()?.join(path);
        Some(store.full_path(store.time_written(&beside).map_or(path, |_| &beside)))
    };
    let game = path("/saver/game/file/0");
    let file = path("/collection/origin/File").or(game.clone())?;
    Some(Bookmark {
        record: number("/collection/current").unwrap_or(1),
        game: game.filter(|game| *game != file),
        ply: number("/ply"),
        file,
    })
}
