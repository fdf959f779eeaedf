//! The instructions behind the ED prefix. Those that Zilog left blank do nothing.

use super::alu::{flags_of, flags_with_parity};
use super::registers::flag::{CARRY, COPIED, HALF, PARITY, SIGN, SUBTRACT, ZERO, when};
use super::registers::{MEMORY, Pointer, high};
use super::{Bus, Core, Pending, octal};

impl Core<'_> {
    #[inline(always)]
    pub(super) fn extended(&mut self, bus: &mut impl Bus) {
        let opcode = self.fetch(bus);
        self.regs.q = 0;
        match octal(opcode) {
            (1, y, z) => self.assorted(bus, y, z),
            (2, y @ 4.., z @ ..4) => self.block(bus, y, z),
            _ => {}
        }
    }

    /// ED 40 to ED 7F.
    #[inline(always)]
    fn assorted(&mut self, bus: &mut impl Bus, y: u8, z: u8) {
        match (z, y) {
            (0, _) => {
                // IN r,(C)
                let value = bus.input(self.regs.bc);
                self.regs.memptr = self.regs.bc.wrapping_add(1);
                self.regs
                    .set_flags(self.regs.f & CARRY | flags_with_parity(value));
                if y != MEMORY {
                    self.regs.set_byte(y, Pointer::Hl, value);
                }
            }
            (1, _) => {
                // OUT (C),r
                let value = if y == MEMORY {
                    0
                } else {
                    self.regs.byte(y, Pointer::Hl)
                };
                bus.output(self.regs.bc, value);
                self.regs.memptr = self.regs.bc.wrapping_add(1);
            }
            (2, _) => {
                bus.idle(7);
                let value = self.regs.pair(y / 2, Pointer::Hl);
                self.regs.carry_words(value, y & 1 == 0);
            }
            (3, 0 | 2 | 4 | 6) => self.store_word(bus, self.regs.pair(y / 2, Pointer::Hl)),
            (3, _) => {
                let word = self.load_word(bus);
                self.regs.set_pair(y / 2, Pointer::Hl, word);
            }
            (4, _) => {
                // NEG
                let value = std::mem::take(&mut self.regs.a);
                self.regs.a = self.regs.subtract(value, 0);
            }
            (5, _) => {
                // RETN, RETI
                self.regs.iff1 = self.regs.iff2;
                bus.attend();
                self.ret(bus);
            }
            (6, _) => self.regs.interrupt_mode = (y & 3).saturating_sub(1),
            (_, 0..4) => self.move_special(bus, y),
            (_, 4 | 5) => self.rotate_digits(bus, y == 5),
            _ => {}
        }
    }

    /// LD I,A, LD R,A, LD A,I or LD A,R.
    #[inline(always)]
    fn move_special(&mut self, bus: &mut impl Bus, which: u8) {
        bus.idle(1);
        match which {
            0 => self.regs.i = self.regs.a,
            1 => self.set_r(self.regs.a),
            _ => {
                self.regs.a = if which == 2 { self.regs.i } else { self.r() };
                let flags = flags_of(self.regs.a) | when(self.regs.iff2, PARITY);
                self.regs.set_flags(self.regs.f & CARRY | flags);
                if self.regs.iff1 {
                    self.leave(bus, Pending::ReadingIff2);
                }
            }
        }
    }

    /// RLD or RRD.
    #[inline(always)]
    fn rotate_digits(&mut self, bus: &mut impl Bus, left: bool) {
        let (a, value) = (self.regs.a, bus.read(self.regs.hl));
        let (stored, digit) = if left {
            (value << 4 | a & 0x0F, value >> 4)
        } else {
            (a << 4 | value >> 4, value & 0x0F)
        };
        bus.idle(4);
        bus.write(self.regs.hl, stored);
        self.regs.a = a & 0xF0 | digit;
        self.regs.memptr = self.regs.hl.wrapping_add(1);
        self.regs
            .set_flags(self.regs.f & CARRY | flags_with_parity(self.regs.a));
    }

    /// LDI, CPI, INI and OUTI, with their falling and repeating forms.
    #[inline(always)]
    fn block(&mut self, bus: &mut impl Bus, y: u8, z: u8) {
        let step = if y & 1 == 0 { 1 } else { -1 };
        let address = self.regs.hl;
        self.regs.hl = address.wrapping_add_signed(step);
        let unfinished = match z {
            0 => self.block_load(bus, address, step),
            1 => self.block_compare(bus, address, step),
            2 => self.block_input(bus, address, step),
            _ => self.block_output(bus, address, step),
        };
        if y >= 6 && unfinished {
            bus.idle(5);
            self.pc = self.pc.wrapping_sub(2);
            self.regs.memptr = self.pc.wrapping_add(1);
            self.regs
                .set_flags(self.regs.f & !COPIED | high(self.pc) & COPIED);
            if z >= 2 {
                self.disturb_port_flags();
            }
        }
    }

    #[inline(always)]
    fn block_load(&mut self, bus: &mut impl Bus, address: u16, step: i16) -> bool {
        let value = self.read_data(bus, address);
        bus.write(self.regs.de, value);
        bus.idle(2);
        self.regs.de = self.regs.de.wrapping_add_signed(step);
        self.count_block(
            self.regs.f & (SIGN | ZERO | CARRY),
            value.wrapping_add(self.regs.a),
        )
    }

    #[inline(always)]
    fn block_compare(&mut self, bus: &mut impl Bus, address: u16, step: i16) -> bool {
        let carry = self.regs.f & CARRY;
        let difference = self.regs.subtract(self.read_data(bus, address), 0);
        bus.idle(5);
        self.regs.memptr = self.regs.memptr.wrapping_add_signed(step);
        let flags = self.regs.f & (SIGN | ZERO | HALF | SUBTRACT) | carry;
        let leaked = difference.wrapping_sub(u8::from(flags & HALF != 0));
        self.count_block(flags, leaked) && difference != 0
    }

    /// Counts BC down and says whether any is left. Bits 3 and 1 of `leaked` reach the flags.
    #[inline(always)]
    fn count_block(&mut self, flags: u8, leaked: u8) -> bool {
        self.regs.bc = self.regs.bc.wrapping_sub(1);
        let more = self.regs.bc != 0;
        self.regs
            .set_flags(flags | when(more, PARITY) | leaked & 0x08 | leaked << 4 & 0x20);
        more
    }

    #[inline(always)]
    fn block_input(&mut self, bus: &mut impl Bus, address: u16, step: i16) -> bool {
        bus.idle(1);
        let value = bus.input(self.regs.bc);
        bus.write(address, value);
        self.regs.memptr = self.regs.bc.wrapping_add_signed(step);
        self.regs.decrement_b();
        self.set_port_flags(value, self.regs.memptr as u8)
    }

    #[inline(always)]
    fn block_output(&mut self, bus: &mut impl Bus, address: u16, step: i16) -> bool {
        bus.idle(1);
        let value = bus.read(address);
        self.regs.decrement_b();
        bus.output(self.regs.bc, value);
        self.regs.memptr = self.regs.bc.wrapping_add_signed(step);
        self.set_port_flags(value, self.regs.hl as u8)
    }

    /// Says whether B has further to go.
    #[inline(always)]
    fn set_port_flags(&mut self, value: u8, addend: u8) -> bool {
        let b = high(self.regs.bc);
        let (sum, carry) = value.overflowing_add(addend);
        self.regs.set_flags(
            flags_of(b)
                | when(value & 0x80 != 0, SUBTRACT)
                | when(carry, HALF | CARRY)
                | flags_with_parity(sum & 7 ^ b) & PARITY,
        );
        b != 0
    }

    /// While INIR or OTIR winds PC back, B goes through the ALU once more.
    #[inline(always)]
    fn disturb_port_flags(&mut self) {
        let (b, f) = (high(self.regs.bc), self.regs.f);
        let counted = match (f & CARRY, f & SUBTRACT) {
            (0, _) => b,
            (_, 0) => b.wrapping_add(1),
            _ => b.wrapping_sub(1),
        };
        let odd = !flags_with_parity(counted & 7) & PARITY;
        self.regs
            .set_flags((f & !HALF | (b ^ counted) & HALF) ^ odd);
    }
}
