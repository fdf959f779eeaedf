//! A session's files: the records that it opens, and the game that it saves.

use std::num::NonZeroUsize;
use std::path::Path;
use std::rc::Rc;

use anyhow::{Context, Result};
use draughts_checkers::Position;

use super::Session;
use crate::action::Seat;
use crate::checkers::collection::Collection;
use crate::checkers::pairing::Preferences;
use crate::checkers::played::Played;
use crate::checkers::study::Study;
use crate::document::Document;
use crate::host::Host;
use crate::kind::Kind;
use crate::notice::Notice;
use crate::saving;

const NO_FILE: &str = "no PDN file is open";

impl Session {
    /// Saves the game in a new file of the user's choice.
    pub fn keep_at(&mut self, path: &Path) -> Result<()> {
        (self.saver).begin_at(self.host.store(), path, self.document().bytes)
    }

    /// Resumes a file that is one unfinished game, and opens any other for reading.
    pub fn open(
        host: &Rc<dyn Host>,
        file: &Document,
        number: Option<NonZeroUsize>,
        asked: Preferences,
        notices: &mut Vec<Notice>,
    ) -> Result<Self> {
        let collection = Collection::open(host.store(), file, notices)?;
        let number = number.map_or(collection.current(), NonZeroUsize::get);
        let is_from_link = collection.file.is_from_link();
        let mut session = Self::begin(host, Position::START, asked.or_remembered(&**host));
        (session.asked, session.collection) = (asked, Some(collection));
        session.open_record(number)?;
        // Somebody else's game that comes as a link was sent to be read.
        let resumes =
            |study: &Study| study.can_be_resumed() && (study.players.is_some() || !is_from_link);
        if session.has_collection() || !session.study().is_some_and(resumes) {
            return Ok(session);
        }
        session.go_to(usize::MAX);
        session.play_from_here();
        // A game goes on in its own file only if saving it there would lose nothing.
        let is_as_saved = session.played.pdn().as_bytes() == file.bytes;
        if let Some(own) = session.collection.take_if(|_| is_as_saved) {
            (session.saver, session.record) = (own.file, None);
        }
        Ok(session)
    }

    pub(super) fn open_record(&mut self, number: usize) -> Result<()> {
        let collection = self.collection.as_mut().context(NO_FILE)?;
        let study = collection.turn_to(number)?;
        self.saver.next_game_from(&collection.file);
        self.bottom = study.game.positions()[0].turn();
        self.set_out(&study);
        (self.record, self.is_reading, self.review) = (Some(study), true, Some(0));
        self.interrupt();
        Ok(())
    }

    /// Puts a record's game on the board, with the level and side that were asked for, or else its own.
    pub(super) fn set_out(&mut self, study: &Study) {
        let players = study.players.as_ref();
        let level = self.asked.level.or_else(|| players?.level());
        let seat = self.asked.side.or_else(|| Some(players?.seat));
        self.pairing.level = level.unwrap_or(self.chosen.level);
        self.is_seated = seat.is_some();
        self.sit(seat.unwrap_or(Seat::One(self.bottom)));
        self.played = Played::of(&*self.host, study, self.pairing.seat);
    }

    /// How many records there are to turn to.
    pub(in crate::checkers) fn records(&self) -> usize {
        self.collection.as_ref().map_or(0, Collection::len)
    }

    pub(in crate::checkers) fn has_collection(&self) -> bool {
        self.records() > 1
    }

    /// Opens the legal record that is so many after the one last opened, or before it.
    pub(super) fn skip_records(&mut self, count: isize) -> Result<()> {
        let collection = self.collection.as_ref().context(NO_FILE)?;
        self.open_record(collection.skipping(count)?)
    }

    /// The problem, or the record of a collection, that the game is played on from.
    pub(in crate::checkers) fn record_tried(&self) -> Option<&Study> {
        let record = self.record.as_ref().filter(|_| !self.is_reading);
        record.filter(|study| study.is_set_up() || self.has_collection())
    }

    /// Starts playing from the position on show. A new file is made at the first new move.
    pub(super) fn play_from_here(&mut self) {
        let Some(ply) = self.review.take() else {
            return;
        };
        if ply < self.plies() {
            self.played.cut_to(ply);
        }
        if std::mem::take(&mut self.is_reading) && !self.is_seated {
            self.sit(Seat::One(self.game().position().turn()));
        }
        self.saver.make_final();
    }

    /// The game on show, with its names and comments.
    pub(in crate::checkers) fn document(&self) -> Document {
        let text = match &self.record {
            Some(record) => self.played.pdn_played_on_from(record),
            None => self.played.pdn(),
        };
        Document::new(saving::file_name(Kind::Pdn), Kind::Pdn, text)
    }

    /// The game's own file, or else that of the record on show.
    pub(in crate::checkers) fn file(&self) -> Option<&Path> {
        let collection = self.collection.as_ref().filter(|_| self.record.is_some());
        self.saver.path().or_else(|| collection?.file.path())
    }

    pub(in crate::checkers) fn is_apart(&self) -> bool {
        self.saver.is_apart()
    }

    /// What the player should know about the saving and about the file.
    pub(in crate::checkers) fn notices(&self) -> Vec<Notice> {
        let mut notices = self.saver.notices();
        notices.extend(self.collection.iter().flat_map(Collection::notices));
        notices.dedup();
        notices
    }

    /// Says where the game is saved, or fails if it is not.
    pub(in crate::checkers) fn close(&mut self) -> Result<Option<Notice>, Notice> {
        if let Some(collection) = &mut self.collection {
            // It is only a copy of what the user gave.
            let _ = collection.file.close(self.host.store());
        }
        let written = self.saver.close(self.host.store())?;
        let note = match (self.mark_place(), &written) {
            (Err(why), _) => Notice::warning(format!("your place will not be remembered: {why:#}")),
            (Ok(()), Some(_)) => Notice::note("the game is saved"),
            (Ok(()), None) => return Ok(None),
        };
        let remedy = written.map(|path| self.saver.how_to_open(&path));
        Ok(Some(Notice { remedy, ..note }))
    }
}
