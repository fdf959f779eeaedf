//! Finds keywords in stored lines.

use zx81::tape::Line;

use crate::basic::charset::{LETTER_E, NEWLINE, NUMBER, POINT, QUOTE, SPACE, is_digit};
use crate::basic::keyword::REM;
use crate::basic::number::value;

/// The line's number and length.
pub(crate) const HEADER: usize = 4;

/// Where in a line one of some keywords first stands, outside strings, numbers and remarks.
pub(crate) fn find(line: &Line, keywords: &[u8]) -> Option<usize> {
    find_all(line, keywords).next()
}

/// Every such place.
pub(crate) fn find_all(line: &Line, keywords: &[u8]) -> impl Iterator<Item = usize> {
    let mut codes = line.bytes().iter().enumerate().skip(HEADER);
    let mut quoted = false;
    std::iter::from_fn(move || {
        loop {
            match codes.next()? {
                (_, &QUOTE) => quoted = !quoted,
                _ if quoted => {}
                (_, &NUMBER) => drop(codes.nth(4)),
                (_, &REM) => return None,
                (at, code) if keywords.contains(code) => return Some(at),
                _ => {}
            }
        }
    })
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
