//! Keywords in the REM lines that USR enters.
//!
//! LIST shows byte 201, a Z80's RET, as `TAN `, and the three letters look the same. Only the
//! listing's author knows which was meant, so the letters stay and get a note.

use std::collections::BTreeSet;

use zx81::tape::Image;

use super::charset::{SPACE, ZERO, is_digit};
use super::dialect::{Dialect, Spelling};
use super::keyword::{Keyword, REM, Role, USR};
use super::lexer;
use super::remark::Remark;
use super::source::Place;
use super::symbol::Symbol;

/// A line's number, its length and the REM.
const BEFORE_REMARK: usize = 5;

/// `lines` are the program's, as written and as stored.
pub(super) fn notes(lines: &[(&[Symbol], &[u8])], dialect: Dialect) -> Vec<Remark> {
    let is_remark = |bytes: &[u8]| bytes.get(BEFORE_REMARK - 1) == Some(&REM);
    let statements = lines.iter().map(|it| it.1).filter(|it| !is_remark(it));
    if !statements.clone().any(|it| it.contains(&USR)) {
        return Vec::new();
    }
    // USR may get its address from a variable or from VAL, so every number counts.
    let addresses: BTreeSet<usize> = statements.flat_map(numbers).collect();
    let mut notes = Vec::new();
    let mut address = usize::from(Image::ORIGIN) + Image::PROGRAM;
    for (index, &(symbols, bytes)) in lines.iter().enumerate() {
        let start = address + BEFORE_REMARK;
        address += bytes.len();
        if !is_remark(bytes) {
            continue;
        }
        let length = (address - start).saturating_sub(1);
        let text = &symbols[symbols.len().saturating_sub(length)..];
        // A listing that writes one keyword as a byte writes them all so.
        if text.iter().any(|it| Keyword::of(it.code).is_some()) {
            continue;
        }
        let has_graphics = || text.iter().any(|it| matches!(it.code, 1..=10 | 64..));
        let entry = addresses
            .range(start..start + text.len())
            .next()
            .map(|it| it - start);
        if let Some(entry) = entry.or_else(|| (index == 0 && has_graphics()).then_some(0)) {
            notes.extend(first_keyword(&text[entry..], dialect).map(|(keyword, place)| {
                let (text, raw) = (keyword.text, dialect.write_keyword(keyword));
                let note = format!(
                    "this REM seems to be machine code, in which {text} may be a keyword; \
                     it is stored as it is spelled, so write {raw} for the one byte, and likewise for any others"
                );
                Remark::new(place, note)
            }));
        }
    }
    notes
}

/// Every run of five digits.
fn numbers(bytes: &[u8]) -> impl Iterator<Item = usize> {
    let runs = bytes
        .split(|&code| !is_digit(code))
        .filter(|it| it.len() == 5);
    runs.map(|digits| {
        digits
            .iter()
            .fold(0, |number, digit| 10 * number + usize::from(digit - ZERO))
    })
}

/// The first keyword that is spelled as LIST shows it: most are followed by a space.
fn first_keyword(text: &[Symbol], dialect: Dialect) -> Option<(Keyword, Place)> {
    let is_inverse =
        |it: &Symbol| dialect == Dialect::Zmakebas && it.spelling == Spelling::LowerCase;
    (0..text.len()).find_map(|at| {
        let (keyword, _) = lexer::spelled(&text[at..]).find(|&(keyword, length)| {
            let needs_space = keyword.is_word() && !matches!(keyword.role, Role::Value(_));
            let next = text.get(at + length).map_or(SPACE, |it| it.code);
            (!needs_space || next == SPACE) && !text[at..at + length].iter().any(is_inverse)
        })?;
        Some((keyword, text[at].place))
    })
}
