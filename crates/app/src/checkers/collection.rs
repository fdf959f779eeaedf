//! The records of a PDN file, to be opened one at a time.

use std::fmt::Display;

use anyhow::{Context, Result, bail, ensure};
use draughts_checkers::pdn::{self, Error, Record};
use serde::{Deserialize, Serialize};

use super::study::Study;
use crate::document::Document;
use crate::kind::Kind;
use crate::notice::{Notice, Remedy};
use crate::saving::{Saver, Subject};
use crate::store::Store;

const MOST_COMPLAINTS: usize = 10;

/// The records in a file's text. There must be at least one.
pub fn records<'a>(
    name: &str,
    text: &'a str,
) -> Result<impl Iterator<Item = Result<Record<'a>, Error>> + use<'a>> {
    ensure!(!text.contains('\0'), "{name} is not text");
    let mut records = pdn::read(text).peekable();
    ensure!(
        records.peek().is_some(),
        "{name} holds no PDN record: it has no tag and no move"
    );
    Ok(records)
}

/// What is wrong with a record, and where.
pub fn complaint(name: &str, number: usize, error: &impl Display) -> String {
    format!("{name}: record {number}, {error}")
}

pub(super) struct Collection {
    name: String,
    /// Its file is never overwritten.
    pub(super) file: Saver,
    /// Each legal record's text, which is far smaller than its game.
    records: Vec<Result<String, Error>>,
    /// The number of the record that was opened last.
    current: usize,
    is_too_large_to_store: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct State {
    name: String,
    file: Saver,
    current: usize,
    /// The record on show, if the file is too large to store.
    excerpt: Option<String>,
}

impl Collection {
    /// Reads a file, tells the user of its bad records, and stores it if it was given.
    pub(super) fn open(
        store: &dyn Store,
        file: &Document,
        notices: &mut Vec<Notice>,
    ) -> Result<Self> {
        let mut collection = Self::read(file, notices)?;
        let subject = match collection.len() {
            1 => Subject::Game,
            _ => Subject::Named(file.name.clone()),
        };
        collection.file.open(store, file, subject);
        collection.is_too_large_to_store =
            collection.file.is_apart() && !collection.file.has_begun();
        Ok(collection)
    }

    fn read(file: &Document, notices: &mut Vec<Notice>) -> Result<Self> {
        let text = file.text();
        let records = records(&file.name, &text)?;
        let records: Vec<_> = records
            .map(|read| read.map(|record| record.text().to_owned()))
            .collect();
        let mut bad = (1..)
            .zip(&records)
            .filter_map(|(number, read)| Some((number, read.as_ref().err()?)));
        for (number, error) in bad.by_ref().take(MOST_COMPLAINTS) {
            notices.push(Notice::warning(complaint(&file.name, number, error)));
        }
        if let more @ 1.. = bad.count() {
            notices.push(
                Notice::warning(format!("{more} more records are illegal")).with(Remedy::CheckPdn),
            );
        }
        let first = records.iter().position(Result::is_ok);
        Ok(Self {
            name: file.name.clone(),
            file: Saver::new(Kind::Pdn),
            current: 1 + first.with_context(|| format!("{} holds no legal record", file.name))?,
            records,
            is_too_large_to_store: false,
        })
    }

    pub(super) fn state(&self) -> State {
        let shown = self.records[self.current - 1].as_ref().ok();
        State {
            name: self.name.clone(),
            file: self.file.clone(),
            current: self.current,
            excerpt: shown.filter(|_| self.is_too_large_to_store).cloned(),
        }
    }

    pub(super) fn restore(store: &dyn Store, mut state: State) -> Result<Self> {
        let is_too_large_to_store = state.excerpt.is_some();
        let excerpt = (state.excerpt).map(|text| Document::new(&state.name, Kind::Pdn, text));
        let file = state.file.read_again(store)?.or(excerpt);
        let file = file.with_context(|| format!("{} has been deleted", state.name))?;
        let read = Self::read(&file, &mut Vec::new())?;
        let same_record = read.legal().find(|&number| number == state.current);
        Ok(Self {
            name: state.name,
            file: state.file,
            current: same_record.unwrap_or(read.current),
            is_too_large_to_store,
            ..read
        })
    }

    pub(super) fn notices(&self) -> Vec<Notice> {
        let mut notices = self.file.notices();
        notices.extend(self.is_too_large_to_store.then(|| {
            Notice::warning(format!(
                "{} is over 2 MiB, too large to store, so a reload brings back only the record on show",
                self.name
            ))
        }));
        notices
    }

    pub(super) fn current(&self) -> usize {
        self.current
    }

    pub(super) fn len(&self) -> usize {
        self.records.len()
    }

    /// The numbers, from 1, of the records that can be opened.
    fn legal(&self) -> impl Iterator<Item = usize> {
        (1..=self.len()).filter(|number| self.records[number - 1].is_ok())
    }

    /// The legal record that is so many after the one last opened, or before it, or as far as there are any.
    pub(super) fn skipping(&self, count: isize) -> Result<usize> {
        let wanted = self.current.saturating_add_signed(count);
        let onward = self
            .legal()
            .filter(|number| number.cmp(&self.current) == count.cmp(&0));
        let end = if count > 0 { "last" } else { "first" };
        (onward.min_by_key(|number| number.abs_diff(wanted)))
            .with_context(|| format!("this is the {end} record"))
    }

    pub(super) fn turn_to(&mut self, number: usize) -> Result<Study> {
        let text = match self.records.get(number.wrapping_sub(1)) {
            Some(Ok(text)) => text,
            Some(Err(error)) => bail!(complaint(&self.name, number, error)),
            None => bail!("the records of {} are 1 to {}", self.name, self.len()),
        };
        let record = pdn::read(text).next().context("the record is empty")??;
        self.current = number;
        Ok(Study::of(&record, number, self.len()))
    }
}
