//! What is to be checked.

use std::ops::RangeInclusive;
use std::sync::Arc;

use draughts_port::Edition;
use zx81::{Model, Rom};

use super::ignored::Ignored;
use super::other_port::OtherPort;
use crate::basic::{self, Dialect};
use crate::{Fault, LoadedListing, Record};

pub(super) const EDITIONS: [Edition; 2] = [Edition::Original, Edition::Repaired];

/// What is compared with what, and on which inputs.
#[derive(Clone)]
pub struct Plan {
    /// What the report calls the emulator's firmware.
    pub firmware: String,
    published: [LoadedListing; 2],
    /// What the emulator runs in place of either edition's listing.
    pub listing: Option<(Name, LoadedListing)>,
    /// What that is compared with.
    pub reference: Reference,
    /// The user's own games, which are played first.
    pub records: Vec<(Name, Record)>,
    /// The generated games, and the sweep.
    pub campaign: Option<Campaign>,
    /// More positions, to be played as the sweep's are.
    pub positions: Vec<Record>,
    /// What is left out of the comparison.
    pub ignored: Ignored,
    /// The changed lines that are meant to have an effect.
    pub expected: Vec<RangeInclusive<u16>>,
    /// Whether each game ends before its first illegal move.
    pub is_legal_only: bool,
    /// Whether even a narrowed check plays the sweep, and fails if a change goes untested.
    pub is_strict: bool,
    /// Whether the report lists the lines that ran.
    pub reports_coverage: bool,
    /// The flags of `draughts diff` that give the same two sides. With none, the report suggests
    /// no commands.
    pub flags: Option<String>,
}

/// The side that the listing is compared with.
#[derive(Clone)]
pub enum Reference {
    /// Our port.
    Port,
    /// A second listing, from which the changes are then counted.
    Listing(Name, Box<LoadedListing>),
    /// Somebody else's port.
    Command(Arc<dyn OtherPort>),
}

/// Which games are generated.
#[derive(Clone, Copy, Debug)]
pub struct Campaign {
    /// Decides the games.
    pub seed: u64,
    /// With none, it is chosen to suit the listings.
    pub edition: Option<Edition>,
    /// So many games and no sweep. With none, it is the default check.
    pub games: Option<usize>,
}

/// A file's name.
#[derive(Clone, Debug, Default)]
pub struct Name {
    /// As a sentence gives it.
    pub shown: String,
    /// As one word of a command, unless it names a game that is in no file.
    pub quoted: Option<String>,
}

impl Plan {
    /// The port against the original and the repaired listing, which are given as text. There are
    /// no inputs yet.
    ///
    /// # Errors
    ///
    /// If the ROM cannot start them.
    pub fn new(
        firmware: String,
        rom: &Rom,
        model: Model,
        listings: [&str; 2],
    ) -> Result<Self, Fault> {
        let [original, repaired] = listings.map(|text| {
            let program = basic::tokenise(text, Some(Dialect::Bracket));
            let program = program.map_err(|errors| Fault::Machine(errors.to_string()))?;
            LoadedListing::new(rom, model, program.bytes())
        });
        Ok(Self {
            firmware,
            published: [original?, repaired?],
            listing: None,
            reference: Reference::Port,
            records: Vec::new(),
            campaign: None,
            positions: Vec::new(),
            ignored: Ignored::default(),
            expected: Vec::new(),
            is_legal_only: false,
            is_strict: false,
            reports_coverage: false,
            flags: None,
        })
    }

    /// What to call the reference and the listing, in a word each.
    pub fn sides(&self) -> [&'static str; 2] {
        match self.against() {
            Some(_) => ["reference", "listing"],
            None => ["port", "emulator"],
        }
    }

    pub(super) fn published(&self, edition: Edition) -> &LoadedListing {
        &self.published[usize::from(edition == Edition::Repaired)]
    }

    /// Whether a listing is the edition's own, so that the port's reasons are its reasons.
    pub(super) fn is_published(&self, listing: &LoadedListing, edition: Edition) -> bool {
        self.published(edition).program() == listing.program()
    }

    /// What the emulator runs, with all its changes.
    pub(super) fn changed(&self, edition: Edition) -> &LoadedListing {
        (self.listing.as_ref()).map_or(self.published(edition), |(_, listing)| listing)
    }

    /// The listing from which the changes are counted.
    pub(super) fn unchanged(&self, edition: Edition) -> &LoadedListing {
        self.against().unwrap_or(self.published(edition))
    }

    pub(super) fn against(&self) -> Option<&LoadedListing> {
        match &self.reference {
            Reference::Listing(_, listing) => Some(listing),
            _ => None,
        }
    }

    pub(super) fn expects(&self, line: u16) -> bool {
        self.expected.iter().any(|range| range.contains(&line))
    }

    pub(super) fn has_sweep(&self) -> bool {
        (self.campaign).is_some_and(|campaign| campaign.games.is_none() || self.is_strict)
    }

    /// Whether the user chose to try less than the default check does.
    pub(super) fn is_narrowed(&self) -> bool {
        self.is_legal_only
            || self
                .campaign
                .is_none_or(|campaign| campaign.games.is_some())
    }

    /// The editions that there are inputs of.
    pub(super) fn editions(&self) -> Vec<Edition> {
        let given = self
            .records
            .iter()
            .map(|(_, record)| record)
            .chain(&self.positions);
        let is_played = |&edition: &Edition| {
            given.clone().any(|record| record.edition == edition)
                || (self.campaign)
                    .is_some_and(|campaign| campaign.edition.is_none_or(|only| only == edition))
        };
        EDITIONS.into_iter().filter(is_played).collect()
    }
}
