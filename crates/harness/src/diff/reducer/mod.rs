//! Finds a smaller game, position or set of lines that still differs.

mod game;
mod lines;
mod position;
mod search;

pub(super) use lines::Blame;
pub(super) use position::pieces;
pub(super) use search::fewest;

use super::judge::{Failure, Judge, Trial};
use crate::Record;
use crate::rules::legal_moves;
use search::{reduce, smaller_sets};

/// What each stage may spend on the emulator, so that the result depends on no clock of ours.
const ZX81_SECONDS_A_GAME: f64 = 1500.0;
const ZX81_SECONDS_A_POSITION: f64 = 20_000.0;

/// The smallest record that can be found, with bounded effort, that still fails the trial. The
/// difference may be another than the one that it began with.
pub(super) fn shrink(judge: &Judge, mut trial: Trial, failure: &Failure) -> Failure {
    trial.patience = failure.patience();
    let stage = |best, suggest| improve(judge, trial, best, suggest);
    if !judge.is_draughts {
        return stage(failure.clone(), cuts_of_answers);
    } else if failure.record.board.is_some() {
        return stage(failure.clone(), position::candidates);
    }
    let mut best = stage(failure.clone(), game::legal_candidates);
    for suggest in [game::any_candidates, game::legal_at_random] {
        if !best.is_legal {
            let before = best.record.clone();
            best = stage(best, suggest);
            // In another game the last move meets other things for the first time.
            if best.record != before {
                best = stage(best, game::legal_candidates);
            }
        }
    }
    best
}

/// The last turn of a game as a small position, if that alone fails the trial.
pub(super) fn isolate(judge: &Judge, trial: Trial, failure: &Failure) -> Option<Failure> {
    let last_turn = position::from_last_move(&failure.record);
    let failure = judge.play(&last_turn, trial).ok()?.failure?;
    Some(shrink(judge, trial, &failure))
}

/// Tries the suggestions that would be better, best first, for as long as one is.
fn improve(judge: &Judge, trial: Trial, best: Failure, suggest: Suggest) -> Failure {
    let (rank, seconds): (fn(&Record, bool) -> _, _) = match best.record.board {
        Some(_) => (position::rank, ZX81_SECONDS_A_POSITION),
        None => (game::rank, ZX81_SECONDS_A_GAME),
    };
    let guessed = |it: &Record| rank(it, !judge.is_draughts || legal_moves(it).is_some());
    // The port judged the suggestions, but a listing that takes its place may judge otherwise.
    let actual = |it: &Failure| rank(&it.record, !judge.is_draughts || it.is_legal);
    let candidates = |best: &Failure| {
        let mut records = suggest(&best.record);
        records.retain(|record| guessed(record) < actual(best));
        records.sort_by_cached_key(guessed);
        records
    };
    let attempt = |record: &Record, best: &Failure| {
        let outcome = judge.play(record, trial).ok()?;
        let better = outcome.failure.filter(|it| actual(it) < actual(best));
        Some((better, outcome.seconds))
    };
    reduce(best, seconds, candidates, attempt).0
}

/// Gives records that might show what one shows.
type Suggest = fn(&Record) -> Vec<Record>;

/// Nothing is known of another program's questions, so its record can only lose answers.
fn cuts_of_answers(record: &Record) -> Vec<Record> {
    let with = |answers| Record {
        answers,
        ..record.without_answers()
    };
    let cuts = smaller_sets(&record.answers);
    cuts.into_iter().map(with).collect()
}
