//! Finds a short game that differs too, of legal moves if it can.
//!
//! Taking a move out changes every reply after it, so most cuts lose the difference, and trying
//! one on the emulator is expensive. But the cause is likely to be a situation that the game met for
//! the first time in its last move. So the port searches for short games that meet each of those,
//! and the emulator tries them, shortest first, along with the plain cuts.

mod legal;
mod position;
mod script;

use draughts_port::Answer;
use rustc_hash::FxHashSet;
use zx81::CLOCK_HZ;

use super::rules::moves_of;
use super::{Failure, Referee};
use crate::Record;
use script::Script;

/// What the emulator may spend on each stage, counted so that the result depends on no clock of ours.
const ANSWERS_TO_TRY: usize = 600;
const ZX81_SECONDS: u64 = 4000;
/// What the port may spend on each round of candidates.
const MOVES_TO_SEARCH: usize = 30_000;

impl Referee<'_> {
    /// The shortest game that it can find, with bounded effort, in which the two still differ.
    /// Any [legal](Failure::is_legal) game counts as shorter than one that is not.
    /// The difference may be another than the one that it began with.
    ///
    /// A game that starts from a board of its own is shrunk to the fewest pieces instead.
    pub fn shrink(&self, failure: &Failure) -> Failure {
        if failure.record.board.is_some() {
            return position::shrink(self, failure);
        }
        let mut search = Search {
            referee: self,
            best: failure.clone(),
            agreed: Vec::new(),
        };
        search.improve(legal_candidates);
        if !search.best.is_legal() {
            search.improve(any_candidates);
            // In a short game the last move meets more for the first time, so there are new clues.
            search.improve(legal_candidates);
        }
        if !search.best.is_legal() && search.improve(legal::at_random) {
            search.improve(legal_candidates);
        }
        search.best
    }
}

struct Search<'a> {
    referee: &'a Referee<'a>,
    best: Failure,
    /// The games that were tried and are no better.
    agreed: Vec<Record>,
}

impl Search<'_> {
    /// Tries round after round of candidates, until none is better. Says whether any was.
    fn improve(&mut self, candidates: fn(&Record) -> Vec<Record>) -> bool {
        let (mut answers_left, mut t_states) = (ANSWERS_TO_TRY, 0);
        let mut has_improved = false;
        while t_states < ZX81_SECONDS * CLOCK_HZ && !self.referee.is_stopped() {
            let candidates = self.worth_trying(candidates(&self.best.record), answers_left);
            let outcome = self.referee.try_out(&candidates);
            let played = &candidates[..outcome.games];
            let Some(better) = outcome.failure.filter(|it| !it.difference.is_undecided()) else {
                self.agreed.extend_from_slice(played);
                break;
            };
            answers_left -= played.iter().map(|it| it.answers.len()).sum::<usize>();
            t_states += outcome.t_states;
            self.agreed.extend_from_slice(&played[..better.index]);
            // The port judged the candidates, but a listing that takes its place may judge otherwise.
            if rank(better.is_legal(), &better.record) < self.best_rank() {
                self.best.replace_game(better);
                has_improved = true;
            } else {
                self.agreed.push(played[better.index].clone());
            }
        }
        has_improved
    }

    fn best_rank(&self) -> Rank {
        rank(self.best.is_legal(), &self.best.record)
    }

    /// Those that would be better and are not known to agree, best first, as far as they can be afforded.
    fn worth_trying(&self, mut games: Vec<Record>, mut answers_left: usize) -> Vec<Record> {
        let rank = |game: &Record| rank(moves_of(game).is_some(), game);
        let best: Rank = self.best_rank();
        let mut seen = FxHashSet::default();
        games.retain(|game| {
            rank(game) < best
                && seen.insert((game.seed, game.answers.clone()))
                && !self.agreed.iter().any(|longer| begins(longer, game))
        });
        games.sort_by_cached_key(rank);
        games.retain(|game| {
            let left = answers_left.checked_sub(game.answers.len());
            left.map(|left| answers_left = left).is_some()
        });
        games
    }
}

/// The lower, the better.
type Rank = (bool, (usize, usize));

fn rank(is_legal: bool, game: &Record) -> Rank {
    (!is_legal, size(game))
}

fn begins(record: &Record, start: &Record) -> bool {
    record.seed == start.seed && record.answers.starts_with(&start.answers)
}

/// Fewer answers first, then fewer keys, and `Y` or `N` before any other reply.
fn size(record: &Record) -> (usize, usize) {
    let keys = |answer: &Answer| match answer.as_str() {
        "Y" | "N" => 0,
        text => text.chars().count().max(2),
    };
    (record.answers.len(), record.answers.iter().map(keys).sum())
}

/// Games that might show what this one shows.
fn any_candidates(record: &Record) -> Vec<Record> {
    let candidates = |script: Script| {
        script
            .cuts()
            .chain(script.short_ways_to_its_end())
            .collect()
    };
    Script::of(record).map_or_else(Vec::new, candidates)
}

/// Legal games that might.
fn legal_candidates(record: &Record) -> Vec<Record> {
    let candidates = |script: Script| {
        let cuts = script.cuts().filter(|cut| moves_of(cut).is_some());
        cuts.chain(legal::short_ways_to(&script.suspects(), record))
            .collect()
    };
    Script::of(record).map_or_else(Vec::new, candidates)
}
