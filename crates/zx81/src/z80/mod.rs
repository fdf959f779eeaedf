//! The NMOS Z80, a bus cycle at a time.
//!
//! Every instruction is here, documented or not, with flag bits 3 and 5, MEMPTR and Q. The CPU
//! keeps no clock: it tells the [`Bus`] each cycle that it makes, and the bus counts T-states.
//! Interrupt mode 0 takes the byte on the bus to be a restart, as it always is in a ZX81.
//!
//! Opcodes are decoded by their bit fields, and the decoder is inlined once for each first byte.
//! The compiler then folds the decoding away, which is why so much is `#[inline(always)]`.

#[macro_use]
mod specialise;

mod alu;
mod base;
mod bits;
mod extended;
mod registers;
mod state;
#[cfg(test)]
mod tests;

use registers::{Pointer, flag};
use state::Pending;
pub(crate) use state::Z80;

/// What the CPU is plugged into. Each call is one machine cycle.
pub(crate) trait Bus {
    /// An opcode fetch: 4 T-states, the last two with `refresh` on the address bus.
    fn fetch(&mut self, address: u16, refresh: u16) -> u8;
    /// A memory read: 3 T-states.
    fn read(&mut self, address: u16) -> u8;
    /// A memory write: 3 T-states.
    fn write(&mut self, address: u16, value: u8);
    /// A port read: 4 T-states.
    fn input(&mut self, port: u16) -> u8;
    /// A port write: 4 T-states.
    fn output(&mut self, port: u16, value: u8);
    /// An interrupt acknowledge: 6 T-states.
    fn acknowledge(&mut self) -> u8;
    /// What a halted CPU does instead of a fetch: 4 T-states.
    fn doze(&mut self, refresh: u16);
    /// T-states spent inside the CPU.
    fn idle(&mut self, t_states: u8);
    /// Not a cycle: notice that [`Z80::is_free_running`] may have become false.
    fn attend(&mut self) {}
    /// Not a cycle: notice that the instruction before `pc` goes to an address of its own choosing.
    fn notice_jump(&mut self, _pc: u16, _target: u16) {}
    /// Not a cycle: notice that the instruction before `pc` reads data from an address.
    fn notice_read(&mut self, _pc: u16, _address: u16) {}
}

/// A [`Z80`] at work.
///
/// Every instruction changes PC and R, so they are held here, where the compiler can keep them in
/// the host's registers. If the whole CPU were, it would spend its time shuffling them.
pub(crate) struct Core<'a> {
    regs: &'a mut Z80,
    pc: u16,
    r_count: u8,
}

impl Drop for Core<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        (self.regs.pc, self.regs.r_count) = (self.pc, self.r_count & 0x7F);
    }
}

impl<'a> Core<'a> {
    #[inline(always)]
    pub(crate) fn of(regs: &'a mut Z80) -> Self {
        Self {
            pc: regs.pc,
            r_count: regs.r_count,
            regs,
        }
    }

    #[inline(always)]
    pub(crate) fn pc(&self) -> u16 {
        self.pc
    }

    /// Runs one instruction, or one cycle of a HALT.
    #[inline(always)]
    pub(crate) fn step(&mut self, bus: &mut impl Bus) {
        match self.regs.pending {
            Pending::Halted => bus.doze(self.refresh()),
            Pending::Prefix(pointer) => {
                self.regs.pending = Pending::None;
                self.indexed(bus, pointer);
            }
            _ => {
                self.regs.pending = Pending::None;
                let opcode = self.fetch(bus);
                self.decode(bus, opcode);
            }
        }
    }

    /// [`Self::step`] for a settled CPU, with the decoding done at compile time.
    #[inline(always)]
    pub(crate) fn step_freely(&mut self, bus: &mut impl Bus) {
        let opcode = self.fetch(bus);
        for_each_value!(opcode => match opcode {
            0xCB => self.bit_instruction_freely(bus),
            _ => self.decode(bus, opcode),
        });
    }

    /// Floating point is mostly shifts, so these too are worth decoding at compile time.
    #[inline(always)]
    fn bit_instruction_freely(&mut self, bus: &mut impl Bus) {
        let opcode = self.fetch(bus);
        for_each_value!(opcode => self.bit_instruction(bus, opcode));
    }

    #[inline(always)]
    fn decode(&mut self, bus: &mut impl Bus, opcode: u8) {
        match opcode {
            0xCB => {
                let opcode = self.fetch(bus);
                self.bit_instruction(bus, opcode);
            }
            0xDD => self.indexed(bus, Pointer::Ix),
            0xED => self.extended(bus),
            0xFD => self.indexed(bus, Pointer::Iy),
            _ => self.execute(bus, opcode, Pointer::Hl),
        }
    }

    /// What follows a DD or FD prefix.
    #[inline(always)]
    fn indexed(&mut self, bus: &mut impl Bus, pointer: Pointer) {
        match self.fetch(bus) {
            0xCB => self.indexed_bit_instruction(bus, pointer),
            0xDD => self.leave(bus, Pending::Prefix(Pointer::Ix)),
            0xED => self.extended(bus),
            0xFD => self.leave(bus, Pending::Prefix(Pointer::Iy)),
            opcode => self.execute(bus, opcode, pointer),
        }
    }

    /// Takes a non-maskable interrupt.
    #[inline(always)]
    pub(crate) fn nmi(&mut self, bus: &mut impl Bus) {
        self.regs.pending = Pending::None;
        self.regs.iff1 = false;
        self.regs.q = 0;
        bus.fetch(self.pc, self.refresh());
        self.call(bus, 0x66);
    }

    /// Takes a maskable interrupt.
    #[inline(always)]
    pub(crate) fn int(&mut self, bus: &mut impl Bus) {
        if self.regs.pending == Pending::ReadingIff2 {
            self.regs.f &= !flag::PARITY;
        }
        self.regs.pending = Pending::None;
        (self.regs.iff1, self.regs.iff2) = (false, false);
        self.regs.q = 0;
        self.refresh();
        let byte = bus.acknowledge();
        self.call(bus, 0x38);
        match self.regs.interrupt_mode {
            0 => self.jump(u16::from(byte & 0x38)),
            1 => {}
            _ => {
                let handler = read_word(bus, u16::from_le_bytes([byte, self.regs.i]));
                self.jump(handler);
            }
        }
    }

    #[inline(always)]
    fn leave(&mut self, bus: &mut impl Bus, pending: Pending) {
        self.regs.pending = pending;
        bus.attend();
    }

    /// PC, which then moves on.
    #[inline(always)]
    fn advance(&mut self) -> u16 {
        let pc = self.pc;
        self.pc = pc.wrapping_add(1);
        pc
    }

    /// The refresh address, after which R counts on.
    #[inline(always)]
    fn refresh(&mut self) -> u16 {
        let address = u16::from_le_bytes([self.r(), self.regs.i]);
        self.r_count = self.r_count.wrapping_add(1);
        address
    }

    #[inline(always)]
    fn r(&self) -> u8 {
        self.regs.r_top | self.r_count & 0x7F
    }

    #[inline(always)]
    fn set_r(&mut self, value: u8) {
        (self.regs.r_top, self.r_count) = (value & 0x80, value);
    }

    #[inline(always)]
    fn fetch(&mut self, bus: &mut impl Bus) -> u8 {
        let address = self.advance();
        bus.fetch(address, self.refresh())
    }

    #[inline(always)]
    fn next_byte(&mut self, bus: &mut impl Bus) -> u8 {
        bus.read(self.advance())
    }

    #[inline(always)]
    fn next_word(&mut self, bus: &mut impl Bus) -> u16 {
        u16::from_le_bytes([self.next_byte(bus), self.next_byte(bus)])
    }

    /// Reads a byte that is neither part of the instruction nor on the stack.
    #[inline(always)]
    fn read_data(&self, bus: &mut impl Bus, address: u16) -> u8 {
        bus.notice_read(self.pc, address);
        bus.read(address)
    }

    #[inline(always)]
    fn push(&mut self, bus: &mut impl Bus, word: u16) {
        let [low, high] = word.to_le_bytes();
        bus.idle(1);
        bus.write(self.regs.sp.wrapping_sub(1), high);
        self.regs.sp = self.regs.sp.wrapping_sub(2);
        bus.write(self.regs.sp, low);
    }

    #[inline(always)]
    fn pop(&mut self, bus: &mut impl Bus) -> u16 {
        let word = read_word(bus, self.regs.sp);
        self.regs.sp = self.regs.sp.wrapping_add(2);
        word
    }

    #[inline(always)]
    fn jump(&mut self, target: u16) {
        self.pc = target;
        self.regs.memptr = target;
    }

    #[inline(always)]
    fn call(&mut self, bus: &mut impl Bus, target: u16) {
        self.push(bus, self.pc);
        self.jump(target);
    }

    #[inline(always)]
    fn ret(&mut self, bus: &mut impl Bus) {
        let target = self.pop(bus);
        self.jump(target);
    }

    /// LD rr,(nn).
    #[inline(always)]
    fn load_word(&mut self, bus: &mut impl Bus) -> u16 {
        let address = self.next_word(bus);
        self.regs.memptr = address.wrapping_add(1);
        bus.notice_read(self.pc, address);
        read_word(bus, address)
    }

    /// LD (nn),rr.
    #[inline(always)]
    fn store_word(&mut self, bus: &mut impl Bus, word: u16) {
        let address = self.next_word(bus);
        let [low, high] = word.to_le_bytes();
        self.regs.memptr = address.wrapping_add(1);
        bus.write(address, low);
        bus.write(self.regs.memptr, high);
    }
}

#[inline(always)]
fn read_word(bus: &mut impl Bus, address: u16) -> u16 {
    u16::from_le_bytes([bus.read(address), bus.read(address.wrapping_add(1))])
}

#[inline(always)]
fn displace(address: u16, displacement: u8) -> u16 {
    address.wrapping_add_signed(i16::from(displacement as i8))
}

/// An opcode's three octal digits, which is how the instruction set is laid out.
#[inline(always)]
fn octal(opcode: u8) -> (u8, u8, u8) {
    (opcode >> 6, opcode >> 3 & 7, opcode & 7)
}
