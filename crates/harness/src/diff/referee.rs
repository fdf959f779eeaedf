//! What is compared with what, and how.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use draughts_port::{Answer, Edition};

use super::changes::Changes;
use super::difference::Ignored;
use super::other_port::Trace;
use super::reference::Reference;
use super::{Field, Lockstep, OtherPort, Sweep};
use crate::driver::{EmulatorEngine, LoadedListing};
use crate::{Fault, PortEngine, Record};

static NEVER: AtomicBool = AtomicBool::new(false);

/// Holds the port to the listings.
#[derive(Clone, Copy, Debug)]
pub struct Referee<'a> {
    listings: ByEdition<'a>,
    published: Option<ByEdition<'a>>,
    pub(super) against: Option<&'a LoadedListing>,
    pub(super) other_port: Option<&'a dyn OtherPort>,
    /// What the listings were before some changes were taken back.
    pub(super) whole: Option<&'a LoadedListing>,
    pub(super) sweep: Option<&'a Sweep>,
    pub(super) ignored: Ignored,
    pub(super) plays_legal_only: bool,
    pub(super) enough_games: usize,
    pub(super) jobs: Option<NonZeroUsize>,
    stop: &'a AtomicBool,
}

#[derive(Clone, Copy, Debug)]
struct ByEdition<'a> {
    original: &'a LoadedListing,
    repaired: &'a LoadedListing,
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
            other_port: None,
            whole: None,
            sweep: None,
            ignored: Ignored::default(),
            plays_legal_only: false,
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

    /// Puts another port in the port's place, in all but [`Self::start`] and [`Self::start_record`].
    #[doc(hidden)]
    #[must_use]
    pub fn with_other_port(self, port: &'a dyn OtherPort) -> Self {
        let other_port = Some(port);
        Self { other_port, ..self }
    }

    /// Says which listing [`Self::take_back`] began with. A line that it can reach must be tested.
    #[doc(hidden)]
    #[must_use]
    pub fn taken_back_from(self, listing: &'a LoadedListing) -> Self {
        let whole = Some(listing);
        Self { whole, ..self }
    }

    /// Has a run play a sweep too, once it has played [enough games](Self::content_with).
    #[must_use]
    pub fn with_sweep(self, sweep: &'a Sweep) -> Self {
        let sweep = Some(sweep);
        Self { sweep, ..self }
    }

    /// Ends each game before its first answer that breaks the rules of draughts on the port's
    /// board, or on that of the listing that takes its place.
    #[must_use]
    pub fn legal(self) -> Self {
        Self {
            plays_legal_only: true,
            ..self
        }
    }

    /// Leaves a field out of the comparison.
    #[must_use]
    pub fn ignoring(self, field: Field) -> Self {
        let ignored = self.ignored.and(field);
        Self { ignored, ..self }
    }

    /// Ends a run after this many games, or as soon after that as no line is
    /// [untested](super::Outcome::untested).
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

    /// What the emulator runs, with some of the [changed lines](Self::changed_lines) as they were.
    ///
    /// # Errors
    ///
    /// If that cannot be loaded.
    #[doc(hidden)]
    pub fn take_back(&self, edition: Edition, lines: &[u16]) -> Result<LoadedListing, Fault> {
        match self.changes(edition) {
            Some(changes) => changes.without(lines),
            None => Ok(self.listing(edition).clone()),
        }
    }

    /// A new game, to be played a step at a time.
    pub fn start(&self, edition: Edition, seed: u16) -> Lockstep {
        self.start_record(&Record::new(edition, seed))
    }

    /// The same, with a record's headers. The answers are not given to it.
    pub fn start_record(&self, record: &Record) -> Lockstep {
        let emulator: EmulatorEngine = self.listing(record.edition).start_record(record);
        self.lockstep(self.own_reference(record), emulator, record)
    }

    /// What the emulator is held to, or why another port gave no trace.
    pub(super) fn reference(&self, record: &Record) -> Result<Reference, String> {
        match self.other_port {
            Some(port) => Trace::of(port, record).map(Reference::Trace),
            None => Ok(self.own_reference(record)),
        }
    }

    fn own_reference(&self, record: &Record) -> Reference {
        match self.against {
            Some(other) => Reference::Listing(Box::new(other.start_record(record))),
            None => Reference::Port(Box::new(PortEngine::for_record(record))),
        }
    }

    /// A position of the sweep, from where the player is asked for a move. That saves setting up
    /// and one drawing of the board. `None` if either side cannot start there.
    pub(super) fn start_from_snapshot(
        &self,
        mut reference: Reference,
        listing: &LoadedListing,
        record: &Record,
    ) -> Option<Lockstep> {
        let first: &Answer = record.answers.first().filter(|it| it.as_str() == "Y")?;
        match self.against {
            Some(other) => {
                reference = Reference::Listing(Box::new(other.start_at_first_move(record)?));
            }
            None => reference.pass_first_question(first, self.ignored)?,
        }
        let mut game = self.lockstep(reference, listing.start_at_first_move(record)?, record);
        game.skip_first_question(first);
        Some(game)
    }

    pub(super) fn lockstep(
        &self,
        reference: Reference,
        emulator: EmulatorEngine,
        record: &Record,
    ) -> Lockstep {
        let compares_moves: bool = matches!(reference, Reference::Port(_))
            && self.is_published(self.listing(record.edition), record.edition)
            && !self.ignored.has(Field::Pause);
        let blank: Record = record.without_answers();
        let mut game = Lockstep::new(reference, emulator, self.ignored, compares_moves, blank);
        game.plays_legal_only = self.plays_legal_only;
        game
    }

    /// Whether a listing is the edition's own, so that the port's reasons are its reasons.
    pub(super) fn is_published(&self, listing: &LoadedListing, edition: Edition) -> bool {
        (self.published).is_some_and(|own| own.get(edition).program() == listing.program())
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
}
