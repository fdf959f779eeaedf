//! Follows a game line by line, to see which line last wrote each value that differs.
//!
//! BASIC's variables move about in memory, so they are looked for afresh as each line begins.

use std::collections::HashMap;
use std::ops::Range;

use draughts_port::Decision;
use zx81::Machine;

use super::difference::Item;
use super::judge::Failure;
use crate::driver::{inspect, line_begun, variables};
use crate::engine::MovingLines;
use crate::sysvar::{PPC, RAM, SEED, high};
use crate::{ComputerMove, Engine, EventKind, LoadedListing, PortEngine};

/// The variable in which each phase leaves the move that it has chosen.
const CHOICE: Item = Item::Number('Q');

/// What one listing did in a game, up to the event that differs.
#[derive(Clone, Debug, Default)]
pub(super) struct History {
    /// The line that last wrote each item that differs.
    pub(super) writers: HashMap<Item, u16>,
    /// The computer's latest move since the last answer.
    pub(super) latest_move: Option<ComputerMove>,
    /// The line that chose it, by setting Q, and the line that made it.
    pub(super) moving_lines: Vec<u16>,
}

/// A value, as it was when the running line began.
struct Watched {
    item: Item,
    addresses: Range<usize>,
    bytes: Vec<u8>,
    was_written: bool,
}

impl History {
    pub(super) fn of(listing: &LoadedListing, failure: &Failure) -> Self {
        let (record, difference) = (&failure.record, &failure.difference);
        let items = difference.items().into_iter().chain([CHOICE]);
        let mut watched = Vec::from_iter(items.map(Watched::new));

        let moving_lines = MovingLines::of(listing.program());
        let mut engine = listing.start_record(record);
        engine.limit_patience(failure.patience());
        let machine = engine.driver_mut().machine_mut();
        machine.watch(high(PPC), true);
        let (mut history, mut running) = (Self::default(), None);
        history.end_line(running, &mut watched, machine);
        let mut answers = record.answers.iter();
        let mut events = 0;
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
                    history.moving_lines = Vec::from_iter(history.writers.get(&CHOICE).copied());
                    history.moving_lines.push(line);
                }
            });
            let kind = event.ok().map(|event| event.kind);
            events += usize::from(!kind.is_some_and(|kind| difference.ignored.skips(kind)));
            if kind == Some(EventKind::Input)
                && let Some(answer) = answers.next()
            {
                engine.answer(answer);
                history.latest_move = None;
            }
        }
        history.end_line(running, &mut watched, engine.driver_mut().machine_mut());
        history
    }

    fn end_line(&mut self, line: Option<u16>, watched: &mut [Watched], machine: &mut Machine) {
        let on_screen = watched.iter().any(|it| matches!(it.item, Item::Screen(..)));
        let rows = inspect::rows(machine).take(if on_screen { 24 } else { 0 });
        let rows: Vec<Range<usize>> = rows.map(|(start, row)| start..start + row.len()).collect();
        for it in watched {
            if let (true, Some(line)) = (it.look_again(machine, &rows), line) {
                self.writers.insert(it.item, line);
            }
        }
    }
}

impl Watched {
    fn new(item: Item) -> Self {
        Self {
            item,
            addresses: 0..0,
            bytes: Vec::new(),
            was_written: false,
        }
    }

    /// Says whether the value has been written since the last look, if only with what it held.
    fn look_again(&mut self, machine: &mut Machine, rows: &[Range<usize>]) -> bool {
        let (start, length) = match self.item {
            Item::Seed => (Some(SEED.into()), 2),
            Item::Number(name) => (variables::number_address(machine, name), 5),
            Item::Board(subscript) => (variables::element_address(machine, 'A', subscript), 5),
            Item::Screen(row, column) => (rows.get(row).and_then(|it| it.clone().nth(column)), 1),
            _ => (None, 0),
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

/// The port's latest move, between the last answer and the event that differs.
pub(super) fn latest_decision(failure: &Failure) -> Option<Decision> {
    let (record, difference) = (&failure.record, &failure.difference);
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
