//! The records of a PDN file, to be opened one at a time.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use draughts_checkers::pdn::{self, Error, Record};

use crate::host::{Host, Limit};
use crate::text;

/// Some 130,000 games.
const LIMIT: Limit = Limit {
    of: "a PDN file",
    mebibytes: 64,
};

const MOST_COMPLAINTS: usize = 10;

/// Reads a PDN file.
pub fn read_text(host: &dyn Host, path: &Path) -> Result<String> {
    text::read(host, path, LIMIT)
}

/// The records in a file's text, of which there must be one at least.
pub fn records<'a>(
    path: &Path,
    text: &'a str,
) -> Result<impl Iterator<Item = Result<Record<'a>, Error>> + use<'a>> {
    ensure!(!text.contains('\0'), "{} is not text", path.display());
    let mut records = pdn::read(text).peekable();
    ensure!(
        records.peek().is_some(),
        "{} holds no PDN record: it has no tag and no move",
        path.display()
    );
    Ok(records)
}

/// What is wrong with a record, and where.
pub fn complaint(path: &Path, number: usize, error: &impl std::fmt::Display) -> String {
    format!("{}: record {number}, {error}", path.display())
}

pub(super) struct Collection {
    path: PathBuf,
    /// Each legal record's text, which is far smaller than its game.
    records: Vec<Result<String, Error>>,
    /// The number of the record that was opened last.
    pub(super) current: usize,
}

impl Collection {
    /// Reads a file, and tells the user of its bad records.
    pub(super) fn read(host: &dyn Host, path: &Path) -> Result<Self> {
        let text = read_text(host, path)?;
        let records: Vec<_> = records(path, &text)?
            .map(|it| it.map(|it| it.text().to_owned()))
            .collect();
        let mut bad = (1..)
            .zip(&records)
            .filter_map(|(number, it)| Some((number, it.as_ref().err()?)));
        for (number, error) in bad.by_ref().take(MOST_COMPLAINTS) {
            host.note(&complaint(path, number, error));
        }
        if let more @ 1.. = bad.count() {
            host.note(&format!(
                "{more} more records are illegal; `draughts checkers check` lists them"
            ));
        }
        Ok(Self {
            path: path.into(),
            records,
            current: 0,
        })
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn len(&self) -> usize {
        self.records.len()
    }

    /// The numbers, from 1, of the records that can be opened.
    pub(super) fn legal(&self) -> impl DoubleEndedIterator<Item = usize> {
        (1..=self.len()).filter(|number| self.records[number - 1].is_ok())
    }

    pub(super) fn record(&self, number: usize) -> Result<Record<'_>> {
        let text = number
            .checked_sub(1)
            .and_then(|index| self.records.get(index))
            .with_context(|| {
                format!(
                    "the records of {} are 1 to {}",
                    self.path.display(),
                    self.len()
                )
            })?
            .as_ref()
            .map_err(|error| anyhow!(complaint(&self.path, number, error)))?;
        Ok(pdn::read(text).next().context("the record is empty")??)
    }
}
