//! The ROM in use, and what to call it.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use draughts_harness::driver::Driver;
use zx81::{Model, Rom, RomKind};

use crate::assets::Assets;
use crate::notice::Notice;

/// The built-in firmware waits as long as the original would work, unless this byte is zero.
const PACE_SWITCH: usize = 0x3FFF;

/// A machine to emulate.
#[derive(Clone)]
pub struct Computer {
    /// Its ROM.
    pub firmware: Firmware,
    /// Its frame rate.
    pub model: Model,
}

/// A ROM, and where it came from. It displays as a short name.
#[derive(Clone)]
pub struct Firmware {
    /// The image.
    pub rom: Rom,
    /// `None` if it is the one inside the program.
    pub path: Option<PathBuf>,
    is_built_in: bool,
}

impl Firmware {
    /// Our own.
    pub fn built_in(assets: &Assets) -> Result<Self> {
        Ok(Self {
            rom: Rom::new(assets.firmware)?,
            path: None,
            is_built_in: true,
        })
    }

    /// The image in a file.
    pub fn new(assets: &Assets, path: &Path, image: &[u8]) -> Result<Self> {
        Ok(Self {
            rom: Rom::new(image).with_context(|| path.display().to_string())?,
            path: Some(path.into()),
            is_built_in: image == assets.firmware,
        })
    }

    /// A warning, if this is not a ROM that we know.
    pub fn warning(&self) -> Option<Notice> {
        let (file, crc) = (self.origin(), self.rom.crc32());
        (self.rom.kind() == RomKind::Unknown && !self.is_built_in)
            .then(|| Notice::warning(format!("{file} is not a known ZX81 ROM (CRC-32 {crc:08x})")))
    }

    /// Whether it is our own, from wherever it was read.
    pub fn is_built_in(&self) -> bool {
        self.is_built_in
    }

    /// What to call it in an error: its file, or "the built-in firmware".
    pub fn origin(&self) -> String {
        match &self.path {
            Some(path) => path.display().to_string(),
            None => format!("the {self}"),
        }
    }
}

impl Computer {
    /// Switches it on, and waits for the cursor.
    pub(crate) fn boot(&self) -> Result<Driver> {
        Driver::boot(&self.firmware.rom, self.model)
            .with_context(|| format!("cannot start {}", self.firmware.origin()))
    }

    /// The same machine for unwatched work: it gives the same events, as fast as it can.
    pub fn without_waiting(mut self) -> Result<Self> {
        if self.firmware.is_built_in {
            let mut image = self.firmware.rom.bytes().to_vec();
            image[PACE_SWITCH] = 0;
            self.firmware.rom = Rom::new(&image)?;
        }
        Ok(self)
    }
}

impl fmt::Display for Firmware {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.rom.kind() {
            _ if self.is_built_in => write!(f, "built-in firmware"),
            RomKind::Unknown => write!(f, "unknown ROM, CRC-32 {:08x}", self.rom.crc32()),
            original => write!(f, "original {original}"),
        }
    }
}
