//! Plays a plan a step at a time, so that a command line and a page can both show its progress.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use rayon::iter::{ParallelBridge, ParallelIterator};
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::finding::{Failed, Tally};
use super::inputs::{Input, Origin};
use super::judge::{Halt, Judge, Outcome};
use super::ledger::{Ledger, Ran};
use super::plan::Plan;
use super::report::{Finish, Report, Verdict, indented};
use crate::Record;
use crate::words::numbered_lines;

/// About how many answers each thread is given in one step.
const ANSWERS_A_STEP: usize = 150;
/// About how many positions the sweep has, and how many of them take as long as one game.
const POSITIONS: usize = 1800;
const POSITIONS_A_GAME: usize = 25;
/// There are no threads in a browser, and this keeps rayon out of the page.
const HAS_THREADS: bool = cfg!(not(target_family = "wasm"));

/// A check under way. Its result is that of playing the inputs one after another.
pub struct Runner {
    judge: Judge,
    pool: Option<ThreadPool>,
    planned: Box<dyn Iterator<Item = Input>>,
    extra: Box<dyn Iterator<Item = Input>>,
    /// The inputs that have been generated, and are yet to be played without a failure.
    waiting: VecDeque<Input>,
    /// One for each edition that is played.
    ledgers: Vec<Ledger>,
    tally: Tally,
    /// How the first of `waiting` failed, until that is accounted for.
    failed: Option<Failed>,
    failures: usize,
    /// Whether any game has come as far as a move.
    has_moved: bool,
    finish: Option<Finish>,
}

/// How a run stands.
pub struct Progress {
    /// Roughly how much of it has been played.
    pub percent: usize,
    /// A sentence that says so.
    pub text: String,
    /// Whether any input has differed.
    pub has_differed: bool,
    /// Whether the report is ready.
    pub is_over: bool,
}

/// Why there is no verdict.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Trouble {
    message: String,
    /// The game that could not be compared, if the trouble lies with one.
    pub record: Option<Box<Record>>,
}

fn trouble(message: String) -> Trouble {
    let record = None;
    Trouble { message, record }
}

impl Runner {
    /// Plays `jobs` inputs at once, which changes only how long it takes. With 1 it starts no
    /// thread. It gives up at the next event once `stop` is set.
    ///
    /// # Errors
    ///
    /// If the plan's inputs or expected lines do not suit its listings.
    pub fn new(mut plan: Plan, jobs: usize, stop: Arc<AtomicBool>) -> Result<Self, Trouble> {
        let usual_edition = plan.usual_edition();
        if let Some(campaign) = &mut plan.campaign {
            campaign.edition = campaign.edition.or(usual_edition);
        }
        let ledgers = Vec::from_iter(plan.editions().into_iter().map(|it| Ledger::new(&plan, it)));
        if let Some(message) = plan
            .unsuited()
            .or_else(|| wrongly_expected(&plan, &ledgers))
        {
            return Err(trouble(message));
        }
        let pool = || ThreadPoolBuilder::new().num_threads(jobs).build().ok();
        Ok(Self {
            pool: (HAS_THREADS && jobs > 1).then(pool).flatten(),
            planned: Box::new(plan.inputs()),
            extra: Box::new(plan.extra_games()),
            waiting: VecDeque::new(),
            ledgers,
            tally: Tally::default(),
            failed: None,
            failures: 0,
            has_moved: false,
            finish: None,
            judge: Judge::new(plan, stop),
        })
    }

    /// The inputs that are planned or have been played, each with a name for its file.
    pub fn inputs(&self) -> impl Iterator<Item = (String, Record)> + use<> {
        let plan = &self.judge.plan;
        let extra = self.tally.games.saturating_sub(plan.games_planned());
        let name = |origin| match origin {
            Origin::Position(index) => format!("position-{:04}.game", index + 1),
            Origin::Game(index, _) | Origin::Record(index) => format!("game-{:04}.game", index + 1),
        };
        let inputs = plan.inputs().chain(plan.extra_games().take(extra));
        inputs.map(move |input| (name(input.origin), input.record))
    }

    /// Plays a few more inputs, or accounts for the difference that the last step found.
    ///
    /// # Errors
    ///
    /// If an input cannot be compared.
    pub fn step(&mut self) -> Result<Progress, Trouble> {
        match self.failed.take() {
            Some(failed) => self.account(failed),
            None if self.finish.is_none() => self.play()?,
            None => {}
        }
        let (plan, tally) = (&self.judge.plan, self.tally);
        let all = POSITIONS_A_GAME * (plan.records.len() + plan.games_planned())
            + POSITIONS * usize::from(plan.has_sweep());
        let done = POSITIONS_A_GAME * tally.games + tally.positions;
        Ok(Progress {
            percent: (100 * done / all.max(1)).min(100),
            text: match self.failures {
                _ if self.failed.is_some() => {
                    format!("They differ {}. Looking for the cause.", self.place())
                }
                0 => format!("No difference so far: {tally}."),
                _ => format!("Accounting for every change: {tally}."),
            },
            has_differed: self.failures > 0,
            is_over: self.finish.is_some(),
        })
    }

    fn play(&mut self) -> Result<(), Trouble> {
        let jobs = (self.pool.as_ref()).map_or(1, ThreadPool::current_num_threads);
        let answers = |input: &Input| input.record.answers.len() + 1;
        while self.waiting.iter().map(answers).sum::<usize>() < jobs * ANSWERS_A_STEP
            && let Some(input) = self.planned.next()
        {
            self.waiting.push_back(input);
        }
        if self.waiting.is_empty() && self.ledgers.iter().any(Ledger::has_untested) {
            self.waiting.extend(self.extra.next());
        }
        self.finish = self.waiting.is_empty().then_some(Finish::Complete);
        for result in self.play_waiting() {
            let (outcome, ran) = match result {
                Ok(played) => played,
                Err(halt) => return self.halt(halt),
            };
            let Input { origin, record } = &self.waiting[0];
            let ledger = ledger_of(&self.ledgers, record);
            self.ledgers[ledger].ran.merge(&ran);
            let tally = self.tally.with(*origin, &outcome);
            if let Some(failure) = outcome.failure {
                self.failed = Some(Failed {
                    origin: *origin,
                    tally,
                    index: self.failures,
                    failure,
                });
                self.failures += 1;
                break;
            }
            // In Draughts a first answer of `Y` moves nothing, and any other lets the computer open.
            let given = &record.answers[..outcome.answers];
            let opens = given.first().is_some_and(|answer| answer.as_str() != "Y");
            let is_whole = (opens || !self.judge.is_draughts) && !outcome.was_cut_short;
            self.has_moved |= is_whole || given.len() > 2;
            self.tally = tally;
            self.waiting.pop_front();
        }
        Ok(())
    }

    /// The results are in order. Those after the first failure count for nothing.
    fn play_waiting(&self) -> Vec<Result<(Outcome, Ran), Halt>> {
        let (judge, ledgers) = (&self.judge, &self.ledgers);
        let first_failure = AtomicUsize::new(usize::MAX);
        let is_wanted = |index: usize| index < first_failure.load(Relaxed);
        let play = |(index, input): (usize, &Input)| {
            let ledger = &ledgers[ledger_of(ledgers, &input.record)];
            let result = ledger.play(judge, input, &|| is_wanted(index));
            if !matches!(&result, Ok((outcome, _)) if outcome.failure.is_none()) {
                first_failure.fetch_min(index, Relaxed);
            }
            (index, result)
        };
        let inputs = (self.waiting.iter().enumerate()).take_while(|&(index, _)| is_wanted(index));
        let mut results: Vec<_> = match &self.pool {
            Some(pool) if HAS_THREADS => pool.install(|| inputs.par_bridge().map(play).collect()),
            _ => inputs.map(play).collect(),
        };
        results.sort_by_key(|&(index, _)| index);
        results.into_iter().map(|(_, result)| result).collect()
    }

    /// The input stays where it is, to be played again without its culprits.
    fn account(&mut self, failed: Failed) {
        let ledger = ledger_of(&self.ledgers, &failed.failure.record);
        let can_go_on = self.ledgers[ledger].account(&self.judge, failed);
        if self.judge.is_stopped() {
            self.finish = Some(Finish::Interrupted);
        } else if !can_go_on || self.ledgers.iter().all(|it| it.versions.is_empty()) {
            self.finish = Some(Finish::Abandoned);
        }
    }

    /// Ends the run at an input that was not compared. A difference that is known still counts.
    fn halt(&mut self, halt: Halt) -> Result<(), Trouble> {
        self.finish = Some(Finish::Interrupted);
        let Halt::Trouble(cause) = halt else {
            return Ok(());
        };
        if self.report()?.verdict() == Verdict::Differ {
            return Ok(());
        }
        let record = &self.waiting[0].record;
        Err(Trouble {
            message: format!(
                "{}, {cause}\nThe game:\n{}",
                self.place(),
                indented(record, 4)
            ),
            record: Some(record.clone().into()),
        })
    }

    fn place(&self) -> String {
        let Input { origin, record } = &self.waiting[0];
        self.judge.plan.place(*origin, record)
    }

    /// The result, once the run is over.
    ///
    /// # Errors
    ///
    /// If it played to the end, and compared no move.
    pub fn report(&self) -> Result<Report<'_>, Trouble> {
        let finish = self.finish.unwrap_or(Finish::Interrupted);
        if finish == Finish::Complete && !self.has_moved && self.failures == 0 {
            let cause = match self.tally.cut_short {
                0 => "no move was played",
                _ => "--legal ends a game at its first illegal move, and that came first",
            };
            return Err(trouble(format!("nothing was compared: {cause}")));
        }
        Ok(Report::new(&self.judge, &self.ledgers, self.tally, finish))
    }
}

fn ledger_of(ledgers: &[Ledger], record: &Record) -> usize {
    usize::from(ledgers[0].edition != record.edition)
}

/// What is wrong with the expected lines, if a number or a range names no changed line.
fn wrongly_expected(plan: &Plan, ledgers: &[Ledger]) -> Option<String> {
    let changed = |ledger: &Ledger| ledger.changes.numbers(&ledger.changes.rows);
    let changed = BTreeSet::from_iter(ledgers.iter().flat_map(changed));
    let mut ranges = plan.expected.iter().cloned();
    let range = ranges.find(|range| changed.range(range.clone()).next().is_none())?;
    let named = match range.into_inner() {
        (first, last) if first == last => first.to_string(),
        (first, last) => format!("{first}-{last}"),
    };
    let known = match changed.is_empty() {
        true => "no line has changed".into(),
        false => format!("the changes are in {}", numbered_lines(&changed)),
    };
    let hint = plan.edition_hint();
    Some(format!(
        "--expect {named} names no changed line: {known}.{hint}"
    ))
}
