//! The system variables, under the names that the ZX81's manual gives them.

use zx81::Machine;

pub(crate) const RAM: u16 = 0x4000;
pub(crate) const ERR_NR: u16 = 0x4000;
pub(crate) const PPC: u16 = 0x4007;
pub(crate) const D_FILE: u16 = 0x400C;
pub(crate) const DF_CC: u16 = 0x400E;
pub(crate) const VARS: u16 = 0x4010;
pub(crate) const E_LINE: u16 = 0x4014;
pub(crate) const CH_ADD: u16 = 0x4016;
pub(crate) const STKBOT: u16 = 0x401A;
pub(crate) const STKEND: u16 = 0x401C;
pub(crate) const LAST_K: u16 = 0x4025;
/// The manual leaves this one nameless.
pub(crate) const DEBOUNCE: u16 = 0x4027;
pub(crate) const MARGIN: u16 = 0x4028;
pub(crate) const NXTLIN: u16 = 0x4029;
pub(crate) const FLAGX: u16 = 0x402D;
pub(crate) const SEED: u16 = 0x4032;
pub(crate) const FRAMES: u16 = 0x4034;
pub(crate) const CDFLAG: u16 = 0x403B;
pub(crate) const PROGRAM: u16 = 0x407D;

/// The bytes that the making of a frame may change.
pub(crate) const KEPT_BY_THE_DISPLAY: [u16; 7] = [
    LAST_K,
    high(LAST_K),
    DEBOUNCE,
    MARGIN,
    FRAMES,
    high(FRAMES),
    CDFLAG,
];

/// In LAST_K.
pub(crate) const NO_KEY: u16 = 0xFFFF;
/// In FLAGX.
pub(crate) const AT_INPUT: u8 = 0x20;
/// In FRAMES.
pub(crate) const NOT_PAUSING: u16 = 0x8000;
/// In CDFLAG.
pub(crate) const KEY_FOUND: u8 = 0x01;
/// In CDFLAG.
pub(crate) const SLOW: u8 = 0x40;

/// The byte of a two-byte variable that the Z80 writes last.
pub(crate) const fn high(variable: u16) -> u16 {
    variable + 1
}

pub(crate) fn word(machine: &Machine, variable: u16) -> u16 {
    u16::from_le_bytes([machine.peek(variable), machine.peek(high(variable))])
}

pub(crate) fn set_word(machine: &mut Machine, variable: u16, value: u16) {
    for (address, byte) in (variable..).zip(value.to_le_bytes()) {
        machine.poke(address, byte);
    }
}
