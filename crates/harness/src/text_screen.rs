//! A ZX81 screen as text, one column to a cell, so that it keeps its shape.

use crate::basic::character_text;

const INVERSE: u8 = 0x80;
/// Codes below this are graphics, whose inverses are characters in their own right.
const FIRST_TEXT: u8 = 11;

/// The character in a cell, with no sign of inverse video.
pub fn character(code: u8) -> char {
    match code & !INVERSE {
        // Half-grey cells, which few fonts have.
        8..FIRST_TEXT => '▒',
        ..8 => character_text(code).chars().next().unwrap_or('?'),
        plain @ ..64 => character_text(plain).chars().next().unwrap_or('?'),
        _ => '?',
    }
}

/// A row without colour, 32 characters long.
pub(crate) fn plain_row(row: &[u8; 32]) -> String {
    let is_inverse_text = |column: usize| {
        row.get(column)
            .is_some_and(|&code| code >= INVERSE + FIRST_TEXT)
    };
    let cell = |(column, &code): (usize, &u8)| {
        let parts_words = code == INVERSE
            && is_inverse_text(column.wrapping_sub(1))
            && is_inverse_text(column + 1);
        if parts_words { ' ' } else { character(code) }
    };
    row.iter().enumerate().map(cell).collect()
}

/// Rows without colour, or spaces at their ends.
pub fn plain(rows: &[[u8; 32]]) -> String {
    let line = |row| plain_row(row).trim_end().to_owned();
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// A row for a display that has inverse video: runs of text, and whether each is inverse.
pub fn runs(row: &[u8; 32]) -> impl Iterator<Item = (String, bool)> {
    let is_inverse = |code: u8| code == INVERSE || code >= INVERSE + FIRST_TEXT;
    let cell = |&code: &u8| {
        if code == INVERSE {
            ' '
        } else {
            character(code)
        }
    };
    row.chunk_by(move |&a, &b| is_inverse(a) == is_inverse(b))
        .map(move |run| (run.iter().map(cell).collect(), is_inverse(run[0])))
}
