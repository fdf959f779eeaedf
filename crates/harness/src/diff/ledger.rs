//! Accounts for the changed lines of one edition.
//!
//! When an input differs, its culprits become a [`Change`], and the run goes on without them. So
//! there are up to three versions of the listing to play, each stricter than the one before:
//!
//! | Played | Leaves out the changes that | May differ in |
//! |---|---|---|
//! | If a change to play is expected | Crash, or change play unexpectedly | Anything but a crash |
//! | If a change is to the screen | Crash or change play | The screen |
//! | While any line is unaccounted for | Have any effect | Nothing |
//!
//! An input goes on to the next version only if it differs more than that one may.

use std::collections::BTreeSet;

use draughts_port::Edition;

use super::changes::{Changes, Row, Rows, unreachable};
use super::difference::{Effect, Item};
use super::finding::{Advice, Change, Failed, Finding};
use super::inputs::{Input, Origin};
use super::judge::{Failure, Halt, Judge, Outcome, Trial};
use super::plan::Plan;
use super::reducer::{Blame, fewest, isolate, shrink};
use crate::driver::Coverage;
use crate::{EventKind, LoadedListing, Record, trace};

/// If more lines than this have only moved, there is no sense in accounting for each.
const MOST_RENUMBERED: usize = 20;

pub(super) struct Ledger {
    pub(super) edition: Edition,
    pub(super) changes: Changes,
    /// The changes that are known to have an effect.
    known: Vec<Change>,
    /// The rows that are in none of those.
    loose: Rows,
    /// Each has what it may do, and the changed rows that it keeps. There are none once
    /// more inputs could show nothing new.
    pub(super) versions: Vec<(Effect, Rows, LoadedListing)>,
    pub(super) ran: Ran,
}

/// The lines that have run.
#[derive(Default)]
pub(super) struct Ran {
    pub(super) in_any_game: Coverage,
    in_agreement: Coverage,
    /// Of the unchanged listing, in games that did not fail.
    unchanged: Coverage,
}

impl Ran {
    pub(super) fn merge(&mut self, more: &Self) {
        self.in_any_game.merge(&more.in_any_game);
        self.in_agreement.merge(&more.in_agreement);
        self.unchanged.merge(&more.unchanged);
    }
}

impl Ledger {
    pub(super) fn new(plan: &Plan, edition: Edition) -> Self {
        let (before, after) = (plan.unchanged(edition), plan.changed(edition));
        let changes = Changes::between(before, after, plan.ignored.line);
        Self {
            edition,
            known: Vec::new(),
            loose: changes.rows.clone(),
            versions: vec![(Effect::None, changes.rows.clone(), after.clone())],
            ran: Ran::default(),
            changes,
        }
    }

    pub(super) fn has_untested(&self) -> bool {
        let is_tested = |&row: &Row| self.is_tested(row, &self.ran.in_agreement);
        !self.loose.iter().all(is_tested)
    }

    fn is_tested(&self, row: Row, ran: &Coverage) -> bool {
        !self.changes.lacks_new(row, ran) && !self.changes.lacks_old(row, &self.ran.unchanged)
    }

    /// Gives the outcome on the last version that the input was played on.
    pub(super) fn play(
        &self,
        judge: &Judge,
        input: &Input,
        is_wanted: &(dyn Fn() -> bool + Sync),
    ) -> Result<(Outcome, Ran), Halt> {
        let is_position = matches!(input.origin, Origin::Position(_));
        let (mut outcome, mut ran, mut seen) = (Outcome::default(), Ran::default(), Effect::Crash);
        for (tolerated, _, listing) in &self.versions {
            if outcome.failure.is_some() || seen <= *tolerated {
                continue;
            }
            let trial = Trial {
                is_from_snapshot: is_position,
                tracks_coverage: judge.plan.reports_coverage || self.has_untested(),
                is_wanted,
                ..Trial::of(listing, *tolerated)
            };
            outcome = judge.play(&input.record, trial)?;
            ran.in_any_game.merge(&outcome.coverage);
            seen = outcome.effect;
        }
        if seen == Effect::None {
            ran.in_agreement.merge(&outcome.coverage);
        }
        let lacks_old = |&row: &Row| self.changes.lacks_old(row, &self.ran.unchanged);
        if outcome.failure.is_none() && self.loose.iter().any(lacks_old) {
            ran.unchanged = self.unchanged_coverage(&input.record, outcome.answers, is_position);
        }
        Ok((outcome, ran))
    }

    /// What the unchanged listing runs for the first `count` answers of a record.
    fn unchanged_coverage(&self, record: &Record, count: usize, is_position: bool) -> Coverage {
        let listing = &self.changes.before.listing;
        let snapshot = (is_position && count > 0).then(|| listing.start_at_first_move(record));
        let (mut engine, first) = match snapshot.flatten() {
            Some(engine) => (engine, 1),
            None => (listing.start_record(record), 0),
        };
        engine.track_coverage();
        trace(&mut engine, &record.answers[first..count]).for_each(drop);
        engine.coverage().cloned().unwrap_or_default()
    }

    /// Shrinks an input that failed, and takes its culprits back. Says whether the run can go on,
    /// which it cannot if no line is to blame or if the listing is past accounting for.
    pub(super) fn account(&mut self, judge: &Judge, failed: Failed) -> bool {
        let found = &failed.failure;
        let version = self.versions.drain(..).find(|it| it.0 == found.tolerated);
        let (tolerated, rows, listing) = version.expect("a version gave the failure");
        let shrunk = self.example(judge, Trial::of(&listing, tolerated), found);
        let (advice, is_hopeless) = self.advice(judge, found);
        let mut blame = Blame::new(judge, &self.changes, &shrunk);
        let culprits = match is_hopeless {
            true => (Rows::new(), false),
            false => blame.culprits(&rows),
        };
        let is_record = matches!(failed.origin, Origin::Record(_)) && !is_hopeless;
        let own = is_record.then(|| Blame::new(judge, &self.changes, found).culprits(&rows));
        // Shrinking can lead from an expected change to one that is not.
        let own = own.filter(|it| judge.plan.expected.is_empty() || !it.0.is_disjoint(&culprits.0));
        let finding = Finding {
            found: failed,
            listing,
            shrunk: shrunk.clone(),
            shows_found: own.is_some(),
            culprits: own.unwrap_or(culprits.clone()),
            advice,
        };
        let mut change = Change {
            findings: vec![finding],
            ..Change::default()
        };
        if culprits.0.is_empty() {
            if is_hopeless {
                change.rows = self.loose.clone();
            }
            self.enter(change, BTreeSet::new());
            return false;
        }
        [change.rows, change.taken_back] = blame.one_change(&culprits.0, &rows);
        let mut joined = self.changes_that_mend(&mut blame, &rows);
        if !joined.is_empty() {
            // Half of a rewrite was taken back, and the neighbours are likely to be the rest of it.
            let block = change.rows.iter().flat_map(|&it| self.changes.block_of(it));
            change
                .taken_back
                .extend(&Rows::from_iter(block) & &self.loose);
            change.findings.clear();
        }
        change.rows = &(&change.rows | &change.taken_back) & &self.loose;
        if change.rows.is_empty() && joined.is_empty() {
            // A known change has turned out to do worse.
            let is_to_blame = |&at: &usize| !self.known[at].rows.is_disjoint(&change.taken_back);
            joined.extend((0..self.known.len()).filter(is_to_blame));
        }
        // Half a search could blame a line for what an expected one does.
        if !judge.is_stopped() || judge.plan.expected.is_empty() {
            self.enter(change, joined);
            self.choose_versions(&judge.plan);
        }
        true
    }

    /// A short game for a failure. If another change would show first when the user plays it on the
    /// whole listing, a position that starts at its last turn is better.
    fn example(&self, judge: &Judge, trial: Trial, found: &Failure) -> Failure {
        let shrunk = shrink(judge, trial, found);
        let is_hidden = || {
            let whole = Trial::of(&self.changes.after.listing, Effect::Screen);
            let outcome = judge.play(&shrunk.record, whole);
            outcome.is_ok_and(|outcome| outcome.answers < shrunk.record.answers.len())
        };
        let needs_position = judge.is_draughts && !self.known.is_empty() && is_hidden();
        let position = needs_position.then(|| isolate(judge, trial, &shrunk));
        position.flatten().unwrap_or(shrunk)
    }

    /// The known changes for want of which a version differs, if that is all there is to it.
    fn changes_that_mend(&self, blame: &mut Blame, rows: &Rows) -> BTreeSet<usize> {
        let is_out = |it: &Change| it.effect() != Effect::Crash && !it.taken_back.is_subset(rows);
        let out = BTreeSet::from_iter((0..self.known.len()).filter(|&at| is_out(&self.known[at])));
        let mut mends = |indexes: &BTreeSet<usize>| {
            let back = indexes.iter().flat_map(|&at| &self.known[at].taken_back);
            blame.is_mended_by(&back.chain(rows).copied().collect())
        };
        match out.iter().find(|&&at| mends(&[at].into()) == Some(true)) {
            Some(&at) => [at].into(),
            None if out.len() > 1 && mends(&out) == Some(true) => fewest(&out, mends).0,
            None => BTreeSet::new(),
        }
    }

    /// Adds a change to the known ones, as one with those that it has `joined`.
    fn enter(&mut self, mut change: Change, joined: BTreeSet<usize>) {
        for other in joined.into_iter().rev().map(|at| self.known.remove(at)) {
            change.rows.extend(other.rows);
            change.taken_back.extend(other.taken_back);
            change.findings.splice(..0, other.findings);
        }
        self.loose = &self.loose - &change.rows;
        self.known.push(change);
    }

    fn choose_versions(&mut self, plan: &Plan) {
        let is_named = |&row: &Row| plan.expects(self.changes.number(row));
        for tolerated in [Effect::Play, Effect::Screen, Effect::None] {
            let mut rows = self.changes.rows.clone();
            let mut is_needed = tolerated == Effect::None && !self.loose.is_empty();
            for change in &self.known {
                let may_stay =
                    change.effect() == Effect::Screen || change.rows.iter().any(is_named);
                match change.effect() <= tolerated && may_stay {
                    true => is_needed |= change.effect() == tolerated,
                    false => rows = &rows - &change.taken_back,
                }
            }
            // A mixture that does not fit in memory leaves its lines untested.
            if is_needed && let Ok(listing) = self.changes.only(&rows) {
                self.versions.push((tolerated, rows, listing));
            }
        }
    }

    /// What to suggest for a failure, and whether it makes the rest of the run pointless.
    fn advice(&self, judge: &Judge, failure: &Failure) -> (Option<Advice>, bool) {
        let (before, after) = (&self.changes.before.listing, &self.changes.after.listing);
        let unmatched = Changes::between(before, after, true).rows.len();
        let moved = self.changes.rows.len().saturating_sub(unmatched);
        let values = failure.difference.values();
        let lacks_variable = (failure.difference.emulator.as_ref()).is_ok_and(|it| {
            it.kind == EventKind::Input && (it.a.is_none() || it.s.and(it.t).is_none())
        });
        if judge.is_draughts && !judge.plan.is_draughts(after) {
            (Some(Advice::NotDraughts), true)
        } else if moved > 0 && values.first() == Some(&Item::Line) {
            (Some(Advice::Renumbered), moved > MOST_RENUMBERED)
        } else if judge.is_draughts && lacks_variable {
            (Some(Advice::Renamed), false)
        } else {
            (None, false)
        }
    }

    /// Every changed line, with what it does. Unless the run `is_complete`, no line can be said to
    /// have no effect.
    pub(super) fn result(&self, is_complete: bool) -> Vec<Change> {
        let (changes, mut loose) = (&self.changes, self.loose.clone());
        let mut all = self.known.clone();
        // A line that only a known change leads to runs only in games that differ.
        for change in &mut all {
            let rest = changes.only(&(&changes.rows - &change.taken_back));
            let cut_off = rest.map(|it| unreachable(&it)).unwrap_or_default();
            change.rows.extend(loose.iter().filter(|&&row| {
                cut_off.contains(&changes.number(row))
                    && self.is_tested(row, &self.ran.in_any_game)
                    && !self.is_tested(row, &self.ran.in_agreement)
            }));
            loose = &loose - &change.rows;
        }
        all.extend(loose.into_iter().map(|row| Change {
            rows: [row].into(),
            is_untested: !is_complete || !self.is_tested(row, &self.ran.in_agreement),
            ..Change::default()
        }));
        all.sort_by_key(|change| change.rows.first().copied());
        all
    }
}
