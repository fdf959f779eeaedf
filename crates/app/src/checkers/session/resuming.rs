//! Coming back to a game or a record: the latest, the one at a bookmark, or the one in a state.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result};
use draughts_checkers::{Position, Side};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Session;
use crate::checkers::bookmark::{Bookmark, Bookmarks};
use crate::checkers::collection::{self, Collection};
use crate::checkers::pairing::Preferences;
use crate::checkers::study::{Progress, Study};
use crate::document::{Document, Origin};
use crate::host::Host;
use crate::kind::Kind;
use crate::notice::Notice;
use crate::saving::{self, Saver, Subject};
use crate::store::Folder;

#[derive(Serialize, Deserialize)]
struct State {
    collection: Option<collection::State>,
    saver: Saver,
    has_record: bool,
    is_reading: bool,
    /// Whether the game has been taken back, with no change to any file.
    is_cut: bool,
    /// The length of the game. What follows holds only while its file is still that long.
    plies: usize,
    review: Option<usize>,
    pairing: Preferences,
    asked: Preferences,
    is_seated: bool,
    is_black_at_bottom: bool,
}

impl Session {
    /// A new game, with the remembered level and side.
    pub(crate) fn fresh(host: &Rc<dyn Host>) -> Self {
        let remembered = Preferences::default().or_remembered(&**host);
        Self::begin(host, Position::START, remembered)
    }

    /// The user's latest unfinished game, or else a new one.
    pub(crate) fn own(host: &Rc<dyn Host>) -> Self {
        let resume = || {
            let latest = read(&**host, &latest_saved(&**host, Progress::Opened).ok()??).ok()?;
            Self::open(host, &latest, None, Preferences::default(), &mut Vec::new()).ok()
        };
        resume().unwrap_or_else(|| Self::fresh(host))
    }

    /// The collection that the user was last reading, or else as [`Self::own`].
    pub(crate) fn where_left(host: &Rc<dyn Host>) -> Self {
        let reading = Self::at_latest_bookmark(host, Preferences::default());
        (reading.filter(Self::has_collection)).unwrap_or_else(|| Self::own(host))
    }

    /// Where the user left off: at the bookmark, or in the latest game, preferring an unfinished one.
    pub fn resume_latest(
        host: &Rc<dyn Host>,
        asked: Preferences,
        notices: &mut Vec<Notice>,
    ) -> Result<Self> {
        if let Some(session) = Self::at_latest_bookmark(host, asked) {
            return Ok(session);
        }
        let folder = Folder::Games.path(host.store())?;
        let none = || {
            format!(
                "there is no unfinished game to resume in {}",
                folder.display()
            )
        };
        let latest = latest_saved(&**host, Progress::Finished)?.with_context(none)?;
        Self::resume(host, &read(&**host, &latest)?, asked, notices)
    }

    /// As [`Self::open`], but at a stored collection's bookmark, or at the end of a game played here.
    pub fn resume(
        host: &Rc<dyn Host>,
        file: &Document,
        asked: Preferences,
        notices: &mut Vec<Notice>,
    ) -> Result<Self> {
        let mut session = Self::open(host, file, None, asked, notices)?;
        if !session.has_collection() && session.study().is_some_and(|study| study.players.is_some())
        {
            session.go_to(usize::MAX);
        } else if session.has_collection()
            && let Origin::File(path) = &file.origin
            && let Some(place) =
                Bookmarks::read(host.store()).in_file(&host.store().full_path(path))
            && session.open_record(place.record).is_ok()
        {
            session.return_to(place);
        }
        Ok(session)
    }

    fn at_latest_bookmark(host: &Rc<dyn Host>, asked: Preferences) -> Option<Self> {
        let bookmarks = Bookmarks::read(host.store());
        let place = bookmarks.latest()?;
        let file = read(&**host, &place.file).ok()?;
        let number = NonZeroUsize::new(place.record);
        let mut session = Self::open(host, &file, number, asked, &mut Vec::new()).ok()?;
        session.return_to(place);
        Some(session)
    }

    /// Goes from the start of a bookmark's record to its game, if that is still there, and its ply.
    fn return_to(&mut self, place: &Bookmark) {
        let Some(path) = &place.game else {
            return self.go_to(place.ply.unwrap_or(self.plies_shown()));
        };
        if let Ok(game) = read(&*self.host, path)
            && let Ok(saved) = Study::only_one_in(&game)
        {
            self.saver.open(self.host.store(), &game, Subject::Game);
            self.take_up(&saved, &game);
            self.go_to(place.ply.unwrap_or(usize::MAX));
        }
    }

    /// Plays on in the saver's file, unless its game is over or somebody has added to it.
    fn take_up(&mut self, saved: &Study, file: &Document) {
        self.set_out(saved);
        (self.record).take_if(|record| record.game.positions()[0] != saved.game.positions()[0]);
        (self.is_reading, self.review) = (false, None);
        if self.game().outcome().is_some() || self.played.pdn().as_bytes() != file.bytes {
            self.saver.make_final();
        }
    }

    /// Where the user is, if that is more than the saved game can tell.
    fn place(&self) -> Option<Bookmark> {
        let full_path = |path: &Path| self.host.store().full_path(path);
        let game = self.saver.path().map(full_path);
        match (&self.collection, self.study().or(self.record_tried())) {
            (Some(collection), Some(_)) => Some(Bookmark {
                file: full_path(collection.file.path()?),
                record: collection.current(),
                ply: game
                    .as_ref()
                    .map_or(Some(self.plies_shown()), |_| self.review),
                game,
            }),
            _ => Some(Bookmark {
                file: game?,
                record: 1,
                game: None,
                ply: Some(self.review?),
            }),
        }
    }

    /// Writes the bookmark, if the user has moved since it was last written from here.
    pub(in crate::checkers) fn mark_place(&mut self) -> Result<()> {
        let place = self.place();
        if place != self.marked {
            Bookmarks::write(self.host.store(), place.as_ref())?;
            self.marked = place;
        }
        Ok(())
    }

    /// As [`Self::mark_place`]. A move in an ordinary game also makes that the one to resume.
    pub(super) fn mark_move(&mut self) {
        self.marked = self.place();
        // The move itself is saved or warned of, and matters more.
        let _ = Bookmarks::write(self.host.store(), self.marked.as_ref());
    }

    pub(in crate::checkers) fn state(&self) -> Value {
        let has_source = self.record.is_some() || self.saver.has_begun();
        let state = State {
            collection: self.collection.as_ref().map(Collection::state),
            saver: self.saver.clone(),
            has_record: self.record.is_some(),
            is_reading: self.is_reading,
            is_cut: !self.is_reading
                && has_source
                && !self.saver.is_kept_up()
                && self.game().outcome().is_none(),
            plies: self.plies(),
            review: self.review,
            pairing: Preferences {
                level: Some(self.pairing.level),
                side: Some(self.pairing.seat),
            },
            asked: self.asked,
            is_seated: self.is_seated,
            is_black_at_bottom: self.bottom == Side::Black,
        };
        // JSON cannot hold a path that is not Unicode. Such a state is not restored.
        serde_json::to_value(state).unwrap_or_default()
    }

    /// Reads a state's files again. It writes nothing.
    pub(crate) fn restore(host: &Rc<dyn Host>, state: Value) -> Result<Self> {
        let (store, state) = (host.store(), serde_json::from_value::<State>(state)?);
        let mut session = Self::fresh(host);
        session.asked = state.asked;
        match state
            .collection
            .map(|collection| Collection::restore(store, collection))
        {
            Some(Ok(collection)) => {
                let number = session.collection.insert(collection).current();
                if state.has_record {
                    session.open_record(number)?;
                }
            }
            // A game with a file of its own can do without the record that it began from.
            Some(Err(error)) if state.has_record && !state.saver.has_begun() => return Err(error),
            _ => {}
        }
        session.saver = state.saver;
        if let Some(game) = session.saver.read_again(store)? {
            session.take_up(&Study::only_one_in(&game)?, &game);
        } else if !state.is_reading {
            session.go_to(usize::MAX);
            session.play_from_here();
        }
        if state.is_cut {
            session.played.cut_to(state.plies);
        }
        if session.plies() == state.plies {
            session.pairing = state.pairing.or(session.pairing);
            (session.review, session.is_seated) = (state.review, state.is_seated);
            session.bottom = if state.is_black_at_bottom {
                Side::Black
            } else {
                Side::White
            };
        } else if let Some(ply) = state.review {
            session.go_to(ply);
        }
        session.marked = session.place();
        Ok(session)
    }
}

fn read(host: &dyn Host, path: &Path) -> Result<Document> {
    Document::read_as(Kind::Pdn, host.store(), path)
}

/// The latest of the saved games that are most worth resuming, if it is at least as good as `worst`.
fn latest_saved(host: &dyn Host, worst: Progress) -> Result<Option<PathBuf>> {
    let progress = |path: &Path| Some(Study::only_one_in(&read(host, path).ok()?).ok()?.progress());
    let games = saving::saved_games(host.store(), Kind::Pdn)?.into_iter();
    let games = games.filter_map(|path| Some((progress(&path).filter(|&got| got <= worst)?, path)));
    Ok(games.min_by_key(|&(got, _)| got).map(|(_, path)| path))
}
