//! The check of plain `draughts diff`, a step at a time, for a host that has no threads.

use std::iter;

use anyhow::Result;
use draughts_harness::Record;
use draughts_harness::diff::{Difference, Failure, Games, Outcome, Sweep};
use serde::{Deserialize, Serialize};
use zx81::{Model, Rom};

use super::verdict::{Comparison, generated_place, tally};
use super::{Editions, USUAL_GAMES};
use crate::assets::Assets;
use crate::document::Document;
use crate::host::Host;
use crate::kind::Kind;
use crate::link;
use crate::text_screen::plain_row;

/// So many positions of the sweep take about as long as one game.
const POSITIONS_AT_ONCE: usize = 10;
/// No more of the values and rows that differ are told.
const MOST_TOLD: usize = 8;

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

/// Generated games and then the sweep, on the port against the listing.
pub struct Check {
    editions: Editions,
    games: Games,
    sweep: Sweep,
    so_far: Outcome,
    /// What ran the listing, and the seed with which a desktop plays the same games.
    method: String,
}

/// How a [`Check`] stands.
#[derive(Serialize)]
pub struct Progress {
    /// How many steps have been played. A step is a game, or a batch of positions.
    pub played: usize,
    /// How many there are to be.
    pub planned: usize,
    /// The tally so far or, once it is over, the verdict and on further lines what differed.
    pub text: String,
    /// Whether that is the verdict.
    pub is_over: bool,
    /// The game that differs, as a link's fragment.
    pub failure: Option<String>,
}

impl Check {
    /// Loads both editions.
    pub fn new(assets: &Assets, plan: &Plan) -> Result<Self> {
        let Plan { firmware, seed, .. } = plan;
        Ok(Self {
            editions: Editions::load(assets, &Rom::new(&plan.rom)?, Model::Ts1000)?,
            games: Games::new((*seed).into(), None),
            sweep: Sweep::new(None),
            so_far: Outcome::default(),
            method: format!("The listing ran on the {firmware}. The campaign's seed was {seed}."),
        })
    }

    /// Plays the next step.
    pub fn play(&mut self) -> Progress {
        let positions: &[Record] = self.sweep.positions();
        let so_far: &mut Outcome = &mut self.so_far;
        let (referee, is_sweeping) = (self.editions.referee(), so_far.games == USUAL_GAMES);
        let outcome: Outcome = if is_sweeping {
            let batch = positions[so_far.positions..].iter().take(POSITIONS_AT_ONCE);
            let batch = Sweep::of(batch.cloned().collect());
            referee.with_sweep(&batch).run(iter::empty(), |_| {})
        } else {
            referee.run(self.games.by_ref().take(1), |_| {})
        };
        so_far.games += outcome.games;
        so_far.positions += outcome.positions;
        so_far.events += outcome.events;

        let (comparison, method) = (Comparison::default(), &self.method);
        let verdict: Option<String> = match &outcome.failure {
            Some(failure) => {
                let position: Option<usize> = is_sweeping.then(|| so_far.positions - 1);
                let place = generated_place(so_far.games - 1, position, failure.record.edition);
                let details: String = what_differs(&failure.difference);
                Some(format!(
                    "{} {method}\n{details}",
                    comparison.disagreement(&place)
                ))
            }
            None => (so_far.positions == positions.len())
                .then(|| format!("{} {method}", comparison.agreement(so_far))),
        };
        let link = |failure: Failure| {
            link::write(&Document::new("", Kind::Record, failure.record.to_string()))
        };
        Progress {
            played: so_far.games + so_far.positions.div_ceil(POSITIONS_AT_ONCE),
            planned: USUAL_GAMES + positions.len().div_ceil(POSITIONS_AT_ONCE),
            is_over: verdict.is_some(),
            text: verdict.unwrap_or_else(|| format!("No difference so far: {}.", tally(so_far))),
            failure: outcome.failure.and_then(link),
        }
    }
}

/// The event, and then a line for each value and each row of the screen that differs.
fn what_differs(difference: &Difference) -> String {
    let mut lines: Vec<String> = Vec::new();
    let mut tell = |name: &str, port: &str, emulator: &str| {
        lines.push(format!(
            "{name}: the port has {port}, and the emulator {emulator}."
        ));
    };
    for value in difference.mismatches() {
        tell(&value.name, &value.port, &value.emulator);
    }
    match &difference.emulator {
        Ok(emulator) => {
            let mut rows: Vec<usize> = difference.cells().iter().map(|&(row, _)| row).collect();
            rows.dedup();
            for row in rows {
                let [port, emulator] = [&difference.port, emulator]
                    .map(|event| format!("\"{}\"", plain_row(&event.screen.0[row]).trim()));
                tell(&format!("Row {row} of the screen"), &port, &emulator);
            }
        }
        Err(fault) => lines.push(format!("The emulator gave no event: {fault}.")),
    }
    lines.truncate(MOST_TOLD);
    let (event, line) = (difference.event, difference.line());
    format!(
        "Event {event} differs, at line {line}.\n{}",
        lines.join("\n")
    )
}
