//! What an engine reports. Serialised, an [`Event`] is one line of a trace.

use std::fmt::{self, Write};

use serde::{Deserialize, Serialize, Serializer};

/// The state of the program where it pauses, asks or stops.
///
/// Two engines agree when their events are equal. The variables are loosely typed because a
/// changed listing may lack them, or put any number in them.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Event {
    /// What the program is doing.
    #[serde(rename = "event")]
    pub kind: EventKind,
    /// The BASIC line.
    pub line: u16,
    /// The report code, at a stop.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub report: Option<char>,
    /// The system variable SEED.
    pub seed: u16,
    /// The computer's score, S.
    pub s: Option<Number>,
    /// The player's score, T.
    pub t: Option<Number>,
    /// The board, A(), sentinels included.
    pub a: Option<Vec<Number>>,
    /// The screen.
    pub screen: Screen,
}

/// The three kinds of [`Event`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum EventKind {
    /// A PAUSE begins.
    Pause,
    /// An INPUT waits, with nothing typed yet.
    Input,
    /// The program has ended, and its report is on the screen.
    Stop,
}

impl fmt::Display for EventKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Pause => "pause",
            Self::Input => "input",
            Self::Stop => "stop",
        })
    }
}

/// A BASIC number. Every five-byte number is exactly an `f64`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Number(pub f64);

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let whole = self.0 as i64;
        if whole as f64 == self.0 {
            serializer.serialize_i64(whole)
        } else {
            serializer.serialize_f64(self.0)
        }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// 24 rows of 32 character codes. A row is serialised in hex, without its trailing spaces.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Screen(pub [[u8; 32]; 24]);

impl Serialize for Screen {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(|row| {
            let length = row
                .iter()
                .rposition(|&code| code != 0)
                .map_or(0, |last| last + 1);
            row[..length].iter().fold(String::new(), |mut hex, code| {
                let _ = write!(hex, "{code:02x}");
                hex
            })
        }))
    }
}
