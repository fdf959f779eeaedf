//! The NMOS Z80, a bus cycle at a time.
//!
//! Every instruction is here, documented or not, with flag bits 3 and 5, MEMPTR and Q. The CPU
//! keeps no clock: it tells the [`Bus`] each cycle that it makes, and the bus counts T-states.
//! Interrupt mode 0 takes the byte on the bus to be a restart, as it always is in a ZX81.
//!
//! Opcodes are decoded by their bit fields, and the decoder is inlined once for each first byte.
//! The compiler then folds the decoding away, which is why so much is `#[inline(always)]`.

mod alu;
mod base;
mod bits;
mod extended;
mod registers;

pub(crate) use registers::Registers;
use registers::{Pointer, flag};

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
}

/// What the last instruction left unfinished.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Aftermath {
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Z80 {
    pub(crate) regs: Registers,
    iff1: bool,
    iff2: bool,
    interrupt_mode: u8,
    aftermath: Aftermath,
}

/// Expands to a `match` that evaluates `$body` with `$byte` a constant in each of its 256 arms.
macro_rules! for_each_value {
    ($byte:ident => $body:expr) => {
        for_each_value!($byte => $body; 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)
    };
    ($byte:ident => $body:expr; $($high:literal)*) => {
        for_each_value!($byte => $body; $($high: [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15])*)
    };
    ($byte:ident => $body:expr; $($high:literal: [$($low:literal)*])*) => {
        match $byte {
            $($(Byte::<$high, $low>::VALUE => {
                let $byte = Byte::<$high, $low>::VALUE;
                $body
            })*)*
        }
    };
}

/// A byte from its two digits, in a form that a pattern may use.
struct Byte<const HIGH: u8, const LOW: u8>;

impl<const HIGH: u8, const LOW: u8> Byte<HIGH, LOW> {
    const VALUE: u8 = HIGH << 4 | LOW;
}

impl Z80 {
    /// Runs one instruction, or one cycle of a HALT.
    pub(crate) fn step(&mut self, bus: &mut impl Bus) {
        match self.aftermath {
            Aftermath::Halted => bus.doze(self.regs.refresh()),
            Aftermath::Prefix(pointer) => {
                self.aftermath = Aftermath::None;
                self.indexed(bus, pointer);
            }
            _ => {
                self.aftermath = Aftermath::None;
                let opcode = self.fetch(bus);
                self.decode(bus, opcode);
            }
        }
    }

    /// Whether nothing but an NMI can come between this instruction and the next.
    pub(crate) fn is_free_running(&self) -> bool {
        !self.iff1 && self.is_settled()
    }

    /// Whether the last instruction left nothing unfinished.
    pub(crate) fn is_settled(&self) -> bool {
        self.aftermath == Aftermath::None
    }

    /// Does what a NOP does to a settled CPU, and gives the refresh address.
    pub(crate) fn pass_nop(&mut self) -> u16 {
        self.regs.advance();
        self.regs.q = 0;
        self.regs.refresh()
    }

    /// This CPU with another's spare registers: IX, IY and the second set.
    pub(crate) fn with_spares_of(mut self, other: &Self) -> Self {
        let (own, other) = (&mut self.regs, &other.regs);
        (own.ix, own.iy) = (other.ix, other.iy);
        (own.other_af, own.other_bc) = (other.other_af, other.other_bc);
        (own.other_de, own.other_hl) = (other.other_de, other.other_hl);
        self
    }

    /// Whether an instruction that begins with this byte could read or change a spare register.
    pub(crate) fn may_use_spares(opcode: u8) -> bool {
        matches!(opcode, 0x08 | 0xD9 | 0xDD | 0xFD)
    }

    /// [`Self::step`] for a settled CPU, with the decoding done at compile time.
    #[inline(always)]
    pub(crate) fn step_freely(&mut self, bus: &mut impl Bus) {
        let opcode = self.fetch(bus);
        for_each_value!(opcode => self.decode(bus, opcode));
    }

    #[inline(always)]
    fn decode(&mut self, bus: &mut impl Bus, opcode: u8) {
        match opcode {
            0xCB => self.bit_instruction(bus),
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
            0xDD => self.leave(bus, Aftermath::Prefix(Pointer::Ix)),
            0xED => self.extended(bus),
            0xFD => self.leave(bus, Aftermath::Prefix(Pointer::Iy)),
            opcode => self.execute(bus, opcode, pointer),
        }
    }

    pub(crate) fn is_halted(&self) -> bool {
        self.aftermath == Aftermath::Halted
    }

    pub(crate) fn accepts_nmi(&self) -> bool {
        !matches!(self.aftermath, Aftermath::Prefix(_))
    }

    pub(crate) fn accepts_int(&self) -> bool {
        self.iff1 && self.accepts_nmi() && self.aftermath != Aftermath::Enabling
    }

    /// Takes a non-maskable interrupt.
    #[inline(always)]
    pub(crate) fn nmi(&mut self, bus: &mut impl Bus) {
        self.aftermath = Aftermath::None;
        self.iff1 = false;
        self.regs.q = 0;
        bus.fetch(self.regs.pc, self.regs.refresh());
        self.call(bus, 0x66);
    }

    /// Takes a maskable interrupt.
    #[inline(always)]
    pub(crate) fn int(&mut self, bus: &mut impl Bus) {
        if self.aftermath == Aftermath::ReadingIff2 {
            self.regs.f &= !flag::PARITY;
        }
        self.aftermath = Aftermath::None;
        (self.iff1, self.iff2) = (false, false);
        self.regs.q = 0;
        self.regs.refresh();
        let byte = bus.acknowledge();
        self.call(bus, 0x38);
        match self.interrupt_mode {
            0 => self.jump(u16::from(byte & 0x38)),
            1 => {}
            _ => {
                let handler = read_word(bus, u16::from_le_bytes([byte, self.regs.i]));
                self.jump(handler);
            }
        }
    }

    #[inline(always)]
    fn leave(&mut self, bus: &mut impl Bus, aftermath: Aftermath) {
        self.aftermath = aftermath;
        bus.attend();
    }

    #[inline(always)]
    fn fetch(&mut self, bus: &mut impl Bus) -> u8 {
        let address = self.regs.advance();
        bus.fetch(address, self.regs.refresh())
    }

    #[inline(always)]
    fn next_byte(&mut self, bus: &mut impl Bus) -> u8 {
        bus.read(self.regs.advance())
    }

    #[inline(always)]
    fn next_word(&mut self, bus: &mut impl Bus) -> u16 {
        u16::from_le_bytes([self.next_byte(bus), self.next_byte(bus)])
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
        self.regs.pc = target;
        self.regs.memptr = target;
    }

    #[inline(always)]
    fn call(&mut self, bus: &mut impl Bus, target: u16) {
        self.push(bus, self.regs.pc);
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
