//! The kinds of file that hold a tape.

use std::path::Path;

use super::error::Error;
use super::{Image, Tape, tzx, wav};

/// A kind of tape file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// `.p` or `.81`: the memory image alone.
    P,
    /// `.p81`: the name, then the memory image.
    P81,
    /// `.tzx`: the name and the image, with the timing of their pulses.
    Tzx,
    /// `.wav`: the sound.
    Wav,
}

impl Format {
    /// The format that a file's extension stands for, in either case.
    pub fn of_path(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "p" | "81" => Some(Self::P),
            "p81" => Some(Self::P81),
            "tzx" => Some(Self::Tzx),
            "wav" => Some(Self::Wav),
            _ => None,
        }
    }

    /// The format that a file's first bytes announce. A `.p` or a `.p81` announces nothing.
    pub fn of_content(file: &[u8]) -> Option<Self> {
        match file {
            _ if file.starts_with(tzx::SIGNATURE) => Some(Self::Tzx),
            _ if file.starts_with(b"RIFF") => Some(Self::Wav),
            _ => None,
        }
    }

    /// Every recording in a file, in order, each whole or damaged. There is always at least one.
    pub fn read(self, file: &[u8]) -> Vec<Result<Tape, Error>> {
        match self {
            Self::P => vec![Image::parse(file).map(|image| Tape::new(&[], image))],
            Self::P81 => read_p81(file),
            Self::Tzx => tzx::read(file),
            Self::Wav => wav::read(file),
        }
    }

    /// The content of a file that holds `tape`.
    pub fn write(self, tape: &Tape) -> Vec<u8> {
        match self {
            Self::P => tape.image().bytes().to_vec(),
            Self::P81 => tape.recorded(),
            Self::Tzx => tzx::write(&tape.recorded()),
            Self::Wav => wav::write(&tape.recorded()),
        }
    }
}

/// Programs may follow one another. What follows one and is not a program is padding.
fn read_p81(mut file: &[u8]) -> Vec<Result<Tape, Error>> {
    let mut tapes = Vec::new();
    loop {
        match Tape::from_recorded(file) {
            Ok(tape) => {
                file = &file[tape.name().len() + tape.image().bytes().len()..];
                tapes.push(Ok(tape));
            }
            Err(error) if tapes.is_empty() => return vec![Err(error)],
            Err(_) => return tapes,
        }
    }
}
