//! Scores, from the point of view of the side to move.

use crate::kings::Verdict;

pub(crate) const DRAW: i32 = 0;

/// A game won at the root. Each ply that a win takes costs a point, so quicker wins are preferred.
pub(crate) const WIN: i32 = 30_000;

/// Scores beyond this are proven wins; evaluations stay within it.
pub(crate) const PROVEN: i32 = WIN - 1000;

pub(crate) fn lost_at(ply: i32) -> i32 {
    ply - WIN
}

pub(crate) fn of_verdict(verdict: Verdict, ply: i32) -> i32 {
    match verdict {
        Verdict::Wins(plies) => -lost_at(ply + i32::from(plies)),
        Verdict::Loses(plies) => lost_at(ply + i32::from(plies)),
        Verdict::Draws => DRAW,
    }
}

/// The same score with a win counted from `plies` further down the tree.
pub(crate) fn rebased(score: i32, plies: i32) -> i32 {
    if score.abs() > PROVEN {
        score + score.signum() * plies
    } else {
        score
    }
}
