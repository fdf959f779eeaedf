//! The ULA: line timer, NMI generator, syncs, row counter and port FE.
//!
//! It is not ticked. Each call says what the time is, and the ULA first works out which line
//! syncs have gone by.

use crate::Model;
use crate::keyboard::Keyboard;
use crate::memory::{Memory, RAM};
use crate::model::LINE;
use crate::player::Player;
use crate::recorder::Recorder;
use crate::television::Television;

/// T-states of line sync, and so of NMI.
pub(crate) const SYNC: u64 = 16;
/// T-states from the start of an interrupt acknowledge to the next line sync.
const ACKNOWLEDGE_TO_SYNC: u64 = 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Ula {
    pub(crate) model: Model,
    pub(crate) keyboard: Keyboard,
    pub(crate) player: Player,
    pub(crate) recorder: Recorder,
    pub(crate) television: Option<Television>,
    /// When the next line sync begins.
    next_sync: u64,
    /// When the latest line sync ends.
    sync_end: u64,
    /// When the frame sync now being sent began.
    frame_sync: Option<u64>,
    /// Which of a glyph's eight rows is being drawn.
    row: u8,
    nmi_generator: bool,
    /// NMI has fallen, and the CPU has yet to act on it.
    nmi_pending: bool,
}

/// The line timer, the row counter and the NMI generator, seen from some moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct LineTiming {
    until_sync: u64,
    since_sync_end: u64,
    row: u8,
    nmi_generator: bool,
    nmi_pending: bool,
}

impl Ula {
    pub(crate) fn new(model: Model) -> Self {
        Self {
            model,
            keyboard: Keyboard::default(),
            player: Player::default(),
            recorder: Recorder::default(),
            television: Some(Television::new(model)),
            next_sync: LINE,
            sync_end: 0,
            frame_sync: None,
            row: 0,
            nmi_generator: false,
            nmi_pending: false,
        }
    }

    #[inline(always)]
    pub(crate) fn catch_up(&mut self, now: u64) {
        if now >= self.next_sync {
            self.send_line_syncs(now);
        }
    }

    #[inline]
    fn send_line_syncs(&mut self, now: u64) {
        let count = (now - self.next_sync) / LINE + 1;
        self.next_sync += count * LINE;
        let last = self.next_sync - LINE;
        self.sync_end = last + SYNC;
        self.nmi_pending |= self.nmi_generator;
        if self.frame_sync.is_none() {
            self.row = self.row.wrapping_add(count as u8) & 7;
        }
        if let Some(television) = &mut self.television {
            television.line_syncs(count, last);
        }
    }

    /// When WAIT lets go of a CPU that samples it at `now`: at once, unless NMI is low.
    #[inline(always)]
    pub(crate) fn release(&mut self, now: u64) -> u64 {
        if !self.nmi_generator {
            return now;
        }
        self.catch_up(now);
        now.max(self.sync_end)
    }

    /// Whether NMI fell by `now`. Each fall is reported once.
    #[inline(always)]
    pub(crate) fn take_nmi(&mut self, now: u64) -> bool {
        self.catch_up(now);
        std::mem::take(&mut self.nmi_pending)
    }

    /// The time before which, if no port is written, there is neither NMI nor WAIT.
    #[inline(always)]
    pub(crate) fn calm_until(&self, now: u64) -> u64 {
        match (self.nmi_pending, self.nmi_generator) {
            (false, false) => u64::MAX,
            (false, true) if now >= self.sync_end => self.next_sync,
            _ => 0,
        }
    }

    /// Whether, until a port is used, the ULA has nothing to do but keep its [`LineTiming`].
    pub(crate) fn only_counts_lines(&self) -> bool {
        self.television.is_none() && self.frame_sync.is_none()
    }

    pub(crate) fn line_timing(&self, now: u64) -> LineTiming {
        LineTiming {
            until_sync: self.next_sync.wrapping_sub(now),
            since_sync_end: now.wrapping_sub(self.sync_end),
            row: self.row,
            nmi_generator: self.nmi_generator,
            nmi_pending: self.nmi_pending,
        }
    }

    pub(crate) fn set_line_timing(&mut self, now: u64, line_timing: LineTiming) {
        self.next_sync = now.wrapping_add(line_timing.until_sync);
        self.sync_end = now.wrapping_sub(line_timing.since_sync_end);
        self.row = line_timing.row;
        (self.nmi_generator, self.nmi_pending) =
            (line_timing.nmi_generator, line_timing.nmi_pending);
    }

    /// Restarts the line timer, for an interrupt acknowledge that begins at `now`.
    pub(crate) fn acknowledge(&mut self, now: u64) {
        self.catch_up(now);
        self.sync_end = self.sync_end.min(now);
        self.next_sync = now + ACKNOWLEDGE_TO_SYNC;
    }

    pub(crate) fn input(&mut self, now: u64, port: u16) -> u8 {
        let [low, half_rows] = port.to_le_bytes();
        if low & 1 != 0 {
            return 0xFF;
        }
        self.catch_up(now);
        if !self.nmi_generator {
            self.frame_sync.get_or_insert(now);
            self.row = 0;
        }
        let fifty_hertz = u8::from(self.model == Model::Zx81);
        let tape = u8::from(self.player.is_high(now));
        self.keyboard.columns(half_rows) | 0x20 | fifty_hertz << 6 | tape << 7
    }

    pub(crate) fn output(&mut self, now: u64, port: u16) {
        self.catch_up(now);
        if let Some(began) = self.frame_sync.take() {
            let period = self.recorder.notice_sync(now);
            self.player.notice_sync(now, period);
            if let Some(television) = &mut self.television {
                television.sync(now, now - began);
            }
        }
        if port & 2 == 0 {
            self.nmi_generator = false;
        } else if port & 1 == 0 && !self.nmi_generator {
            self.nmi_generator = true;
            self.nmi_pending |= now < self.sync_end;
        }
    }

    /// Shows a character whose fetch, with `refresh` as its refresh address, ends at `now`.
    #[inline]
    pub(crate) fn show(&mut self, now: u64, code: u8, refresh: u16, memory: &Memory) {
        self.catch_up(now - 1);
        let Some(television) = &mut self.television else {
            return;
        };
        // The ULA can override the address lines of the ROM alone. RAM sees I and R as they are,
        // which is how true high resolution is done.
        let address = match usize::from(refresh) & RAM {
            0 => refresh & 0xFE00 | u16::from(code & 0x3F) << 3 | u16::from(self.row),
            _ => refresh,
        };
        let glyph = memory.read(address);
        if self.frame_sync.is_none() {
            television.draw(now, if code & 0x80 == 0 { glyph } else { !glyph });
        }
    }
}
