//! Somebody else's port, which is known only by the trace that it gives for a record.

use std::fmt::Debug;
use std::panic::RefUnwindSafe;
use std::time::Duration;

use serde::Deserialize;

use super::Field;
use super::difference::Ignored;
use crate::{Engine, Event, EventKind, Fault, Keystroke, Number, Record, Screen, View};

/// A program that takes the port's place.
#[doc(hidden)]
pub trait OtherPort: Debug + Sync + RefUnwindSafe {
    /// The events of a whole game.
    ///
    /// # Errors
    ///
    /// What the program did instead, such as `was killed by signal 11`.
    fn trace(&self, record: &Record) -> Result<Vec<TraceLine>, String>;
}

/// An event as another port gives it, which may be without `screen`, `seed` or `line`.
#[doc(hidden)]
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Fields")]
pub struct TraceLine {
    pub(super) event: Event,
    pub(super) left_out: Ignored,
}

#[derive(Deserialize)]
#[serde(expecting = "a JSON object")]
struct Fields {
    event: EventKind,
    line: Option<u16>,
    report: Option<char>,
    seed: Option<u16>,
    // These may be null, as for a listing that lacks them, but must be there.
    #[serde(deserialize_with = "Option::deserialize")]
    s: Option<f64>,
    #[serde(deserialize_with = "Option::deserialize")]
    t: Option<f64>,
    #[serde(deserialize_with = "Option::deserialize")]
    a: Option<Vec<f64>>,
    screen: Option<Vec<String>>,
}

impl TryFrom<Fields> for TraceLine {
    type Error = String;

    fn try_from(fields: Fields) -> Result<Self, String> {
        let optional: [(Field, bool); 3] = [
            (Field::Screen, fields.screen.is_none()),
            (Field::Seed, fields.seed.is_none()),
            (Field::Line, fields.line.is_none()),
        ];
        let missing = optional.into_iter().filter(|&(_, is_missing)| is_missing);
        let screen: Option<Screen> = fields.screen.as_deref().map(read_screen).transpose()?;
        Ok(Self {
            left_out: missing.fold(Ignored::default(), |set, (field, _)| set.and(field)),
            event: Event {
                kind: fields.event,
                line: fields.line.unwrap_or_default(),
                report: fields.report,
                seed: fields.seed.unwrap_or_default(),
                s: fields.s.map(Number),
                t: fields.t.map(Number),
                a: (fields.a).map(|cells| cells.into_iter().map(Number).collect()),
                screen: screen.unwrap_or_default(),
            },
        })
    }
}

fn read_screen(rows: &[String]) -> Result<Screen, String> {
    let mut screen = Screen::default();
    if rows.len() != screen.0.len() {
        return Err(format!("`screen` has {} rows, not 24", rows.len()));
    }
    for (number, (row, hex)) in screen.0.iter_mut().zip(rows).enumerate() {
        let digits: Option<Vec<u32>> = hex.chars().map(|digit| digit.to_digit(16)).collect();
        let digits: Vec<u32> = digits
            .filter(|digits| digits.len() % 2 == 0 && digits.len() <= 2 * row.len())
            .ok_or_else(|| format!("row {number} of `screen` is not 32 or fewer codes in hex"))?;
        for (code, pair) in row.iter_mut().zip(digits.chunks(2)) {
            *code = (16 * pair[0] + pair[1]) as u8;
        }
    }
    Ok(screen)
}

/// Gives out the events of a trace, which has at least one. It takes no notice of answers.
#[derive(Clone, Debug)]
pub(super) struct Trace {
    lines: Vec<TraceLine>,
    given: usize,
}

impl Trace {
    pub(super) fn of(port: &dyn OtherPort, record: &Record) -> Result<Self, String> {
        let lines: Vec<TraceLine> = port.trace(record)?;
        match lines.is_empty() {
            true => Err("printed no trace".into()),
            false => Ok(Self { lines, given: 0 }),
        }
    }

    pub(super) fn latest(&self) -> &TraceLine {
        &self.lines[self.given.saturating_sub(1)]
    }

    pub(super) fn rest(&self) -> impl Iterator<Item = EventKind> {
        self.lines[self.given..].iter().map(|line| line.event.kind)
    }

    pub(super) fn left_out(&self, ignored: Ignored) -> Ignored {
        let compared = (self.lines.iter()).filter(|line| !ignored.skips(line.event.kind));
        compared.fold(Ignored::default(), |set, line| set.union(line.left_out))
    }
}

impl Engine for Trace {
    fn next_event(&mut self) -> Result<Event, Fault> {
        let line: Option<&TraceLine> = self.lines.get(self.given);
        let line: &TraceLine = line.ok_or_else(|| Fault::Machine("its trace ends early".into()))?;
        self.given += 1;
        Ok(line.event.clone())
    }

    fn run_for(&mut self, _: Duration) -> Result<Option<Event>, Fault> {
        self.next_event().map(Some)
    }

    fn press(&mut self, _: Keystroke) {}

    fn view(&self) -> View {
        View::Text(Box::new(self.latest().event.screen.clone()))
    }
}
