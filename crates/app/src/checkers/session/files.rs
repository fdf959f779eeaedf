//! A session's files: the records that it opens, the game that it saves, and its state.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result};
use draughts_checkers::{Position, Side, pdn};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Phase, Session, Table};
use crate::action::Seat;
use crate::checkers::collection::{self, Collection};
use crate::checkers::pairing::{Pairing, Preferences};
use crate::checkers::played::{Played, Source};
use crate::checkers::study::Study;
use crate::document::{Document, Origin};
use crate::host::Host;
use crate::kind::Kind;
use crate::notice::Notice;
use crate::saving::{self, Saver};
use crate::store::GAMES;

const NO_FILE: &str = "no PDN file is open";

/// How far a saved game has got, from the most worth resuming to the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Progress {
    UnderWay,
    /// Only the computer has moved.
    Opened,
    Finished,
}

/// The latest of the saved games that are most worth resuming, if it is at least as good as `worst`.
fn latest_saved(host: &dyn Host, worst: Progress) -> Option<PathBuf> {
    let progress = |path: &PathBuf| {
        let text = Document::read(host.store(), path).ok()?.text();
        let records: Vec<_> = pdn::read(&text).take(2).collect();
        let [Ok(record)] = &records[..] else {
            return None;
        };
        let first = record.game().positions()[0].turn();
        match (record.is_finished(), record.plies(), Pairing::of(record)) {
            (true, ..) => Some(Progress::Finished),
            (_, 0, _) => None,
            (_, 1, Some(pairing)) if !pairing.seat.has(first) => Some(Progress::Opened),
            _ => Some(Progress::UnderWay),
        }
    };
    let games = saving::saved_games(host.store(), Kind::Pdn)
        .ok()?
        .into_iter();
    let games = games.filter_map(|path| Some((progress(&path).filter(|&got| got <= worst)?, path)));
    games.min_by_key(|&(got, _)| got).map(|(_, path)| path)
}

#[derive(Serialize, Deserialize)]
struct State {
    collection: Option<collection::State>,
    /// The game being played, as PDN.
    played: Option<(String, Source)>,
    ply: Option<usize>,
    pairing: Preferences,
    preferences: Preferences,
    is_black_at_bottom: bool,
    saver: Saver,
}

impl Session {
    /// A new game with the remembered level and side or, if it `resumes`, the latest unfinished one.
    pub(in crate::checkers) fn fresh(host: &Rc<dyn Host>, resumes: bool) -> Self {
        let resume = || {
            let latest =
                Document::read(host.store(), &latest_saved(&**host, Progress::Opened)?).ok()?;
            Self::open(host, &latest, None, Preferences::default(), &mut Vec::new()).ok()
        };
        let remembered = Preferences::default().or_remembered(&**host);
        (resumes.then(resume).flatten())
            .unwrap_or_else(|| Self::begin(host, Position::START, remembered))
    }

    /// The saved game to resume: the latest unfinished one or, if there is none, the latest.
    pub fn latest(host: &dyn Host) -> Result<PathBuf> {
        let folder = host.store().data_path(GAMES)?;
        latest_saved(host, Progress::Finished).with_context(|| {
            format!(
                "there is no unfinished game to resume in {}",
                folder.display()
            )
        })
    }

    /// Saves the game in a new file of the user's choice.
    pub fn keep_at(&mut self, path: &Path) -> Result<()> {
        (self.saver).begin_at(self.host.store(), path, self.document().bytes)
    }

    /// Resumes a file that is one unfinished game, and opens any other for reading.
    pub fn open(
        host: &Rc<dyn Host>,
        file: &Document,
        number: Option<NonZeroUsize>,
        preferences: Preferences,
        notices: &mut Vec<Notice>,
    ) -> Result<Self> {
        let collection = Collection::read(file, notices)?;
        let number = (number
            .map(NonZeroUsize::get)
            .or_else(|| collection.legal().next()))
        .with_context(|| format!("{} holds no legal record", file.name))?;
        let mut session = Self::begin(host, Position::START, preferences);
        session.pairing.level = preferences.or_remembered(&**host).level.unwrap_or_default();
        session.collection = Some(collection);
        session.open_record(number)?;
        // Somebody else's game that comes as a link was sent to be read.
        let resumes = |study: &Study| {
            study.can_be_resumed() && (study.pairing.is_some() || file.origin != Origin::Link)
        };
        if !session.has_collection() && session.study().is_some_and(resumes) {
            session.go_to(usize::MAX);
            session.play_from_here();
        }
        Ok(session)
    }

    /// If the file is one game that was finished here, shows its end instead of its start.
    pub fn with_result_shown(mut self) -> Self {
        if !self.has_collection() && self.study().is_some_and(|study| study.pairing.is_some()) {
            self.go_to(usize::MAX);
        }
        self
    }

    pub(super) fn open_record(&mut self, number: usize) -> Result<()> {
        let collection = self.collection.as_mut().context(NO_FILE)?;
        let study = collection.open(number)?;
        let Preferences { level, side } = self.preferences;
        self.bottom = study.game.positions()[0].turn();
        let seat = side.or(study.pairing.map(|recorded| recorded.seat));
        let level = level.or(study.pairing.map(|recorded| recorded.level));
        (self.saver).open(
            self.host.store(),
            collection.name(),
            collection.origin(),
            None,
        );
        (self.table, self.review) = (Table::Reading(study), Some(0));
        self.pairing.level = level.unwrap_or(self.pairing.level);
        self.sit(seat.unwrap_or(Seat::One(self.bottom)));
        self.interrupt();
        Ok(())
    }

    /// Whether there are other records to turn to.
    pub(in crate::checkers) fn has_collection(&self) -> bool {
        self.collection
            .as_ref()
            .is_some_and(|collection| collection.len() > 1)
    }

    /// Opens the legal record after the one last opened, or the one before.
    pub(super) fn turn_page(&mut self, is_forwards: bool) -> Result<()> {
        let collection = self.collection.as_ref().context(NO_FILE)?;
        self.open_record(collection.neighbour(is_forwards)?)
    }

    /// Starts playing from the position on show.
    pub(super) fn play_from_here(&mut self) {
        let Some(ply) = self.review.take() else {
            return;
        };
        let is_at_end = ply == self.plies();
        let mut played = Played::new(&*self.host, self.game().clone(), self.pairing);
        played.source = match &self.table {
            Table::Playing(old) => old.source.clone(),
            Table::Reading(study) => Source {
                title: Some(study.title.clone())
                    .filter(|title| !title.is_empty() && study.pairing.is_none()),
                comments: study.comments.clone(),
                text: Some(study.text.clone()),
            },
        };
        if !is_at_end {
            played.cut_to(ply);
        }
        match (&self.table, &self.collection) {
            (Table::Reading(study), Some(collection)) => {
                let recorded = study.pairing.filter(|_| is_at_end);
                if let Some(recorded) = recorded {
                    played.date = study.date.clone();
                    played.pairing = if played.game.outcome().is_some() {
                        recorded
                    } else {
                        self.pairing
                    };
                }
                // Only an unfinished game goes on in its own file. Every other file stays as it is.
                let own = recorded
                    .filter(|_| played.game.outcome().is_none())
                    .and(collection.own_content());
                (self.saver).open(
                    self.host.store(),
                    collection.name(),
                    collection.origin(),
                    own,
                );
                if study.pairing.is_none() {
                    let to_move = Seat::One(played.game.position().turn());
                    played.pairing.seat = self.preferences.side.unwrap_or(to_move);
                }
            }
            _ => self.saver.branch(),
        }
        if played.game.outcome().is_none() && played.pairing.seat != self.pairing.seat {
            self.sit(played.pairing.seat);
        }
        self.table = Table::Playing(played);
    }

    /// The game on show, with its names and comments.
    pub(in crate::checkers) fn document(&self) -> Document {
        let text = match &self.table {
            Table::Playing(played) => played.pdn_with_comments(),
            Table::Reading(study) => study.text.clone(),
        };
        Document::new(saving::file_name(Kind::Pdn), Kind::Pdn, text)
    }

    /// Whether there is more to come back to than the saved game holds: a ply, or a collection.
    pub fn has_a_place_to_keep(&self) -> bool {
        matches!(self.phase(), Phase::Review(_)) || self.has_collection()
    }

    /// The file that the game is saved in, if it has one.
    pub fn file(&self) -> Option<&Path> {
        self.saver.path()
    }

    /// Whether this is the collection that is open, and it has not changed since.
    pub fn has_open(&self, file: &Document) -> bool {
        self.collection
            .as_ref()
            .is_some_and(|collection| collection.len() > 1 && collection.is(file))
    }

    /// All that [`Self::restore`] needs.
    pub fn state(&self) -> Value {
        let played = match &self.table {
            Table::Playing(played) => Some((played.pdn(), played.source.clone())),
            Table::Reading(_) => None,
        };
        let state = State {
            collection: self.collection.as_ref().map(Collection::state),
            played,
            ply: self.review,
            pairing: Preferences {
                level: Some(self.pairing.level),
                side: Some(self.pairing.seat),
            },
            preferences: self.preferences,
            is_black_at_bottom: self.bottom == Side::Black,
            saver: self.saver.clone(),
        };
        // JSON cannot hold a path that is not Unicode. Such a state is not restored.
        serde_json::to_value(state).unwrap_or_default()
    }

    /// Comes back to a state. It writes nothing.
    pub fn restore(host: &Rc<dyn Host>, state: Value) -> Result<Self> {
        let state: State = serde_json::from_value(state)?;
        let mut session = Self::begin(host, Position::START, state.pairing);
        let collection = state
            .collection
            .map(|state| Collection::restore(host.store(), state));
        session.collection = collection.transpose()?;
        session.table = match (state.played, &mut session.collection) {
            (Some((pdn, source)), _) => {
                let saved = Study::of(&pdn::read(&pdn).next().context("the game is empty")??, 1, 1);
                let pairing = saved.pairing.filter(|_| saved.game.outcome().is_some());
                let pairing: Pairing = pairing.unwrap_or(session.pairing);
                Table::Playing(Played {
                    is_final: saved.game.outcome().is_some(),
                    game: saved.game,
                    pairing,
                    date: saved.date,
                    source,
                })
            }
            (None, collection) => {
                let collection = collection.as_mut().context(NO_FILE)?;
                Table::Reading(collection.open(collection.current())?)
            }
        };
        session.review = state.ply.map(|ply| ply.min(session.plies()));
        session.bottom = if state.is_black_at_bottom {
            Side::Black
        } else {
            Side::White
        };
        (session.preferences, session.saver) = (state.preferences, state.saver);
        Ok(session)
    }

    pub(in crate::checkers) fn is_from_link(&self) -> bool {
        self.saver.is_from_link()
    }

    /// Turns from a link's game to the user's latest unfinished one, or to a new one.
    pub(super) fn resume(&mut self) {
        let own = Self::fresh(&self.host, true);
        let mut left = std::mem::replace(self, own);
        self.saver.take_unsaved_from(&mut left.saver);
    }

    /// What the player should know about the saving and about the file.
    pub(in crate::checkers) fn notices(&self) -> Vec<Notice> {
        let mut notices = self.saver.notices();
        notices.extend(self.collection.as_ref().and_then(Collection::warning));
        notices
    }

    /// Says where the game is saved, or fails if it is not.
    pub(in crate::checkers) fn close(&mut self) -> Result<Option<Notice>, Notice> {
        let written = self.saver.close(self.host.store())?;
        Ok(written
            .map(|path| Notice::note("the game is saved").with(self.saver.how_to_open(&path))))
    }
}
