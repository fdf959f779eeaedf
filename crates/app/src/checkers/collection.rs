//! The records of a PDN file, to be opened one at a time.

use std::fmt::Display;

use anyhow::{Context, Result, bail, ensure};
use draughts_checkers::pdn::{self, Error, Record};
use serde::{Deserialize, Serialize};

use super::pairing::Pairing;
use super::study::Study;
use crate::document::{Document, Origin};
use crate::kind::Kind;
use crate::notice::{Notice, Remedy};
use crate::store::Store;

const MOST_COMPLAINTS: usize = 10;
/// In bytes. A browser copies the state at every step, so a larger file is left out of it.
const LARGEST_IN_STATE: usize = 2 << 20;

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
    state: State,
    /// Each legal record's text, which is far smaller than its game.
    records: Vec<Result<String, Error>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct State {
    name: String,
    origin: Origin,
    /// The file's text, unless it is too large.
    text: Option<String>,
    /// The number of the record that was opened last.
    current: usize,
    /// Whether the text is one record of a file that was too large to come back whole.
    is_excerpt: bool,
}

impl Collection {
    /// Reads a file, and tells the user of its bad records.
    pub(super) fn read(file: &Document, notices: &mut Vec<Notice>) -> Result<Self> {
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
        let state = State {
            name: file.name.clone(),
            origin: file.origin.clone(),
            text: (text.len() <= LARGEST_IN_STATE).then_some(text),
            current: 0,
            is_excerpt: false,
        };
        Ok(Self { state, records })
    }

    pub(super) fn state(&self) -> State {
        let mut state = self.state.clone();
        if state.text.is_none() && !matches!(state.origin, Origin::File(_)) {
            state.text = self.records[state.current - 1].clone().ok();
            (state.current, state.is_excerpt) = (1, true);
        }
        state
    }

    pub(super) fn restore(store: &dyn Store, state: State) -> Result<Self> {
        let file = match (&state.text, &state.origin) {
            (None, Origin::File(path)) => Document::read_as(Kind::Pdn, store, path)?,
            (text, _) => Document::new(&state.name, Kind::Pdn, text.clone().unwrap_or_default()),
        };
        Ok(Self {
            state,
            ..Self::read(&file, &mut Vec::new())?
        })
    }

    pub(super) fn warning(&self) -> Option<Notice> {
        let name = self.name();
        let warning = format!(
            "only one record of {name} came back, because it is over 2 MiB; open it again for the rest"
        );
        self.state.is_excerpt.then(|| Notice::warning(warning))
    }

    pub(super) fn is(&self, file: &Document) -> bool {
        match &self.state.text {
            Some(text) => *text == file.text(),
            None => self.state.origin == file.origin,
        }
    }

    pub(super) fn name(&self) -> &str {
        &self.state.name
    }

    pub(super) fn origin(&self) -> &Origin {
        &self.state.origin
    }

    pub(super) fn current(&self) -> usize {
        self.state.current
    }

    pub(super) fn len(&self) -> usize {
        self.records.len()
    }

    /// The file's content, if it is one game that we saved and so can be overwritten with no loss.
    pub(super) fn own_content(&self) -> Option<Vec<u8>> {
        let text = self.state.text.as_ref()?;
        let record = pdn::read(text).next()?.ok()?;
        let is_ours = Pairing::of(&record)?.wrote(text, record.game(), record.tag("Date"));
        is_ours.then(|| text.clone().into())
    }

    /// The numbers, from 1, of the records that can be opened.
    pub(super) fn legal(&self) -> impl DoubleEndedIterator<Item = usize> {
        (1..=self.len()).filter(|number| self.records[number - 1].is_ok())
    }

    /// The number of the legal record after the one last opened, or of the one before.
    pub(super) fn neighbour(&self, is_after: bool) -> Result<usize> {
        match is_after {
            true => (self.legal().find(|&number| number > self.current()))
                .context("this is the last record"),
            false => (self.legal().rfind(|&number| number < self.current()))
                .context("this is the first record"),
        }
    }

    pub(super) fn open(&mut self, number: usize) -> Result<Study> {
        let text = match self.records.get(number.wrapping_sub(1)) {
            Some(Ok(text)) => text,
            Some(Err(error)) => bail!(complaint(self.name(), number, error)),
            None => bail!("the records of {} are 1 to {}", self.name(), self.len()),
        };
        let record = pdn::read(text).next().context("the record is empty")??;
        self.state.current = number;
        Ok(Study::of(&record, number, self.len()))
    }
}
