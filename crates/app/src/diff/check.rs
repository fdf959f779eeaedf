//! The campaign of plain `draughts diff`, a game at a time, for a host that has no threads.

use anyhow::Result;
use draughts_harness::diff::{Games, Outcome, Referee};
use draughts_harness::driver::LoadedListing;
use draughts_port::Edition;
use serde::{Deserialize, Serialize};
use zx81::{Model, Rom};

use super::verdict::{Comparison, counted};
use crate::assets::Assets;
use crate::document::{Document, Kind};
use crate::host::Host;
use crate::{link, load};

const LENGTH: usize = 20;

/// What a [`Check`] needs of the host, in a form that can cross to a worker.
#[derive(Serialize, Deserialize)]
pub struct Plan {
    rom: Vec<u8>,
    firmware: String,
    seed: u16,
}

impl Plan {
    /// Games that the user has not seen before, on the user's firmware.
    pub fn new(host: &dyn Host) -> Result<Self> {
        let firmware = host.computer()?.without_waiting()?.firmware;
        Ok(Self {
            rom: firmware.rom.bytes().into(),
            firmware: firmware.to_string(),
            seed: host.seed() as u16,
        })
    }
}

/// A campaign of the port against the listing.
pub struct Check {
    original: LoadedListing,
    repaired: LoadedListing,
    games: Games,
    so_far: Outcome,
    /// What ran the listing, and the seed with which a desktop plays the same games.
    method: String,
}

/// How a [`Check`] stands.
#[derive(Serialize)]
pub struct Progress {
    /// How many games have been played.
    pub played: usize,
    /// How many there are to be.
    pub planned: usize,
    /// The tally so far or, once it is over, the verdict.
    pub text: String,
    /// Whether that is the verdict.
    pub is_over: bool,
    /// The game that differs, as a link's fragment.
    pub failure: Option<String>,
}

impl Check {
    /// Loads both editions.
    pub fn new(assets: &Assets, plan: &Plan) -> Result<Self> {
        let (rom, seed) = (Rom::new(&plan.rom)?, plan.seed);
        let load = |edition| {
            let program = load::edition(assets, edition)?;
            anyhow::Ok(LoadedListing::new(&rom, Model::Ts1000, &program)?)
        };
        let method = format!(
            "The listing ran on the {}. The campaign's seed was {seed}.",
            plan.firmware
        );
        Ok(Self {
            original: load(Edition::Original)?,
            repaired: load(Edition::Repaired)?,
            games: Games::new(seed.into(), None),
            so_far: Outcome::default(),
            method,
        })
    }

    /// Plays the next game.
    pub fn play(&mut self) -> Progress {
        let (original, repaired) = (&self.original, &self.repaired);
        let referee = Referee::new(original, repaired).with_published(original, repaired);
        let outcome = referee.run(self.games.by_ref().take(1), |_| {});
        self.so_far.games += outcome.games;
        self.so_far.events += outcome.events;

        let (played, comparison) = (self.so_far.games, Comparison::default());
        let verdict = match outcome.failure {
            Some(_) => Some(comparison.disagreement(&format!("in game {played}"))),
            None => (played >= LENGTH).then(|| comparison.agreement(&self.so_far, LENGTH)),
        };
        let events = counted(self.so_far.events, "event");
        let failure = outcome.failure.map(|it| it.record.to_string());
        Progress {
            played,
            planned: LENGTH,
            is_over: verdict.is_some(),
            text: match verdict {
                Some(verdict) => format!("{verdict} {}", self.method),
                None => format!("No difference so far: {played} of {LENGTH} games, {events}."),
            },
            failure: failure
                .and_then(|record| link::write(&Document::new("", Kind::Record, record))),
        }
    }
}
