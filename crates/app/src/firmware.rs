//! The ROM in use, and what to call it.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use zx81::{Model, Rom, RomKind};

use crate::host::{Host, Limit};

const LIMIT: Limit = Limit {
    of: "a ROM image, which has 8192 or 16384 bytes",
    mebibytes: 1,
};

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
    pub fn built_in(host: &dyn Host) -> Result<Self> {
        Ok(Self {
            rom: Rom::new(host.assets().firmware)?,
            path: None,
            is_built_in: true,
        })
    }

    /// Reads an image, with a note if it is none that we know.
    pub fn read(host: &dyn Host, path: &Path) -> Result<Self> {
        let image = host.store().read(path, LIMIT)?;
        let rom = Rom::new(&image).with_context(|| path.display().to_string())?;
        let is_built_in = image == host.assets().firmware;
        if rom.kind() == RomKind::Unknown && !is_built_in {
            host.note(&format!(
                "{} is not a known ZX81 ROM (CRC-32 {:08x}); using it all the same",
                path.display(),
                rom.crc32()
            ));
        }
        Ok(Self {
            rom,
            path: Some(path.into()),
            is_built_in,
        })
    }

    /// Whether it is our own, from wherever it was read.
    pub fn is_built_in(&self) -> bool {
        self.is_built_in
    }

    /// The file, or "the built-in firmware": what to blame in an error.
    pub fn origin(&self) -> String {
        match &self.path {
            Some(path) => path.display().to_string(),
            None => format!("the {self}"),
        }
    }
}

impl Computer {
    /// The same for work that nobody watches: the same events, without the original's pace.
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
