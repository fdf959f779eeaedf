//! Why a tape cannot be read or made.

use std::fmt;

use super::{Image, Lines};

/// Why a tape cannot be read or made, with the place and whatever could be saved from it.
#[derive(Clone, Debug)]
pub struct Error {
    offset: Option<usize>,
    cause: Cause,
    salvage: Vec<u8>,
}

#[derive(Clone, Debug, thiserror::Error)]
pub(super) enum Cause {
    #[error(
        "it ends inside the system variables, which take {} bytes",
        Image::PROGRAM
    )]
    CutInSystemVariables,
    #[error("it is cut short: {0} more bytes should follow")]
    Cut(usize),
    #[error("{name} holds {address:#06X}, which cannot be: this is corrupt, or no ZX81 program")]
    Astray { name: &'static str, address: u16 },
    #[error("the program takes {0} bytes, and a 16K machine has room for {most}", most = Image::MAX_PROGRAM)]
    TooLarge(usize),
    #[error("the program has no line {0} to start at")]
    NoSuchLine(u16),
}

impl Error {
    pub(super) fn at(offset: usize, cause: Cause) -> Self {
        Self {
            offset: Some(offset),
            ..cause.into()
        }
    }

    /// Keeps the whole lines at the start of `program`.
    pub(super) fn salvaging(mut self, program: &[u8]) -> Self {
        let whole = Lines::of(program).take_while(|line| line.statement().is_some());
        self.salvage = whole.flat_map(|line| line.bytes()).copied().collect();
        self
    }

    /// The lines of the program that could be read in spite of the damage.
    pub fn salvage(&self) -> &[u8] {
        &self.salvage
    }
}

impl From<Cause> for Error {
    fn from(cause: Cause) -> Self {
        Self {
            offset: None,
            cause,
            salvage: Vec::new(),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(offset) = self.offset {
            write!(f, "offset {offset}: ")?;
        }
        self.cause.fmt(f)
    }
}

impl std::error::Error for Error {}
