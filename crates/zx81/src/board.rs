//! The circuit board: what each of the CPU's bus cycles does to memory, the ULA and the clock.

use std::borrow::BorrowMut;

use crate::memory::Memory;
use crate::ula::Ula;
use crate::z80::{Bus, Core, Z80};
use crate::{Model, Rom};

/// Everything but the CPU.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Board {
    pub(crate) memory: Memory,
    pub(crate) ula: Ula,
    /// T-states since power-on.
    pub(crate) clock: u64,
    /// The watched address that the CPU has just written to.
    pub(crate) tripped: Option<u16>,
    /// INT is wired to A6, so it is low if the latest cycle was a refresh with that bit clear.
    /// Between instructions, this is true only if the CPU will heed it.
    pub(crate) int: bool,
}

/// Whether the ULA takes a byte fetched from an address for a character, and leaves the CPU a NOP.
#[inline(always)]
pub(crate) fn is_character(address: u16, byte: u8) -> bool {
    address & 0x8000 != 0 && byte & 0x40 == 0
}

/// An interrupt that comes once a scan line for as long as the CPU has nothing else to do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LineInterrupt {
    /// An INT, which ends a line of the picture.
    Picture,
    /// An NMI that found the CPU halted, in the margin above or below the picture.
    Margin,
}

/// Takes an interrupt if one is due, or else runs an instruction.
pub(crate) fn step(
    cpu: &mut Z80,
    bus: &mut (impl Bus + BorrowMut<Board>),
) -> Option<LineInterrupt> {
    let board: &mut Board = bus.borrow_mut();
    // The CPU looks at its interrupt lines as the last T-state of an instruction begins.
    let interrupt = if cpu.accepts_nmi() && board.ula.take_nmi(board.clock.saturating_sub(1)) {
        let interrupt = cpu.is_halted().then_some(LineInterrupt::Margin);
        Core::of(cpu).nmi(bus);
        interrupt
    } else if board.int {
        Core::of(cpu).int(bus);
        Some(LineInterrupt::Picture)
    } else {
        Core::of(cpu).step(bus);
        None
    };
    bus.borrow_mut().int &= cpu.accepts_int();
    interrupt
}

impl Board {
    pub(crate) fn new(rom: &Rom, model: Model) -> Self {
        Self {
            memory: Memory::new(rom),
            ula: Ula::new(model),
            clock: 0,
            tripped: None,
            int: false,
        }
    }

    /// Spends a cycle of `length` T-states that samples WAIT after the first `lead` of them.
    #[inline(always)]
    fn cycle(&mut self, lead: u64, length: u64) {
        self.clock = self.ula.release(self.clock + lead) + (length - lead);
        self.int = false;
    }
}

impl Bus for Board {
    #[inline]
    fn fetch(&mut self, address: u16, refresh: u16) -> u8 {
        self.cycle(1, 4);
        self.int = refresh & 0x40 == 0;
        let byte = self.memory.read(address);
        if is_character(address, byte) {
            self.memory.lacks.notice_glyph(refresh);
            self.ula.show(self.clock, byte, refresh, &self.memory);
            return 0;
        }
        byte
    }

    #[inline]
    fn read(&mut self, address: u16) -> u8 {
        self.cycle(1, 3);
        self.memory.read(address)
    }

    #[inline]
    fn write(&mut self, address: u16, value: u8) {
        self.cycle(1, 3);
        if self.memory.write(address, value) {
            self.tripped = Some(address);
        }
    }

    fn input(&mut self, port: u16) -> u8 {
        self.cycle(2, 4);
        self.ula.input(self.clock - 1, port)
    }

    fn output(&mut self, port: u16, _: u8) {
        // The ULA acts before WAIT is sampled, so turning NMI off frees this very cycle.
        self.ula.output(self.clock + 1, port);
        self.cycle(2, 4);
    }

    fn acknowledge(&mut self) -> u8 {
        self.ula.acknowledge(self.clock);
        self.cycle(3, 6);
        0xFF
    }

    #[inline]
    fn doze(&mut self, refresh: u16) {
        // The HALT line keeps WAIT off, and the ULA from showing what is fetched.
        self.clock += 4;
        self.int = refresh & 0x40 == 0;
    }

    #[inline]
    fn idle(&mut self, t_states: u8) {
        self.clock += u64::from(t_states);
        self.int = false;
    }

    #[inline(always)]
    fn notice_jump(&mut self, pc: u16, target: u16) {
        self.memory.lacks.notice_jump(pc, target);
    }

    #[inline(always)]
    fn notice_read(&mut self, pc: u16, address: u16) {
        self.memory.lacks.notice_read(pc, address);
    }
}
