//! Chooses between the port and the emulator, and starts games on either.

use std::fmt;

use anyhow::{Context, Result};
use clap::ValueEnum;
use draughts_harness::driver::EmulatorEngine;
use draughts_harness::{Engine, PortEngine, basic};
use draughts_port::Edition;
use zx81::Model;

use crate::firmware::{Firmware, MachineArgs};
use crate::{console, embedded};

#[derive(clap::Args, Default)]
pub(crate) struct EngineArgs {
    /// What runs the game
    #[arg(long, value_enum, default_value_t)]
    engine: EngineName,
    #[command(flatten)]
    machine: MachineArgs,
}

#[derive(ValueEnum, Clone, Copy, Default)]
enum EngineName {
    /// The game in Rust, which answers at once
    #[default]
    Port,
    /// The BASIC listing, on an emulated ZX81
    Emulator,
}

impl EngineArgs {
    pub(crate) fn engines(&self) -> Result<Engines> {
        Ok(match self.engine {
            EngineName::Emulator => {
                Engines::Emulator(self.machine.firmware()?, self.machine.model())
            }
            EngineName::Port => {
                if self.machine.rom.is_some() {
                    self.machine.firmware()?;
                    console::note("the port needs no ROM; add `--engine emulator` to use it");
                }
                Engines::Port
            }
        })
    }
}

/// A source of fresh engines of one kind.
pub(crate) enum Engines {
    Port,
    Emulator(Firmware, Model),
}

impl Engines {
    pub(crate) fn start(&self, edition: Edition, seed: u16) -> Result<Box<dyn Engine>> {
        Ok(match self {
            Self::Port => Box::new(PortEngine::new(edition, seed)),
            Self::Emulator(firmware, model) => Box::new(
                EmulatorEngine::new(&firmware.rom, *model, &program(edition)?, seed).with_context(
                    || format!("cannot start the listing on {}", firmware.origin()),
                )?,
            ),
        })
    }

    pub(crate) fn is_emulator(&self) -> bool {
        matches!(self, Self::Emulator(..))
    }
}

impl fmt::Display for Engines {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Port => write!(f, "port"),
            Self::Emulator(firmware, _) => write!(f, "emulator, {firmware}"),
        }
    }
}

/// An edition's listing, tokenised here and now: no ready-made image stands in for it.
pub(crate) fn program(edition: Edition) -> Result<Vec<u8>> {
    Ok(
        basic::tokenise(embedded::listing(edition), Some(basic::Dialect::Bracket))?
            .bytes()
            .to_vec(),
    )
}
