//! Plays many games at once, and gives the result of playing them one after another.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, mpsc};
use std::thread;

use draughts_port::Edition;

use super::Difference;
use crate::driver::{Coverage, LoadedListing};
use crate::{Engine, EventKind, PortEngine, Record};

static NEVER: AtomicBool = AtomicBool::new(false);

/// Holds the port to the listings.
#[derive(Clone, Copy, Debug)]
pub struct Referee<'a> {
    original: &'a LoadedListing,
    repaired: &'a LoadedListing,
    jobs: NonZeroUsize,
    stop: &'a AtomicBool,
}

/// What came of a run of games. It counts nothing that came after the first difference.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Outcome {
    /// How many games were played, the one that differs included.
    pub games: usize,
    /// How many events were compared.
    pub events: usize,
    /// How long the games took on the ZX81's clock.
    pub t_states: u64,
    /// What the emulator executed, if its listings record that.
    pub coverage: Coverage,
    /// The first game in which the two differ.
    pub failure: Option<Failure>,
    /// Whether the run was stopped with games still to play.
    pub stopped: bool,
}

/// A game in which the port and the emulator differ.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Failure {
    /// How many games came before it.
    pub index: usize,
    /// The game, up to the difference.
    pub record: Record,
    /// The first event that differs.
    pub difference: Difference,
}

impl<'a> Referee<'a> {
    /// Takes what the emulator is to run when the port plays each edition.
    pub fn new(original: &'a LoadedListing, repaired: &'a LoadedListing) -> Self {
        Self {
            original,
            repaired,
            jobs: NonZeroUsize::MIN,
            stop: &NEVER,
        }
    }

    /// Plays this many games at once. That changes how long a run takes, and nothing else.
    #[must_use]
    pub fn with_jobs(self, jobs: NonZeroUsize) -> Self {
        Self { jobs, ..self }
    }

    /// Gives up at the next event once `stop` is set.
    #[must_use]
    pub fn until(self, stop: &'a AtomicBool) -> Self {
        Self { stop, ..self }
    }

    /// Plays games up to the first that differs. `progress` is called after each.
    pub fn run(
        &self,
        games: impl Iterator<Item = Record> + Send,
        mut progress: impl FnMut(&Outcome),
    ) -> Outcome {
        let jobs = self
            .jobs
            .get()
            .min(games.size_hint().1.unwrap_or(usize::MAX));
        let games = Mutex::new(games.fuse().enumerate());
        let first_failure = AtomicUsize::new(usize::MAX);
        let (results, finished) = mpsc::channel();
        let work = |results: mpsc::Sender<_>| {
            // A lock is poisoned by a panic, which the scope passes on.
            while let Some((index, record)) = games.lock().ok().and_then(|mut games| games.next()) {
                let is_wanted = || !self.stop.load(Relaxed) && index < first_failure.load(Relaxed);
                let outcome = self.play(index, record, is_wanted);
                if outcome.failure.is_some() {
                    first_failure.fetch_min(index, Relaxed);
                }
                let is_last = outcome.stopped || first_failure.load(Relaxed) != usize::MAX;
                if results.send((index, outcome)).is_err() || is_last {
                    break;
                }
            }
        };

        thread::scope(|scope| {
            let hire = |_: &usize| {
                let results = results.clone();
                let worker = thread::Builder::new().spawn_scoped(scope, || work(results));
                worker.is_ok()
            };
            if (0..jobs).take_while(hire).count() == 0 {
                work(results.clone());
            }
            drop(results);

            let mut total = Outcome::default();
            let mut early = BTreeMap::new();
            let mut next = 0;
            for (index, outcome) in finished {
                early.insert(index, outcome);
                while let Some(outcome) = early.remove(&next) {
                    total.add(outcome);
                    progress(&total);
                    next += 1;
                }
            }
            total
        })
    }

    /// One game, in lockstep.
    fn play(&self, index: usize, mut record: Record, is_wanted: impl Fn() -> bool) -> Outcome {
        let mut port = PortEngine::new(record.edition, record.seed);
        let mut emulator = match record.edition {
            Edition::Repaired => self.repaired.start(record.seed),
            _ => self.original.start(record.seed),
        };
        let started = emulator.machine().clock();
        let mut outcome = Outcome::default();
        let mut given = 0;
        // The port runs out of events at its stop, or at an INPUT that gets no answer.
        while let Ok(expected) = port.next_event() {
            if !is_wanted() {
                return Outcome {
                    stopped: true,
                    ..Outcome::default()
                };
            }
            outcome.events += 1;
            let found = emulator.next_event();
            if let Some(difference) = Difference::between(outcome.events, &expected, &found) {
                record.answers.truncate(given);
                outcome.failure = Some(Failure {
                    index,
                    record,
                    difference,
                });
                break;
            }
            if let (EventKind::Input, Some(answer)) = (expected.kind, record.answers.get(given)) {
                port.answer(answer);
                emulator.answer(answer);
                given += 1;
            }
        }
        outcome.games = 1;
        outcome.t_states = emulator.machine().clock() - started;
        outcome.coverage = emulator.coverage().cloned().unwrap_or_default();
        outcome
    }
}

impl Outcome {
    fn add(&mut self, next: Self) {
        if self.failure.is_none() {
            self.games += next.games;
            self.events += next.events;
            self.t_states += next.t_states;
            self.coverage.merge(&next.coverage);
            self.failure = next.failure;
            self.stopped |= next.stopped;
        }
    }
}
