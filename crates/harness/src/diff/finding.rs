//! What a run has found.

use std::fmt;

use super::changes::Rows;
use super::difference::Effect;
use super::inputs::Origin;
use super::judge::{Failure, Outcome};
use crate::LoadedListing;
use crate::words::counted;

/// How much has been compared.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub(super) games: usize,
    pub(super) positions: usize,
    pub(super) events: usize,
    pub(super) seconds: f64,
    /// How many games ended early, at an illegal move.
    pub(super) cut_short: usize,
}

impl Tally {
    pub(super) fn with(self, origin: Origin, outcome: &Outcome) -> Self {
        let is_position = matches!(origin, Origin::Position(_));
        Self {
            games: self.games + usize::from(!is_position),
            positions: self.positions + usize::from(is_position),
            events: self.events + outcome.events,
            seconds: self.seconds + outcome.seconds,
            cut_short: self.cut_short + usize::from(outcome.was_cut_short),
        }
    }
}

/// Such as `21 games, 1800 positions, 15000 events`.
impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, ", counted(self.games, "game"))?;
        if self.positions > 0 {
            write!(f, "{}, ", counted(self.positions, "position"))?;
        }
        f.write_str(&counted(self.events, "event"))
    }
}

/// An input that has failed, in its place in a run.
#[derive(Clone)]
pub(super) struct Failed {
    pub(super) origin: Origin,
    /// Up to and including this input.
    pub(super) tally: Tally,
    /// How many failures came before it.
    pub(super) index: usize,
    pub(super) failure: Failure,
}

/// The same, shrunk and traced to its culprits.
#[derive(Clone)]
pub(super) struct Finding {
    pub(super) found: Failed,
    /// What the emulator ran. Earlier culprits may have been taken back.
    pub(super) listing: LoadedListing,
    pub(super) shrunk: Failure,
    /// Whether the report shows the difference in the user's own record, and not the short game's.
    pub(super) shows_found: bool,
    /// The fewest changes that give the difference that is shown, and whether the search for them
    /// ran out of effort, so that fewer might do.
    pub(super) culprits: (Rows, bool),
    pub(super) advice: Option<Advice>,
}

impl Finding {
    pub(super) fn shown(&self) -> &Failure {
        [&self.shrunk, &self.found.failure][usize::from(self.shows_found)]
    }
}

/// A cause of a difference for which `--expect` is the wrong answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Advice {
    Renumbered,
    /// The listing lacks A(), S or T.
    Renamed,
    NotDraughts,
}

/// Changed lines that act together. It has none if no line is to blame for its finding.
#[derive(Clone, Default)]
pub(super) struct Change {
    pub(super) rows: Rows,
    /// The rows that are taken back to be rid of its effect. Those that they need stay in.
    pub(super) taken_back: Rows,
    pub(super) findings: Vec<Finding>,
    pub(super) is_untested: bool,
}

impl Change {
    /// The first of the games with its worst effect.
    pub(super) fn example(&self) -> Option<&Failure> {
        let examples = self.findings.iter().rev().map(|finding| &finding.shrunk);
        examples.max_by_key(|example| example.effect())
    }

    pub(super) fn effect(&self) -> Effect {
        self.example().map_or(Effect::None, Failure::effect)
    }
}
