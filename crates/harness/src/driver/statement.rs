//! Finds keywords in stored lines.

use zx81::tape::Line;

use crate::basic::charset::{LETTER_E, NEWLINE, NUMBER, POINT, QUOTE, SPACE, is_digit};
use crate::basic::keyword::REM;
use crate::basic::number::value;

/// The line's number and length.
pub(crate) const HEADER: usize = 4;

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

/// The value of the literal that is all of a line after the keyword at `at`.
pub(crate) fn literal_after(line: &Line, at: usize) -> Option<f64> {
    let (text, &[NUMBER, stored @ .., NEWLINE]) =
        line.bytes().get(at + 1..)?.split_last_chunk::<7>()?
    else {
        return None;
    };
    let is_literal = |&code: &u8| is_digit(code) || [SPACE, POINT, LETTER_E].contains(&code);
    text.iter().all(is_literal).then(|| value(stored))
}
