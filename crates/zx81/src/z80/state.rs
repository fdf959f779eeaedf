//! All that a Z80 holds between one instruction and the next.

use super::Core;
use super::registers::Pointer;

/// The order of the fields keeps BC, DE and HL apart. Side by side, the compiler would exchange
/// them with one wide load, which stalls the host when they have just been written singly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub(crate) struct Z80 {
    pub(super) bc: u16,
    pub(crate) pc: u16,
    pub(super) de: u16,
    pub(crate) sp: u16,
    pub(super) hl: u16,
    pub(super) ix: u16,
    pub(super) other_bc: u16,
    pub(super) iy: u16,
    pub(super) other_de: u16,
    pub(super) other_af: u16,
    pub(super) other_hl: u16,
    /// The internal address latch, which shows in the flags after BIT n,(HL).
    pub(super) memptr: u16,
    pub(super) a: u8,
    pub(super) i: u8,
    pub(super) f: u8,
    /// The seven bits of R that count, and the one that does not.
    pub(super) r_count: u8,
    pub(super) r_top: u8,
    /// F if the last instruction computed it, or else 0. It shows after SCF and CCF.
    pub(super) q: u8,
    pub(super) iff1: bool,
    pub(super) iff2: bool,
    pub(super) interrupt_mode: u8,
    pub(super) pending: Pending,
}

/// What the last instruction left unfinished.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Pending {
    #[default]
    None,
    Halted,
    /// EI holds INT off for one more instruction.
    Enabling,
    /// LD A,I or LD A,R: an INT taken now spoils the copy of IFF2 in the parity flag.
    ReadingIff2,
    /// A prefix that followed a prefix. No interrupt may part it from its opcode.
    Prefix(Pointer),
}

impl Z80 {
    /// Whether nothing but an NMI can come between this instruction and the next.
    pub(crate) fn is_free_running(&self) -> bool {
        !self.iff1 && self.is_settled()
    }

    /// Whether the last instruction left nothing unfinished.
    pub(crate) fn is_settled(&self) -> bool {
        self.pending == Pending::None
    }

    /// Does what a NOP does to a settled CPU, and gives the refresh address.
    pub(crate) fn pass_nop(&mut self) -> u16 {
        self.q = 0;
        let mut core = Core::of(self);
        core.advance();
        core.refresh()
    }

    /// Does what so many cycles of a HALT do.
    pub(crate) fn count_refreshes(&mut self, count: u64) {
        self.r_count = self.r_count.wrapping_add(count as u8) & 0x7F;
    }

    /// The low seven bits of R.
    pub(crate) fn refresh_count(&self) -> u8 {
        self.r_count
    }

    /// This CPU with another's spare registers: IX, IY and the second set.
    pub(crate) fn with_spares_of(mut self, other: &Self) -> Self {
        (self.ix, self.iy) = (other.ix, other.iy);
        (self.other_af, self.other_bc) = (other.other_af, other.other_bc);
        (self.other_de, self.other_hl) = (other.other_de, other.other_hl);
        self
    }

    /// Whether an instruction that begins with this byte could read or change a spare register.
    pub(crate) fn may_use_spares(opcode: u8) -> bool {
        matches!(opcode, 0x08 | 0xD9 | 0xDD | 0xFD)
    }

    pub(crate) fn de(&self) -> u16 {
        self.de
    }

    /// The refresh address of the next fetch, but for its low byte.
    pub(crate) fn refresh_page(&self) -> u16 {
        u16::from(self.i) << 8
    }

    pub(crate) fn is_halted(&self) -> bool {
        self.pending == Pending::Halted
    }

    pub(crate) fn accepts_nmi(&self) -> bool {
        !matches!(self.pending, Pending::Prefix(_))
    }

    pub(crate) fn accepts_int(&self) -> bool {
        self.iff1 && self.accepts_nmi() && self.pending != Pending::Enabling
    }
}
