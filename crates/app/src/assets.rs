//! The files that are built into the program.

use draughts_port::Edition;

/// Each host embeds them, because a library cannot package files from outside its folder.
pub struct Assets {
    /// Our own firmware.
    pub firmware: &'static [u8; 0x4000],
    /// The listing as published.
    pub original: &'static str,
    /// The listing with its two typing mistakes corrected.
    pub repaired: &'static str,
    /// The tape that the published listing saves, as a `.p` file.
    pub tape: &'static [u8],
}

/// The 64 characters, eight rows of pixels each.
pub type Glyphs = [u8; 512];

impl Assets {
    /// The firmware's characters. The port's screen is drawn in them too.
    pub fn glyphs(&self) -> &'static Glyphs {
        const ADDRESS: usize = 0x1E00;
        &self.firmware.as_chunks().0[ADDRESS / size_of::<Glyphs>()]
    }

    /// The BASIC text of an edition.
    pub(crate) fn listing(&self, edition: Edition) -> &'static str {
        match edition {
            Edition::Repaired => self.repaired,
            _ => self.original,
        }
    }
}
