//! Plays many games, and gives the result of playing them one after another.

use std::iter;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::changes::{Tested, Untested};
use super::difference::Ignored;
use super::reference::Reference;
use super::{Difference, Field, Lockstep, Referee, pool};
use crate::Record;
use crate::driver::{Coverage, LoadedListing};

/// What came of a run of games. It counts nothing that came after the first difference.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Outcome {
    /// How many games were played, the one that differs included.
    pub games: usize,
    /// How many positions of the [sweep](Referee::with_sweep) were played, likewise.
    pub positions: usize,
    /// How many events were compared.
    pub events: usize,
    /// How long the games took on the ZX81's clock.
    pub t_states: u64,
    /// What the emulator executed, if its listings record that.
    pub coverage: Coverage,
    /// The [changed lines](Referee::changed_lines) that no game executed, or that have an IF which
    /// no game took both ways. A line that nothing can reach does not count.
    pub untested: Vec<u16>,
    /// How many games and positions [ended at an illegal move](Referee::legal).
    pub cut_short: usize,
    /// The first game in which the two differ.
    pub failure: Option<Failure>,
    /// Whether the run was stopped with games still to play.
    pub stopped: bool,
    /// The game that ended the run because another port gave no trace for it.
    #[doc(hidden)]
    pub no_trace: Option<NoTrace>,
    left_out: Ignored,
}

/// A game in which the port and the emulator differ.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Failure {
    /// How many games came before it.
    pub index: usize,
    /// If it is a position of the sweep, how many of those came before it.
    pub position: Option<usize>,
    /// The game, up to the difference.
    pub record: Record,
    /// The first event that differs.
    pub difference: Difference,
    is_legal: bool,
}

/// A game for which another port gave no trace.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct NoTrace {
    /// As in [`Failure`].
    pub index: usize,
    /// As in [`Failure`].
    pub position: Option<usize>,
    /// The whole game.
    pub record: Record,
    /// What that port did instead.
    pub cause: String,
}

/// A game or a position, in its place in a run.
struct Item {
    record: Record,
    /// As in [`Failure`].
    index: usize,
    position: Option<usize>,
    /// Whether all that was planned has been played after this, so that the run may end.
    completes_plan: bool,
}

impl Failure {
    /// Whether the player keeps the rules of draughts in this game, and captures whenever it must.
    /// That is judged on the port's board, or on that of whatever takes the port's place.
    pub fn is_legal(&self) -> bool {
        self.is_legal
    }

    /// Takes another failure's game, and keeps this one's place in its run.
    pub(super) fn replace_game(&mut self, other: Self) {
        *self = Self {
            index: self.index,
            position: self.position,
            ..other
        };
    }
}

impl Outcome {
    /// Whether another port gave any event without this field, which then went uncompared.
    #[doc(hidden)]
    pub fn lacked(&self, field: Field) -> bool {
        self.left_out.has(field)
    }

    fn ends_the_run(&self) -> bool {
        self.failure.is_some() || self.no_trace.is_some() || self.stopped
    }

    fn add(&mut self, next: Self) {
        self.games += next.games;
        self.positions += next.positions;
        self.events += next.events;
        self.t_states += next.t_states;
        self.coverage.merge(&next.coverage);
        self.cut_short += next.cut_short;
        self.left_out = self.left_out.union(next.left_out);
        (self.failure, self.stopped, self.no_trace) = (next.failure, next.stopped, next.no_trace);
    }
}

impl Referee<'_> {
    /// Plays games up to the first that differs. `progress` is called after each.
    pub fn run(
        &self,
        games: impl Iterator<Item = Record> + Send,
        progress: impl FnMut(&Outcome),
    ) -> Outcome {
        self.run_testing(games, &Untested::of(self), progress)
    }

    /// The first of some games to differ, with no account kept of what they test.
    pub(super) fn try_out(&self, games: &[Record]) -> Outcome {
        let mut referee: Referee = self.content_with(usize::MAX);
        referee.sweep = None;
        referee.run_testing(games.iter().cloned(), &Untested::default(), |_| {})
    }

    fn run_testing(
        &self,
        games: impl Iterator<Item = Record> + Send,
        untested: &Untested,
        mut progress: impl FnMut(&Outcome),
    ) -> Outcome {
        // How many items can still count.
        let wanted = AtomicUsize::new(usize::MAX);
        let is_wanted = |count: usize| count < wanted.load(Relaxed);
        let most: Option<usize> = games.size_hint().1.filter(|_| self.sweep.is_none());
        let jobs = (self.jobs).map(|jobs| jobs.get().min(most.unwrap_or(usize::MAX)));
        let items = ((0..).take_while(|&count| is_wanted(count))).zip(self.schedule(games));
        let play = |(count, item): (usize, Item)| {
            let (outcome, tested) = self.play(&item, untested, || is_wanted(count));
            // The games before this one must still end, but no later one need begin.
            if outcome.ends_the_run() {
                wanted.fetch_min(count + 1, Relaxed);
            }
            (count, item.completes_plan, outcome, tested)
        };

        let (mut total, mut tested) = (Outcome::default(), Tested::default());
        pool::map_in_order(
            jobs,
            items,
            play,
            |(count, completes_plan, outcome, more)| {
                if !is_wanted(count) {
                    return;
                }
                total.add(outcome);
                tested.add(&more);
                total.untested = untested.after(&tested);
                if completes_plan && total.untested.is_empty() {
                    wanted.fetch_min(count + 1, Relaxed);
                }
                progress(&total);
            },
        );
        total
    }

    /// The planned games, then the sweep, and then any other games.
    fn schedule(&self, games: impl Iterator<Item = Record>) -> impl Iterator<Item = Item> {
        let mut games = games.fuse();
        let (mut index, mut swept): (usize, usize) = (0, 0);
        let mut next = move |takes_game: bool| {
            let is_planned: bool = index < self.enough_games;
            let positions = || self.sweep.map_or(&[][..], |sweep| sweep.positions());
            if !takes_game || (!is_planned && swept < positions().len()) {
                let record: Record = positions().get(swept)?.clone();
                swept += 1;
                return Some(Item {
                    record,
                    index,
                    position: Some(swept - 1),
                    completes_plan: swept == positions().len(),
                });
            }
            let record: Record = games.next()?;
            index += 1;
            Some(Item {
                record,
                index: index - 1,
                position: None,
                completes_plan: index >= self.enough_games && (self.sweep.is_none() || swept > 0),
            })
        };
        iter::from_fn(move || next(true).or_else(|| next(false)))
    }

    /// One game or position. One that is given up counts for nothing.
    fn play(
        &self,
        item: &Item,
        untested: &Untested,
        is_wanted: impl Fn() -> bool,
    ) -> (Outcome, Tested) {
        let (record, index, position) = (&item.record, item.index, item.position);
        let unplayed = |no_trace: Option<NoTrace>| {
            let outcome = Outcome {
                stopped: no_trace.is_none(),
                no_trace,
                ..Outcome::default()
            };
            (outcome, Tested::default())
        };
        let reference: Reference = match self.reference(record) {
            Ok(reference) => reference,
            Err(_) if self.is_stopped() => return unplayed(None),
            Err(cause) => {
                return unplayed(Some(NoTrace {
                    index,
                    position,
                    record: record.clone(),
                    cause,
                }));
            }
        };
        let left_out: Ignored = reference.left_out(self.ignored);
        let watched: Option<&LoadedListing> = untested.watched_listing(record.edition);
        let listing: &LoadedListing = watched.unwrap_or(self.listing(record.edition));
        let finish = |mut game: Lockstep| {
            let started: u64 = game.emulator.machine().clock();
            let is_done: bool = game.play(&record.answers, |_| !self.is_stopped() && is_wanted());
            is_done.then(|| (game.emulator.machine().clock() - started, game))
        };
        // A position that differs is played again in full, so that its record alone shows it.
        let played = position
            .and_then(|_| finish(self.start_from_snapshot(reference.clone(), listing, record)?))
            .filter(|(_, game)| game.difference().is_none())
            .or_else(|| finish(self.lockstep(reference, listing.start_record(record), record)));
        let Some((t_states, game)) = played else {
            return unplayed(None);
        };
        let outcome = Outcome {
            games: position.is_none().into(),
            positions: position.is_some().into(),
            events: game.events(),
            t_states,
            coverage: game.emulator.coverage().cloned().unwrap_or_default(),
            cut_short: game.was_cut_short.into(),
            failure: game.difference().map(|difference| Failure {
                index,
                position,
                record: game.played().clone(),
                difference: difference.clone(),
                is_legal: game.is_legal,
            }),
            left_out,
            ..Outcome::default()
        };
        let tested: Tested = untested.tested_by(&game, position.is_some(), &outcome.coverage);
        (outcome, tested)
    }
}
