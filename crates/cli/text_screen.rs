//! A ZX81 screen as text, one column to a cell, so that it keeps its shape.

use std::io::{self, IsTerminal};

use draughts_harness::basic::character_text;

const INVERSE: u8 = 0x80;
/// Codes below this are graphics, whose inverses are characters in their own right.
const FIRST_TEXT: u8 = 11;

const BLACK_ON_WHITE: &str = "\x1b[30;107m";
const WHITE_ON_BLACK: &str = "\x1b[97;40m";
const RESET: &str = "\x1b[0m";

/// The character in a cell, with no sign of inverse video.
pub(crate) fn character(code: u8) -> char {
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

fn coloured_row(row: &[u8; 32]) -> String {
    let is_inverse = |code: u8| code == INVERSE || code >= INVERSE + FIRST_TEXT;
    let mut text = format!("{BLACK_ON_WHITE} ");
    for run in row.chunk_by(|&a, &b| is_inverse(a) == is_inverse(b)) {
        text += if is_inverse(run[0]) {
            WHITE_ON_BLACK
        } else {
            BLACK_ON_WHITE
        };
        text.extend(run.iter().map(|&code| {
            if code == INVERSE {
                ' '
            } else {
                character(code)
            }
        }));
    }
    format!("{text}{BLACK_ON_WHITE} {RESET}")
}

/// Rows of a screen: in inverse video on a terminal, and plain in a pipe or with `NO_COLOR`.
pub(crate) fn for_stdout(rows: &[[u8; 32]]) -> String {
    let coloured = io::stdout().is_terminal()
        && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let line = |row| {
        if coloured {
            coloured_row(row)
        } else {
            plain_row(row).trim_end().to_owned()
        }
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}
