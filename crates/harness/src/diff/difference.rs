//! How two events differ.

use std::fmt::Display;

use draughts_port::{Place, Square};

use super::ComputerMove;
use crate::{Engine, Event, EventKind, Fault, Number};

/// An event on which the port and the emulator do not agree.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Difference {
    /// Which event of the game it is, from 1: its line in the trace, unless pauses are ignored.
    pub event: usize,
    /// What the port gave, or the listing that took its place.
    pub port: Event,
    /// Why that listing gave no event, if it gave none. `port` is then where it was given up.
    pub port_fault: Option<Fault>,
    /// What the emulator gave, or why it gave nothing.
    pub emulator: Result<Event, Fault>,
    /// The move that each side made since the event before, if those are compared.
    pub(super) moves: [Option<ComputerMove>; 2],
    pub(super) ignored: Ignored,
}

/// Something that can be left out of the comparison.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Field {
    /// The whole screen.
    Screen,
    /// The system variable SEED.
    Seed,
    /// The BASIC line, and its number in a report on the screen.
    Line,
    /// Every event that is a PAUSE.
    Pause,
}

/// A set of [`Field`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Ignored(u8);

impl Ignored {
    pub(super) fn and(self, field: Field) -> Self {
        Self(self.0 | 1 << field as u8)
    }

    pub(super) fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(super) fn has(self, field: Field) -> bool {
        self.and(field) == self
    }

    /// Whether events of this kind are passed over.
    pub(super) fn skips(self, kind: EventKind) -> bool {
        kind == EventKind::Pause && self.has(Field::Pause)
    }

    /// The next event that is not passed over.
    pub(super) fn next_event_of(self, engine: &mut dyn Engine) -> Result<Event, Fault> {
        loop {
            let event: Event = engine.next_event()?;
            if !self.skips(event.kind) {
                return Ok(event);
            }
        }
    }
}

/// Where the machine keeps a value that is compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Location {
    Seed,
    Number(char),
    /// A subscript of A().
    Board(usize),
    /// A row and a column.
    Screen(usize, usize),
}

/// One field of a trace in which two events differ.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mismatch {
    /// The field's name in a trace.
    pub field: &'static str,
    /// What differs, as a person would name it: `T`, or `A(58) at C4`.
    pub name: String,
    /// The port's value.
    pub port: String,
    /// The emulator's value.
    pub emulator: String,
    pub(super) location: Option<Location>,
}

impl Difference {
    /// `None` if the two agree in every field.
    pub fn between(event: usize, port: &Event, emulator: &Result<Event, Fault>) -> Option<Self> {
        (emulator.as_ref() != Ok(port)).then(|| Self {
            event,
            port: port.clone(),
            port_fault: None,
            emulator: emulator.clone(),
            moves: [None; 2],
            ignored: Ignored::default(),
        })
    }

    /// Whether neither side gave an event, so that there was nothing to compare.
    pub fn is_undecided(&self) -> bool {
        self.port_fault.is_some() && self.emulator.is_err()
    }

    /// The BASIC line that the emulator was at or, if that is not known, the port.
    pub fn line(&self) -> u16 {
        match &self.emulator {
            Ok(Event { line, .. }) | Err(Fault::Runaway { line, .. }) => *line,
            Err(_) => self.port.line,
        }
    }

    /// The names of the trace's fields that differ. `why` is the computer's phase and move.
    pub fn fields(&self) -> Vec<&'static str> {
        let mut fields: Vec<_> = self.mismatches().iter().map(|it| it.field).collect();
        fields.dedup();
        if !self.cells().is_empty() {
            fields.push("screen");
        }
        fields
    }

    /// The values that differ, apart from the screen's.
    pub fn mismatches(&self) -> Vec<Mismatch> {
        let mut found = Vec::new();
        let mut compare = |field, name: &str, location, [port, emulator]: [String; 2]| {
            if port != emulator {
                found.push(Mismatch {
                    field,
                    name: name.into(),
                    port,
                    emulator,
                    location,
                });
            }
        };
        let Some(both) = self.events() else {
            let port = self.port_fault.is_none().then_some(self.port.kind);
            let emulator = self.emulator.as_ref().ok().map(|it| it.kind);
            // Even two listings that both give no event do not agree.
            return vec![Mismatch {
                field: "event",
                name: "event".into(),
                port: shown(port),
                emulator: shown(emulator),
                location: None,
            }];
        };
        compare("event", "event", None, both.map(|it| it.kind.to_string()));
        if !self.ignored.has(Field::Line) {
            compare("line", "line", None, both.map(|it| it.line.to_string()));
        }
        compare("report", "report", None, both.map(|it| shown(it.report)));
        if !self.ignored.has(Field::Seed) {
            let seeds = both.map(|it| it.seed.to_string());
            compare("seed", "SEED", Some(Location::Seed), seeds);
        }
        compare(
            "s",
            "S",
            Some(Location::Number('S')),
            both.map(|it| shown(it.s)),
        );
        compare(
            "t",
            "T",
            Some(Location::Number('T')),
            both.map(|it| shown(it.t)),
        );
        let size = |board: Option<&[Number]>| shown(board.map(|it| format!("{} cells", it.len())));
        compare("a", "A()", None, both.map(|it| size(it.a.as_deref())));
        for (subscript, values) in self.board_cells() {
            let square = square_at(subscript).map_or(String::new(), |it| format!(" at {it}"));
            compare(
                "a",
                &format!("A({subscript}){square}"),
                Some(Location::Board(subscript)),
                values.map(Number::to_string),
            );
        }
        compare("why", "move", None, self.moves.map(shown));
        found
    }

    /// The row and column of each cell of the screen that differs.
    pub fn cells(&self) -> Vec<(usize, usize)> {
        let Some(both) = self.events().filter(|_| !self.ignored.has(Field::Screen)) else {
            return Vec::new();
        };
        let hides_line = self.ignored.has(Field::Line) && both.iter().all(|it| it.report.is_some());
        let [port, emulator] = both.map(|it| &it.screen.0);
        all_cells()
            .filter(|&(row, column)| port[row][column] != emulator[row][column])
            .filter(|cell| !(hides_line && matches!(cell, (23, 2..=5))))
            .collect()
    }

    /// Both events, if both sides gave one.
    fn events(&self) -> Option<[&Event; 2]> {
        let emulator = self.emulator.as_ref().ok()?;
        self.port_fault.is_none().then_some([&self.port, emulator])
    }

    /// The subscript and the two values of each cell of A() that differs.
    fn board_cells(&self) -> impl Iterator<Item = (usize, [&Number; 2])> {
        let boards = self
            .events()
            .map(|both| both.map(|it| it.a.as_deref().unwrap_or_default()));
        let [port, emulator] = boards.unwrap_or_default();
        let pairs = port.iter().zip(emulator).map(<[_; 2]>::from);
        (1..)
            .zip(pairs)
            .filter(|(_, [port, emulator])| port != emulator)
    }

    /// The row and column of each square that differs in A() but looks the same on both screens.
    /// The program pauses before it draws the board, so most differences show there first.
    pub fn undrawn_cells(&self) -> Vec<(usize, usize)> {
        let squares: Vec<Square> = (self.board_cells())
            .filter_map(|(subscript, _)| square_at(subscript))
            .collect();
        let drawn = self.cells();
        all_cells()
            .filter(|&(row, column)| {
                Square::on_screen(row, column).is_some_and(|it| squares.contains(&it))
            })
            .filter(|cell| !drawn.contains(cell))
            .collect()
    }
}

fn square_at(subscript: usize) -> Option<Square> {
    Place::new(subscript)?.square()
}

fn all_cells() -> impl Iterator<Item = (usize, usize)> {
    (0..24).flat_map(|row| (0..32).map(move |column| (row, column)))
}

fn shown(value: Option<impl Display>) -> String {
    value.map_or("none".into(), |value| value.to_string())
}

#[cfg(test)]
mod tests {
    use draughts_port::Edition;

    use super::*;
    use crate::PortEngine;

    #[test]
    fn a_change_to_any_field_is_a_difference_in_that_field() {
        let port = PortEngine::new(Edition::Original, 1).next_event().unwrap();
        assert_eq!(Difference::between(1, &port, &Ok(port.clone())), None);
        let check = |field, change: fn(&mut Event)| {
            let mut changed = port.clone();
            change(&mut changed);
            let difference = Difference::between(1, &port, &Ok(changed)).unwrap();
            assert_eq!(difference.fields(), [field]);
        };
        check("event", |it| it.kind = EventKind::Pause);
        check("line", |it| it.line += 1);
        check("report", |it| it.report = Some('9'));
        check("seed", |it| it.seed += 1);
        check("s", |it| it.s = None);
        check("t", |it| it.t = Some(Number(1e-9)));
        check("a", |it| it.a = None);
        check("a", |it| it.a.as_mut().unwrap().push(Number(0.0)));
        check("a", |it| it.a.as_mut().unwrap()[99] = Number(9.5));
        check("screen", |it| it.screen.0[23][31] = 1);
    }
}
