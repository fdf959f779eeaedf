//! The instructions behind the CB prefix: shifts, BIT, RES and SET.

use super::registers::{MEMORY, Pointer, high};
use super::{Bus, Core, octal};

impl Core<'_> {
    #[inline(always)]
    pub(super) fn bit_instruction(&mut self, bus: &mut impl Bus, opcode: u8) {
        let operand = opcode & 7;
        if operand == MEMORY {
            self.on_bits_in_memory(bus, opcode, self.regs.hl);
        } else {
            let value = self.regs.byte(operand, Pointer::Hl);
            if let Some(result) = self.on_bits(opcode, value, value) {
                self.regs.set_byte(operand, Pointer::Hl, result);
            }
        }
    }

    /// DD CB d op: it always works on memory, and copies the result to any register that it names.
    #[inline(always)]
    pub(super) fn indexed_bit_instruction(&mut self, bus: &mut impl Bus, pointer: Pointer) {
        let address = self.displaced(bus, pointer);
        let opcode = self.next_byte(bus);
        bus.idle(2);
        if let Some(result) = self.on_bits_in_memory(bus, opcode, address)
            && opcode & 7 != MEMORY
        {
            self.regs.set_byte(opcode & 7, Pointer::Hl, result);
        }
    }

    #[inline(always)]
    fn on_bits_in_memory(&mut self, bus: &mut impl Bus, opcode: u8, address: u16) -> Option<u8> {
        let value = self.read_data(bus, address);
        bus.idle(1);
        let result = self.on_bits(opcode, value, high(self.regs.memptr))?;
        bus.write(address, result);
        Some(result)
    }

    /// The byte to store back, which BIT does not have.
    #[inline(always)]
    fn on_bits(&mut self, opcode: u8, value: u8, copied: u8) -> Option<u8> {
        self.regs.q = 0;
        match octal(opcode) {
            (0, operation, _) => Some(self.regs.shift(operation, value)),
            (1, bit, _) => {
                self.regs.test_bit(bit, value, copied);
                None
            }
            (2, bit, _) => Some(value & !(1 << bit)),
            (_, bit, _) => Some(value | 1 << bit),
        }
    }
}
