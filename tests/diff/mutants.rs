//! Shows that the diff can fail: every mutant of the listing is caught, or is in `survivors.txt`.

use std::collections::BTreeSet;
use std::env;
use std::str::FromStr;

use draughts_harness::Record;
use draughts_harness::diff::{Games, Referee};
use draughts_port::Edition;
use rayon::prelude::*;

use super::mutator::{Mutant, mutants};
use super::{builtin, listing_of, load};

const CAMPAIGN: usize = 200;
/// The games that every campaign opens with, up to the last set piece.
const OPENING_GAMES: usize = 15;
/// The lines in which the repaired listing is not the original.
const REPAIRS: [u16; 2] = [1180, 2406];

/// One edition's mutants, and the games that are to catch them.
struct Trial {
    listing: String,
    mutants: Vec<Mutant>,
    games: Vec<Record>,
}

impl Trial {
    fn new(edition: Edition, seed: u64, games: usize) -> Self {
        let listing = listing_of(edition);
        let mut mutants = mutants(&listing);
        if edition != Edition::Original {
            mutants.retain(|mutant| REPAIRS.contains(&mutant.line));
            mutants
                .iter_mut()
                .for_each(|mutant| mutant.name.insert_str(0, "repaired "));
        }
        Self {
            listing,
            mutants,
            games: Games::new(seed, Some(edition)).take(games).collect(),
        }
    }

    /// Which of the first `games` games is the first to differ, from 1.
    fn catch(&self, listing: &str, games: usize) -> Option<usize> {
        let loaded = load(&builtin(), listing);
        let games = self.games.iter().take(games).cloned();
        let outcome = Referee::new(&loaded, &loaded).run(games, |_| {});
        outcome.failure.map(|failure| failure.index + 1)
    }

    /// [`Self::catch`] for every mutant, on all cores.
    fn catch_all(&self, games: impl Fn(&Mutant) -> usize + Sync) -> Vec<(&Mutant, Option<usize>)> {
        // A harness that found fault with everything would catch every mutant too.
        assert_eq!(self.catch(&self.listing, OPENING_GAMES), None);
        let hunt = |index: usize| {
            let mutant = &self.mutants[index];
            let (name, games) = (&mutant.name, games(mutant));
            let fate = self.catch(&mutant.applied_to(&self.listing), games);
            match fate {
                Some(game) => println!("{name}: caught by game {game}"),
                None => println!("{name}: survived {games} games"),
            }
            (mutant, fate)
        };
        (0..self.mutants.len()).into_par_iter().map(hunt).collect()
    }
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
    for edition in [Edition::Original, Edition::Repaired] {
        for mutant in Trial::new(edition, 0, 0).mutants {
            unknown.remove(&*mutant.name);
        }
    }
    assert!(unknown.is_empty(), "no such mutants: {unknown:#?}");
}

#[test]
fn a_sample_of_mutants_is_caught() {
    /// Those that only a set piece is sure to catch.
    const DEEP: [&str; 3] = ["2030 28 -> 29", "2250 9 -> 10", "2290 = #4 -> <="];
    let survivors = survivors();
    let mut trial = Trial::new(Edition::Original, 1, OPENING_GAMES);
    let mut count = 0;
    trial.mutants.retain(|mutant| {
        count += 1;
        DEEP.contains(&&*mutant.name) || (count % 47 == 0 && !survivors.contains(&*mutant.name))
    });
    assert!(trial.mutants.len() > 30);
    for (mutant, fate) in trial.catch_all(|_| OPENING_GAMES) {
        assert!(fate.is_some(), "{} was not caught", mutant.name);
    }
}

/// MUTANT_SEED chooses the campaign, MUTANT_LINE keeps to one line, and SURVIVOR_GAMES says how
/// many games a listed survivor must survive.
#[test]
#[ignore = "takes minutes; see docs/fidelity.md"]
fn every_mutant_is_caught_or_listed() {
    let survivors = survivors();
    let is_listed = |mutant: &Mutant| survivors.contains(&*mutant.name);
    let survivor_games = setting("SURVIVOR_GAMES")
        .unwrap_or(OPENING_GAMES)
        .min(CAMPAIGN);
    let only_line: Option<u16> = setting("MUTANT_LINE");
    let (mut catchers, mut listed, mut wrong) = (Vec::new(), 0, Vec::new());
    for edition in [Edition::Original, Edition::Repaired] {
        let mut trial = Trial::new(edition, setting("MUTANT_SEED").unwrap_or(1), CAMPAIGN);
        trial
            .mutants
            .retain(|mutant| only_line.is_none_or(|line| line == mutant.line));
        let games = |mutant: &Mutant| {
            if is_listed(mutant) {
                survivor_games
            } else {
                CAMPAIGN
            }
        };
        for (mutant, fate) in trial.catch_all(games) {
            match (fate, is_listed(mutant)) {
                (Some(game), false) => catchers.push(game),
                (None, true) => listed += 1,
                (Some(_), true) => wrong.push(format!("{} is listed, but was caught", mutant.name)),
                (None, false) => wrong.push(format!("{} survived, and is not listed", mutant.name)),
            }
        }
    }
    let within = |games| catchers.iter().filter(|&&game| game <= games).count();
    println!(
        "{} mutants caught: {} by the first game, {} within {OPENING_GAMES}, all within {}; {listed} listed survivors",
        catchers.len(),
        within(1),
        within(OPENING_GAMES),
        catchers.iter().max().unwrap_or(&0),
    );
    assert!(wrong.is_empty(), "{wrong:#?}");
    assert!(catchers.len() + listed > 0, "MUTANT_LINE names no line");
}
