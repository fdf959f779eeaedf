//! The kinds of file that hold a tape.

use std::path::Path;

use super::contents::{Contents, Kind};
use super::error::Error;
use super::{Image, Tape, t81, tzx, wav};

/// A kind of tape file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// `.p` or `.81`: the memory image alone.
    P,
    /// `.p81`: the name, then the memory image.
    P81,
    /// `.tzx`: the name and the image, with the timing of their pulses.
    Tzx,
    /// `.wav`: the sound.
    Wav,
    /// `.t81`: the programs of a cassette, as the emulator EightyOne once kept them.
    T81,
}

impl Format {
    /// The format that a file's extension stands for, in either case.
    pub fn of_path(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "p" | "81" => Some(Self::P),
            "p81" => Some(Self::P81),
            "t81" => Some(Self::T81),
            "tzx" => Some(Self::Tzx),
            "wav" => Some(Self::Wav),
            _ => None,
        }
    }

    /// The format that a file's first bytes announce. A `.p` or a `.p81` announces nothing.
    pub fn of_content(file: &[u8]) -> Option<Self> {
        match file {
            _ if file.starts_with(tzx::SIGNATURE) => Some(Self::Tzx),
            _ if file.starts_with(t81::SIGNATURE) => Some(Self::T81),
            _ if file.starts_with(b"RIFF") || file.starts_with(b"RF64") => Some(Self::Wav),
            _ => None,
        }
    }

    /// Every recording in a file, in order, each whole or damaged. There is always at least one.
    pub fn read(self, file: &[u8]) -> Vec<Result<Tape, Error>> {
        self.open(file).recordings
    }

    /// The recordings in a file, and an account of all else that it holds.
    pub fn open(self, file: &[u8]) -> Contents {
        // Files of these two kinds often have each other's ending.
        let fits_p = Image::announced_length(file).is_some();
        let fits_p81 = Tape::announced_length(file).is_some();
        match self {
            Self::P if fits_p81 && !fits_p => read_p81(file),
            Self::P81 if fits_p && !fits_p81 => read_p(file),
            Self::P => read_p(file),
            Self::P81 => read_p81(file),
            Self::T81 => t81::read(file),
            Self::Tzx => tzx::read(file),
            Self::Wav => wav::read(file),
        }
    }

    /// The content of a file that holds `tape`.
    pub fn write(self, tape: &Tape) -> Vec<u8> {
        match self {
            Self::P => tape.image().bytes().to_vec(),
            Self::P81 => tape.recorded(),
            Self::T81 => t81::write(&tape.recorded()),
            Self::Tzx => tzx::write(&tape.recorded()),
            Self::Wav => wav::write(&tape.recorded()),
        }
    }
}

fn read_p(file: &[u8]) -> Contents {
    let mut contents = Contents::default();
    contents.add(Image::parse(file).map(Tape::unnamed), 0, file.len());
    contents
}

/// Programs may follow one another. What follows one and does not begin as another is padding.
fn read_p81(file: &[u8]) -> Contents {
    let mut contents = Contents::default();
    let mut at = 0;
    loop {
        let rest = &file[at..];
        let recording = Tape::from_recorded(rest);
        let length = recording.as_ref().map_or(rest.len(), Tape::length);
        let is_exact = recording.is_ok() && length == rest.len();
        if at > 0 && !is_exact && Tape::announced_length(rest).is_none() {
            contents.leave(Kind::Tail, at, rest.len());
            return contents;
        }
        contents.add(recording, at, length);
        at += length;
        if at == file.len() {
            return contents;
        }
    }
}
