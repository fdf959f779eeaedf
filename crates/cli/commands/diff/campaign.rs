//! Generated games, and the time that they may take.

use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use draughts_harness::Record;
use draughts_harness::diff::Games;
use draughts_port::Edition;

use super::{Args, stop};

const DEFAULT_SEED: u64 = 1;
const SHORT_CAMPAIGN: usize = 20;
/// A short campaign owes its verdict within ten seconds, even on a slow or busy computer.
const LAST_START: Duration = Duration::from_secs(5);
const LAST_SHRINK: Duration = Duration::from_secs(7);
const LAST_CULPRIT: Duration = Duration::from_secs(9);

#[derive(Clone, Copy)]
pub(super) struct Campaign {
    pub(super) seed: u64,
    pub(super) edition: Option<Edition>,
    pub(super) length: usize,
    /// When a short campaign began. One whose length was asked for takes as long as it takes.
    hurried_since: Option<Instant>,
}

impl Campaign {
    pub(super) fn new(args: &Args, started: Instant) -> Self {
        // One listing cannot be both editions.
        let has_one = args.listing.is_some() || args.against.is_some();
        Self {
            seed: args.seed.unwrap_or(DEFAULT_SEED),
            edition: args.edition.or(has_one.then_some(Edition::Original)),
            length: args.games.map_or(SHORT_CAMPAIGN, NonZeroUsize::get),
            hurried_since: args.games.is_none().then_some(started),
        }
    }

    /// As many as were asked for or, in a short campaign, as there is time for.
    pub(super) fn records(self) -> impl Iterator<Item = Record> + Send {
        let most = self.hurried_since.map_or(self.length, |_| usize::MAX);
        let is_late = move || {
            self.hurried_since
                .is_some_and(|start| start.elapsed() > LAST_START)
        };
        (0..most)
            .take_while(move |&index| index == 0 || !is_late())
            .zip(Games::new(self.seed, self.edition))
            .map(|(_, record)| record)
    }

    /// Has the work on a short campaign's difference stopped when its time is up.
    pub(super) fn set_alarms(self) {
        if let Some(start) = self.hurried_since {
            stop::at(start + LAST_SHRINK, &stop::PLAYING);
            stop::at(start + LAST_CULPRIT, &stop::BLAMING);
        }
    }
}
