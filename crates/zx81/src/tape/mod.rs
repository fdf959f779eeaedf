//! Tapes: the memory image that SAVE records, the files that hold one, and its signal.

mod error;
mod image;
mod lines;
mod signal;

pub use error::Error;
pub use image::Image;
pub use lines::{Line, Lines};

/// Set on the last character of a name.
const END_OF_NAME: u8 = 0x80;
const LONGEST_NAME: usize = 127;

/// One named recording.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tape {
    name: Vec<u8>,
    image: Image,
}

impl Tape {
    /// Names an image. The name is in ZX81 character codes, and is cut to 127 of them.
    /// A tape cannot be nameless, so an empty name becomes one space.
    pub fn new(name: &[u8], image: Image) -> Self {
        let plain = name.iter().map(|code| code & !END_OF_NAME);
        let mut name: Vec<u8> = plain.take(LONGEST_NAME).collect();
        name.resize(name.len().max(1), 0);
        Self { name, image }
    }

    /// The name, in ZX81 character codes.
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
        signal::pulses(self.recorded().into_iter())
    }

    /// The bytes as they go to tape: the name, then the image.
    fn recorded(&self) -> Vec<u8> {
        let mut bytes = [&self.name, self.image.bytes()].concat();
        bytes[self.name.len() - 1] |= END_OF_NAME;
        bytes
    }
}
