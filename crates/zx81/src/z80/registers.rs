//! The flags, and the numbers by which opcodes name registers.

use super::Z80;

/// The bits of F.
pub(super) mod flag {
    pub(crate) const CARRY: u8 = 0x01;
    pub(crate) const SUBTRACT: u8 = 0x02;
    /// Parity, or overflow after arithmetic.
    pub(crate) const PARITY: u8 = 0x04;
    pub(crate) const HALF: u8 = 0x10;
    pub(crate) const ZERO: u8 = 0x40;
    pub(crate) const SIGN: u8 = 0x80;
    /// Bits 3 and 5, which mostly copy those of a result.
    pub(crate) const COPIED: u8 = 0x28;

    /// `flags` if `condition` holds.
    #[inline(always)]
    pub(crate) fn when(condition: bool, flags: u8) -> u8 {
        if condition { flags } else { 0 }
    }
}

/// The operand number that means (HL), (IX+d) or (IY+d) and not a register.
pub(super) const MEMORY: u8 = 6;

/// The pair that stands where an opcode says HL.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pointer {
    Hl,
    Ix,
    Iy,
}

impl Z80 {
    #[inline(always)]
    pub(super) fn af(&self) -> u16 {
        u16::from_le_bytes([self.f, self.a])
    }

    #[inline(always)]
    pub(super) fn set_af(&mut self, value: u16) {
        [self.f, self.a] = value.to_le_bytes();
    }

    /// Stores flags that an instruction computed.
    #[inline(always)]
    pub(super) fn set_flags(&mut self, flags: u8) {
        self.f = flags;
        self.q = flags;
    }

    #[inline(always)]
    pub(super) fn pointer(&self, pointer: Pointer) -> u16 {
        match pointer {
            Pointer::Hl => self.hl,
            Pointer::Ix => self.ix,
            Pointer::Iy => self.iy,
        }
    }

    #[inline(always)]
    pub(super) fn set_pointer(&mut self, pointer: Pointer, value: u16) {
        match pointer {
            Pointer::Hl => self.hl = value,
            Pointer::Ix => self.ix = value,
            Pointer::Iy => self.iy = value,
        }
    }

    /// BC, DE, HL or SP.
    #[inline(always)]
    pub(super) fn pair(&self, number: u8, pointer: Pointer) -> u16 {
        match number {
            0 => self.bc,
            1 => self.de,
            2 => self.pointer(pointer),
            _ => self.sp,
        }
    }

    #[inline(always)]
    pub(super) fn set_pair(&mut self, number: u8, pointer: Pointer, value: u16) {
        match number {
            0 => self.bc = value,
            1 => self.de = value,
            2 => self.set_pointer(pointer, value),
            _ => self.sp = value,
        }
    }

    /// B, C, D, E, H, L or (as number 7) A.
    #[inline(always)]
    pub(super) fn byte(&self, number: u8, pointer: Pointer) -> u8 {
        match number {
            0 | 2 | 4 => high(self.pair(number / 2, pointer)),
            1 | 3 | 5 => self.pair(number / 2, pointer) as u8,
            _ => self.a,
        }
    }

    #[inline(always)]
    pub(super) fn set_byte(&mut self, number: u8, pointer: Pointer, value: u8) {
        let (pair, wide) = (self.pair(number / 2, pointer), u16::from(value));
        match number {
            0 | 2 | 4 => self.set_pair(number / 2, pointer, pair & 0x00FF | wide << 8),
            1 | 3 | 5 => self.set_pair(number / 2, pointer, pair & 0xFF00 | wide),
            _ => self.a = value,
        }
    }

    /// Counts B down, and returns it.
    #[inline(always)]
    pub(super) fn decrement_b(&mut self) -> u8 {
        self.bc = self.bc.wrapping_sub(0x100);
        high(self.bc)
    }

    /// NZ, Z, NC, C, PO, PE, P or M.
    #[inline(always)]
    pub(super) fn condition(&self, number: u8) -> bool {
        let tested = [flag::ZERO, flag::CARRY, flag::PARITY, flag::SIGN][usize::from(number / 2)];
        (self.f & tested != 0) == (number & 1 != 0)
    }
}

#[inline(always)]
pub(super) fn high(word: u16) -> u8 {
    (word >> 8) as u8
}
