//! The listing, with the running line and the deciding lines lit.

use std::cell::Cell;

use draughts_harness::basic::{self, Dialect, character_code};
use zx81::tape::{Line, Lines};

use super::Contents;
use crate::assets::Glyphs;
use crate::ui::{Canvas, Colour, Point, Rect, lettering};

const CURRENT: Colour = Colour(0x5C4A14);
const LIT: Colour = Colour(0x17456B);
/// Rows after a line's first are set in by the width of its number.
const INDENT: usize = 5;
/// A REM that holds machine code would fill the panel.
const MOST_ROWS: usize = 5;

/// One column of a listed line.
#[derive(Clone, Copy)]
enum Symbol {
    Text(char),
    /// Inverse video or a graphic, which only the ZX81's own characters can show.
    Code(u8),
}

pub(super) fn draw(
    canvas: &mut Canvas,
    area: Rect,
    size: f32,
    glyphs: &Glyphs,
    contents: &Contents,
    scrolled: &Cell<i32>,
) {
    let all: Vec<Line> = Lines::of(contents.program).collect();
    let advance = lettering::advance(size);
    let columns = lettering::columns(area.width, size)
        .saturating_sub(INDENT)
        .max(1);
    let rows = (area.height / size) as usize;
    let mut y = area.y;
    let mut before: Option<usize> = None;
    for index in chosen(&all, contents, rows, scrolled) {
        let line = &all[index];
        if before
            .replace(index)
            .is_some_and(|before| before + 1 != index)
        {
            y += size / 2.0;
            canvas.fill(
                Rect::new(area.x, y - size / 4.0, area.width, 1.0),
                Colour::QUIET.faded(0.4),
            );
        }
        let (mark, paper) = match line.number() {
            number if contents.current == Some(number) => ('>', CURRENT),
            number if contents.lit.contains(&number) => ('*', LIT),
            _ => (' ', Colour::PANEL),
        };
        let ink = if mark == ' ' {
            Colour::QUIET
        } else {
            Colour::WHITE
        };
        let mut margin = format!("{:4}{mark}", line.number());
        for row in symbols(line).chunks(columns).take(MOST_ROWS) {
            if y + size > area.bottom() {
                return;
            }
            canvas.fill(Rect::new(area.x, y, area.width, size), paper);
            lettering::write(
                canvas,
                Point::new(area.x, y),
                size,
                &std::mem::take(&mut margin),
                ink,
            );
            for (column, symbol) in (INDENT..).zip(row) {
                let cell = Rect::new(area.x + column as f32 * advance, y, advance, size);
                match *symbol {
                    Symbol::Text(text) => drop(lettering::write(
                        canvas,
                        cell.corner(),
                        size,
                        &text.to_string(),
                        ink,
                    )),
                    Symbol::Code(code) => canvas.glyph(
                        Rect::around(cell.centre(), advance, 0.75 * size),
                        glyphs,
                        code,
                        ink,
                    ),
                }
            }
            y += size;
        }
    }
}

/// Which lines to list: those around the running one, or else each lit one with its neighbours.
fn chosen(all: &[Line], contents: &Contents, rows: usize, scrolled: &Cell<i32>) -> Vec<usize> {
    let index_of = |number: &u16| all.iter().position(|it| it.number() == *number);
    let lit: Vec<usize> = contents.lit.iter().filter_map(index_of).collect();
    let current = contents.current.as_ref().and_then(index_of);
    if !lit.is_empty() && !contents.is_running && scrolled.get() == 0 {
        let shown: Vec<usize> = lit.iter().copied().chain(current).collect();
        let reach = (rows / shown.len()).saturating_sub(2) / 2;
        let is_near = |index: &usize| shown.iter().any(|it| it.abs_diff(*index) <= reach);
        return (0..all.len()).filter(is_near).collect();
    }
    let focus = lit.first().copied().filter(|_| !contents.is_running);
    // It turns by part pages, since a listing that slid with every line could not be read.
    let page = (rows / 3).max(1);
    let home = (focus.or(current).unwrap_or(0) / page * page).saturating_sub(1);
    let first = home.saturating_add_signed(scrolled.get() as isize);
    let first = first.min(all.len().saturating_sub(page).max(home));
    scrolled.set(first as i32 - home as i32);
    (first..all.len()).collect()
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
