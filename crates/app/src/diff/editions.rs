//! The two published listings on the emulator, and the referee that holds the port to them.

use anyhow::Result;
use draughts_harness::Record;
use draughts_harness::diff::{Lockstep, Referee};
use draughts_harness::driver::LoadedListing;
use draughts_port::Edition;
use zx81::{Model, Rom};

use crate::assets::Assets;
use crate::firmware::Computer;
use crate::load;

/// Every edition.
pub const EDITIONS: [Edition; 2] = [Edition::Original, Edition::Repaired];

/// Both editions' listings, each about to run.
#[derive(Clone)]
pub struct Editions {
    original: LoadedListing,
    repaired: LoadedListing,
}

impl Editions {
    /// Boots a machine for each.
    pub fn load(assets: &Assets, rom: &Rom, model: Model) -> Result<Self> {
        let load = |edition: Edition| {
            let program: Vec<u8> = load::edition(assets, edition)?;
            anyhow::Ok(LoadedListing::new(rom, model, &program)?)
        };
        Ok(Self {
            original: load(Edition::Original)?,
            repaired: load(Edition::Repaired)?,
        })
    }

    /// One of the two.
    pub fn get(&self, edition: Edition) -> &LoadedListing {
        match edition {
            Edition::Repaired => &self.repaired,
            _ => &self.original,
        }
    }

    /// Holds the port to these listings.
    pub fn referee(&self) -> Referee<'_> {
        self.referee_running([&self.original, &self.repaired])
    }

    /// Holds the port to others, one for each of [`EDITIONS`], and reckons their changes from these.
    pub fn referee_running<'a>(&'a self, running: [&'a LoadedListing; 2]) -> Referee<'a> {
        Referee::new(running[0], running[1]).with_published(&self.original, &self.repaired)
    }
}

/// The port and the published listing, both at the start of a record's game.
pub(super) fn lockstep(assets: &Assets, computer: &Computer, record: &Record) -> Result<Lockstep> {
    let editions = Editions::load(assets, &computer.firmware.rom, computer.model)?;
    Ok(editions.referee().start_record(record))
}
