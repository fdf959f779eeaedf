//! The game that is played side by side: its answers, its pace and how it compares.

use std::time::Duration;

use draughts_harness::Record;
use draughts_harness::diff::{self, Lockstep};
use draughts_port::Answer;

use crate::play::entry::Entry;
use crate::play::position::Position;
use crate::scene::Tick;

/// How long a record waits before each answer.
const THINKING_TIME: Duration = Duration::from_millis(400);

/// Everything that Start again resets.
pub(super) struct Game {
    pub(super) lockstep: Lockstep,
    pub(super) entry: Entry,
    /// Every answer so far, and the position after them. The engines may be behind these.
    pub(super) given: Record,
    pub(super) position: Position,
    /// Whether the record plays with no waits, to catch up with a game in play.
    pub(super) is_catching_up: bool,
    wait_left: Duration,
    pub(super) has_differed: bool,
    pub(super) is_paused: bool,
    /// The number of events after which it was paused, until it has caught up with that.
    pub(super) pauses_at: Option<usize>,
}

impl Game {
    pub(super) fn start(lockstep: &Lockstep, record: &Record) -> Self {
        Self {
            lockstep: lockstep.clone(),
            entry: Entry::after(&record.answers),
            given: record.clone(),
            position: Position::at_end_of(record),
            is_catching_up: false,
            wait_left: Duration::ZERO,
            has_differed: false,
            is_paused: false,
            pauses_at: None,
        }
    }

    /// Whether both sides show the position, and are asking the player.
    pub(super) fn is_asking(&self) -> bool {
        self.lockstep.state() == diff::State::Asking && !self.entry.is_ahead()
    }

    pub(super) fn take(&mut self, answers: Vec<Answer>) {
        for answer in answers {
            self.position.answer(&answer);
            self.given.answers.push(answer);
            self.is_paused = false;
        }
    }

    pub(super) fn advance(&mut self, tick: &Tick) {
        self.entry.pass_time(tick.elapsed);
        self.wait_left = self.wait_left.saturating_sub(tick.elapsed);
        let waits = self.entry.is_replaying() && !self.is_catching_up && !tick.wants_full_speed();
        while (!waits || self.wait_left.is_zero())
            && !self.is_paused
            && self.lockstep.state() == diff::State::Asking
            && let Some(key) = self.entry.next_key()
        {
            self.lockstep.press(key);
        }
        if self.lockstep.state() == diff::State::Asking {
            self.lockstep.run_for(tick.elapsed * 2);
        }
        tick.at_full_speed(|| {
            self.is_paused |= self
                .pauses_at
                .take_if(|events| self.lockstep.events() >= *events)
                .is_some();
            let runs = self.lockstep.state() == diff::State::Running && !self.is_paused;
            if runs && self.lockstep.run_for(Tick::STRIDE) {
                self.is_paused = self.lockstep.difference().is_some() && !self.has_differed;
                self.has_differed |= self.is_paused;
                self.wait_left = THINKING_TIME;
            }
            runs
        });
    }
}
