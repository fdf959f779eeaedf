//! Shows that the diff can fail: every mutant of the listing is caught, or is in `survivors.txt`.

use std::collections::{BTreeSet, HashMap};
use std::env;
use std::str::FromStr;

use draughts_harness::Record;
use draughts_harness::diff::{Games, Name, Plan, sweep};
use draughts_port::{Cell, Edition, Square};
use rayon::prelude::*;

use super::local_mutants::local_mutants;
use super::mutator::{dropped_terms, mutants};
use super::slips::slips;
use super::{builtin, differs, listing_of, load, plan, unnamed};

/// The games of the default check, of which the last is the long one.
const GAMES: usize = 21;
/// The lines in which the repaired listing is not the original.
const REPAIRS: [u16; 2] = [1180, 2406];
const EDITIONS: [Edition; 2] = [Edition::Original, Edition::Repaired];

struct Subject {
    name: String,
    listing: String,
    /// The one square on which it acts, if that is so.
    square: Option<Square>,
}

/// The inputs of the default check, in parts that can be played in any order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Part {
    Games,
    Answers,
    Positions,
    LongGame,
}

/// One edition's mutants, and the default check that is to catch them.
struct Trial {
    plan: Plan,
    edition: Edition,
    mutants: Vec<Subject>,
    games: Vec<Record>,
    answers: Vec<Record>,
    /// For each square, the positions with those first in which most happens there.
    positions: HashMap<Option<Square>, Vec<Record>>,
}

fn all_mutants(edition: Edition) -> Vec<Subject> {
    let listing = listing_of(edition);
    let mut all = mutants(&listing);
    all.extend(dropped_terms(&listing));
    let mut rewrites = Vec::new();
    if edition == Edition::Original {
        all.extend(local_mutants(&listing));
        rewrites = slips();
    } else {
        all.retain(|mutant| REPAIRS.contains(&mutant.line));
        (all.iter_mut()).for_each(|mutant| mutant.name.insert_str(0, "repaired "));
    }
    let all = all
        .into_iter()
        .map(|it| (it.applied_to(&listing), it.name, it.square));
    let rewrites = rewrites
        .into_iter()
        .map(|(name, listing)| (listing, name, None));
    let subject = |(listing, name, square)| Subject {
        name,
        listing,
        square,
    };
    all.chain(rewrites).map(subject).collect()
}

impl Trial {
    fn new(edition: Edition, seed: u64) -> Self {
        let games = Games::new(seed, Some(edition), false).take(GAMES);
        let (answers, positions): (Vec<_>, Vec<_>) =
            (sweep(Some(edition), false).into_iter()).partition(|it| it.board.is_none());
        let for_square = |square| {
            let mut sorted = positions.clone();
            sorted.sort_by_cached_key(|record| remoteness(record, square));
            (Some(square), sorted)
        };
        Self {
            plan: plan(&builtin()),
            edition,
            mutants: all_mutants(edition),
            games: games.map(|(_, record)| record).collect(),
            answers,
            positions: Square::all()
                .map(for_square)
                .chain([(None, positions.clone())])
                .collect(),
        }
    }

    /// The first of some parts in which a listing differs.
    fn catch(&self, listing: &str, square: Option<Square>, parts: &[Part]) -> Option<Part> {
        let loaded = load(&builtin(), listing);
        let (long_game, games) = self.games.split_last().unwrap();
        parts.iter().copied().find(|part| {
            let mut plan = self.plan.clone();
            plan.listing = Some((Name::default(), loaded.clone()));
            match part {
                Part::Games => plan.records = unnamed(games.to_vec()),
                Part::LongGame => plan.records = unnamed([long_game.clone()]),
                Part::Answers => plan.positions = self.answers.clone(),
                Part::Positions => plan.positions = self.positions[&square].clone(),
            }
            differs(plan)
        })
    }

    /// [`Self::catch`] for every mutant, on all cores. The order of the parts changes only how long
    /// that takes, so the likeliest comes first.
    fn catch_all(&self, plays_all: impl Fn(&Subject) -> bool + Sync) -> Vec<Option<Part>> {
        use Part::*;
        // A harness that found fault with everything would catch every mutant too.
        assert_eq!(
            self.catch(&listing_of(self.edition), None, &[Games, Answers]),
            None
        );
        let hunt = |mutant: &Subject| {
            let parts = match mutant.square {
                _ if !plays_all(mutant) => &[Games, Answers][..],
                _ if mutant.name.starts_with("formula") => &[Answers, Games, Positions, LongGame],
                _ if mutant.name.starts_with("overflow") => &[LongGame, Games, Answers, Positions],
                Some(_) => &[Positions, Games, Answers, LongGame],
                None => &[Games, Positions, Answers, LongGame],
            };
            let fate = self.catch(&mutant.listing, mutant.square, parts);
            match fate {
                Some(part) => println!("{}: caught by {part:?}", mutant.name),
                None => println!("{}: survived", mutant.name),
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
#[ignore = "takes half a minute, so it is left to .ci/run"]
fn slow_wrong_bounds_and_overflows_are_caught() {
    let mut trial = Trial::new(Edition::Original, 1);
    (trial.mutants).retain(|it| it.name.starts_with("formula") || it.name.starts_with("overflow"));
    assert_eq!(trial.mutants.len(), slips().len());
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
/// A listed survivor must survive the short games and the answers and, if SWEEP_SURVIVORS is 1, all.
#[test]
#[ignore = "takes 20 minutes; see docs/fidelity.md"]
fn every_mutant_is_caught_or_listed() {
    let survivors = survivors();
    let is_listed = |mutant: &Subject| survivors.contains(&*mutant.name);
    let sweeps_all = setting("SWEEP_SURVIVORS") == Some(1);
    let wanted: String = setting("MUTANT_NAME").unwrap_or_default();
    let (mut caught, mut listed, mut wrong) = (0, 0, Vec::new());
    for edition in EDITIONS {
        let mut trial = Trial::new(edition, setting("MUTANT_SEED").unwrap_or(1));
        trial.mutants.retain(|it| it.name.contains(&wanted));
        let fates = trial.catch_all(|mutant| sweeps_all || !is_listed(mutant));
        for (mutant, fate) in trial.mutants.iter().zip(fates) {
            match (fate, is_listed(mutant)) {
                (Some(_), false) => caught += 1,
                (None, true) => listed += 1,
                (Some(_), true) => wrong.push(format!("{} is listed, but was caught", mutant.name)),
                (None, false) => wrong.push(format!("{} survived, and is not listed", mutant.name)),
            }
        }
    }
    println!("Caught: {caught}. Listed survivors: {listed}.");
    assert!(wrong.is_empty(), "{wrong:#?}");
    assert!(caught + listed > 0, "MUTANT_NAME names none");
}
