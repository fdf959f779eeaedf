//! How two events differ.

use std::fmt::Display;

use draughts_port::Square;

use super::games::square_at;
use crate::{Event, Fault, Number};

/// An event on which the port and the emulator do not agree.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Difference {
    /// Which event of the game it is, from 1: its line in the trace.
    pub event: usize,
    /// What the port gave.
    pub port: Event,
    /// What the emulator gave, or why it gave nothing.
    pub emulator: Result<Event, Fault>,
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
}

impl Difference {
    /// `None` if the two agree in every field.
    pub fn between(event: usize, port: &Event, emulator: &Result<Event, Fault>) -> Option<Self> {
        (emulator.as_ref() != Ok(port)).then(|| Self {
            event,
            port: port.clone(),
            emulator: emulator.clone(),
        })
    }

    /// The BASIC line that the emulator was at or, if that is not known, the port.
    pub fn line(&self) -> u16 {
        match &self.emulator {
            Ok(Event { line, .. }) | Err(Fault::Runaway { line, .. }) => *line,
            Err(_) => self.port.line,
        }
    }

    /// The names of the trace's fields that differ.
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
        let mut compare = |field, name: &str, [port, emulator]: [String; 2]| {
            if port != emulator {
                found.push(Mismatch {
                    field,
                    name: name.into(),
                    port,
                    emulator,
                });
            }
        };
        let Ok(emulator) = &self.emulator else {
            compare("event", "event", [Some(self.port.kind), None].map(shown));
            return found;
        };
        let both = [&self.port, emulator];
        compare("event", "event", both.map(|it| it.kind.to_string()));
        compare("line", "line", both.map(|it| it.line.to_string()));
        compare("report", "report", both.map(|it| shown(it.report)));
        compare("seed", "SEED", both.map(|it| it.seed.to_string()));
        compare("s", "S", both.map(|it| shown(it.s)));
        compare("t", "T", both.map(|it| shown(it.t)));
        let boards = both.map(|it| it.a.as_deref());
        let size = |board: Option<&[Number]>| shown(board.map(|it| format!("{} cells", it.len())));
        compare("a", "A()", boards.map(size));
        let [port, emulator] = boards.map(Option::unwrap_or_default);
        for (subscript, (port, emulator)) in (1..).zip(port.iter().zip(emulator)) {
            let square = square_at(subscript).map_or(String::new(), |it| format!(" at {it}"));
            compare(
                "a",
                &format!("A({subscript}){square}"),
                [port, emulator].map(Number::to_string),
            );
        }
        found
    }

    /// The row and column of each cell of the screen that differs.
    pub fn cells(&self) -> Vec<(usize, usize)> {
        let Ok(emulator) = &self.emulator else {
            return Vec::new();
        };
        let (port, emulator) = (&self.port.screen.0, &emulator.screen.0);
        all_cells()
            .filter(|&(row, column)| port[row][column] != emulator[row][column])
            .collect()
    }

    /// The row and column of each square that differs in A() but looks the same on both screens.
    /// The program pauses before it draws the board, so most differences show there first.
    pub fn undrawn_cells(&self) -> Vec<(usize, usize)> {
        let (
            Some(port),
            Ok(Event {
                a: Some(emulator), ..
            }),
        ) = (&self.port.a, &self.emulator)
        else {
            return Vec::new();
        };
        let pairs = (1..).zip(port.iter().zip(emulator));
        let differing = pairs.filter(|(_, (port, emulator))| port != emulator);
        let squares: Vec<Square> = differing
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
    use crate::{Engine, EventKind, PortEngine};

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
