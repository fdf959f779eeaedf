//! The listing, with the running line and the lines of the last move marked.

use draughts_harness::basic::{self, Dialect, character_code};
use zx81::tape::{Line, Lines};

use super::Contents;
use super::sheet::Sheet;
use crate::assets::Glyphs;
use crate::ui::{Colour, Rect, lettering};

const CURRENT: Colour = Colour(0x17456B);
const INVOLVED: Colour = Colour(0x34383E);
/// Rows after a line's first are set in by the width of its number.
const INDENT: usize = 5;
/// A REM that holds machine code would fill the panel.
const MOST_ROWS: usize = 8;

/// One column of a listed line.
#[derive(Clone, Copy)]
enum Symbol {
    Text(char),
    /// Inverse video or a graphic, which only the ZX81's own characters can show.
    Code(u8),
}

/// A program, to be listed in some number of columns.
pub(super) struct Listing<'a> {
    lines: Vec<Line<'a>>,
    contents: &'a Contents<'a>,
    glyphs: &'a Glyphs,
    columns: usize,
}

impl<'a> Listing<'a> {
    pub(super) fn new(contents: &'a Contents, glyphs: &'a Glyphs, columns: usize) -> Self {
        Self {
            lines: Lines::of(contents.program).collect(),
            contents,
            glyphs,
            columns: columns.saturating_sub(INDENT).max(1),
        }
    }

    fn index_of(&self, number: u16) -> Option<usize> {
        self.lines.iter().position(|line| line.number() == number)
    }

    /// The line that matters most: the running one, or else the one that decided the last move.
    pub(super) fn focus(&self) -> Option<usize> {
        let deciding = self.contents.deciding.filter(|_| !self.contents.is_running);
        self.index_of(deciding.or(self.contents.current)?)
    }

    pub(super) fn rows_of(&self, index: usize) -> usize {
        let length = symbols(&self.lines[index]).len();
        length.div_ceil(self.columns).clamp(1, MOST_ROWS)
    }

    /// Fills the rest of the sheet. `scrolled` counts lines from the usual view, or from the first
    /// line if `scrolls_from_the_top`. Gives how far it really scrolled.
    pub(super) fn draw(&self, sheet: &mut Sheet, scrolled: i32, scrolls_from_the_top: bool) -> i32 {
        let rows = ((sheet.view.bottom() - sheet.y) / sheet.size) as usize;
        if scrolled == 0 && !self.contents.is_running && !self.contents.involved.is_empty() {
            let shown = self.around_the_last_move(rows);
            for run in shown.chunk_by(|before, after| before + 1 == *after) {
                run.iter().for_each(|&index| self.draw_line(sheet, index));
                sheet.y += sheet.size / 2.0;
            }
            return 0;
        }
        // It turns by part pages, since a listing that slid with every line could not be read.
        let page = (rows / 3).max(1);
        let home = match self.focus() {
            _ if scrolls_from_the_top && scrolled > 0 => -1,
            focus => (focus.unwrap_or(0) / page * page).saturating_sub(1) as i32,
        };
        let last = (self.lines.len().saturating_sub(page) as i32).max(home);
        let first = (home + scrolled).min(last).max(0);
        for index in (first as usize..self.lines.len()).take(rows) {
            self.draw_line(sheet, index);
        }
        first - home
    }

    /// The lines of the last move, and as many of their neighbours as fit in so many rows.
    fn around_the_last_move(&self, rows: usize) -> Vec<usize> {
        let involved = self
            .contents
            .involved
            .iter()
            .filter_map(|&number| self.index_of(number));
        let involved: Vec<usize> = self.focus().into_iter().chain(involved).collect();
        let nearness = |index: &usize| {
            let ranked = involved.iter().enumerate();
            ranked
                .map(|(rank, near)| (near.abs_diff(*index), rank))
                .min()
        };
        let mut shown: Vec<usize> = (0..self.lines.len()).collect();
        shown.sort_by_cached_key(nearness);
        // Half a row separates each run of lines from the next.
        let mut used = involved.len().saturating_sub(2) / 2;
        let fits = |index: &usize| {
            used += self.rows_of(*index);
            used <= rows || Some(*index) == self.focus()
        };
        shown = shown.into_iter().take_while(fits).collect();
        shown.sort();
        shown
    }

    pub(super) fn draw_line(&self, sheet: &mut Sheet, index: usize) {
        let (line, contents, size) = (&self.lines[index], self.contents, sheet.size);
        let (mark, paper, ink) = match line.number() {
            number if contents.deciding == Some(number) => ('*', Colour::GOLD, Colour::BLACK),
            number if contents.current == Some(number) => ('>', CURRENT, Colour::WHITE),
            number if contents.involved.contains(&number) => (' ', INVOLVED, Colour::WHITE),
            _ => (' ', Colour::PANEL, Colour::QUIET),
        };
        let advance = lettering::advance(size);
        let mut margin = format!("{:4}{mark}", line.number());
        for symbols in symbols(line).chunks(self.columns).take(MOST_ROWS) {
            let margin = std::mem::take(&mut margin);
            let Some(row) = sheet.next_row() else {
                continue;
            };
            sheet.canvas.fill(row, paper);
            lettering::write(sheet.canvas, row.corner(), size, &margin, ink);
            for (column, symbol) in (INDENT..).zip(symbols) {
                let cell = Rect::new(row.x + column as f32 * advance, row.y, advance, size);
                match *symbol {
                    Symbol::Text(text) => {
                        lettering::write(sheet.canvas, cell.corner(), size, &text.to_string(), ink);
                    }
                    Symbol::Code(code) => {
                        let cell = Rect::around(cell.centre(), advance, 0.75 * size);
                        sheet.canvas.glyph(cell, self.glyphs, code, ink);
                    }
                }
            }
        }
    }
}

/// A line's statement, as the lister writes it.
fn symbols(line: &Line) -> Vec<Symbol> {
    let listing = basic::list(line.bytes(), Dialect::Bracket);
    let statement = listing
        .text()
        .trim_start()
        .split_once(' ')
        .map_or("", |it| it.1);
    let characters: Vec<char> = statement.trim_end().chars().collect();
    let (mut rest, mut symbols) = (&characters[..], Vec::new());
    while let [first, after @ ..] = rest {
        let symbol;
        (symbol, rest) = match (rest, character_code(*first)) {
            (['[', inverse, ']', after @ ..], _) => (
                Symbol::Code(character_code(*inverse).unwrap_or(0) | 0x80),
                after,
            ),
            (_, Some(code)) if *first > '£' => (Symbol::Code(code), after),
            _ => (Symbol::Text(*first), after),
        };
        symbols.push(symbol);
    }
    symbols
}
