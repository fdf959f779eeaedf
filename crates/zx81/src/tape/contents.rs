//! All that a tape file holds: its programs, and whatever else.

use std::fmt;

use super::{Error, Tape};

/// What [`Format::open`](super::Format::open) finds in a file.
#[derive(Clone, Debug, Default)]
pub struct Contents {
    /// Every recording, in order, each whole or damaged. There is always at least one.
    pub recordings: Vec<Result<Tape, Error>>,
    /// What belongs to no recording, and so to no file that is written from one.
    pub leftovers: Vec<Leftover>,
}

/// A part of a tape file that is no program. It prints as what it is, and where.
#[derive(Clone, Debug)]
pub struct Leftover {
    offset: usize,
    length: usize,
    kind: Kind,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Kind {
    /// Bytes past E_LINE, which LOAD never reaches.
    Tail,
    /// A block that makes a sound, by its TZX type and name.
    Signal(u8, &'static str),
    /// A block that makes none.
    Remark(&'static str),
    /// Bits in a WAV file.
    Bits,
}

impl Leftover {
    /// Whether it makes a sound, which a program with a loader of its own may wait for.
    pub fn is_signal(&self) -> bool {
        matches!(self.kind, Kind::Signal(..) | Kind::Bits)
    }
}

impl fmt::Display for Leftover {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { offset, length, .. } = self;
        match self.kind {
            Kind::Tail => write!(f, "what follows the end of a program"),
            Kind::Signal(id, name) => write!(f, "a block of {name}, type {id:#04X}"),
            Kind::Remark(name) => write!(f, "a block of {name}"),
            Kind::Bits => write!(f, "data that is heard after the end of a program"),
        }?;
        let plural = if *length == 1 { "" } else { "s" };
        write!(f, " ({length} byte{plural} at offset {offset})")
    }
}

impl Contents {
    /// Adds the one recording that was read from `length` bytes at `offset`.
    pub(super) fn add(&mut self, recording: Result<Tape, Error>, offset: usize, length: usize) {
        if let Ok(tape) = &recording {
            let used = tape.length();
            self.leave(Kind::Tail, offset + used, length - used);
        }
        let recording = recording.map_err(|error| error.moved_by(offset));
        self.recordings.push(recording);
    }

    pub(super) fn leave(&mut self, kind: Kind, offset: usize, length: usize) {
        self.leftovers.extend((length > 0).then_some(Leftover {
            offset,
            length,
            kind,
        }));
    }

    /// These contents, with `error` for a recording if they have none.
    pub(super) fn or(mut self, error: Error) -> Self {
        if self.recordings.is_empty() {
            self.recordings.push(Err(error));
        }
        self
    }
}

impl From<Error> for Contents {
    fn from(error: Error) -> Self {
        Self::default().or(error)
    }
}
