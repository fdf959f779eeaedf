//! Tapes: the memory image that SAVE records, the files that hold one, and its signal.

mod burst;
mod contents;
mod demodulate;
mod envelope;
mod error;
mod format;
mod image;
mod lines;
mod ram;
mod side;
mod signal;
mod t81;
mod tzx;
mod wav;

pub use contents::{Contents, Leftover};
use error::Cause;
pub use error::Error;
pub use format::Format;
pub use image::Image;
pub use lines::{Line, Lines};
pub use ram::Ram;

/// Set on the last character of a name.
const END_OF_NAME: u8 = 0x80;
const LONGEST_NAME: usize = 127;
/// The silence by which LOAD knows that a recording begins: one second.
const LEADER: u32 = crate::CLOCK_HZ as u32;

/// One named recording.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tape {
    name: Vec<u8>,
    image: Image,
}

impl Tape {
    /// Names an image. The name is in ZX81 character codes, and is cut to 127 of them.
    pub fn new(name: &[u8], image: Image) -> Self {
        let plain = name.iter().map(|code| code & !END_OF_NAME);
        let name = plain.take(LONGEST_NAME).collect();
        Self { name, image }
    }

    /// The name, in ZX81 character codes. A `.p` file has none.
    pub fn name(&self) -> &[u8] {
        &self.name
    }

    /// What loading the tape puts in memory.
    pub fn image(&self) -> &Image {
        &self.image
    }

    /// The signal as lengths in T-states, high and low by turns.
    ///
    /// The first high has no length, so that the signal begins with the silence that LOAD needs.
    pub fn pulses(&self) -> Vec<u32> {
        let recorded = self.recorded();
        [0, LEADER]
            .into_iter()
            .chain(signal::pulses(&recorded))
            .collect()
    }

    /// The bytes as they go to tape: the name, which cannot be empty, then the image.
    fn recorded(&self) -> Vec<u8> {
        let (last, name) = self.name.split_last().unwrap_or((&0, &[]));
        [name, &[last | END_OF_NAME], self.image.bytes()].concat()
    }

    fn unnamed(image: Image) -> Self {
        Self::new(&[], image)
    }

    /// How many bytes it was read from.
    fn length(&self) -> usize {
        self.name.len() + self.image.bytes().len()
    }

    fn from_recorded(bytes: &[u8]) -> Result<Self, Error> {
        let (name, image) = split_name(bytes)?;
        let image = Image::parse(image).map_err(|error| error.moved_by(name.len()))?;
        Ok(Self::new(name, image))
    }

    /// The length of the recording that `bytes` begin, if they begin as one usually does.
    fn announced_length(bytes: &[u8]) -> Option<usize> {
        let (name, image) = split_name(bytes).ok()?;
        Some(name.len() + Image::announced_length(image)?)
    }
}

fn split_name(recorded: &[u8]) -> Result<(&[u8], &[u8]), Error> {
    let searched = &recorded[..recorded.len().min(LONGEST_NAME)];
    let last = searched.iter().position(|code| code & END_OF_NAME != 0);
    let last = last.ok_or(Error::at(searched.len(), Cause::EndlessName))?;
    Ok(recorded.split_at(last + 1))
}
