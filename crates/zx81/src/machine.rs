//! The whole computer.

use std::fmt;

use crate::board::{Board, step};
use crate::keyboard::Keyboard;
use crate::memory::RAM;
use crate::shortcuts::{self, Reruns};
use crate::tape::{self, Tape};
use crate::television::Television;
use crate::z80::Z80;
use crate::{Key, Lack, Model, Picture, Rom};

/// A ZX81 with 16K of RAM, a television and a cassette recorder.
///
/// A clone is a snapshot. Two machines are equal when every register, byte and timer is.
#[derive(Clone)]
pub struct Machine {
    cpu: Z80,
    board: Box<Board>,
    reruns: Reruns,
}

/// Why [`Machine::run`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The time is up.
    Elapsed,
    /// The last instruction wrote to this watched address. Of two, it is the later.
    Wrote(u16),
}

/// What is passing between the machine and its cassette recorder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cassette {
    /// Nothing.
    Idle,
    /// LOAD listens, and has no tape. [`Machine::awaited_name`] says which it wants.
    Awaited,
    /// LOAD listens to a tape.
    Loading,
    /// SAVE is sending a program.
    Saving,
}

impl Machine {
    /// A machine that has just been switched on.
    pub fn new(rom: &Rom, model: Model) -> Self {
        Self {
            cpu: Z80::default(),
            board: Box::new(Board::new(rom, model)),
            reruns: Reruns::default(),
        }
    }

    /// Which machine this is.
    pub fn model(&self) -> Model {
        self.board.ula.model
    }

    /// T-states since it was switched on.
    pub fn clock(&self) -> u64 {
        self.board.clock
    }

    /// Runs whole instructions until `t_states` have passed or a watched address is written.
    pub fn run(&mut self, t_states: u64) -> Stop {
        let end = self.clock().saturating_add(t_states);
        shortcuts::run(&mut self.cpu, &mut self.board, &mut self.reruns, end);
        self.stop()
    }

    /// [`Self::run`] with no short cuts: the same result, cycle by cycle, and far slower.
    pub fn run_plainly(&mut self, t_states: u64) -> Stop {
        let end = self.clock().saturating_add(t_states);
        while self.board.clock < end && self.board.tripped.is_none() {
            step(&mut self.cpu, &mut *self.board);
        }
        self.stop()
    }

    fn stop(&mut self) -> Stop {
        self.board.ula.catch_up(self.board.clock.saturating_sub(1));
        self.board.tripped.take().map_or(Stop::Elapsed, Stop::Wrote)
    }

    /// Chooses whether [`Self::run`] stops when the CPU writes to an address in RAM.
    pub fn watch(&mut self, address: u16, watched: bool) {
        self.board.memory.watch(address, watched);
    }

    /// The byte at an address.
    pub fn peek(&self, address: u16) -> u8 {
        self.board.memory.read(address)
    }

    /// Changes a byte of RAM. As with POKE, the ROM stays as it is.
    pub fn poke(&mut self, address: u16, value: u8) {
        if usize::from(address) & RAM != 0 {
            self.board.memory.write(address, value);
        }
    }

    /// The 16K of RAM, which begins at 0x4000.
    pub fn ram(&self) -> &[u8] {
        self.board.memory.ram()
    }

    /// Holds these keys down, and lets go of all others.
    pub fn hold_keys(&mut self, keys: &[Key]) {
        self.board.ula.keyboard = Keyboard::holding(keys);
    }

    /// Starts a tape: lengths in T-states of a high level, a low one, a high one, and so on.
    pub fn play_tape(&mut self, pulses: &[u32]) {
        self.board.ula.player.play(pulses.into(), self.board.clock);
    }

    /// Has a tape played as soon as LOAD waits for one, and stopped if the LOAD is given up.
    pub fn cue_tape(&mut self, tape: &Tape) {
        self.board.ula.player.cue(tape.pulses().into());
    }

    /// What the tape sockets are doing, as told from the signals alone.
    pub fn cassette(&self) -> Cassette {
        let (ula, now) = (&self.board.ula, self.clock());
        if ula.player.is_awaited(now) {
            Cassette::Awaited
        } else if ula.player.is_loading(now) {
            Cassette::Loading
        } else if ula.recorder.is_recording(now) {
            Cassette::Saving
        } else {
            Cassette::Idle
        }
    }

    /// While a tape is [loading](Cassette::Loading), how much of it has been played, from 0 to 99.
    pub fn percent_loaded(&self) -> Option<u8> {
        let player = &self.board.ula.player;
        (self.cassette() == Cassette::Loading).then(|| player.percent_played(self.clock()))
    }

    /// While a tape is [awaited](Cassette::Awaited), the name given to LOAD. `LOAD ""` has none.
    ///
    /// LOAD keeps DE at the name, whose last character it has inverted, or else above 0x7FFF.
    pub fn awaited_name(&self) -> Option<Vec<u8>> {
        let start = usize::from(self.cpu.de()).checked_sub(RAM)?;
        let codes = self.ram().get(start..)?;
        let last = codes.iter().take(127).position(|code| code & 0x80 != 0)?;
        let name = codes[..=last].iter().map(|code| code & 0x7F);
        (self.cassette() == Cassette::Awaited).then(|| name.collect())
    }

    /// The oldest recording of a SAVE that has not been taken. It is an error if BREAK cut it short.
    pub fn take_recording(&mut self) -> Option<Result<Tape, tape::Error>> {
        self.board.ula.recorder.take(self.board.clock)
    }

    /// What programs have asked for, that this machine does not have: the first of each kind.
    ///
    /// A write to 8-16K is seen on any ROM. The rest needs firmware that carries a map of what it
    /// has in common with the original, as the built-in firmware does.
    pub fn lacks(&self) -> Vec<Lack> {
        self.board.memory.lacks.list()
    }

    /// Empties [`Self::lacks`], for the next program.
    pub fn forget_lacks(&mut self) {
        self.board.memory.lacks.seen = Default::default();
    }

    /// Switches the television, which starts on. The machine runs the same without it, but faster.
    ///
    /// Once switched on, it may take eight frames to lock and show a picture.
    pub fn set_television(&mut self, on: bool) {
        let ula = &mut self.board.ula;
        if on != ula.television.is_some() {
            ula.television = on.then(|| Television::new(ula.model));
        }
    }

    /// What the machine drew in the last whole frame, which is blank if the television is off.
    pub fn picture(&self) -> Picture {
        let television = self.board.ula.television.as_ref();
        television.map_or_else(Picture::blank, |set| set.picture().ink_alone())
    }

    /// [`Self::picture`] as a set shows it: with [`Picture::is_sync`] and [`Picture::is_locked`].
    pub fn tube(&self) -> Picture {
        let television = self.board.ula.television.as_ref();
        television.map_or_else(Picture::blank, |set| set.picture().clone())
    }
}

impl PartialEq for Machine {
    fn eq(&self, other: &Self) -> bool {
        self.cpu == other.cpu && self.board == other.board
    }
}

impl Eq for Machine {}

impl fmt::Debug for Machine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Machine")
            .field("clock", &self.clock())
            .field("cpu", &self.cpu)
            .field("line_timing", &self.board.ula.line_timing(self.clock()))
            .field("ram_crc32", &crc32fast::hash(self.ram()))
            .finish_non_exhaustive()
    }
}
