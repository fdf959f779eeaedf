//! Plays one record on one listing, against the plan's reference.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use zx81::CLOCK_HZ;

use super::difference::{Difference, Effect};
use super::ignored::Ignored;
use super::lockstep::{Lockstep, State};
use super::plan::{Plan, Reference};
use super::witness::Witness;
use crate::driver::Coverage;
use crate::{Fault, LoadedListing, PortEngine, Record};

/// The ZX81 seconds that a listing gets between two events when it is known to hang.
pub(super) const LEAST_PATIENCE: u64 = 120;

pub(super) struct Judge {
    pub(super) plan: Plan,
    /// What the plan ignores, and what is `lacking`.
    pub(super) ignored: Ignored,
    /// What another port's traces come without.
    pub(super) lacking: Ignored,
    /// Whether the reference is Draughts, so that the rules and the port's reasons mean something.
    pub(super) is_draughts: bool,
    stop: Arc<AtomicBool>,
}

/// How a record is to be played.
#[derive(Clone, Copy)]
pub(super) struct Trial<'a> {
    pub(super) listing: &'a LoadedListing,
    /// The worst effect that is not a failure.
    pub(super) tolerated: Effect,
    /// Whether to start where the player is asked for a move. That saves setting up the board.
    pub(super) is_from_snapshot: bool,
    pub(super) tracks_coverage: bool,
    pub(super) most_events: usize,
    /// ZX81 seconds from one event to the next, if fewer than usual.
    pub(super) patience: u64,
    /// Whether the result is still needed.
    pub(super) is_wanted: &'a (dyn Fn() -> bool + Sync),
}

/// What came of a [`Trial`].
#[derive(Default)]
pub(super) struct Outcome {
    pub(super) events: usize,
    /// On the ZX81's clock.
    pub(super) seconds: f64,
    /// How many of the answers were given.
    pub(super) answers: usize,
    /// Whether the game ended early, at an illegal move.
    pub(super) was_cut_short: bool,
    /// The worst that was seen.
    pub(super) effect: Effect,
    pub(super) coverage: Coverage,
    pub(super) failure: Option<Failure>,
}

/// A game with a difference that is not tolerated.
#[derive(Clone)]
pub(super) struct Failure {
    /// The game, up to the difference.
    pub(super) record: Record,
    pub(super) difference: Difference,
    /// Whether the player keeps the rules, on the reference's board.
    pub(super) is_legal: bool,
    /// What the trial would have let pass.
    pub(super) tolerated: Effect,
}

/// Why a trial has no outcome.
pub(super) enum Halt {
    Stopped,
    /// The record cannot be compared, for this reason.
    Trouble(String),
}

impl<'a> Trial<'a> {
    pub(super) fn of(listing: &'a LoadedListing, tolerated: Effect) -> Self {
        Self {
            listing,
            tolerated,
            is_from_snapshot: false,
            tracks_coverage: false,
            most_events: usize::MAX,
            patience: u64::MAX,
            is_wanted: &|| true,
        }
    }
}

impl Failure {
    pub(super) fn effect(&self) -> Effect {
        self.difference.effect()
    }

    /// How long to wait for an event when this game is played again.
    pub(super) fn patience(&self) -> u64 {
        match self.difference.emulator {
            Err(Fault::Runaway { .. }) => LEAST_PATIENCE,
            _ => u64::MAX,
        }
    }
}

impl Plan {
    /// A record's game, to be played a key at a time. The answers are not given to it, and our own
    /// port stands in for anyone else's.
    pub fn start(&self, record: &Record) -> Lockstep {
        let emulator = self.changed(record.edition).start_record(record);
        Lockstep::new(self.own_witness(record), emulator, self.ignored, record)
    }

    fn own_witness(&self, record: &Record) -> Witness {
        match self.against() {
            Some(listing) => Witness::Listing(Box::new(listing.start_record(record))),
            None => Witness::Port(Box::new(PortEngine::for_record(record))),
        }
    }
}

impl Judge {
    pub(super) fn new(plan: Plan, stop: Arc<AtomicBool>) -> Self {
        // What another port leaves out of any event of its first trace is never compared. If it
        // leaves anything else out of a later trace, that is a difference.
        let mut lacking = Ignored::default();
        if let Reference::Command(port) = &plan.reference
            && let Some(Ok(trace)) = plan.inputs().next().map(|it| port.trace(&it.record))
        {
            let compared = trace.iter().filter(|it| !plan.ignored.skips(it.event.kind));
            lacking = compared.fold(lacking, |all, line| all.union(line.left_out));
        }
        Self {
            ignored: plan.ignored.union(lacking),
            lacking,
            is_draughts: plan.against().is_none_or(|it| plan.is_draughts(it)),
            plan,
            stop,
        }
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.stop.load(Relaxed)
    }

    pub(super) fn play(&self, record: &Record, trial: Trial) -> Result<Outcome, Halt> {
        let witness = match &self.plan.reference {
            Reference::Command(port) => match port.trace(record) {
                _ if self.is_stopped() => return Err(Halt::Stopped),
                Ok(lines) => Witness::of_trace(lines, self.ignored).ok_or(Halt::Stopped)?,
                Err(cause) => return Err(Halt::Trouble(format!("the port {cause}"))),
            },
            _ => self.plan.own_witness(record),
        };
        if let Some(game) = self.snapshot(&witness, record, trial) {
            // A failure is played again in full, so that its record alone shows it.
            let outcome = self.finish(game, record, trial)?;
            if outcome.failure.is_none() {
                return Ok(outcome);
            }
        }
        let emulator = trial.listing.start_record(record);
        let game = Lockstep::new(witness, emulator, self.ignored, record);
        self.finish(game, record, trial)
    }

    /// The game at the player's first move, if that is asked for and both sides can start there.
    fn snapshot(&self, witness: &Witness, record: &Record, trial: Trial) -> Option<Lockstep> {
        let first = record.answers.first().filter(|_| trial.is_from_snapshot)?;
        let emulator = trial.listing.start_at_first_move(record)?;
        let witness = match self.plan.against() {
            Some(other) => Witness::Listing(Box::new(other.start_at_first_move(record)?)),
            None => witness.clone().pass_first_question(first, self.ignored)?,
        };
        let mut game = Lockstep::new(witness, emulator, self.ignored, record);
        game.skip_first_question(first);
        Some(game)
    }

    fn finish(&self, mut game: Lockstep, record: &Record, trial: Trial) -> Result<Outcome, Halt> {
        let plan = &self.plan;
        game.compares_moves = matches!(plan.reference, Reference::Port)
            && plan.is_published(trial.listing, record.edition)
            && !plan.ignored.pause;
        game.emulator.limit_patience(trial.patience);
        if trial.tracks_coverage {
            game.emulator.track_coverage();
        }
        let is_wanted = || !self.is_stopped() && (trial.is_wanted)();
        let (started, mut effect) = (game.emulator.machine().clock(), Effect::None);
        while game.difference().is_none()
            && game.events() < trial.most_events
            && is_wanted()
            && game.advance(&record.answers, plan.is_legal_only)
        {
            let Some(difference) = game.difference() else {
                continue;
            };
            if let [Err(_), Err(_)] = difference.sides() {
                let causes = [0, 1].map(|side| difference.sentence(side, plan.sides()[side]));
                return Err(Halt::Trouble(format!(
                    "neither side can be compared.\n{}",
                    causes.join("\n")
                )));
            }
            let latest = difference.effect();
            effect = effect.max(latest);
            if latest == Effect::Screen && latest <= trial.tolerated {
                game.ignore_screen();
            } else if latest <= trial.tolerated {
                game.play_apart(&record.answers, is_wanted);
                break;
            }
        }
        if !is_wanted() {
            return Err(Halt::Stopped);
        }
        let answers = game.played().answers.len();
        let has_answers_left = game.state() == State::Asking && answers < record.answers.len();
        Ok(Outcome {
            events: game.events(),
            seconds: (game.emulator.machine().clock() - started) as f64 / CLOCK_HZ as f64,
            answers,
            was_cut_short: effect < Effect::Play && has_answers_left,
            effect,
            coverage: game.emulator.coverage().cloned().unwrap_or_default(),
            failure: game.difference().map(|difference| Failure {
                record: game.played().clone(),
                difference: difference.clone(),
                is_legal: game.is_legal,
                tolerated: trial.tolerated,
            }),
        })
    }
}
