//! The flags that say what to load: which ROM, which engine and which dialect.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use draughts_app::firmware::{Computer, Firmware};
use draughts_app::play::{Engines, Listing};
use draughts_app::{Document, Host, Kind, store};
use draughts_harness::basic::Dialect;
use zx81::Model;

use crate::console;

const BUILT_IN: &str = "builtin";
const VARIABLE: &str = "DRAUGHTS_ROM";
const IN_CURRENT_FOLDER: &str = "roms/zx81.rom";

/// The `value_parser` of a `--dialect` flag.
pub(crate) fn dialect_parser() -> impl TypedValueParser<Value = Dialect> {
    PossibleValuesParser::new(Dialect::ALL.iter().map(|dialect| dialect.name()))
        .map(|name| Dialect::named(&name).unwrap_or_default())
}

/// Reads the file that `--listing` or `--against` names.
pub(crate) fn listing(host: &dyn Host, path: &Path, dialect: Option<Dialect>) -> Result<Listing> {
    let file = Document::read_program(host.store(), path)?;
    console::telling(|notices| Listing::read(&file, dialect, notices))
}

/// Reads a ROM image, with a note if it is not one that we know.
pub(crate) fn firmware(host: &dyn Host, path: &Path) -> Result<Firmware> {
    let image = Document::read_as(Kind::Rom, host.store(), path)?;
    let firmware = Firmware::new(host.assets(), path, &image.bytes)?;
    firmware.warning().iter().for_each(console::tell);
    Ok(firmware)
}

#[derive(clap::Args)]
pub(crate) struct EngineArgs {
    /// What runs the game [default: port, or emulator with --listing]
    #[arg(long, value_enum)]
    engine: Option<EngineName>,
    /// Run this listing or tape in place of the edition's, on the emulator
    #[arg(long, value_name = "FILE")]
    listing: Option<PathBuf>,
    /// How that listing writes graphics and inverse video [default: detected]
    #[arg(long, value_parser = dialect_parser(), requires = "listing")]
    dialect: Option<Dialect>,
    #[command(flatten)]
    pub(crate) machine: MachineArgs,
}

#[derive(ValueEnum, Clone, Copy, PartialEq, Eq)]
enum EngineName {
    /// The game in Rust, which answers at once
    Port,
    /// The BASIC listing, on an emulated ZX81
    Emulator,
}

impl EngineArgs {
    /// Whether the user has said what runs the game.
    pub(crate) fn is_explicit(&self) -> bool {
        self.engine.is_some() || self.listing.is_some()
    }

    pub(crate) fn engines(&self, host: &dyn Host) -> Result<Engines> {
        if let Some(path) = &self.listing {
            ensure!(
                self.engine != Some(EngineName::Port),
                "--listing runs on the emulator; leave out `--engine port`"
            );
            let listing = listing(host, path, self.dialect)?;
            return Ok(Engines::Emulator(host.computer()?, Some(listing)));
        }
        if self.engine == Some(EngineName::Emulator) {
            return Ok(Engines::Emulator(host.computer()?, None));
        }
        if self.machine.rom.is_some() {
            host.computer()?;
            console::note("the port needs no ROM; add `--engine emulator` to use it");
        }
        Ok(Engines::Port)
    }
}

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
    pub(crate) fn computer(&self, host: &dyn Host) -> Result<Computer> {
        Ok(Computer {
            firmware: choose_firmware(host, self.rom.as_deref())?.0,
            model: match self.model {
                ModelName::Ts1000 => Model::Ts1000,
                ModelName::Zx81 => Model::Zx81,
            },
        })
    }
}

/// How a ROM came to be chosen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reason {
    Flag,
    Variable,
    Installed,
    CurrentFolder,
    NothingElse,
}

/// The first ROM that is named or present. If that one is bad, so is the result.
pub(crate) fn choose_firmware(host: &dyn Host, flag: Option<&Path>) -> Result<(Firmware, Reason)> {
    // A link to nowhere is present, so that it is reported and not passed over.
    let present = |path: PathBuf| path.symlink_metadata().is_ok().then_some(path);
    let (path, reason) = [
        (flag.map(PathBuf::from), Reason::Flag),
        (named_by_variable(), Reason::Variable),
        (
            installed_path(host).ok().and_then(present),
            Reason::Installed,
        ),
        (present(IN_CURRENT_FOLDER.into()), Reason::CurrentFolder),
    ]
    .into_iter()
    .find_map(|(path, reason)| Some((path?, reason)))
    .unwrap_or((BUILT_IN.into(), Reason::NothingElse));

    let firmware = match path == Path::new(BUILT_IN) {
        true => Firmware::built_in(host.assets())?,
        false => firmware(host, &path).with_context(|| format!("cannot use the ROM ({reason})"))?,
    };
    Ok((firmware, reason))
}

pub(crate) fn named_by_variable() -> Option<PathBuf> {
    std::env::var_os(VARIABLE)
        .filter(|value| !value.is_empty())
        .map(PathBuf::from)
}

/// Where `draughts rom add` keeps its copy.
pub(crate) fn installed_path(host: &dyn Host) -> Result<PathBuf> {
    host.store().data_path(store::ROM)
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
