//! Chooses the ROM and the model, for every command that starts the emulator.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::ValueEnum;
use zx81::{Model, Rom, RomKind};

use crate::files::{self, Limit};
use crate::{console, embedded};

const BUILT_IN: &str = "builtin";
const VARIABLE: &str = "DRAUGHTS_ROM";
const IN_CURRENT_FOLDER: &str = "roms/zx81.rom";
const LIMIT: Limit = Limit {
    of: "a ROM image, which has 8192 or 16384 bytes",
    mebibytes: 1,
};

#[derive(clap::Args, Clone, Default)]
pub(crate) struct MachineArgs {
    /// A ROM image, or `builtin` for our own firmware [default: see `draughts rom`]
    #[arg(long, value_name = "FILE|builtin")]
    pub(crate) rom: Option<PathBuf>,
    /// The machine to emulate
    #[arg(long, value_enum, default_value_t)]
    model: ModelName,
}

#[derive(ValueEnum, Clone, Copy, Default)]
enum ModelName {
    /// Timex Sinclair 1000, 60 Hz
    #[default]
    Ts1000,
    /// Sinclair ZX81, 50 Hz
    Zx81,
}

impl MachineArgs {
    pub(crate) fn model(&self) -> Model {
        match self.model {
            ModelName::Ts1000 => Model::Ts1000,
            ModelName::Zx81 => Model::Zx81,
        }
    }

    pub(crate) fn firmware(&self) -> Result<Firmware> {
        Firmware::choose(self.rom.as_deref())
    }
}

/// A ROM, and how it came to be chosen. It displays as a short name.
#[derive(Clone)]
pub(crate) struct Firmware {
    pub(crate) rom: Rom,
    /// `None` for the built-in firmware.
    pub(crate) path: Option<PathBuf>,
    pub(crate) reason: Reason,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reason {
    Flag,
    Variable,
    Installed,
    CurrentFolder,
    NothingElse,
}

impl Firmware {
    /// The first ROM that is named or present. If that one is bad, so is the result.
    pub(crate) fn choose(flag: Option<&Path>) -> Result<Self> {
        // A link to nowhere is present, so that it is reported and not passed over.
        let present = |path: PathBuf| path.symlink_metadata().is_ok().then_some(path);
        let (path, reason) = [
            (flag.map(PathBuf::from), Reason::Flag),
            (named_by_variable(), Reason::Variable),
            (installed_path().ok().and_then(present), Reason::Installed),
            (present(IN_CURRENT_FOLDER.into()), Reason::CurrentFolder),
        ]
        .into_iter()
        .find_map(|(path, reason)| Some((path?, reason)))
        .unwrap_or((BUILT_IN.into(), Reason::NothingElse));

        if path == Path::new(BUILT_IN) {
            return Ok(Self {
                rom: Rom::new(embedded::FIRMWARE)?,
                path: None,
                reason,
            });
        }
        let rom = read_rom(&path).with_context(|| format!("cannot use the ROM ({reason})"))?;
        Ok(Self {
            rom,
            path: Some(path),
            reason,
        })
    }

    /// The file, or "the built-in firmware": what to blame in an error.
    pub(crate) fn origin(&self) -> String {
        self.path
            .as_ref()
            .map_or_else(|| format!("the {self}"), |path| path.display().to_string())
    }

    pub(crate) fn is_built_in(&self) -> bool {
        self.rom.bytes() == embedded::FIRMWARE
    }
}

/// Reads an image, with a note if it is none that we know.
pub(crate) fn read_rom(path: &Path) -> Result<Rom> {
    let rom = Rom::new(&files::read(path, LIMIT)?).with_context(|| path.display().to_string())?;
    if rom.kind() == RomKind::Unknown && rom.bytes() != embedded::FIRMWARE {
        console::note(format_args!(
            "{} is not a known ZX81 ROM (CRC-32 {:08x}); using it all the same",
            path.display(),
            rom.crc32()
        ));
    }
    Ok(rom)
}

pub(crate) fn named_by_variable() -> Option<PathBuf> {
    std::env::var_os(VARIABLE)
        .filter(|value| !value.is_empty())
        .map(PathBuf::from)
}

/// Where `draughts rom add` keeps its copy.
pub(crate) fn installed_path() -> Result<PathBuf> {
    Ok(files::data_folder()?.join("zx81.rom"))
}

impl fmt::Display for Firmware {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.rom.kind() {
            _ if self.is_built_in() => write!(f, "built-in firmware"),
            RomKind::Unknown => write!(f, "unknown ROM, CRC-32 {:08x}", self.rom.crc32()),
            original => write!(f, "original {original}"),
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flag => write!(f, "named by --rom"),
            Self::Variable => write!(f, "named by {VARIABLE}"),
            Self::Installed => write!(f, "installed by `draughts rom add`"),
            Self::CurrentFolder => write!(f, "found below the current folder"),
            Self::NothingElse => write!(
                f,
                "{VARIABLE} is not set, no ROM is installed, and there is no {IN_CURRENT_FOLDER} here"
            ),
        }
    }
}
