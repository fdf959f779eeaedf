//! A difference, made ready to be told: shrunk, traced to its source, and saved.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use draughts_app::text::quoted;
use draughts_harness::diff::{Cause, Difference, Failure, Player, Referee};
use indicatif::ProgressBar;

use super::setup::Setup;
use super::{Source, stop};
use crate::store::Files;
use draughts_app::explanation::Why;

pub(super) struct Finding {
    pub(super) found: Failure,
    pub(super) shrunk: Failure,
    pub(super) origin: Origin,
    /// What lies behind [`Self::difference`].
    pub(super) cause: Cause,
    pub(super) saved: Option<PathBuf>,
}

/// Where the game that differs came from.
pub(super) enum Origin {
    Generated { player: Player, flags: String },
    File(PathBuf, draughts_port::Edition),
    Window,
}

impl Origin {
    /// The game whose difference is shown: the user's own, or else the short one.
    fn shown<'a>(&self, found: &'a Failure, shrunk: &'a Failure) -> &'a Failure {
        match self {
            Self::Generated { .. } => shrunk,
            Self::File(..) | Self::Window => found,
        }
    }
}

impl Finding {
    pub(super) fn of(found: &Failure, source: &Source, referee: Referee) -> Self {
        let origin = match source {
            Source::Campaign(campaign) => {
                campaign.set_alarms();
                let mut flags = format!("--games {} --seed {}", found.index + 1, campaign.seed);
                flags.extend(
                    campaign
                        .edition
                        .map(|edition| format!(" --edition {edition}")),
                );
                let player = Player::of_game(found.index);
                Origin::Generated { player, flags }
            }
            Source::Files(files) => {
                Origin::File(files[found.index].0.clone(), found.record.edition)
            }
            Source::Window(_) => Origin::Window,
        };
        let message = format!(
            "game {} differs; looking for a shorter one",
            found.index + 1
        );
        let spinner = ProgressBar::new_spinner().with_message(message);
        spinner.enable_steady_tick(Duration::from_millis(100));
        let shrunk = referee.shrink(found);
        spinner.set_message("looking for the cause");
        let shown = origin.shown(found, &shrunk);
        let cause = referee.until(&stop::BLAMING).cause(shown);
        spinner.finish_and_clear();
        Self {
            found: found.clone(),
            shrunk,
            origin,
            cause,
            saved: None,
        }
    }

    pub(super) fn difference(&self) -> &Difference {
        &self.origin.shown(&self.found, &self.shrunk).difference
    }

    /// Each computer's latest move since the last answer.
    pub(super) fn moves(&self) -> [Option<Why>; 2] {
        let [port, emulator] = self.cause.moves;
        [(port, self.cause.decision.clone()), (emulator, None)].map(|(made, decision)| {
            Some(Why {
                made: made?,
                decision,
            })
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
    pub(super) fn replay(&self, setup: &Setup) -> Option<String> {
        Some(setup.command(&match (&self.saved, &self.origin) {
            (Some(saved), _) => quoted(saved),
            (None, Origin::Generated { flags, .. }) => flags.clone(),
            (None, Origin::File(path, edition)) => format!("{} --edition {edition}", quoted(path)),
            (None, Origin::Window) => return None,
        }))
    }
}
