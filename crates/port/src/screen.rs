//! The 32 by 24 screen, and as much of PRINT as the program uses.

use crate::answer::Answer;
use crate::charset::{self, INVERSE, QUOTE, SPACE};

const COLUMNS: usize = 32;
const ROWS: usize = 24;

/// The character codes on the screen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Screen([[u8; COLUMNS]; ROWS]);

impl Screen {
    pub(crate) const BLANK: Self = Self([[SPACE; COLUMNS]; ROWS]);

    /// The rows, from the top.
    pub fn rows(&self) -> &[[u8; COLUMNS]; ROWS] {
        &self.0
    }

    /// This screen with an answer on its input line, and the cursor after `cursor` characters.
    #[must_use]
    pub fn with_input(mut self, typed: &Answer, cursor: usize) -> Self {
        let text = || charset::codes(typed.as_str());
        let length = text().count() + r#""L""#.len();
        // The line grows upwards as it wraps.
        let top = ROWS - length.div_ceil(COLUMNS);
        self.0[top..].fill([SPACE; COLUMNS]);
        self.at(top, 0)
            .codes([QUOTE])
            .codes(text().take(cursor))
            .inverse("L")
            .codes(text().skip(cursor))
            .codes([QUOTE]);
        self
    }

    /// This screen with a report, such as `9/7250`, on its last row.
    pub(crate) fn with_report(mut self, code: char, line: u16) -> Self {
        self.at(ROWS - 1, 0).text(&format!("{code}/{line}"));
        self
    }

    /// `PRINT AT row,column`.
    pub(crate) fn at(&mut self, row: usize, column: usize) -> Print<'_> {
        Print {
            cells: self.0.as_flattened_mut(),
            position: row * COLUMNS + column,
        }
    }
}

/// A PRINT statement under way. Text that reaches the right edge carries on in the next row.
pub(crate) struct Print<'a> {
    cells: &'a mut [u8],
    position: usize,
}

impl Print<'_> {
    pub(crate) fn codes(&mut self, codes: impl IntoIterator<Item = u8>) -> &mut Self {
        let mut position = self.position;
        for code in codes {
            self.cells[position] = code;
            position += 1;
        }
        self.position = position;
        self
    }

    pub(crate) fn text(&mut self, text: &str) -> &mut Self {
        self.codes(charset::codes(text))
    }

    pub(crate) fn inverse(&mut self, text: &str) -> &mut Self {
        self.codes(charset::codes(text).map(|code| code | INVERSE))
    }

    pub(crate) fn spaces(&mut self, count: usize) -> &mut Self {
        self.cells[self.position..][..count].fill(SPACE);
        self.position += count;
        self
    }

    /// `TAB`: on to a column, in the next row if it has been passed.
    pub(crate) fn tab(&mut self, column: usize) -> &mut Self {
        self.spaces((COLUMNS + column - self.position % COLUMNS) % COLUMNS)
    }

    /// A comma: on to the next half of a row.
    pub(crate) fn comma(&mut self) -> &mut Self {
        self.spaces(COLUMNS / 2 - self.position % (COLUMNS / 2))
    }
}
