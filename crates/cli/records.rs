//! Reads game records from disk.

use std::path::Path;

use anyhow::{Context, Result};
use draughts_harness::Record;

use crate::files::{self, Limit};

/// A long game is about 1 KiB.
pub(crate) const LIMIT: Limit = Limit {
    of: "a game record",
    mebibytes: 1,
};

pub(crate) fn read(path: &Path) -> Result<Record> {
    parse(path, &files::read_text(path, LIMIT)?)
}

pub(crate) fn parse(path: &Path, text: &str) -> Result<Record> {
    text.parse().with_context(|| path.display().to_string())
}
