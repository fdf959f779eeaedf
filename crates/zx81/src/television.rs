//! A television that locks to whatever syncs it is given.
//!
//! Like a real set it takes no notice of a line sync or a frame sync that comes far too early, or
//! of a frame sync that is too short, and it flies back by itself when none comes. Sync is not
//! drawn, so FAST mode and the tape routines give a white screen and not a black or striped one.

use crate::model::LINE;
use crate::{Model, Picture};

/// T-states from the start of line sync to the end of the fetch of a row's first character.
const TEXT_DELAY: i64 = 55;
/// Programs reset the row counter with far shorter pulses, and tapes are written with longer ones.
const SHORTEST_FRAME_SYNC: u64 = 2 * LINE;
/// How many lines early or late a frame sync may be and still hold the picture.
const VERTICAL_HOLD: u64 = 60;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Television {
    model: Model,
    line: u64,
    line_began: u64,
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
            self.fly_back();
        }
        self.line %= longest;
    }

    /// Takes the end of a frame sync.
    pub(crate) fn frame_sync(&mut self, length: u64) {
        if length >= SHORTEST_FRAME_SYNC && self.line + VERTICAL_HOLD >= self.model.lines() {
            self.fly_back();
            self.line = 0;
        }
    }

    /// Draws eight pixels, which take four T-states.
    pub(crate) fn draw(&mut self, now: u64, pixels: u8) {
        let x = 2 * ((now - self.line_began) as i64 - TEXT_DELAY) + Picture::TEXT_LEFT as i64;
        let y = self.line as i64 - self.model.top_margin() as i64 + Picture::TEXT_TOP as i64;
        self.drawing.paint(x, y, pixels);
    }

    fn fly_back(&mut self) {
        std::mem::swap(&mut self.drawing, &mut self.shown);
        self.drawing.clear();
    }
}
