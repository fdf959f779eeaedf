//! Somebody else's port, which is known only by the trace that it gives for a record.

use std::fmt::Display;

use serde::Deserialize;

use super::ignored::Ignored;
use crate::{Event, EventKind, Number, Record, Screen};

/// A program that takes the port's place.
pub trait OtherPort: Display + Send + Sync {
    /// The events of a whole game, of which there is at least one.
    ///
    /// # Errors
    ///
    /// What the program did instead, such as `was killed by signal 11`.
    fn trace(&self, record: &Record) -> Result<Vec<TraceLine>, String>;
}

/// An event as another port gives it, which may be without `screen`, `seed` or `line`.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Json")]
pub struct TraceLine {
    pub(super) event: Event,
    pub(super) left_out: Ignored,
}

#[derive(Deserialize)]
#[serde(expecting = "a JSON object")]
struct Json {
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

impl TryFrom<Json> for TraceLine {
    type Error = String;

    fn try_from(fields: Json) -> Result<Self, String> {
        let screen = fields.screen.as_deref().map(read_screen).transpose()?;
        Ok(Self {
            left_out: Ignored {
                screen: screen.is_none(),
                seed: fields.seed.is_none(),
                line: fields.line.is_none(),
                pause: false,
            },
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
        let digits = digits
            .filter(|digits| digits.len() % 2 == 0 && digits.len() <= 2 * row.len())
            .ok_or_else(|| format!("row {number} of `screen` is not 32 or fewer codes in hex"))?;
        for (code, pair) in row.iter_mut().zip(digits.chunks(2)) {
            *code = (16 * pair[0] + pair[1]) as u8;
        }
    }
    Ok(screen)
}
