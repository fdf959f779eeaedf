//! Works the emulated machine as a person would: loads, types and watches.
//!
//! The driver knows no ROM address. It goes by the system variables of the ZX81's manual, so the
//! same code drives every original ROM and the built-in firmware.

mod coverage;
pub(crate) mod inspect;
mod keys;
mod loading;
mod seed;
pub(crate) mod statement;
mod typist;
pub(crate) mod variables;

use zx81::{Key, Machine, Stop};

pub use coverage::Coverage;
pub use inspect::Report;
pub use keys::Chord;
pub use variables::{Value, Variable};

use crate::Screen;
use crate::basic::keyword;
use crate::sysvar::{self, CDFLAG, FRAMES, NXTLIN, PPC, SEED, high};
use coverage::Tracker;
use seed::PendingSeed;
use typist::Typist;

/// What the original writes to FRAMES when it has counted down as far as it can outside a PAUSE.
const WRAP: (u16, u16) = (sysvar::NOT_PAUSING + 1, 0);
/// For how many frames memory must be still before the firmware is taken to be waiting.
const STILL_FRAMES: u32 = 2;
/// In SLOW mode the original can work on a finished line for longer, with nothing to show for it.
const STILL_FRAMES_AFTER_NEWLINE: u32 = 12;

/// A machine, and someone at its keyboard. A clone is a snapshot of both.
#[derive(Clone, Debug)]
pub struct Driver {
    machine: Machine,
    typist: Typist,
    waiting: Option<Signal>,
    /// FRAMES, as it was last written.
    frames: u16,
    /// The clock when a watched address was last written.
    last_notice: u64,
    stillness: Stillness,
    seed_after_rand: Option<PendingSeed>,
    tracker: Option<Tracker>,
}

/// Something that the person at the keyboard would notice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    /// A PAUSE in the program begins.
    Pause,
    /// An INPUT waits, with nothing typed yet.
    Input,
    /// The program or command has ended, and its report is on the screen.
    Report(Report),
    /// The cursor waits for a command, as it does at power-on.
    Prompt,
    /// This BASIC line is about to run. Only [`Driver::run_to_line`] stops for that.
    Line(u16),
}

/// Counts the frames for which nothing has happened in BASIC's memory.
#[derive(Clone, Debug, Default)]
struct Stillness {
    /// Empty if something is already known to have happened since the last frame.
    memory: Vec<u8>,
    frames: u32,
}

impl Stillness {
    fn disturb(&mut self) {
        self.memory.clear();
        self.frames = 0;
    }

    fn count_frame(&mut self, machine: &Machine) {
        let memory = inspect::basic_memory(machine);
        let same = self.memory.len() == memory.len() && {
            for address in sysvar::KEPT_BY_THE_DISPLAY {
                let at = usize::from(address - sysvar::RAM);
                self.memory[at] = memory[at];
            }
            self.memory == memory
        };
        if same {
            self.frames = self.frames.saturating_add(1);
        } else {
            self.disturb();
            self.memory.extend(memory);
        }
    }
}

impl Driver {
    /// Runs for `t_states`, typing what is queued, or until there is something to notice.
    pub fn run(&mut self, t_states: u64) -> Option<Signal> {
        self.run_observed(t_states, |_, _| None)
    }

    /// As [`Self::run`], but it also stops where the next line of the program begins.
    pub fn run_to_line(&mut self, t_states: u64) -> Option<Signal> {
        self.machine.watch(high(PPC), true);
        let signal = self.run_observed(t_states, |machine, written| {
            line_begun(machine, written).map(Signal::Line)
        });
        self.machine.watch(high(PPC), self.tracker.is_some());
        signal
    }

    /// As [`Self::run`]. `observer` sees each write to a watched address, and may watch others.
    pub(crate) fn run_observed(
        &mut self,
        t_states: u64,
        mut observer: impl FnMut(&mut Machine, u16) -> Option<Signal>,
    ) -> Option<Signal> {
        let end = self.machine.clock().saturating_add(t_states);
        while let Stop::Wrote(address) = self.machine.run(end.saturating_sub(self.machine.clock()))
        {
            let noticed = self.notice(address);
            if let Some(signal) = noticed.or(observer(&mut self.machine, address)) {
                return Some(signal);
            }
        }
        None
    }

    fn notice(&mut self, written: u16) -> Option<Signal> {
        self.last_notice = self.machine.clock();
        if written == high(FRAMES) {
            return self.notice_frames();
        }
        if let Some(tracker) = &mut self.tracker {
            tracker.glance(&self.machine);
            if written == high(PPC) {
                tracker.start_line(sysvar::word(&self.machine, PPC));
            }
        }
        if written == high(NXTLIN) {
            self.waiting = None;
            self.typist.ended_a_line = false;
            self.stillness.disturb();
        } else if written == high(SEED) {
            self.seed_after_rand =
                (self.seed_after_rand).and_then(|seed| seed.offer(&mut self.machine));
        } else if written == CDFLAG && self.machine.peek(CDFLAG) & sysvar::KEY_FOUND != 0 {
            self.typist.let_go(&mut self.machine);
            self.stillness.disturb();
        }
        None
    }

    /// FRAMES counts down once a frame, and has its top bit clear for the length of a PAUSE.
    fn notice_frames(&mut self) -> Option<Signal> {
        let before = std::mem::replace(&mut self.frames, sysvar::word(&self.machine, FRAMES));
        self.typist.count_frame(&mut self.machine);
        if self.is_pausing() {
            let ran_down = self.frames == before.wrapping_sub(1) || (before, self.frames) == WRAP;
            let begins = before >= sysvar::NOT_PAUSING && !ran_down;
            // NEW clears FRAMES too, and so may a POKE.
            let paused = begins && is_running(&self.machine, keyword::PAUSE);
            return paused.then_some(Signal::Pause);
        }
        self.stillness.count_frame(&self.machine);
        if !self.is_ready_for_a_key() {
            return None;
        }
        if self.waiting.is_some() {
            // A report is wiped by the first key.
            if self.typist.press_next(&mut self.machine) && self.waiting != Some(Signal::Input) {
                self.waiting = Some(Signal::Prompt);
            }
            return None;
        }
        self.waiting = inspect::wait(&self.machine);
        if let (Some(tracker), Some(signal)) = (&mut self.tracker, self.waiting) {
            tracker.come_to_rest(&self.machine, signal);
        }
        self.waiting
    }

    fn is_ready_for_a_key(&self) -> bool {
        let needed = if self.typist.ended_a_line {
            STILL_FRAMES_AFTER_NEWLINE
        } else {
            STILL_FRAMES
        };
        self.stillness.frames >= needed
            && sysvar::word(&self.machine, sysvar::LAST_K) == sysvar::NO_KEY
            && self.machine.peek(sysvar::DEBOUNCE) == 0
    }

    fn is_pausing(&self) -> bool {
        self.frames < sysvar::NOT_PAUSING
    }

    /// Whether the program is at a PAUSE of more than 32767 frames, which FRAMES does not show.
    pub(crate) fn is_in_endless_pause(&self) -> bool {
        !self.is_pausing() && is_running(&self.machine, keyword::PAUSE)
    }

    /// Has SEED set to `seed` just after the program's next RAND.
    pub fn set_seed_after_rand(&mut self, seed: u16) {
        self.await_rand(PendingSeed {
            seed,
            only_for_frames: false,
        });
    }

    /// The same, for the next RAND that takes its seed from the frame counter.
    pub(crate) fn supply_seed(&mut self, seed: u16) {
        self.await_rand(PendingSeed {
            seed,
            only_for_frames: true,
        });
    }

    fn await_rand(&mut self, seed: PendingSeed) {
        self.seed_after_rand = Some(seed);
        self.machine.watch(high(SEED), true);
    }

    /// Queues keys for an INPUT or for the command line.
    ///
    /// Each is pressed only when the machine waits for it, and let go as soon as it is seen. So
    /// none is lost, none ends a PAUSE, and a space is never taken for BREAK.
    pub fn type_keys(&mut self, chords: impl IntoIterator<Item = Chord>) {
        self.typist.queue(chords);
    }

    /// Whether any queued key has yet to be typed.
    pub fn is_typing(&self) -> bool {
        !self.typist.is_done()
    }

    /// Drops the keys that have yet to be typed.
    pub fn stop_typing(&mut self) {
        self.typist.forget();
    }

    /// Holds keys down from now on, whatever the machine is doing, and lets go of the others.
    pub fn hold_keys(&mut self, keys: &[Key]) {
        self.typist.hold(keys, &mut self.machine);
    }

    /// The INPUT, report or prompt at which the machine waits, unless it is running something.
    pub fn waiting(&self) -> Option<Signal> {
        self.waiting
    }

    /// Whether the machine waits for a key and there is none left to type.
    pub fn is_idle(&self) -> bool {
        self.waiting.is_some() && self.is_ready_for_a_key() && !self.is_typing()
    }

    /// Whether a program is running that might look at the keyboard without an INPUT.
    pub fn is_listening(&self) -> bool {
        self.waiting.is_none()
            && !inspect::is_at_input(&self.machine)
            && inspect::may_poll_keys(&self.machine, self.is_pausing())
    }

    /// The BASIC line that is running, or that ran last.
    pub fn line(&self) -> u16 {
        sysvar::word(&self.machine, PPC)
    }

    /// The stored lines of the program.
    pub fn program(&self) -> &[u8] {
        inspect::program(&self.machine)
    }

    /// The characters in the display file.
    pub fn screen(&self) -> Screen {
        inspect::screen(&self.machine)
    }

    /// A numeric variable with a name of one letter.
    pub fn number(&self, name: char) -> Option<f64> {
        variables::number(&self.machine, name)
    }

    /// The elements of a numeric array.
    pub fn array(&self, name: char) -> Option<Vec<f64>> {
        variables::array(&self.machine, name)
    }

    /// Every variable, in the order in which they lie in memory.
    pub fn variables(&self) -> Vec<Variable> {
        variables::all(&self.machine)
    }

    pub(crate) fn track_coverage(&mut self) {
        self.tracker = Some(Tracker::attach(&mut self.machine));
    }

    pub(crate) fn coverage(&self) -> Option<&Coverage> {
        self.tracker.as_ref().map(|tracker| &tracker.coverage)
    }

    /// The clock when a queued key last went down.
    pub(crate) fn last_press(&self) -> u64 {
        self.typist.last_press
    }

    /// The machine.
    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    /// The machine, to switch its television on or to play it a tape.
    pub fn machine_mut(&mut self) -> &mut Machine {
        &mut self.machine
    }
}

/// Whether the line of the program that is running holds this keyword.
pub(crate) fn is_running(machine: &Machine, keyword: u8) -> bool {
    inspect::running(machine, keyword).is_some()
}

/// The line that begins, if that is what a write to this address means. PPC must be watched.
pub(crate) fn line_begun(machine: &Machine, written: u16) -> Option<u16> {
    // A command has a number that no line can have.
    (written == high(PPC))
        .then(|| sysvar::word(machine, PPC))
        .filter(|&line| line < 0x4000)
}
