//! Finds keywords in stored lines.

use zx81::tape::Line;

pub(super) const INKEY: u8 = 0x41;
pub(super) const PEEK: u8 = 0xD3;
pub(super) const USR: u8 = 0xD4;
pub(super) const THEN: u8 = 0xDE;
pub(super) const PAUSE: u8 = 0xF2;
pub(super) const SAVE: u8 = 0xF8;
pub(super) const RAND: u8 = 0xF9;

const QUOTE: u8 = 0x0B;
const HIDDEN_NUMBER: u8 = 0x7E;
const REM: u8 = 0xEA;
/// The line's number and length.
const HEADER: usize = 4;

/// Where in a line one of some keywords first stands, outside strings, numbers and remarks.
pub(super) fn find(line: &Line, keywords: &[u8]) -> Option<usize> {
    let mut at = HEADER;
    let mut quoted = false;
    loop {
        match *line.bytes().get(at)? {
            QUOTE => quoted = !quoted,
            _ if quoted => {}
            HIDDEN_NUMBER => at += 5,
            REM => return None,
            code if keywords.contains(&code) => return Some(at),
            _ => {}
        }
        at += 1;
    }
}

pub(super) fn holds(line: &Line, keywords: &[u8]) -> bool {
    find(line, keywords).is_some()
}
