//! Which changes the games have yet to put to the test.
//!
//! A line is tested once it has run, and its IF has gone both ways. A line or an IF that was taken
//! out cannot run, so for those the same games are played on the unchanged listing.

use std::collections::{BTreeSet, HashMap};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use draughts_port::Edition;
use zx81::tape::Lines;

use super::{Changes, Placed, Row, flow};
use crate::diff::Lockstep;
use crate::driver::{Coverage, EmulatorEngine};
use crate::trace;

/// The changes to each edition that has any.
pub(in crate::diff) struct Untested<'a>(HashMap<Edition, Account<'a>>);

struct Account<'a> {
    changes: Changes<'a>,
    unreachable: BTreeSet<u16>,
    /// Whether more games on the unchanged listing could still test anything.
    needs_before: AtomicBool,
}

/// What some games executed, for each edition that was played.
#[derive(Default)]
pub(in crate::diff) struct Tested(HashMap<Edition, Executed>);

#[derive(Default)]
struct Executed {
    before: Coverage,
    after: Coverage,
}

impl<'a> Untested<'a> {
    pub(in crate::diff) fn of(changes: impl Fn(Edition) -> Option<Changes<'a>>) -> Self {
        let account = |edition| {
            let changes = changes(edition).filter(|it| !it.rows.is_empty())?;
            let account = Account {
                unreachable: flow::unreachable(changes.before.listing),
                needs_before: AtomicBool::default(),
                changes,
            };
            account.rows_left(&Executed::default());
            Some((edition, account))
        };
        let editions = [Edition::Original, Edition::Repaired];
        Self(editions.into_iter().filter_map(account).collect())
    }

    /// Has a game that is about to begin record what it executes, if that matters.
    pub(in crate::diff) fn prepare(&self, edition: Edition, emulator: &mut EmulatorEngine) {
        if self.0.contains_key(&edition) {
            emulator.driver_mut().track_coverage();
        }
    }

    /// What a game has tested, given what it executed of the changed listing.
    pub(in crate::diff) fn tested_by(&self, game: &Lockstep, after: &Coverage) -> Tested {
        let record = game.played();
        let Some(account) = self.0.get(&record.edition) else {
            return Tested::default();
        };
        let before = account.needs_before.load(Relaxed).then(|| {
            let mut unchanged = account.changes.before.listing.start_record(record);
            unchanged.driver_mut().track_coverage();
            trace(&mut unchanged, &record.answers)
                .take(game.events())
                .for_each(drop);
            unchanged.coverage().cloned()
        });
        let executed = Executed {
            before: before.flatten().unwrap_or_default(),
            after: after.clone(),
        };
        Tested(HashMap::from([(record.edition, executed)]))
    }

    /// The lines that are left.
    pub(in crate::diff) fn after(&self, tested: &Tested) -> Vec<u16> {
        let lines = |(edition, executed)| {
            let account = self.0.get(edition)?;
            Some(account.changes.numbers(account.rows_left(executed)))
        };
        let lines: BTreeSet<u16> = tested.0.iter().filter_map(lines).flatten().collect();
        lines.into_iter().collect()
    }
}

impl Account<'_> {
    /// The rows that are still untested. It also settles [`Self::needs_before`].
    fn rows_left(&self, executed: &Executed) -> Vec<Row> {
        let (mut left, mut needs_before) = (Vec::new(), false);
        for row in &self.changes.rows {
            let old = self.changes.before.lines.get(row);
            let new = self.changes.after.lines.get(row);
            let has_run = new.is_some_and(|it| executed.after.started(it.number));
            let is_unreachable = old.is_some_and(|it| self.unreachable.contains(&it.number));
            let taken_out = old.filter(|old| new.is_none_or(|new| old.has_if() && !new.has_if()));
            let lacks_old =
                taken_out.is_some_and(|it| !is_unreachable && !it.is_in(&executed.before));
            let lacks_new =
                new.is_some_and(|it| (has_run || !is_unreachable) && !it.is_in(&executed.after));
            left.extend((lacks_old || lacks_new).then_some(row));
            needs_before |= lacks_old;
        }
        self.needs_before.store(needs_before, Relaxed);
        left
    }
}

impl Placed {
    fn has_if(&self) -> bool {
        Lines::of(&self.bytes).any(|line| flow::has_if(&line))
    }

    /// Whether the line has run, in every way that it can.
    fn is_in(&self, coverage: &Coverage) -> bool {
        let went = |way| coverage.came_out(self.number, way);
        coverage.started(self.number) && (!self.has_if() || (went(true) && went(false)))
    }
}

impl Tested {
    pub(in crate::diff) fn add(&mut self, more: &Self) {
        for (&edition, more) in &more.0 {
            let executed = self.0.entry(edition).or_default();
            executed.before.merge(&more.before);
            executed.after.merge(&more.after);
        }
    }
}
