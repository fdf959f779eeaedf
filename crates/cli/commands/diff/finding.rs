//! A difference, made ready to be told: shrunk, traced to its source, and saved.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use draughts_app::text::quoted;
use draughts_harness::diff::{Difference, Failure, Player, Referee};
use indicatif::ProgressBar;

use super::Source;
use super::setup::Setup;
use crate::store::Files;

pub(super) struct Finding {
    pub(super) found: Failure,
    pub(super) shrunk: Failure,
    pub(super) origin: Origin,
    pub(super) saved: Option<PathBuf>,
}

/// Where the game that differs came from.
pub(super) enum Origin {
    Generated { player: Player, flags: String },
    File(PathBuf, draughts_port::Edition),
    Window,
}

impl Finding {
    pub(super) fn shrink(found: &Failure, source: &Source, referee: Referee) -> Self {
        let origin = match source {
            Source::Campaign(campaign) => {
                campaign.set_alarm();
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
        spinner.finish_and_clear();
        Self {
            found: found.clone(),
            shrunk,
            origin,
            saved: None,
        }
    }

    /// The difference to show: that of the user's own game, or else that of the short one.
    pub(super) fn difference(&self) -> &Difference {
        match self.origin {
            Origin::Generated { .. } => &self.shrunk.difference,
            Origin::File(..) | Origin::Window => &self.found.difference,
        }
    }

    pub(super) fn save(&mut self, files: &Files, path: &Path, setup: &Setup) -> Result<()> {
        let Difference { event, .. } = self.shrunk.difference;
        let command = setup.command(&quoted(path));
        let text = format!(
            "# The port and the emulator differ at event {event}, on the {}:\n# {command}\n{}",
            setup.firmware, self.shrunk.record
        );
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
