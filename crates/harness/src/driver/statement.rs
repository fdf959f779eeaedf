//! Finds keywords in stored lines.

use zx81::tape::Line;

use crate::basic::charset::{NUMBER, QUOTE};
use crate::basic::keyword::REM;

/// The line's number and length.
const HEADER: usize = 4;

/// Where in a line one of some keywords first stands, outside strings, numbers and remarks.
pub(crate) fn find(line: &Line, keywords: &[u8]) -> Option<usize> {
    let mut at = HEADER;
    let mut quoted = false;
    loop {
        match *line.bytes().get(at)? {
            QUOTE => quoted = !quoted,
            _ if quoted => {}
            NUMBER => at += 5,
            REM => return None,
            code if keywords.contains(&code) => return Some(at),
            _ => {}
        }
        at += 1;
    }
}

pub(crate) fn holds(line: &Line, keywords: &[u8]) -> bool {
    find(line, keywords).is_some()
}
