//! Plays many games, and gives the result of playing them one after another.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use draughts_port::Edition;

use super::changes::{Changes, Tested, Untested};
use super::difference::Ignored;
use super::lockstep::Reference;
use super::{Difference, Field, Lockstep, pool};
use crate::driver::{Coverage, LoadedListing};
use crate::{PortEngine, Record};

static NEVER: AtomicBool = AtomicBool::new(false);

/// Holds the port to the listings.
#[derive(Clone, Copy, Debug)]
pub struct Referee<'a> {
    listings: ByEdition<'a>,
    published: Option<ByEdition<'a>>,
    pub(super) against: Option<&'a LoadedListing>,
    ignored: Ignored,
    enough_games: usize,
    jobs: Option<NonZeroUsize>,
    stop: &'a AtomicBool,
}

#[derive(Clone, Copy, Debug)]
struct ByEdition<'a> {
    original: &'a LoadedListing,
    repaired: &'a LoadedListing,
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
    /// The [changed lines](Referee::changed_lines) that no game executed, or whose IF no game took
    /// both ways. A line that nothing can reach in the unchanged listing does not count.
    pub untested: Vec<u16>,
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

impl<'a> ByEdition<'a> {
    fn get(self, edition: Edition) -> &'a LoadedListing {
        match edition {
            Edition::Repaired => self.repaired,
            _ => self.original,
        }
    }
}

impl<'a> Referee<'a> {
    /// Takes what the emulator is to run when the port plays each edition.
    pub fn new(original: &'a LoadedListing, repaired: &'a LoadedListing) -> Self {
        Self {
            listings: ByEdition { original, repaired },
            published: None,
            against: None,
            ignored: Ignored::default(),
            enough_games: usize::MAX,
            jobs: None,
            stop: &NEVER,
        }
    }

    /// Takes the editions' own listings, from which changes are then reckoned.
    ///
    /// Where the emulator runs one of them unchanged, the phase and the move that the port names
    /// must also be those of the lines that the emulator executes.
    #[must_use]
    pub fn with_published(self, original: &'a LoadedListing, repaired: &'a LoadedListing) -> Self {
        let published = Some(ByEdition { original, repaired });
        Self { published, ..self }
    }

    /// Puts a second listing in the port's place. Changes are then reckoned from that.
    #[must_use]
    pub fn against(self, listing: &'a LoadedListing) -> Self {
        let against = Some(listing);
        Self { against, ..self }
    }

    /// Leaves a field out of the comparison.
    #[must_use]
    pub fn ignoring(self, field: Field) -> Self {
        let ignored = self.ignored.and(field);
        Self { ignored, ..self }
    }

    /// Ends a run after this many games, or as soon after that as no line is [`Outcome::untested`].
    #[must_use]
    pub fn content_with(self, enough_games: usize) -> Self {
        Self {
            enough_games,
            ..self
        }
    }

    /// Plays this many games at once. That changes how long a run takes, and nothing else.
    ///
    /// Without this, no thread is started.
    #[must_use]
    pub fn with_jobs(self, jobs: NonZeroUsize) -> Self {
        let jobs = Some(jobs);
        Self { jobs, ..self }
    }

    /// Gives up at the next event once `stop` is set.
    #[must_use]
    pub fn until(self, stop: &'a AtomicBool) -> Self {
        Self { stop, ..self }
    }

    /// The lines that were changed, added or deleted to make what the emulator runs, from the
    /// [second listing](Self::against) or else the [published one](Self::with_published).
    ///
    /// While [`Field::Line`] is ignored, a line that was only renumbered has not changed.
    pub fn changed_lines(&self, edition: Edition) -> Vec<u16> {
        self.changes(edition).map_or_else(Vec::new, |it| it.lines())
    }

    /// A new game, to be played a step at a time.
    pub fn start(&self, edition: Edition, seed: u16) -> Lockstep {
        self.start_record(&Record::new(edition, seed))
    }

    /// The same, with a record's headers. The answers are not given to it.
    pub fn start_record(&self, record: &Record) -> Lockstep {
        let edition = record.edition;
        let listing = self.listing(edition);
        let is_published = |it: ByEdition| it.get(edition).program() == listing.program();
        let compares_moves = self.against.is_none() && self.published.is_some_and(is_published);
        self.start_on(listing, compares_moves, record.without_answers())
    }

    pub(super) fn start_on(
        &self,
        listing: &LoadedListing,
        compares_moves: bool,
        blank: Record,
    ) -> Lockstep {
        let reference = match self.against {
            Some(other) => Reference::Listing(Box::new(other.start_record(&blank))),
            None => Reference::Port(Box::new(PortEngine::for_record(&blank))),
        };
        let emulator = listing.start_record(&blank);
        Lockstep::new(reference, emulator, self.ignored, compares_moves, blank)
    }

    pub(super) fn listing(&self, edition: Edition) -> &'a LoadedListing {
        self.listings.get(edition)
    }

    pub(super) fn changes(&self, edition: Edition) -> Option<Changes<'a>> {
        let before = self.against.or(self.published.map(|it| it.get(edition)))?;
        let may_be_renumbered = self.ignored.has(Field::Line);
        Some(Changes::between(
            before,
            self.listing(edition),
            may_be_renumbered,
        ))
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.stop.load(Relaxed)
    }

    /// Plays games up to the first that differs. `progress` is called after each.
    pub fn run(
        &self,
        games: impl Iterator<Item = Record> + Send,
        progress: impl FnMut(&Outcome),
    ) -> Outcome {
        let untested = Untested::of(|edition| self.changes(edition));
        self.run_testing(games, &untested, progress)
    }

    /// The first of some games to differ, with no account kept of what they test.
    pub(super) fn try_out(&self, games: &[Record]) -> Outcome {
        let referee = self.content_with(usize::MAX);
        referee.run_testing(games.iter().cloned(), &Untested::of(|_| None), |_| {})
    }

    fn run_testing(
        &self,
        games: impl Iterator<Item = Record> + Send,
        untested: &Untested,
        mut progress: impl FnMut(&Outcome),
    ) -> Outcome {
        // How many games can still count.
        let wanted = AtomicUsize::new(usize::MAX);
        let is_wanted = |index| index < wanted.load(Relaxed);
        let jobs = (self.jobs).map(|it| it.get().min(games.size_hint().1.unwrap_or(usize::MAX)));
        let games = (0..).take_while(|&index| is_wanted(index)).zip(games);
        let play = |(index, record)| {
            let played = self.play(index, &record, untested, || is_wanted(index));
            // The games before this one must still end, but no later one need begin.
            if played.as_ref().is_none_or(|(it, _)| it.failure.is_some()) {
                wanted.fetch_min(index + 1, Relaxed);
            }
            (index, played)
        };

        let (mut total, mut tested) = (Outcome::default(), Tested::default());
        pool::map_in_order(jobs, games, play, |(index, played)| {
            if !is_wanted(index) {
                return;
            }
            total.stopped = played.is_none();
            if let Some((outcome, newly_tested)) = played {
                total.add(outcome);
                tested.add(&newly_tested);
                total.untested = untested.after(&tested);
            }
            if total.games >= self.enough_games && total.untested.is_empty() {
                wanted.fetch_min(index + 1, Relaxed);
            }
            progress(&total);
        });
        total
    }

    /// One game, unless it is given up.
    fn play(
        &self,
        index: usize,
        record: &Record,
        untested: &Untested,
        is_wanted: impl Fn() -> bool,
    ) -> Option<(Outcome, Tested)> {
        let mut game = self.start_record(record);
        untested.prepare(record.edition, &mut game.emulator);
        let started = game.emulator.machine().clock();
        if !game.play(&record.answers, |_| !self.is_stopped() && is_wanted()) {
            return None;
        }
        let outcome = Outcome {
            games: 1,
            events: game.events(),
            t_states: game.emulator.machine().clock() - started,
            coverage: game.emulator.coverage().cloned().unwrap_or_default(),
            failure: game.difference().map(|difference| Failure {
                index,
                record: game.played().clone(),
                difference: difference.clone(),
            }),
            ..Outcome::default()
        };
        let tested = untested.tested_by(&game, &outcome.coverage);
        Some((outcome, tested))
    }
}

impl Outcome {
    fn add(&mut self, next: Self) {
        self.games += next.games;
        self.events += next.events;
        self.t_states += next.t_states;
        self.coverage.merge(&next.coverage);
        self.failure = next.failure;
    }
}
