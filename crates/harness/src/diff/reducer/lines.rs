//! Finds the changed lines behind a difference.
//!
//! Changes often hang together, as when a variable is renamed, and half of them alone gives a
//! difference of its own. So a trial counts only if it differs at the same moment, in the same way.

use std::collections::{BTreeSet, HashMap};

use super::search::fewest;
use crate::diff::changes::{Changes, Rows};
use crate::diff::difference::{Effect, Item};
use crate::diff::judge::{Failure, Judge, LEAST_PATIENCE, Outcome, Trial};

/// What the searches for one difference may spend between them.
const ZX81_SECONDS: f64 = 200_000.0;

/// The values that differ at one moment, each named with what the emulator has.
type Symptoms = BTreeSet<String>;

/// Plays one failing game on mixtures of the changed and the unchanged listing.
pub(in crate::diff) struct Blame<'a> {
    judge: &'a Judge,
    changes: &'a Changes,
    failure: &'a Failure,
    /// What each set of changes gave. `None` is a failure at another moment.
    tried: HashMap<Rows, Option<Symptoms>>,
    seconds: f64,
    patience: u64,
}

impl<'a> Blame<'a> {
    pub(in crate::diff) fn new(
        judge: &'a Judge,
        changes: &'a Changes,
        failure: &'a Failure,
    ) -> Self {
        Self {
            judge,
            changes,
            failure,
            tried: HashMap::new(),
            seconds: 0.0,
            patience: failure.patience(),
        }
    }

    /// The fewest of these changes that give this very difference, and whether fewer might do.
    pub(in crate::diff) fn culprits(&mut self, rows: &Rows) -> (Rows, bool) {
        // Many trials end in an endless loop, and none need run much longer than the real thing.
        self.gives(rows, |_| true);
        self.patience = (self.patience).min(LEAST_PATIENCE.max(2 * self.seconds as u64));
        let wanted = symptoms(self.failure);
        fewest(rows, |rows| self.gives(rows, |found| *found == wanted))
    }

    /// Picks one change out of the culprits, since several can show at one event. Gives its rows,
    /// and then the fewest of `rows` to take back to be rid of it.
    pub(in crate::diff) fn one_change(&mut self, culprits: &Rows, rows: &Rows) -> [Rows; 2] {
        let all = symptoms(self.failure);
        let is_part = |found: &Symptoms| !found.is_empty() && found.is_subset(&all);
        let (change, _) = fewest(culprits, |rows| self.gives(rows, is_part));
        let own = self.tried.get(&change).and_then(Option::as_ref);
        let others = &all - own.unwrap_or(&all);
        let mut cures = |back: &Rows| {
            let is_gone = self.gives(&(rows - back), |found| found.is_subset(&others))?;
            Some(is_gone && !back.is_empty())
        };
        // The lines that it needs stay in if they can, for other changes may need them too.
        let suspects = match cures(&change) {
            Some(false) => rows,
            _ => &change,
        };
        let (back, _) = fewest(suspects, cures);
        [change, back]
    }

    /// Whether the difference is gone with these changes in, and so came only of taking some out.
    pub(in crate::diff) fn is_mended_by(&mut self, rows: &Rows) -> Option<bool> {
        let difference = &self.failure.difference;
        // A missing FOR, variable or GOSUB is mended if its line now runs, however the game goes.
        if matches!(difference.texts(Item::Report)[1].as_str(), "1" | "2" | "7") {
            let outcome = self.play(rows, Effect::Play)?;
            return Some(outcome.failure.is_none() && outcome.coverage.started(difference.line()));
        }
        self.gives(rows, Symptoms::is_empty)
    }

    /// Whether the symptoms of these changes pass a test. `None` once no more can be afforded.
    fn gives(&mut self, rows: &Rows, test: impl Fn(&Symptoms) -> bool) -> Option<bool> {
        if !self.tried.contains_key(rows) {
            (self.seconds < ZX81_SECONDS && !self.judge.is_stopped()).then_some(())?;
            let found = match self.play(rows, self.failure.tolerated).map(|it| it.failure) {
                Some(None) => Some(Symptoms::new()),
                Some(Some(it)) if moment(&it) == moment(self.failure) => Some(symptoms(&it)),
                _ => None,
            };
            self.tried.insert(rows.clone(), found);
        }
        Some(self.tried[rows].as_ref().is_some_and(test))
    }

    fn play(&mut self, rows: &Rows, tolerated: Effect) -> Option<Outcome> {
        let listing = self.changes.only(rows).ok()?;
        let trial = Trial {
            most_events: moment(self.failure).1.unwrap_or(usize::MAX),
            patience: self.patience,
            tracks_coverage: tolerated == Effect::Play,
            ..Trial::of(&listing, tolerated)
        };
        let outcome = self.judge.play(&self.failure.record, trial).ok()?;
        self.seconds += outcome.seconds;
        Some(outcome)
    }
}

/// How many answers came before a difference, and which event it is. A crash may follow other
/// differences, so its event is not counted.
fn moment(failure: &Failure) -> (usize, Option<usize>) {
    let event = (failure.effect() != Effect::Crash).then_some(failure.difference.event);
    (failure.record.answers.len(), event)
}

fn symptoms(failure: &Failure) -> Symptoms {
    let difference = &failure.difference;
    let value = |item| format!("{item} {}", difference.texts(item)[1]);
    match (failure.effect(), failure.tolerated) {
        (Effect::Crash, _) => [value(Item::Report) + &value(Item::Line)].into(),
        (_, Effect::None) => difference.items().into_iter().map(value).collect(),
        _ => difference.values().into_iter().map(value).collect(),
    }
}
