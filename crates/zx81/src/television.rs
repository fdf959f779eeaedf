//! A television that locks to whatever syncs it is given.
//!
//! Like a real set it takes no notice of a line sync or a frame sync that comes far too early, or
//! of a frame sync that is too short, and it flies back by itself when none comes. Sync that falls
//! within the picture is drawn, which gives the tape routines their stripes.

use std::time::Duration;

use crate::model::LINE;
use crate::{Model, Picture};

/// Long enough for a television that was off to lock to a picture.
pub const LOCKING_TIME: Duration = Duration::from_millis(200);

/// T-states from the start of line sync to the end of the fetch of a row's first character.
const TEXT_DELAY: i64 = 55;
/// Programs reset the row counter with far shorter pulses, and tapes are written with longer ones.
const SHORTEST_FRAME_SYNC: u64 = 2 * LINE;
/// How many lines early or late a frame sync may be and still hold the picture.
const VERTICAL_HOLD: u64 = 60;
/// With more frame syncs than this out of turn in one frame, the set is not locked.
const MOST_STRAY_SYNCS: u32 = 2;
/// A set takes a level that lasts longer, as in FAST mode, for no signal at all.
const LONGEST_STRIPE: u64 = 100 * LINE;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Television {
    model: Model,
    line: u64,
    line_began: u64,
    stray_syncs: u32,
    drawing: Picture,
    shown: Picture,
}

impl Television {
    pub(crate) fn new(model: Model) -> Self {
        Self {
            model,
            // Ready for the first frame sync, whenever that comes.
            line: model.lines() - VERTICAL_HOLD,
            line_began: 0,
            stray_syncs: 0,
            drawing: Picture::blank(),
            shown: Picture::blank(),
        }
    }

    /// The last whole frame.
    pub(crate) fn picture(&self) -> &Picture {
        &self.shown
    }

    /// Takes `count` line syncs, one line apart, of which the last began at `last`.
    pub(crate) fn line_syncs(&mut self, count: u64, last: u64) {
        let first_is_early = last - (count - 1) * LINE < self.line_began + LINE / 2;
        let count = count - u64::from(first_is_early);
        if count == 0 {
            return;
        }
        self.line_began = last;
        self.line += count;
        let longest = self.model.lines() + VERTICAL_HOLD;
        // After two frames with no signal there is nothing left to wipe.
        for _ in 0..(self.line / longest).min(2) {
            self.fly_back(false);
        }
        self.line %= longest;
    }

    /// Takes a sync that the program made, which ends at `now`.
    pub(crate) fn sync(&mut self, now: u64, length: u64) {
        if length <= LONGEST_STRIPE {
            self.draw_stripe(now, length);
        }
        if length < SHORTEST_FRAME_SYNC {
            return;
        }
        if self.line + VERTICAL_HOLD >= self.model.lines() {
            self.fly_back(self.stray_syncs <= MOST_STRAY_SYNCS);
            self.line = 0;
        } else {
            self.stray_syncs += 1;
        }
    }

    /// Draws eight pixels, which take four T-states.
    pub(crate) fn draw(&mut self, now: u64, pixels: u8) {
        let (x, y) = self.beam(now);
        self.drawing.paint(x, y, pixels);
    }

    fn draw_stripe(&mut self, now: u64, length: u64) {
        let (mut end, mut y) = self.beam(now);
        while end - 2 * (length as i64) < Picture::WIDTH as i64 {
            self.drawing.paint_sync(end - 2 * length as i64..end, y);
            (end, y) = (end + 2 * LINE as i64, y - 1);
        }
    }

    /// The pixel that the beam has reached, which may lie outside the picture.
    fn beam(&self, now: u64) -> (i64, i64) {
        let x = 2 * ((now - self.line_began) as i64 - TEXT_DELAY) + Picture::TEXT_LEFT as i64;
        let y = self.line as i64 - self.model.top_margin() as i64 + Picture::TEXT_TOP as i64;
        (x, y)
    }

    fn fly_back(&mut self, locked: bool) {
        self.drawing.finish(locked);
        std::mem::swap(&mut self.drawing, &mut self.shown);
        self.drawing.clear();
        self.stray_syncs = 0;
    }
}
