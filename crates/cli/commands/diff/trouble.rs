//! Runs that end with no verdict, because there was nothing to compare.

use std::path::Path;

use anyhow::{Result, bail};
use draughts_harness::diff::Outcome;

use super::setup::Setup;
use super::sides;
use super::source::Source;
use super::text::indented;
use crate::store::Files;

/// Fails with the cause and the game if a run ended so. `keep` is where to save that game.
pub(super) fn check(
    outcome: &Outcome,
    source: &Source,
    setup: &Setup,
    keep: Option<(&Files, &Path)>,
) -> Result<()> {
    let undecided = (outcome.failure.as_ref()).filter(|it| it.difference.is_undecided());
    let (message, record) = match (&outcome.no_trace, undecided) {
        (Some(it), _) => {
            let place: String = source.place(it.index, it.position, it.record.edition);
            (format!("{place}, the port {}", it.cause), &it.record)
        }
        (None, Some(it)) => {
            let place: String = source.place(it.index, it.position, it.record.edition);
            let causes: String = sides::events(&it.difference, &setup.comparison);
            let message = format!("{place}, neither side can be compared.\n{causes}");
            (message, &it.record)
        }
        (None, None) => return Ok(()),
    };
    let saving = keep.map(
        |(files, path)| match files.write(path, record.to_string().as_bytes()) {
            Ok(()) => format!("\nSaved as {}.", path.display()),
            Err(error) => format!("\nIt was not saved: {error:#}"),
        },
    );
    let (game, saving) = (indented(record), saving.unwrap_or_default());
    bail!("{message}\nThe game:\n{game}{saving}")
}
