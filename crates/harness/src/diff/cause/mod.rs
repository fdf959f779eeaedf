//! What lies behind a difference: the changes to blame, the lines that wrote each value, and what
//! each side's computer did.

mod culprits;
mod writers;

use draughts_port::Decision;

use super::difference::Location;
use super::{ComputerMove, Failure, Mismatch, Referee};
use crate::driver::LoadedListing;
use crate::{Engine, EventKind, Explainer, Fault, PortEngine};
use writers::History;

/// The ZX81 seconds that a game may always take between two events when it is played again.
const LEAST_PATIENCE: u64 = 120;

/// What lies behind a [`Failure`]. Of each pair, the port's side comes first.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Cause {
    /// The fewest of the [changed lines](Referee::changed_lines) that still give this very
    /// difference when the others are taken back. It is empty if no change is needed.
    pub culprits: Vec<u16>,
    /// Whether the search for them ran out of effort or was stopped, so that fewer might do.
    pub cut_short: bool,
    /// Each computer's latest move since the last answer.
    pub moves: [Option<ComputerMove>; 2],
    /// The port's reasons for its move, or for that of a published listing which took its place.
    /// If another port took it, they are for the emulator's move, if that runs a published listing.
    pub decision: Option<Decision>,
    histories: [History; 2],
}

impl Cause {
    /// The BASIC line that last wrote a value, on each side that runs BASIC.
    pub fn writers(&self, mismatch: &Mismatch) -> [Option<u16>; 2] {
        self.histories
            .each_ref()
            .map(|it| it.writer(mismatch.location?))
    }

    /// On each side that runs BASIC, the line that chose the latest move and the line that made it.
    pub fn moving_lines(&self) -> [&[u16]; 2] {
        self.histories.each_ref().map(|it| &it.moving_lines[..])
    }

    /// The line that last wrote a cell of the screen that differs.
    pub fn screen_writers(&self, row: usize, column: usize) -> [Option<u16>; 2] {
        self.histories
            .each_ref()
            .map(|it| it.writer(Location::Screen(row, column)))
    }
}

impl Referee<'_> {
    /// Plays a game that differs again, closely watched, and then with changes taken back.
    pub fn cause(&self, failure: &Failure) -> Cause {
        let history = |listing: &LoadedListing| {
            let explainer: Explainer = match self.is_published(listing, failure.record.edition) {
                true => Explainer::new(&failure.record),
                false => Explainer::default(),
            };
            History::of(listing, failure, explainer)
        };
        let histories = [
            self.against.map(history).unwrap_or_default(),
            history(self.listing(failure.record.edition)),
        ];
        let (decision, ports_move) = match (self.other_port, self.against) {
            (Some(_), _) => (histories[1].decision.clone(), None),
            (_, Some(_)) => (histories[0].decision.clone(), histories[0].latest_move),
            _ => {
                let decision: Option<Decision> = latest_decision(failure);
                let made: Option<ComputerMove> = decision.as_ref().map(ComputerMove::from);
                (decision, made)
            }
        };
        let (culprits, cut_short) = culprits::find(self, failure);
        Cause {
            culprits,
            cut_short,
            moves: [ports_move, histories[1].latest_move],
            decision,
            histories,
        }
    }
}

/// How long to wait for an event in a game that is known to end in an endless loop, or not to.
fn patience(failure: &Failure) -> u64 {
    match failure.difference.emulator {
        Err(Fault::Runaway { .. }) => LEAST_PATIENCE,
        _ => u64::MAX,
    }
}

/// The port's latest move, between the last answer and the event that differs.
fn latest_decision(failure: &Failure) -> Option<Decision> {
    let Failure {
        record, difference, ..
    } = failure;
    let mut port = PortEngine::for_record(record);
    let (mut answers, mut latest, mut events) = (record.answers.iter(), None, 0);
    while events < difference.event
        && let Ok(event) = port.next_event()
    {
        events += usize::from(!difference.ignored.skips(event.kind));
        latest = port.moment()?.decision.clone().or(latest);
        if event.kind == EventKind::Input
            && let Some(answer) = answers.next()
        {
            port.answer(answer);
            latest = None;
        }
    }
    latest
}
