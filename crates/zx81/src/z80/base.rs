//! The instructions with no prefix, and their IX and IY forms.

use std::mem::{replace, swap};

use super::registers::{MEMORY, Pointer};
use super::{Bus, Core, Pending, displace, octal};

impl Core<'_> {
    /// Carries out an opcode that has been fetched and is not a prefix.
    #[inline(always)]
    pub(super) fn execute(&mut self, bus: &mut impl Bus, opcode: u8, pointer: Pointer) {
        let q = replace(&mut self.regs.q, 0);
        match octal(opcode) {
            (0, y, 7) => self.regs.adjust(y, q),
            (0, y, z) => self.first_quarter(bus, y, z, pointer),
            (1, MEMORY, MEMORY) => self.leave(bus, Pending::Halted),
            // Beside (IX+d), H and L are themselves and not halves of IX.
            (1, MEMORY, source) => {
                let address = self.operand_address(bus, pointer);
                bus.write(address, self.regs.byte(source, Pointer::Hl));
            }
            (1, target, MEMORY) => {
                let value = self.operand(bus, MEMORY, pointer);
                self.regs.set_byte(target, Pointer::Hl, value);
            }
            (1, target, source) => {
                let value = self.regs.byte(source, pointer);
                self.regs.set_byte(target, pointer, value);
            }
            (2, operation, source) => {
                let value = self.operand(bus, source, pointer);
                self.regs.accumulate(operation, value);
            }
            (_, y, z) => self.last_quarter(bus, y, z, pointer),
        }
    }

    /// Opcodes 00 to 3F: relative jumps, loads, and counting.
    #[inline(always)]
    fn first_quarter(&mut self, bus: &mut impl Bus, y: u8, z: u8, pointer: Pointer) {
        let pair = y / 2;
        match (z, y) {
            (0, 0) => {} // NOP
            (0, 1) => {
                // EX AF,AF'
                let af = self.regs.af();
                self.regs.set_af(self.regs.other_af);
                self.regs.other_af = af;
            }
            (0, 2) => {
                // DJNZ
                bus.idle(1);
                let b = self.regs.decrement_b();
                self.jump_relative(bus, b != 0);
            }
            (0, 3) => self.jump_relative(bus, true),
            (0, _) => self.jump_relative(bus, self.regs.condition(y - 4)),
            (1, 0 | 2 | 4 | 6) => {
                // LD rr,nn
                let word = self.next_word(bus);
                self.regs.set_pair(pair, pointer, word);
            }
            (1, _) => {
                // ADD HL,rr
                bus.idle(7);
                let (left, right) = (self.regs.pointer(pointer), self.regs.pair(pair, pointer));
                let sum = self.regs.add_words(left, right);
                self.regs.set_pointer(pointer, sum);
            }
            (2, 4) => self.store_word(bus, self.regs.pointer(pointer)),
            (2, 5) => {
                let word = self.load_word(bus);
                self.regs.set_pointer(pointer, word);
            }
            (2, _) => {
                // A to or from (BC), (DE) or (nn)
                let address = match pair {
                    3 => self.next_word(bus),
                    _ => self.regs.pair(pair, pointer),
                };
                if y & 1 == 0 {
                    bus.write(address, self.regs.a);
                    self.latch_after_storing_a(address);
                } else {
                    self.regs.a = self.read_data(bus, address);
                    self.regs.memptr = address.wrapping_add(1);
                }
            }
            (3, _) => {
                // INC rr, DEC rr
                bus.idle(2);
                let change = if y & 1 == 0 { 1 } else { -1 };
                let word = self.regs.pair(pair, pointer).wrapping_add_signed(change);
                self.regs.set_pair(pair, pointer, word);
            }
            (4 | 5, MEMORY) => {
                let address = self.operand_address(bus, pointer);
                let value = bus.read(address);
                bus.idle(1);
                bus.write(address, self.count(value, z == 4));
            }
            (4 | 5, _) => {
                let value = self.count(self.regs.byte(y, pointer), z == 4);
                self.regs.set_byte(y, pointer, value);
            }
            (_, MEMORY) if pointer != Pointer::Hl => {
                // LD (IX+d),n adds the displacement while it reads n.
                let address = self.displaced(bus, pointer);
                let value = self.next_byte(bus);
                bus.idle(2);
                bus.write(address, value);
            }
            (_, MEMORY) => {
                let value = self.next_byte(bus);
                bus.write(self.regs.hl, value);
            }
            (_, _) => {
                // LD r,n
                let value = self.next_byte(bus);
                self.regs.set_byte(y, pointer, value);
            }
        }
    }

    /// Opcodes C0 to FF: jumps, the stack, ports, and arithmetic on a constant.
    #[inline(always)]
    fn last_quarter(&mut self, bus: &mut impl Bus, y: u8, z: u8, pointer: Pointer) {
        match (z, y) {
            (0, _) => {
                bus.idle(1);
                if self.regs.condition(y) {
                    self.ret(bus);
                }
            }
            (1, 1) => self.ret(bus),
            (1, 3) => {
                // EXX
                swap(&mut self.regs.bc, &mut self.regs.other_bc);
                swap(&mut self.regs.de, &mut self.regs.other_de);
                swap(&mut self.regs.hl, &mut self.regs.other_hl);
            }
            (1, 5) => {
                // JP (HL)
                bus.notice_jump(self.pc, self.regs.pointer(pointer));
                self.pc = self.regs.pointer(pointer);
            }
            (1, 7) => {
                // LD SP,HL
                bus.idle(2);
                self.regs.sp = self.regs.pointer(pointer);
            }
            (1, 6) => {
                let word = self.pop(bus);
                self.regs.set_af(word);
            }
            (1, _) => {
                let word = self.pop(bus);
                self.regs.set_pair(y / 2, pointer, word);
            }
            (2, _) | (3, 0) => {
                // JP cc,nn and JP nn
                self.regs.memptr = self.next_word(bus);
                if z == 3 || self.regs.condition(y) {
                    bus.notice_jump(self.pc, self.regs.memptr);
                    self.pc = self.regs.memptr;
                }
            }
            (3, 2) => {
                // OUT (n),A
                let port = u16::from_le_bytes([self.next_byte(bus), self.regs.a]);
                bus.output(port, self.regs.a);
                self.latch_after_storing_a(port);
            }
            (3, 3) => {
                // IN A,(n)
                let port = u16::from_le_bytes([self.next_byte(bus), self.regs.a]);
                self.regs.a = bus.input(port);
                self.regs.memptr = port.wrapping_add(1);
            }
            (3, 4) => self.exchange_with_stack(bus, pointer),
            (3, 5) => swap(&mut self.regs.de, &mut self.regs.hl),
            (3, 6) => (self.regs.iff1, self.regs.iff2) = (false, false),
            (3, _) => {
                (self.regs.iff1, self.regs.iff2) = (true, true);
                self.leave(bus, Pending::Enabling);
            }
            (4, _) | (5, 1) => {
                // CALL cc,nn and CALL nn
                self.regs.memptr = self.next_word(bus);
                if z == 5 || self.regs.condition(y) {
                    bus.notice_jump(self.pc, self.regs.memptr);
                    self.call(bus, self.regs.memptr);
                }
            }
            (5, 6) => self.push(bus, self.regs.af()),
            (5, _) => self.push(bus, self.regs.pair(y / 2, pointer)),
            (6, _) => {
                let value = self.next_byte(bus);
                self.regs.accumulate(y, value);
            }
            (_, _) => {
                // RST
                bus.notice_jump(self.pc, u16::from(y) * 8);
                self.call(bus, u16::from(y) * 8);
            }
        }
    }

    #[inline(always)]
    fn operand(&mut self, bus: &mut impl Bus, number: u8, pointer: Pointer) -> u8 {
        if number == MEMORY {
            let address = self.operand_address(bus, pointer);
            self.read_data(bus, address)
        } else {
            self.regs.byte(number, pointer)
        }
    }

    #[inline(always)]
    fn operand_address(&mut self, bus: &mut impl Bus, pointer: Pointer) -> u16 {
        if pointer == Pointer::Hl {
            return self.regs.hl;
        }
        let address = self.displaced(bus, pointer);
        bus.idle(5);
        address
    }

    /// Reads the d of (IX+d), and gives the address.
    #[inline(always)]
    pub(super) fn displaced(&mut self, bus: &mut impl Bus, pointer: Pointer) -> u16 {
        self.regs.memptr = displace(self.regs.pointer(pointer), self.next_byte(bus));
        self.regs.memptr
    }

    #[inline(always)]
    fn count(&mut self, value: u8, up: bool) -> u8 {
        if up {
            self.regs.increment(value)
        } else {
            self.regs.decrement(value)
        }
    }

    #[inline(always)]
    fn jump_relative(&mut self, bus: &mut impl Bus, taken: bool) {
        let displacement = self.next_byte(bus);
        if taken {
            bus.idle(5);
            self.jump(displace(self.pc, displacement));
        }
    }

    #[inline(always)]
    fn latch_after_storing_a(&mut self, address: u16) {
        self.regs.memptr = u16::from_le_bytes([(address as u8).wrapping_add(1), self.regs.a]);
    }

    /// EX (SP),HL.
    #[inline(always)]
    fn exchange_with_stack(&mut self, bus: &mut impl Bus, pointer: Pointer) {
        let word = self.pop(bus);
        self.push(bus, self.regs.pointer(pointer));
        bus.idle(2);
        self.regs.set_pointer(pointer, word);
        self.regs.memptr = word;
    }
}
