//! Starts games on the port or on the emulator.

use std::fmt;

use anyhow::{Context, Result};
use draughts_harness::basic::Dialect;
use draughts_harness::{ChangedListing, EmulatorEngine, Engine, LoadedListing, PortEngine, Record};
use draughts_port::Edition;
use zx81::tape::Image;

use crate::assets::Assets;
use crate::document::Document;
use crate::firmware::Computer;
use crate::kind::Kind;
use crate::load::{self, Purpose};
use crate::notice::Notice;

/// A source of fresh engines of one kind.
#[derive(Clone)]
pub enum Engines {
    /// The game in Rust.
    Port,
    /// An edition's listing on the emulator, or another in its place.
    Emulator(Computer, Option<Listing>),
}

/// A program of the user's, which replaces the 1980s listing.
#[derive(Clone)]
pub struct Listing {
    pub(super) name: String,
    image: Image,
    /// Whether it says how it starts. Plain text starts as the tape that it saves would.
    is_tape: bool,
}

impl Listing {
    /// Reads a listing, or the first program of a tape.
    pub fn read(
        document: &Document,
        dialect: Option<Dialect>,
        notices: &mut Vec<Notice>,
    ) -> Result<Self> {
        let image = load::program(Purpose::Use, document, dialect, None, notices)?
            .image()
            .clone();
        Ok(Self {
            name: document.short_name(),
            is_tape: document.kind == Kind::Tape || image.autostart().is_some(),
            image,
        })
    }
}

/// Either engine. A clone is a snapshot.
#[derive(Clone)]
pub(super) enum AnyEngine {
    Port(Box<PortEngine>),
    Emulator(Box<EmulatorEngine>),
}

impl Engines {
    /// An engine at the start of a record's game.
    pub(super) fn start(&self, assets: &Assets, record: &Record) -> Result<AnyEngine> {
        Ok(match self.load(assets, record.edition)? {
            Some(listing) => AnyEngine::Emulator(listing.start_record(record).into()),
            None => AnyEngine::Port(PortEngine::for_record(record).into()),
        })
    }

    /// The emulator, with the listing just about to run. The port has none.
    pub fn load(&self, assets: &Assets, edition: Edition) -> Result<Option<LoadedListing>> {
        let Self::Emulator(computer, listing) = self else {
            return Ok(None);
        };
        let Computer { firmware, model } = computer;
        let loaded = match listing {
            Some(Listing { image, is_tape, .. }) => match is_tape {
                true => LoadedListing::from_image(&firmware.rom, *model, image),
                false => LoadedListing::new(&firmware.rom, *model, image.program()),
            }
            .map_err(Into::into),
            None => load::edition_on(computer, assets, edition),
        };
        let cannot_start = || format!("cannot start the listing on {}", firmware.origin());
        loaded.map(Some).with_context(cannot_start)
    }

    /// What a record of this edition must say of the listing, which is nothing if it is unchanged.
    pub fn changed_listing(
        &self,
        assets: &Assets,
        edition: Edition,
    ) -> Result<Option<ChangedListing>> {
        let Some(Listing { name, image, .. }) = self.listing() else {
            return Ok(None);
        };
        let is_changed = image.program() != load::edition(assets, edition)?;
        Ok(is_changed.then(|| ChangedListing {
            name: name.clone(),
            checksum: crc32fast::hash(image.program()),
        }))
    }

    pub(super) fn is_emulator(&self) -> bool {
        matches!(self, Self::Emulator(..))
    }

    pub(crate) fn listing(&self) -> Option<&Listing> {
        match self {
            Self::Emulator(_, listing) => listing.as_ref(),
            Self::Port => None,
        }
    }
}

impl AnyEngine {
    pub(super) fn get(&self) -> &dyn Engine {
        match self {
            Self::Port(engine) => &**engine,
            Self::Emulator(engine) => &**engine,
        }
    }

    pub(super) fn get_mut(&mut self) -> &mut dyn Engine {
        match self {
            Self::Port(engine) => &mut **engine,
            Self::Emulator(engine) => &mut **engine,
        }
    }
}

impl fmt::Display for Engines {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Port => write!(f, "port"),
            Self::Emulator(computer, _) => write!(f, "emulator, {}", computer.firmware),
        }
    }
}
