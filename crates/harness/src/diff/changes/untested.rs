//! Which changes the games have yet to put to the test.
//!
//! A line is tested once it has run, and each of its IFs has gone both ways. A line or an IF that
//! was taken out cannot run, so for those the same games are played on the unchanged listing.

use std::collections::{BTreeSet, HashMap};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use draughts_port::Edition;
use zx81::tape::Lines;

use super::{Changes, Placed, Row, flow};
use crate::basic::keyword::THEN;
use crate::diff::{Lockstep, Referee};
use crate::driver::{Coverage, LoadedListing, statement};
use crate::trace;

/// The changes to each edition that has any.
#[derive(Default)]
pub(in crate::diff) struct Untested<'a>(HashMap<Edition, Account<'a>>);

struct Account<'a> {
    changes: Changes<'a>,
    before: Watched,
    after: Watched,
    /// Whether more games on the unchanged listing could still test anything.
    needs_before: AtomicBool,
}

/// One of the two listings, made to record what it executes.
struct Watched {
    listing: LoadedListing,
    unreachable: BTreeSet<u16>,
}

impl Watched {
    fn new(listing: &LoadedListing) -> Self {
        Self {
            listing: listing.clone().with_coverage(),
            unreachable: flow::unreachable(listing),
        }
    }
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
    pub(in crate::diff) fn of(referee: &Referee<'a>) -> Self {
        let account = |edition| {
            let changes = referee.changes(edition).filter(|it| !it.rows.is_empty())?;
            let mut after = Watched::new(changes.after.listing);
            if let Some(whole) = referee.whole {
                after.unreachable = &after.unreachable & &flow::unreachable(whole);
            }
            let account = Account {
                before: Watched::new(changes.before.listing),
                after,
                needs_before: AtomicBool::default(),
                changes,
            };
            account.rows_left(&Executed::default());
            Some((edition, account))
        };
        let editions = [Edition::Original, Edition::Repaired];
        Self(editions.into_iter().filter_map(account).collect())
    }

    /// The changed listing, made to record what it executes. `None` if nothing has changed.
    pub(in crate::diff) fn watched_listing(&self, edition: Edition) -> Option<&LoadedListing> {
        Some(&self.0.get(&edition)?.after.listing)
    }

    /// What a game has tested, given what it executed of the changed listing.
    pub(in crate::diff) fn tested_by(
        &self,
        game: &Lockstep,
        is_position: bool,
        after: &Coverage,
    ) -> Tested {
        let record = game.played();
        let Some(account) = self.0.get(&record.edition) else {
            return Tested::default();
        };
        let is_needed = account.needs_before.load(Relaxed) && game.difference().is_none();
        let before = is_needed.then(|| {
            let (listing, answers) = (&account.before.listing, &record.answers[..]);
            let (mut unchanged, answers) = match answers.split_first() {
                Some((first, rest)) if is_position && first.as_str() == "Y" => {
                    (listing.start_at_first_move(record)?, rest)
                }
                _ => (listing.start_record(record), answers),
            };
            trace(&mut unchanged, answers).for_each(drop);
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
            let taken_out = old.filter(|old| new.is_none_or(|new| old.ifs() > new.ifs()));
            let lacks_old = taken_out.is_some_and(|line| {
                !self.before.unreachable.contains(&line.number) && !line.is_in(&executed.before)
            });
            let lacks_new = new.is_some_and(|line| {
                let can_run = executed.after.started(line.number)
                    || !self.after.unreachable.contains(&line.number);
                can_run && !line.is_in(&executed.after)
            });
            left.extend((lacks_old || lacks_new).then_some(row));
            needs_before |= lacks_old;
        }
        self.needs_before.store(needs_before, Relaxed);
        left
    }
}

impl Placed {
    fn ifs(&self) -> usize {
        let count = |line| statement::find_all(&line, &[THEN]).count();
        Lines::of(&self.bytes).map(count).sum()
    }

    /// Whether the line has run, in every way that it can.
    fn is_in(&self, coverage: &Coverage) -> bool {
        coverage.all_came_out(self.number, true) && coverage.all_came_out(self.number, false)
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
