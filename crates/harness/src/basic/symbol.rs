//! Reads the characters of a line as ZX81 codes, before any keyword is looked for.

use super::charset::SPACE;
use super::dialect::{Dialect, Spelling};
use super::remark::{Place, Remark};
use super::source::SourceLine;

/// One ZX81 code, and how and where it was written.
#[derive(Clone, Copy, Debug)]
pub(super) struct Symbol {
    pub(super) code: u8,
    pub(super) spelling: Spelling,
    pub(super) place: Place,
}

impl Symbol {
    pub(super) fn is_raw(&self) -> bool {
        self.spelling == Spelling::Raw
    }

    /// A space that may be there only for the eye.
    pub(super) fn is_layout(&self) -> bool {
        self.code == SPACE && !self.is_raw()
    }
}

/// Reads `tail`, the last part of `line`. What cannot be read is reported and left out.
pub(super) fn read(
    line: &SourceLine,
    mut tail: &str,
    dialect: Dialect,
    errors: &mut Vec<Remark>,
) -> Vec<Symbol> {
    let mut symbols = Vec::new();
    let mut in_error = false;
    while let Some(first) = tail.chars().next() {
        let place = line.place_of(tail);
        if let Ok((rest, (code, spelling))) = dialect.read(tail) {
            symbols.push(Symbol {
                code,
                spelling,
                place,
            });
            (tail, in_error) = (rest, false);
            continue;
        }
        if !in_error {
            errors.push(Remark::new(place, unreadable(first, tail, dialect)));
        }
        (tail, in_error) = (&tail[length_of_mistake(first, tail)..], true);
    }
    symbols
}

/// One mistake gets one error: a bad `\{..}` or `[..]` is passed over whole.
fn length_of_mistake(first: char, tail: &str) -> usize {
    let closer = match first {
        '[' => Some(']'),
        '\\' if tail.starts_with(r"\{") => Some('}'),
        _ => None,
    };
    let mut nearby = tail.char_indices().take(34);
    let end = nearby.find(|&(_, c)| Some(c) == closer);
    end.map_or(first.len_utf8(), |(at, _)| at + 1)
}

fn unreadable(first: char, tail: &str, dialect: Dialect) -> String {
    let reads_it = |other: &&Dialect| other.read(tail).is_ok();
    let hint = match Dialect::ALL.iter().find(reads_it) {
        Some(other) => format!(" (it has a meaning in {other}, and this is read as {dialect})"),
        None => String::new(),
    };
    match first {
        '\\' if tail.starts_with(r"\{") && dialect != Dialect::Percent => {
            r"a raw byte is written \{0} to \{255}, \{0xFF}, or as a keyword: \{PRINT}".into()
        }
        '\\' => format!("this escape is unknown{hint}"),
        '[' if dialect == Dialect::Bracket => {
            "brackets hold one ZX81 character, to make it inverse: [A][B]".into()
        }
        '^' => "the ZX81 has no `^`; a power is written **".into(),
        '\u{FFFD}' => "this is not UTF-8 or UTF-16 text; save the file as UTF-8".into(),
        _ if first.is_control() => format!("the ZX81 has no character U+{:04X}", first as u32),
        _ => format!("the ZX81 has no character `{first}`{hint}"),
    }
}
