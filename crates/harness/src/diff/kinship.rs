//! Whether a listing is Draughts at all, and which edition it is nearer to.

use std::collections::HashSet;

use draughts_port::{Cell, Edition, Square};
use zx81::tape::Lines;

use super::plan::{EDITIONS, Plan, Reference};
use crate::{EventKind, LoadedListing, rules, trace};

impl Plan {
    /// The edition to play if none is asked for. One listing cannot be both.
    pub fn usual_edition(&self) -> Option<Edition> {
        match (&self.listing, self.against()) {
            (None, None) => None,
            (Some(_), Some(reference)) => Some(self.nearer_edition(reference).unwrap_or_default()),
            _ => Some(Edition::Original),
        }
    }

    /// The edition that the listing is nearer to, if the port plays another.
    pub(super) fn better_edition(&self) -> Option<Edition> {
        let (_, listing) = self.listing.as_ref().filter(|_| self.against().is_none())?;
        self.nearer_edition(listing)
            .filter(|&nearer| self.editions() != [nearer])
    }

    /// A sentence that suggests that edition, with a space before it.
    pub(super) fn edition_hint(&self) -> String {
        self.better_edition().map_or_else(String::new, |nearer| {
            format!(" The listing is nearer to the {nearer} edition: try --edition {nearer}.")
        })
    }

    fn nearer_edition(&self, listing: &LoadedListing) -> Option<Edition> {
        let [first, second] = EDITIONS.map(|edition| shared(listing, self.published(edition)));
        (first != second).then_some(EDITIONS[usize::from(second > first)])
    }

    /// A badly broken Draughts is still Draughts, and differs like any other.
    pub(super) fn is_draughts(&self, listing: &LoadedListing) -> bool {
        let original = self.published(Edition::Original);
        4 * shared(listing, original) >= shared(original, original) || holds_a_board(listing)
    }

    /// Why the generated inputs cannot test these listings, if they cannot.
    pub(super) fn unsuited(&self) -> Option<String> {
        self.campaign?;
        let reference = match &self.reference {
            Reference::Listing(name, listing) => Some((name, &**listing)),
            _ => None,
        };
        let listing = self.listing.as_ref().map(|(name, listing)| (name, listing));
        let mut both = reference.into_iter().chain(listing);
        if let Some((name, _)) = both.find(|(_, listing)| !self.is_draughts(listing)) {
            return Some(format!(
                "{} is not Draughts, and the generated games and the sweep are for Draughts only. \
                 {OTHER_PROGRAMS}",
                name.shown
            ));
        }
        let (name, _) =
            reference.filter(|(_, listing)| self.has_sweep() && !holds_a_board(listing))?;
        Some(format!(
            "the sweep cannot set up positions in {}, which does not come to its first INPUT with \
             the board and score of Draughts in A(), S and T. Give records, or --games N without \
             --strict",
            name.shown
        ))
    }
}

pub(super) const OTHER_PROGRAMS: &str = "To check another program, give records of its answers: \
    draughts diff GAME... --listing NEW --against OLD";

/// How many different statements two listings both have, whatever their line numbers.
fn shared(one: &LoadedListing, other: &LoadedListing) -> usize {
    let [one, other] = [one, other].map(|listing| -> HashSet<&[u8]> {
        let lines = Lines::of(listing.program());
        lines.filter_map(|line| line.statement()).collect()
    });
    one.intersection(&other).count()
}

/// Whether a listing first asks with a score, and with pieces or blanks on the 32 squares.
fn holds_a_board(listing: &LoadedListing) -> bool {
    let Some(Ok(event)) = trace(&mut listing.start(1), &[]).last() else {
        return false;
    };
    let board = rules::board_of(event.a.as_deref().unwrap_or_default());
    let has_score = event.s.is_some() && event.t.is_some();
    event.kind == EventKind::Input
        && has_score
        && Square::all().all(|square| board.at(square) != Cell::Sentinel)
}
