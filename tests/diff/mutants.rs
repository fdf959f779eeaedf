//! Shows that the diff can fail: every mutant of the listing is caught, or is in `survivors.txt`.

use std::collections::BTreeSet;
use std::env;
use std::str::FromStr;

use draughts_harness::Record;
use draughts_harness::diff::{Failure, Games, Referee, Sweep};
use draughts_port::{Cell, Edition, Square};
use rayon::prelude::*;

use super::local_mutants::local_mutants;
use super::mutator::{Mutant, dropped_terms, mutants};
use super::{builtin, listing_of, load};

/// The games of the default check.
const GAMES: usize = 20;
/// The lines in which the repaired listing is not the original.
const REPAIRS: [u16; 2] = [1180, 2406];
const EDITIONS: [Edition; 2] = [Edition::Original, Edition::Repaired];

/// One edition's mutants, and the default check that is to catch them.
struct Trial {
    listing: String,
    mutants: Vec<Mutant>,
    games: Vec<Record>,
    sweep: Sweep,
}

fn all_mutants(edition: Edition) -> Vec<Mutant> {
    let listing = listing_of(edition);
    let mut all = mutants(&listing);
    all.extend(dropped_terms(&listing));
    if edition == Edition::Original {
        all.extend(local_mutants(&listing));
    } else {
        all.retain(|mutant| REPAIRS.contains(&mutant.line));
        (all.iter_mut()).for_each(|mutant| mutant.name.insert_str(0, "repaired "));
    }
    all
}

impl Trial {
    fn new(edition: Edition, seed: u64) -> Self {
        Self {
            listing: listing_of(edition),
            mutants: all_mutants(edition),
            games: Games::new(seed, Some(edition)).take(GAMES).collect(),
            sweep: Sweep::new(Some(edition)),
        }
    }

    /// The first game or position to differ. The order changes only how long that takes, so for a
    /// change on one square the sweep comes first, beginning with what happens there.
    fn catch(&self, listing: &str, square: Option<Square>, sweeps: bool) -> Option<Failure> {
        let loaded = load(&builtin(), listing);
        let referee = Referee::new(&loaded, &loaded);
        let mut positions = Vec::from(if sweeps { self.sweep.positions() } else { &[] });
        if let Some(square) = square {
            positions.sort_by_cached_key(|record| remoteness(record, square));
        }
        let sweep = Sweep::of(positions);
        let games_first = if square.is_some() { 0 } else { GAMES };
        let mut games = self.games.iter().cloned();
        let first = referee
            .with_sweep(&sweep)
            .run(games.by_ref().take(games_first), |_| {});
        first.failure.or_else(|| referee.run(games, |_| {}).failure)
    }

    /// [`Self::catch`] for every mutant, on all cores.
    fn catch_all(&self, sweeps: impl Fn(&Mutant) -> bool + Sync) -> Vec<Option<Failure>> {
        // A harness that found fault with everything would catch every mutant too.
        assert!(self.catch(&self.listing, None, false).is_none());
        let hunt = |mutant: &Mutant| {
            let listing = mutant.applied_to(&self.listing);
            let (name, fate) = (
                &mutant.name,
                self.catch(&listing, mutant.square, sweeps(mutant)),
            );
            match fate
                .as_ref()
                .map(|failure| (failure.position, failure.index))
            {
                Some((None, index)) => println!("{name}: caught by game {}", index + 1),
                Some(_) => println!("{name}: caught by the sweep"),
                None => println!("{name}: survived"),
            }
            fate
        };
        self.mutants.par_iter().map(hunt).collect()
    }
}

/// Low if a square changes in the course of a record, and high if it stays empty.
fn remoteness(record: &Record, square: Square) -> (bool, bool) {
    let mut game = record.new_game();
    let first = game.board().at(square);
    let changes = record.answers.iter().any(|answer| {
        game.answer(answer);
        game.moments().any(|it| it.board.at(square) != first)
    });
    (!changes, first == Cell::Empty)
}

/// The names in `survivors.txt`, where each paragraph is a reason and then the mutants that it fits.
fn survivors() -> BTreeSet<&'static str> {
    let mut names = BTreeSet::new();
    let mut has_reason = false;
    for line in include_str!("survivors.txt").lines() {
        if line.is_empty() || line.starts_with('#') {
            has_reason = !line.is_empty();
        } else {
            assert!(has_reason, "{line} is listed with no reason");
            assert!(names.insert(line), "{line} is listed twice");
        }
    }
    names
}

fn setting<T: FromStr>(name: &str) -> Option<T> {
    let value = env::var(name).ok()?.parse().ok();
    Some(value.unwrap_or_else(|| panic!("{name} must be a number")))
}

#[test]
fn every_listed_survivor_is_a_mutant() {
    let mut unknown = survivors();
    for mutant in EDITIONS.into_iter().flat_map(all_mutants) {
        unknown.remove(&*mutant.name);
    }
    assert!(unknown.is_empty(), "no such mutants: {unknown:#?}");
}

fn assert_all_caught(trial: &Trial) {
    for (mutant, fate) in trial.mutants.iter().zip(trial.catch_all(|_| true)) {
        assert!(fate.is_some(), "{} was not caught", mutant.name);
    }
}

#[test]
#[ignore = "takes several seconds, so it is left to .ci/run"]
fn slow_mutants_that_need_a_set_piece_are_caught() {
    const DEEP: [&str; 3] = ["2030 28 -> 29", "2250 9 -> 10", "2290 = #4 -> <="];
    let mut trial = Trial::new(Edition::Original, 1);
    trial.mutants.retain(|mutant| DEEP.contains(&&*mutant.name));
    assert_eq!(trial.mutants.len(), DEEP.len());
    assert_all_caught(&trial);
}

#[test]
#[ignore = "takes several seconds, so it is left to .ci/run"]
fn slow_a_sample_of_mutants_is_caught() {
    let survivors = survivors();
    let mut trial = Trial::new(Edition::Original, 1);
    trial.mutants = (trial.mutants.into_iter().step_by(47))
        .filter(|mutant| !survivors.contains(&*mutant.name))
        .collect();
    let on_one_square = trial.mutants.iter().filter(|it| it.square.is_some());
    assert!(on_one_square.count() > 8);
    assert_all_caught(&trial);
}

/// MUTANT_SEED chooses the games, and MUTANT_NAME keeps to the mutants whose names hold some text.
/// A listed survivor must survive the games and, if SWEEP_SURVIVORS is 1, the sweep.
#[test]
#[ignore = "takes half an hour; see docs/fidelity.md"]
fn every_mutant_is_caught_or_listed() {
    let survivors = survivors();
    let is_listed = |mutant: &Mutant| survivors.contains(&*mutant.name);
    let sweeps_all = setting("SWEEP_SURVIVORS") == Some(1);
    let wanted: String = setting("MUTANT_NAME").unwrap_or_default();
    let (mut by_games, mut by_sweep, mut listed, mut wrong) = (0, 0, 0, Vec::new());
    for edition in EDITIONS {
        let mut trial = Trial::new(edition, setting("MUTANT_SEED").unwrap_or(1));
        trial.mutants.retain(|it| it.name.contains(&wanted));
        let fates = trial.catch_all(|mutant| sweeps_all || !is_listed(mutant));
        for (mutant, fate) in trial.mutants.iter().zip(fates) {
            match (fate.map(|failure| failure.position), is_listed(mutant)) {
                (Some(None), false) => by_games += 1,
                (Some(Some(_)), false) => by_sweep += 1,
                (None, true) => listed += 1,
                (Some(_), true) => wrong.push(format!("{} is listed, but was caught", mutant.name)),
                (None, false) => wrong.push(format!("{} survived, and is not listed", mutant.name)),
            }
        }
    }
    println!("Caught by a game: {by_games}. By the sweep: {by_sweep}. Listed survivors: {listed}.");
    assert!(wrong.is_empty(), "{wrong:#?}");
    assert!(by_games + by_sweep + listed > 0, "MUTANT_NAME names none");
}
