//! Why a tape cannot be read or made.

use std::fmt;

use super::envelope::RATES;
use super::lines::Lines;

/// Why a tape cannot be read or made, with the place and whatever could be saved from it.
#[derive(Clone, Debug)]
pub struct Error {
    offset: Option<usize>,
    /// In a sound file, how far in.
    seconds: Option<f64>,
    cause: Cause,
    salvage: Vec<u8>,
}

#[derive(Clone, Debug, thiserror::Error)]
pub(super) enum Cause {
    #[error("the recording ends inside the system variables")]
    CutInSystemVariables,
    #[error("the recording is cut short here: {0} more bytes should follow")]
    Cut(usize),
    #[error("E_LINE holds {0:#06X}, which cannot be: this is corrupt, or no ZX81 program")]
    Endless(u16),
    #[error("the program takes {0} bytes, and a 16K machine has room for {1}")]
    TooLarge(usize, usize),
    #[error("this needs more than {kilobytes}K of RAM: it takes {size} bytes, and {most} fit")]
    NoRoom {
        kilobytes: usize,
        size: usize,
        most: usize,
    },
    #[error("the program has no line {0} to start at")]
    NoSuchLine(u16),
    #[error("the program's name does not end: this is cut, corrupt, or no ZX81 program")]
    EndlessName,
    #[error("this is no {0} file: it does not begin with \"{1}\"")]
    Unsigned(&'static str, &'static str),
    #[error("a block's name and length should stand here: the file is cut or corrupt")]
    BadHeader,
    #[error("the file ends with no ZX81 program")]
    NoProgram,
    #[error("the file ends inside the block of type {0:#04X} that begins here")]
    CutBlock(u8),
    #[error(
        "the file ends with no ZX81 program (a block of type 0x19 or 0x15); is it a Spectrum's?"
    )]
    NoProgramBlock,
    #[error(
        "no ZX81 program is heard in the sampled sound that begins here, a block of type {0:#04X}"
    )]
    UnheardBlock(u8),
    #[error("this cannot be read as an uncompressed WAV file: {0}")]
    Wav(String),
    #[error("the sample rate is {0} Hz; it must be from {least} to {most}", least = RATES.start(), most = RATES.end())]
    SampleRate(usize),
    #[error("the sound ends with no ZX81 program heard")]
    NoSignal,
    #[error("the recording that begins here has lost its start, or is data for another loader")]
    NoStart,
    #[error("noise or a drop-out leaves a bit in doubt here")]
    DoubtfulBit,
    #[error("the recording that ends here has lost or gained a bit, or ends in noise")]
    Shifted,
}

impl Error {
    pub(super) fn at(offset: usize, cause: Cause) -> Self {
        Self {
            offset: Some(offset),
            ..cause.into()
        }
    }

    /// The same error, in a file where the damaged part begins at `start`.
    pub(super) fn moved_by(mut self, start: usize) -> Self {
        self.offset = self.offset.map(|offset| start + offset);
        self
    }

    pub(super) fn heard_at(mut self, offset: usize, seconds: f64) -> Self {
        (self.offset, self.seconds) = (Some(offset), Some(seconds));
        self
    }

    /// Keeps the whole lines at the start of `program`.
    pub(super) fn salvaging(mut self, program: &[u8]) -> Self {
        let whole = Lines::of(program).take_while(|line| line.statement().is_some());
        self.salvage = whole.flat_map(|line| line.bytes()).copied().collect();
        self
    }

    /// Where in the file the damage lies.
    pub fn offset(&self) -> Option<usize> {
        self.offset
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
            seconds: None,
            cause,
            salvage: Vec::new(),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.offset, self.seconds) {
            (Some(offset), Some(seconds)) => write!(f, "offset {offset} ({seconds:.2} s): ")?,
            (Some(offset), None) => write!(f, "offset {offset}: ")?,
            (None, _) => {}
        }
        self.cause.fmt(f)
    }
}

impl std::error::Error for Error {}
