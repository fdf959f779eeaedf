//! A difference, made ready to be told: shrunk, traced to its source, and saved.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use draughts_app::explanation::Why;
use draughts_app::text::quoted;
use draughts_harness::diff::{Cause, ComputerMove, Difference, Failure, Referee};
use draughts_port::Edition;
use indicatif::ProgressBar;

use super::setup::Setup;
use super::source::Source;
use crate::store::Files;

pub(super) struct Finding {
    pub(super) found: Failure,
    pub(super) shrunk: Failure,
    /// Whether the difference that is shown is the short game's, and not that of the user's own.
    pub(super) shows_shrunk: bool,
    /// What lies behind [`Self::difference`].
    pub(super) cause: Cause,
    pub(super) saved: Option<PathBuf>,
}

impl Finding {
    pub(super) fn of(found: &Failure, source: &Source, setup: &Setup) -> Self {
        Self::new(found, source, setup, matches!(source, Source::Campaign(_)))
    }

    /// The same, but it shows the short game wherever the long one came from.
    pub(super) fn shortened(found: &Failure, source: &Source, setup: &Setup) -> Self {
        Self::new(found, source, setup, true)
    }

    fn new(found: &Failure, source: &Source, setup: &Setup, shows_shrunk: bool) -> Self {
        let referee: Referee = setup.referee();
        let place: String = source.place(found.index, found.position, found.record.edition);
        let message = format!("they differ {place}; looking for a shorter game");
        let spinner = ProgressBar::new_spinner().with_message(message);
        spinner.enable_steady_tick(Duration::from_millis(100));
        let shrunk: Failure = referee.shrink(found);
        spinner.set_message("looking for the cause");
        let cause: Cause = referee.cause(if shows_shrunk { &shrunk } else { found });
        spinner.finish_and_clear();
        Self {
            found: found.clone(),
            shrunk,
            shows_shrunk,
            cause,
            saved: None,
        }
    }

    pub(super) fn difference(&self) -> &Difference {
        match self.shows_shrunk {
            true => &self.shrunk.difference,
            false => &self.found.difference,
        }
    }

    pub(super) fn edition(&self) -> Edition {
        self.found.record.edition
    }

    /// Each computer's latest move since the last answer. The reasons go with the first side that
    /// made the move which they explain.
    pub(super) fn moves(&self) -> [Option<Why>; 2] {
        let mut decision = self.cause.decision.clone();
        self.cause.moves.map(|made| {
            let made: ComputerMove = made?;
            let decision = decision.take_if(|decision| ComputerMove::from(&*decision) == made);
            Some(Why { made, decision })
        })
    }

    pub(super) fn save(&mut self, files: &Files, path: &Path, setup: &Setup) -> Result<()> {
        let Difference { event, .. } = self.shrunk.difference;
        let command = setup.command(&quoted(path));
        let place = format!("at event {event}, on the {}", setup.firmware);
        let verdict = setup.comparison.disagreement(&place);
        let text = format!("# {verdict}\n# {command}\n{}", self.shrunk.record);
        files.write(path, text.as_bytes())?;
        self.saved = Some(path.to_owned());
        Ok(())
    }

    /// The command that shows the difference again, if the game is anywhere to be had.
    pub(super) fn replay(&self, source: &Source, setup: &Setup) -> Option<String> {
        let Failure { index, .. } = self.found;
        let edition = |edition: Edition| format!(" --edition {edition}");
        Some(setup.command(&match (&self.saved, source) {
            (Some(saved), _) => quoted(saved),
            (None, Source::Campaign(_)) if self.found.position.is_some() => source.words(setup),
            (None, Source::Campaign(campaign)) => {
                let edition: String = campaign.edition.map(edition).unwrap_or_default();
                format!("--games {} --seed {}{edition}", index + 1, campaign.seed)
            }
            (None, Source::Files(files)) => quoted(&files[index].0) + &edition(self.edition()),
            (None, Source::Window(_)) => return None,
        }))
    }

    /// The command that checks the changes which are not to blame, if there are any.
    pub(super) fn check_rest(&self, source: &Source, setup: &Setup) -> Option<String> {
        let culprits: &[u16] = &self.cause.culprits;
        let changed: usize = setup.referee().changed_lines(self.edition()).len();
        (!culprits.is_empty() && culprits.len() < changed)
            .then(|| setup.command_expecting(&source.words(setup), culprits))
    }
}
