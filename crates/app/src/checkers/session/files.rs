//! A session's files: the records that it opens, and the game that it saves.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result};
use draughts_checkers::{Position, pdn};

use super::{Preferences, Session};
use crate::checkers::collection::{self, Collection};
use crate::checkers::pairing::{Pairing, Seat};
use crate::checkers::study::{self, Study};
use crate::host::Host;
use crate::saving::Saver;
use crate::text::quoted;

pub(super) const FILE_NAME: &str = "checkers.pdn";
const UNKNOWN_DATE: &str = "????.??.??";
const NO_FILE: &str = "no PDN file is open";

pub(super) fn today(host: &dyn Host) -> String {
    let written = |(year, month, day)| format!("{year:04}.{month:02}.{day:02}");
    host.today().map_or(UNKNOWN_DATE.into(), written)
}

impl Session {
    /// A new game with no options or, to resume, the latest that is unfinished.
    pub fn fresh(host: &Rc<dyn Host>, resumes: bool) -> Self {
        let preferences = Preferences::default();
        let resume = || Self::open(host, &Self::latest(host).ok()?, None, preferences).ok();
        let resumed = resumes.then(resume).flatten();
        resumed.unwrap_or_else(|| Self::begin(host, Position::START, preferences))
    }

    /// The latest game in the data folder that is begun and not finished.
    pub fn latest(host: &Rc<dyn Host>) -> Result<PathBuf> {
        let is_under_way = |path: &PathBuf| {
            let text = collection::read_text(&**host, path).unwrap_or_default();
            let records: Vec<_> = pdn::read(&text).take(2).collect();
            matches!(&records[..], [Ok(it)] if it.plies() > 0 && !it.is_finished())
        };
        let saver = Saver::new(host, FILE_NAME);
        let (games, folder) = (saver.saved_games()?, saver.folder()?);
        (games.into_iter().find(is_under_way)).with_context(|| {
            format!(
                "there is no unfinished game to resume in {}",
                folder.display()
            )
        })
    }

    /// Saves the game in a new file of the user's choice.
    pub fn keep_at(&mut self, path: &Path) -> Result<()> {
        (self.saver).begin_at(path, self.pdn().into(), "choose another name")
    }

    /// Resumes a file that is one unfinished game, and opens any other for study.
    pub fn open(
        host: &Rc<dyn Host>,
        path: &Path,
        number: Option<NonZeroUsize>,
        preferences: Preferences,
    ) -> Result<Self> {
        let collection = Collection::read(&**host, path)?;
        let number = number
            .map(NonZeroUsize::get)
            .or_else(|| collection.legal().next())
            .with_context(|| format!("{} holds no legal record", path.display()))?;
        let record = collection.record(number)?;
        // A record that may be misread is shown, with the doubt, before anyone plays on from it.
        let resumes = collection.len() == 1 && !record.is_finished() && record.notes().is_empty();
        let mut session = Self::begin(host, Position::START, preferences);
        session.collection = Some(collection);
        session.open_record(number)?;
        if resumes {
            session.go_to(usize::MAX);
            session.play_on();
        }
        Ok(session)
    }

    pub(in crate::checkers) fn open_record(&mut self, number: usize) -> Result<()> {
        let collection = self.collection.as_mut().context(NO_FILE)?;
        let record = collection.record(number)?;
        let recorded = Pairing::of(&record);
        self.game = record.game().clone();
        self.comments = study::comments(&record);
        self.study = Some(Study::of(&record, number, collection.len()));
        if let Some(pairing) = recorded {
            // Elsewhere a result may only say how a problem should come out.
            if let Some(outcome) = record.result() {
                self.game.conclude(outcome);
            }
            let (text, date) = (format!("{}\n", record.text()), record.tag("Date"));
            self.date = date.unwrap_or(UNKNOWN_DATE).into();
            let ours = match pairing.wrote(&text, &self.game, date) {
                true => text,
                false => pairing.pdn(&self.game, &self.date),
            };
            self.saver.carry_on_in(collection.path(), ours.into());
        }
        collection.current = number;
        if recorded.is_none() {
            self.use_new_file();
        }

        let Preferences { level, side } = self.preferences;
        self.bottom = self.game.positions()[0].turn();
        self.seat(
            side.or(recorded.map(|it| it.seat))
                .unwrap_or(Seat::One(self.bottom)),
        );
        self.pairing.level = level.or(recorded.map(|it| it.level)).unwrap_or_default();
        self.review = Some(0);
        self.interrupt();
        Ok(())
    }

    /// Whether there are other records to turn to.
    pub(in crate::checkers) fn has_collection(&self) -> bool {
        self.collection.as_ref().is_some_and(|it| it.len() > 1)
    }

    /// Opens the legal record after the one last opened, or the one before.
    pub(in crate::checkers) fn turn_page(&mut self, forwards: bool) -> Result<()> {
        let collection = self.collection.as_ref().context(NO_FILE)?;
        let (mut legal, current) = (collection.legal(), collection.current);
        let number = match forwards {
            true => legal
                .find(|&it| it > current)
                .context("this is the last record"),
            false => legal
                .rfind(|&it| it < current)
                .context("this is the first record"),
        };
        drop(legal);
        self.open_record(number?)
    }

    /// The game as it is saved.
    pub fn pdn(&self) -> String {
        self.pairing.pdn(&self.game, &self.date)
    }

    pub(super) fn use_new_file(&mut self) {
        self.saver.next_game();
        self.date = today(&*self.host);
    }

    /// A change of level or side is no reason to start a file.
    pub(super) fn save_pairing(&mut self) {
        if self.saver.path().is_some() && self.study.is_none() {
            self.save();
        }
    }

    pub(super) fn save(&mut self) {
        self.saver.save(self.pdn().into());
    }

    /// Says where the game is saved, or fails if it is not.
    pub(in crate::checkers) fn close(&mut self) -> Result<()> {
        if let Some(path) = self.saver.close()? {
            let command = format!("draughts checkers --pdn {}", quoted(path));
            self.host
                .note(&format!("saved; `{command}` opens the game again"));
        }
        Ok(())
    }
}
