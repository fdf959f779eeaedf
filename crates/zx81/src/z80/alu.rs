//! Arithmetic and logic, and the flags that they leave.

use super::Z80;
use super::registers::flag::{CARRY, COPIED, HALF, PARITY, SIGN, SUBTRACT, ZERO, when};
use super::registers::high;

/// The flags that depend on a result alone: sign, zero, bits 3 and 5, and parity.
const RESULT_FLAGS: [u8; 256] = {
    let mut table = [0; 256];
    let mut result = 0;
    while result < 256 {
        table[result] = result as u8 & (SIGN | COPIED);
        if result.count_ones() % 2 == 0 {
            table[result] |= PARITY;
        }
        result += 1;
    }
    table[0] |= ZERO;
    table
};

#[inline(always)]
pub(super) fn flags_with_parity(result: u8) -> u8 {
    RESULT_FLAGS[usize::from(result)]
}

#[inline(always)]
pub(super) fn flags_of(result: u8) -> u8 {
    flags_with_parity(result) & !PARITY
}

/// Half carry, overflow and carry, from the carries into bits 0 to 8 of a sum or difference.
#[inline(always)]
fn carry_flags(carries: u32) -> u8 {
    let overflow = (carries >> 5 ^ carries >> 6) as u8 & PARITY;
    carries as u8 & HALF | overflow | (carries >> 8) as u8 & CARRY
}

impl Z80 {
    /// ADD, ADC, SUB, SBC, AND, XOR, OR or CP.
    #[inline(always)]
    pub(super) fn accumulate(&mut self, operation: u8, value: u8) {
        match operation {
            0 => self.a = self.add(value, 0),
            1 => self.a = self.add(value, self.f & CARRY),
            2 => self.a = self.subtract(value, 0),
            3 => self.a = self.subtract(value, self.f & CARRY),
            4 => self.logic(self.a & value, HALF),
            5 => self.logic(self.a ^ value, 0),
            6 => self.logic(self.a | value, 0),
            _ => {
                self.subtract(value, 0);
                self.set_flags(self.f & !COPIED | value & COPIED);
            }
        }
    }

    #[inline(always)]
    fn add(&mut self, value: u8, carry: u8) -> u8 {
        let (a, value) = (u32::from(self.a), u32::from(value));
        let sum = a + value + u32::from(carry);
        self.set_flags(flags_of(sum as u8) | carry_flags(a ^ value ^ sum));
        sum as u8
    }

    #[inline(always)]
    pub(super) fn subtract(&mut self, value: u8, borrow: u8) -> u8 {
        let (a, value) = (u32::from(self.a), u32::from(value));
        let rest = a.wrapping_sub(value + u32::from(borrow));
        self.set_flags(flags_of(rest as u8) | carry_flags(a ^ value ^ rest) | SUBTRACT);
        rest as u8
    }

    #[inline(always)]
    fn logic(&mut self, result: u8, half: u8) {
        self.a = result;
        self.set_flags(flags_with_parity(result) | half);
    }

    #[inline(always)]
    pub(super) fn increment(&mut self, value: u8) -> u8 {
        let result = value.wrapping_add(1);
        let carries = (value ^ result) & HALF | when(result == 0x80, PARITY);
        self.set_flags(self.f & CARRY | flags_of(result) | carries);
        result
    }

    #[inline(always)]
    pub(super) fn decrement(&mut self, value: u8) -> u8 {
        let result = value.wrapping_sub(1);
        let borrows = (value ^ result) & HALF | when(result == 0x7F, PARITY);
        self.set_flags(self.f & CARRY | flags_of(result) | borrows | SUBTRACT);
        result
    }

    /// ADD HL,rr.
    #[inline(always)]
    pub(super) fn add_words(&mut self, left: u16, right: u16) -> u16 {
        let (sum, carry) = left.overflowing_add(right);
        let computed = high(sum) & COPIED | high(left ^ right ^ sum) & HALF | u8::from(carry);
        self.memptr = left.wrapping_add(1);
        self.set_flags(self.f & (SIGN | ZERO | PARITY) | computed);
        sum
    }

    /// ADC HL,rr or SBC HL,rr.
    #[inline(always)]
    pub(super) fn carry_words(&mut self, value: u16, subtract: bool) {
        let (hl, value) = (u32::from(self.hl), u32::from(value));
        let change = value + u32::from(self.f & CARRY);
        let result = if subtract {
            hl.wrapping_sub(change)
        } else {
            hl + change
        };
        self.memptr = self.hl.wrapping_add(1);
        self.hl = result as u16;
        self.set_flags(
            high(self.hl) & (SIGN | COPIED)
                | when(self.hl == 0, ZERO)
                | carry_flags((hl ^ value ^ result) >> 8)
                | when(subtract, SUBTRACT),
        );
    }

    /// RLC, RRC, RL, RR, SLA, SRA, SLL or SRL: the result and the bit that fell out.
    #[inline(always)]
    fn shifted(&self, operation: u8, value: u8) -> (u8, u8) {
        let (top, bottom, carry) = (value >> 7, value & 1, self.f & CARRY);
        match operation {
            0 => (value << 1 | top, top),
            1 => (value >> 1 | bottom << 7, bottom),
            2 => (value << 1 | carry, top),
            3 => (value >> 1 | carry << 7, bottom),
            4 => (value << 1, top),
            5 => (value >> 1 | top << 7, bottom),
            6 => (value << 1 | 1, top),
            _ => (value >> 1, bottom),
        }
    }

    #[inline(always)]
    pub(super) fn shift(&mut self, operation: u8, value: u8) -> u8 {
        let (result, carry) = self.shifted(operation, value);
        self.set_flags(flags_with_parity(result) | carry);
        result
    }

    /// BIT, which takes flag bits 3 and 5 from `copied`.
    #[inline(always)]
    pub(super) fn test_bit(&mut self, bit: u8, value: u8, copied: u8) {
        let tested = flags_with_parity(value & 1 << bit) & !COPIED;
        self.set_flags(self.f & CARRY | HALF | tested | copied & COPIED);
    }

    /// RLCA, RRCA, RLA, RRA, DAA, CPL, SCF or CCF. `q` is Q as the last instruction left it.
    #[inline(always)]
    pub(super) fn adjust(&mut self, operation: u8, q: u8) {
        let kept = self.f & (SIGN | ZERO | PARITY);
        let leaked = (q ^ self.f | self.a) & COPIED;
        match operation {
            0..=3 => {
                let (result, carry) = self.shifted(operation, self.a);
                self.a = result;
                self.set_flags(kept | result & COPIED | carry);
            }
            4 => self.decimal_adjust(),
            5 => {
                self.a = !self.a;
                self.set_flags(kept | self.f & CARRY | self.a & COPIED | HALF | SUBTRACT);
            }
            6 => self.set_flags(kept | leaked | CARRY),
            _ => self.set_flags(kept | leaked | if self.f & CARRY == 0 { CARRY } else { HALF }),
        }
    }

    #[inline(always)]
    fn decimal_adjust(&mut self) {
        let before = self.a;
        let carry = self.f & CARRY != 0 || before > 0x99;
        let correction = when(self.f & HALF != 0 || before & 0x0F > 9, 0x06) | when(carry, 0x60);
        self.a = match self.f & SUBTRACT {
            0 => before.wrapping_add(correction),
            _ => before.wrapping_sub(correction),
        };
        let half = (before ^ self.a) & HALF;
        self.set_flags(flags_with_parity(self.a) | self.f & SUBTRACT | half | u8::from(carry));
    }
}
