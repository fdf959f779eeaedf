//! Follows a game line by line, to see which line last wrote each value that differs.
//!
//! BASIC's variables move about in memory, so they are looked for afresh as each line begins.

use std::collections::HashMap;
use std::ops::Range;

use draughts_port::Decision;
use zx81::Machine;

use crate::diff::computer_move::MovingLines;
use crate::diff::difference::Location;
use crate::diff::{ComputerMove, Failure};
use crate::driver::{LoadedListing, inspect, line_begun, variables};
use crate::sysvar::{PPC, RAM, SEED, high};
use crate::{Engine, EventKind, Explainer, Keystroke};

/// The variable in which each phase leaves the move that it has chosen.
const CHOICE: Location = Location::Number('Q');

/// What one listing did in a game, up to the event that differs.
#[derive(Clone, Debug, Default)]
pub(super) struct History {
    writers: HashMap<Location, u16>,
    /// The computer's latest move since the last answer.
    pub(super) latest_move: Option<ComputerMove>,
    /// The line that chose it, by setting Q, and the line that made it.
    pub(super) moving_lines: Vec<u16>,
    /// The port's reasons for it, if they hold for this listing.
    pub(super) decision: Option<Decision>,
}

/// A value, as it was when the running line began.
struct Watched {
    location: Location,
    addresses: Range<usize>,
    bytes: Vec<u8>,
    was_written: bool,
}

impl History {
    pub(super) fn of(listing: &LoadedListing, failure: &Failure, mut explainer: Explainer) -> Self {
        let Failure {
            record, difference, ..
        } = failure;
        let values = difference
            .mismatches()
            .into_iter()
            .filter_map(|it| it.location);
        let cells = difference.cells().into_iter();
        let locations = values.chain(cells.map(|(row, column)| Location::Screen(row, column)));
        let mut watched: Vec<Watched> = locations.chain([CHOICE]).map(Watched::new).collect();

        let moving_lines = MovingLines::of(listing.program());
        let mut engine = listing.start_record(record);
        engine.limit_patience(super::patience(failure));
        let machine = engine.driver_mut().machine_mut();
        machine.watch(high(PPC), true);
        let (mut history, mut running) = (Self::default(), None);
        history.end_line(running, &mut watched, machine);
        let mut answers = record.answers.iter();
        let mut events: usize = 0;
        while events < difference.event {
            let event = engine.next_event_observed(|machine, written| {
                let Some(line) = line_begun(machine, written) else {
                    for it in &mut watched {
                        it.was_written |= it.addresses.contains(&written.into());
                    }
                    return;
                };
                history.end_line(running.replace(line), &mut watched, machine);
                if let Some(made) = moving_lines.move_at(line, machine) {
                    history.latest_move = Some(made);
                    history.moving_lines = history.writer(CHOICE).into_iter().collect();
                    history.moving_lines.push(line);
                }
            });
            let moment = event.as_ref().ok().and_then(|it| explainer.follow(it));
            history.decision = moment.and_then(|it| it.decision.clone().or(history.decision));
            let kind: Option<EventKind> = event.ok().map(|event| event.kind);
            events += usize::from(!kind.is_some_and(|kind| difference.ignored.skips(kind)));
            if kind == Some(EventKind::Input)
                && let Some(answer) = answers.next()
            {
                engine.answer(answer);
                Keystroke::spell(answer).for_each(|key| explainer.press(key));
                (history.latest_move, history.decision) = (None, None);
            }
        }
        history.end_line(running, &mut watched, engine.driver_mut().machine_mut());
        history
    }

    pub(super) fn writer(&self, location: Location) -> Option<u16> {
        self.writers.get(&location).copied()
    }

    fn end_line(&mut self, line: Option<u16>, watched: &mut [Watched], machine: &mut Machine) {
        let on_screen = watched
            .iter()
            .any(|it| matches!(it.location, Location::Screen(..)));
        let rows = inspect::rows(machine).take(if on_screen { 24 } else { 0 });
        let rows: Vec<Range<usize>> = rows.map(|(start, row)| start..start + row.len()).collect();
        for it in watched {
            if let (true, Some(line)) = (it.look_again(machine, &rows), line) {
                self.writers.insert(it.location, line);
            }
        }
    }
}

impl Watched {
    fn new(location: Location) -> Self {
        Self {
            location,
            addresses: 0..0,
            bytes: Vec::new(),
            was_written: false,
        }
    }

    /// Says whether the value has been written since the last look, if only with what it held.
    fn look_again(&mut self, machine: &mut Machine, rows: &[Range<usize>]) -> bool {
        let (start, length) = match self.location {
            Location::Seed => (Some(SEED.into()), 2),
            Location::Number(name) => (variables::number_address(machine, name), 5),
            Location::Board(subscript) => (variables::element_address(machine, 'A', subscript), 5),
            Location::Screen(row, column) => {
                (rows.get(row).and_then(|it| it.clone().nth(column)), 1)
            }
        };
        let addresses = start.map_or(0..0, |start| start..start + length);
        let in_ram =
            start.and_then(|start| machine.ram().get(start - usize::from(RAM)..)?.get(..length));
        let bytes = in_ram.unwrap_or_default();
        // What was written to a value that has moved was only the moving.
        let is_written = bytes != self.bytes || (self.was_written && addresses == self.addresses);
        bytes.clone_into(&mut self.bytes);
        if let Some(start) = start {
            machine.watch(start as u16, true);
        }
        (self.addresses, self.was_written) = (addresses, false);
        is_written
    }
}
