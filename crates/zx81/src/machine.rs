//! The whole computer.

use std::fmt;

use crate::board::{Board, step};
use crate::keyboard::Keyboard;
use crate::player::Player;
use crate::shortcuts::{self, Reruns};
use crate::television::Television;
use crate::z80::Z80;
use crate::{Key, Model, Picture, Rom};

/// A ZX81 with 16K of RAM, a television and a cassette player.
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
#[non_exhaustive]
pub enum Stop {
    /// The time is up.
    Elapsed,
    /// The last instruction wrote to this watched address. Of two, it is the later.
    Wrote(u16),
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
        self.board.memory.write(address, value);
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
        self.board.ula.player = Player::start(pulses, self.clock());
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
        television.map_or_else(Picture::blank, |it| it.picture().ink_alone())
    }

    /// [`Self::picture`] as a set shows it: with [`Picture::is_sync`] and [`Picture::is_locked`].
    pub fn tube(&self) -> Picture {
        let television = self.board.ula.television.as_ref();
        television.map_or_else(Picture::blank, |it| it.picture().clone())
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
