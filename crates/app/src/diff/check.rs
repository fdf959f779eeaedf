//! "Check it yourself": the default check, in a form that can cross to a worker and back.

use anyhow::Result;
use draughts_harness::diff::{self, Campaign, Runner};
use serde::{Deserialize, Serialize};
use zx81::{Model, Rom};

use crate::assets::Assets;
use crate::document::Document;
use crate::host::Host;
use crate::kind::Kind;
use crate::link;

/// What a [`Check`] needs of the host.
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

/// The check, under way.
pub struct Check(Runner);

/// How a [`Check`] stands.
#[derive(Serialize)]
pub struct Progress {
    /// How much has been played.
    pub percent: usize,
    /// The tally so far or, once it is over, the report.
    pub text: String,
    /// Whether that is the report.
    pub is_over: bool,
    /// The game that differs, as a link's fragment.
    pub failure: Option<String>,
}

impl Check {
    /// Loads both editions.
    pub fn new(assets: &Assets, asked: Plan) -> Result<Self> {
        let (rom, listings) = (Rom::new(&asked.rom)?, [assets.original, assets.repaired]);
        let mut plan = diff::Plan::new(asked.firmware, &rom, Model::Ts1000, listings)?;
        plan.campaign = Some(Campaign {
            seed: asked.seed.into(),
            edition: None,
            games: None,
        });
        Ok(Self(Runner::new(plan, 1, Default::default())?))
    }

    /// Plays the next step.
    pub fn play(&mut self) -> Result<Progress> {
        let diff::Progress {
            percent,
            text,
            is_over,
            ..
        } = self.0.step()?;
        let report = is_over.then(|| self.0.report()).transpose()?;
        let game = report.as_ref().and_then(|report| report.failure());
        Ok(Progress {
            percent,
            is_over,
            failure: game
                .and_then(|game| link::write(&Document::new("", Kind::Record, game.to_string()))),
            text: report.map_or(text, |report| report.text()),
        })
    }
}
