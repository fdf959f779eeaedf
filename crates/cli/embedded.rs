//! The files that are built into the binary, so that it runs from anywhere.

use draughts_port::Edition;

/// Our own firmware, assembled from `roms/`.
pub(crate) const FIRMWARE: &[u8] = include_bytes!("../../roms/builtin.rom");

const GLYPHS_ADDRESS: usize = 0x1E00;

/// The 64 characters, eight rows of pixels each.
pub(crate) const GLYPHS: &[u8; 512] = FIRMWARE.split_at(GLYPHS_ADDRESS).1.first_chunk().unwrap();

/// The BASIC text of an edition.
pub(crate) fn listing(edition: Edition) -> &'static str {
    match edition {
        Edition::Repaired => include_str!("../../listings/draughts-repaired.bas"),
        _ => include_str!("../../listings/draughts.bas"),
    }
}
