//! Whether a listing is Draughts at all, and which edition it is nearer to.

use std::collections::HashSet;

use anyhow::{Result, ensure};
use draughts_app::diff::{EDITIONS, Editions};
use draughts_harness::driver::LoadedListing;
use draughts_harness::{Event, EventKind, Number, trace};
use draughts_port::{Cell, Edition, Square};
use zx81::tape::Lines;

use super::setup::Setup;

/// Generated games mean nothing to another program, which would then "agree" with little tested.
///
/// A badly broken Draughts is still Draughts, and differs like any other. But the sweep must be
/// able to set up its positions in the reference.
pub(super) fn require_draughts(setup: &Setup, has_sweep: bool) -> Result<()> {
    let original: &LoadedListing = setup.editions.get(Edition::Original);
    for users in [&setup.against, &setup.listing].into_iter().flatten() {
        let shares_a_quarter = 4 * shared(&users.loaded, original) >= shared(original, original);
        ensure!(
            shares_a_quarter || holds_a_board(&users.loaded),
            "{} is not Draughts, and the generated games and the sweep are for Draughts only. \
             To check another program, give records of its answers: draughts diff GAME... \
             --listing NEW --against OLD",
            users.path.display()
        );
    }
    if let Some(reference) = setup.against.as_ref().filter(|_| has_sweep) {
        ensure!(
            holds_a_board(&reference.loaded),
            "the sweep cannot set up positions in {}, which does not come to its first INPUT with \
             the board and score of Draughts in A(), S and T. Give records, or --games N without \
             --strict",
            reference.path.display()
        );
    }
    Ok(())
}

/// The edition that has more statements in common with a listing, if either has.
pub(super) fn nearer_edition(listing: &LoadedListing, editions: &Editions) -> Option<Edition> {
    let [first, second] = EDITIONS.map(|edition| shared(listing, editions.get(edition)));
    (first != second).then_some(EDITIONS[usize::from(second > first)])
}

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
    use Cell::*;
    let codes = [Empty, HumanMan, HumanKing, ComputerMan, ComputerKing];
    let codes: [Number; 5] = codes.map(|cell| Number((cell as u8).into()));
    let last: Option<Event> = trace(&mut listing.start(1), &[])
        .last()
        .and_then(Result::ok);
    last.is_some_and(|event| {
        let cells: &[Number] = event.a.as_deref().unwrap_or_default();
        let is_known = |square: Square| {
            let cell: Option<&Number> = cells.get(square.place().subscript() - 1);
            cell.is_some_and(|cell| codes.contains(cell))
        };
        let has_score: bool = event.s.is_some() && event.t.is_some();
        event.kind == EventKind::Input && has_score && Square::all().all(is_known)
    })
}
