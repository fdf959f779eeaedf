//! The system variables, under the names that the ZX81's manual gives them.

use zx81::Machine;

pub(super) const RAM: u16 = 0x4000;
pub(super) const ERR_NR: u16 = 0x4000;
pub(super) const PPC: u16 = 0x4007;
pub(super) const D_FILE: u16 = 0x400C;
pub(super) const VARS: u16 = 0x4010;
pub(super) const E_LINE: u16 = 0x4014;
pub(super) const CH_ADD: u16 = 0x4016;
pub(super) const STKEND: u16 = 0x401C;
pub(super) const LAST_K: u16 = 0x4025;
/// The manual leaves this one nameless.
pub(super) const DEBOUNCE: u16 = 0x4027;
pub(super) const MARGIN: u16 = 0x4028;
pub(super) const NXTLIN: u16 = 0x4029;
pub(super) const FLAGX: u16 = 0x402D;
pub(super) const SEED: u16 = 0x4032;
pub(super) const FRAMES: u16 = 0x4034;
pub(super) const CDFLAG: u16 = 0x403B;
pub(super) const PROGRAM: u16 = 0x407D;

/// The bytes that the making of a frame may change.
pub(super) const KEPT_BY_THE_DISPLAY: [u16; 7] = [
    LAST_K,
    high(LAST_K),
    DEBOUNCE,
    MARGIN,
    FRAMES,
    high(FRAMES),
    CDFLAG,
];

/// In LAST_K.
pub(super) const NO_KEY: u16 = 0xFFFF;
/// In FLAGX.
pub(super) const AT_INPUT: u8 = 0x20;
/// In FRAMES.
pub(super) const NOT_PAUSING: u16 = 0x8000;
/// In CDFLAG.
pub(super) const KEY_FOUND: u8 = 0x01;
/// In CDFLAG.
pub(super) const SLOW: u8 = 0x40;

/// The byte of a two-byte variable that the Z80 writes last.
pub(super) const fn high(variable: u16) -> u16 {
    variable + 1
}

pub(super) fn word(machine: &Machine, variable: u16) -> u16 {
    u16::from_le_bytes([machine.peek(variable), machine.peek(high(variable))])
}

pub(super) fn set_word(machine: &mut Machine, variable: u16, value: u16) {
    for (address, byte) in (variable..).zip(value.to_le_bytes()) {
        machine.poke(address, byte);
    }
}
