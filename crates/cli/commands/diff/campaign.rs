//! Generated games, and the sweep that follows them.

use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use draughts_app::diff::USUAL_GAMES;
use draughts_app::store::{Store, numbered_names};
use draughts_harness::Record;
use draughts_harness::diff::{Games, Sweep};
use draughts_port::Edition;

use super::setup::Setup;
use super::{Args, kinship};
use crate::store::Files;

const DEFAULT_SEED: u64 = 1;
/// Without `--games`, a campaign goes on to this many while a changed line is untested.
const MOST_GAMES: usize = 40;

pub(super) struct Campaign {
    pub(super) seed: u64,
    pub(super) edition: Option<Edition>,
    pub(super) length: usize,
    is_length_given: bool,
    pub(super) games: Games,
    pub(super) sweep: Option<Sweep>,
}

impl Campaign {
    pub(super) fn new(args: &Args, setup: &Setup) -> Result<Self> {
        let has_sweep: bool = args.games.is_none() || args.strict;
        kinship::require_draughts(setup, has_sweep)?;
        let seed: u64 = args.seed.unwrap_or(DEFAULT_SEED);
        let edition: Option<Edition> = args.edition.or(setup.usual_edition());
        let games = Games::new(seed, edition);
        Ok(Self {
            seed,
            edition,
            length: args.games.map_or(USUAL_GAMES, NonZeroUsize::get),
            is_length_given: args.games.is_some(),
            games: if args.legal { games.legal() } else { games },
            sweep: has_sweep.then(|| Sweep::new(edition)),
        })
    }

    /// As many games as may be played.
    pub(super) fn records(&self) -> impl Iterator<Item = Record> + Send + use<> {
        let most: usize = match self.is_length_given {
            true => self.length,
            false => MOST_GAMES,
        };
        self.games.clone().take(most)
    }

    /// The flags that chose these games, apart from their edition.
    pub(super) fn flags(&self) -> Vec<String> {
        let games = (self.is_length_given).then(|| format!("--games {}", self.length));
        let seed = (self.seed != DEFAULT_SEED).then(|| format!("--seed {}", self.seed));
        games.into_iter().chain(seed).collect()
    }

    /// Writes the planned games, any more that were `played`, and the positions.
    ///
    /// A file that is there already is left alone. If it holds something else, the game gets the
    /// next free name.
    pub(super) fn save(&self, files: &Files, folder: &Path, played: usize) -> Result<()> {
        let cannot_make = || format!("--save-games: cannot make the folder {}", folder.display());
        fs::create_dir_all(folder).with_context(cannot_make)?;
        let write = |name: String, record: &Record| -> Result<()> {
            let (wanted, text): (PathBuf, String) = (folder.join(name), record.to_string());
            let holds_it = |path: PathBuf| {
                let has_length = |file: fs::Metadata| file.len() == text.len() as u64;
                path.metadata().is_ok_and(has_length)
                    && fs::read(path).is_ok_and(|bytes| bytes == text.as_bytes())
            };
            let names = numbered_names(&wanted);
            if !names.take_while(|path| path.exists()).any(holds_it) {
                files.create(&wanted, text.as_bytes())?;
            }
            Ok(())
        };
        for (number, game) in (1..).zip(self.records().take(self.length.max(played))) {
            write(format!("game-{number:04}.game"), &game)?;
        }
        for (number, position) in (1..).zip(self.sweep.iter().flat_map(Sweep::positions)) {
            write(format!("position-{number:04}.game"), position)?;
        }
        Ok(())
    }
}
