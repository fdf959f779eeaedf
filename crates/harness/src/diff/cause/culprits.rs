//! Takes changes back until no fewer will give the difference.
//!
//! This is delta debugging. Changes often hang together, as when a variable is renamed, and half of
//! them alone gives a difference of its own. So a trial counts only if it gives the very same one.

use std::collections::HashMap;

use zx81::CLOCK_HZ;

use super::{LEAST_PATIENCE, patience};
use crate::diff::changes::{Changes, Row};
use crate::diff::reference::Reference;
use crate::diff::{Difference, Failure, Referee};

/// What the search may spend, counted so that the result depends on no clock of ours.
const MOST_TRIALS: usize = 2000;
const ZX81_SECONDS: u64 = 200_000;
/// Of so few lines, every smaller set is tried.
const FEW: usize = 8;

/// The lines, and whether the search was cut short.
pub(super) fn find(referee: &Referee, failure: &Failure) -> (Vec<u16>, bool) {
    let changes = referee.changes(failure.record.edition);
    let Some(changes) = changes.filter(|it| !it.rows().is_empty()) else {
        return (Vec::new(), false);
    };
    let Ok(reference) = referee.reference(&failure.record) else {
        return (changes.lines(), true);
    };
    let mut search = Search {
        reference,
        referee,
        failure,
        changes: &changes,
        tried: HashMap::new(),
        patience: patience(failure),
        seconds: 0,
        cut_short: false,
    };
    let all = changes.rows().to_vec();
    // Taking a tape apart can itself lose the difference, if its machine code must not move.
    search.cut_short = !search.differs_with(&all);
    // Many trials end in an endless loop, and none need run much longer than the real thing.
    search.patience = search.patience.min(LEAST_PATIENCE.max(2 * search.seconds));
    let few = if search.differs_with(&[]) {
        Vec::new()
    } else {
        search.halve(all)
    };
    (
        changes.numbers(search.smallest_within(few)),
        search.cut_short,
    )
}

struct Search<'a> {
    referee: &'a Referee<'a>,
    /// What each trial is held to, at its start.
    reference: Reference,
    failure: &'a Failure,
    changes: &'a Changes<'a>,
    tried: HashMap<Vec<Row>, bool>,
    patience: u64,
    seconds: u64,
    cut_short: bool,
}

impl Search<'_> {
    /// Keeps one part alone, or drops one, in ever smaller parts. No single row can then go.
    fn halve(&mut self, mut rows: Vec<Row>) -> Vec<Row> {
        let mut size = rows.len().div_ceil(2);
        while rows.len() > 1 && !self.cut_short {
            let parts = || rows.chunks(size);
            let without = |part: &[Row]| {
                rows.iter()
                    .copied()
                    .filter(|it| !part.contains(it))
                    .collect()
            };
            let mut trials = parts().map(<[Row]>::to_vec).chain(parts().map(without));
            match trials.find(|trial| self.differs_with(trial)) {
                Some(fewer) => {
                    size = size.min(fewer.len().div_ceil(2));
                    rows = fewer;
                }
                None if size > 1 => size = size.div_ceil(2),
                None => break,
            }
        }
        rows
    }

    /// Halving can be left with harmless changes that only go all together.
    fn smallest_within(&mut self, rows: Vec<Row>) -> Vec<Row> {
        if rows.len() > FEW {
            return rows;
        }
        let mut masks: Vec<u32> = (1..(1 << rows.len()) - 1).collect();
        masks.sort_by_key(|mask| mask.count_ones());
        let subset = |mask: u32| -> Vec<Row> {
            let chosen = (0..).zip(&rows).filter(|(bit, _)| mask >> bit & 1 == 1);
            chosen.map(|(_, &row)| row).collect()
        };
        let found = masks
            .into_iter()
            .map(subset)
            .find(|it| self.differs_with(it));
        found.unwrap_or(rows)
    }

    /// Whether the changes in these rows are enough.
    fn differs_with(&mut self, rows: &[Row]) -> bool {
        if let Some(&known) = self.tried.get(rows) {
            return known;
        }
        self.cut_short |= self.tried.len() >= MOST_TRIALS
            || self.seconds >= ZX81_SECONDS
            || self.referee.is_stopped();
        let differs = !self.cut_short && self.play(rows);
        self.tried.insert(rows.to_vec(), differs);
        differs
    }

    fn play(&mut self, rows: &[Row]) -> bool {
        let Failure {
            record, difference, ..
        } = self.failure;
        let Ok(listing) = self.changes.only(rows) else {
            return false;
        };
        let (reference, emulator) = (self.reference.clone(), listing.start_record(record));
        let mut game = self.referee.lockstep(reference, emulator, record);
        game.emulator.limit_patience(self.patience);
        game.play(&record.answers, |it| it.events() < difference.event);
        self.seconds += game.emulator.machine().clock() / CLOCK_HZ;
        game.difference().is_some_and(|it| is_same(it, difference))
    }
}

fn is_same(one: &Difference, other: &Difference) -> bool {
    let cells = |difference: &Difference| -> Vec<_> {
        let screen = difference.emulator.as_ref().ok().map(|it| &it.screen.0);
        let cells = difference.cells().into_iter();
        cells
            .map(|(row, column)| (row, column, screen.map(|it| it[row][column])))
            .collect()
    };
    one.event == other.event && one.mismatches() == other.mismatches() && cells(one) == cells(other)
}
