//! The cassette player on the EAR socket, and the person who starts it when LOAD is waiting.
//!
//! LOAD is known by the pattern that it makes on the screen: it reads the port and writes it by
//! turns, more than once a scan line, for longer than any picture lasts.

use std::ops::Range;
use std::sync::Arc;

use crate::model::LINE;

/// T-states from one poll to the next. A picture that resets the row counter takes a whole line.
const SLOWEST_POLL: u64 = 200;
/// A listening loop may be this late, now and then.
const LONGEST_HICCUP: u64 = 5 * LINE;
/// So many polls on end are a LOAD that waits. A picture has room for a few hundred.
const POLLS_OF_A_WAIT: u32 = 1000;
/// LOAD listens again within this time, even after a one.
const LONGEST_INATTENTION: u64 = 100 * LINE;

/// Plays pulses that are high and low by turns, and then silence.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Player {
    pulses: Arc<[u32]>,
    /// The pulse that was last heard, and when it began.
    current: usize,
    began: u64,
    /// From the start of the first pulse to the end of the last.
    playing: Range<u64>,
    /// What to play when LOAD next waits.
    cued: Option<Arc<[u32]>>,
    /// Whether the tape was started for a LOAD, and so stops if that is given up.
    is_attended: bool,
    last_poll: u64,
    polls_on_end: u32,
}

impl Player {
    pub(crate) fn play(&mut self, pulses: Arc<[u32]>, now: u64) {
        self.playing = now..now + pulses.iter().copied().map(u64::from).sum::<u64>();
        (self.pulses, self.current, self.began) = (pulses, 0, now);
        self.is_attended = false;
    }

    pub(crate) fn cue(&mut self, pulses: Arc<[u32]>) {
        self.cued = Some(pulses);
    }

    pub(crate) fn is_high(&mut self, now: u64) -> bool {
        while let Some(&length) = self.pulses.get(self.current) {
            if now < self.began + u64::from(length) {
                return self.current & 1 == 0;
            }
            self.began += u64::from(length);
            self.current += 1;
        }
        false
    }

    /// Takes the end of a sync, which comes `period` after the one before.
    pub(crate) fn notice_sync(&mut self, now: u64, period: u64) {
        if period > SLOWEST_POLL {
            return;
        }
        let since = now - std::mem::replace(&mut self.last_poll, now);
        if since > LONGEST_INATTENTION && self.is_attended {
            self.play(Arc::default(), now);
        }
        self.polls_on_end = match since {
            ..=LONGEST_HICCUP => self.polls_on_end.saturating_add(1),
            _ => 0,
        };
        if self.polls_on_end >= POLLS_OF_A_WAIT
            && now >= self.playing.end
            && let Some(pulses) = self.cued.take()
        {
            self.play(pulses, now);
            self.is_attended = true;
        }
    }

    /// Whether LOAD listens, and no tape is playing or cued.
    pub(crate) fn is_awaited(&self, now: u64) -> bool {
        self.polls_on_end >= POLLS_OF_A_WAIT
            && now <= self.last_poll + LONGEST_HICCUP
            && !self.has_more(now)
    }

    /// Whether LOAD listens to a tape.
    pub(crate) fn is_loading(&self, now: u64) -> bool {
        self.last_poll != 0 && now <= self.last_poll + LONGEST_INATTENTION && self.has_more(now)
    }

    /// How much of the tape has been played. It is 0 for one that is only cued.
    pub(crate) fn percent_played(&self, now: u64) -> u8 {
        let Range { start, end } = self.playing;
        if self.playing.contains(&now) {
            (100 * (now - start) / (end - start)) as u8
        } else {
            0
        }
    }

    fn has_more(&self, now: u64) -> bool {
        now < self.playing.end || self.cued.is_some()
    }
}
