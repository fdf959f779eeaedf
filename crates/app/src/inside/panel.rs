//! Lays out the Inside panel: the reason, the board's cells, other facts, and the listing.
//!
//! The lettering is never made smaller to fit, and nothing is cut. A small panel scrolls instead.

use super::listing::Listing;
use super::sheet::Sheet;
use super::{Contents, Fact, cells};
use crate::ui::{Canvas, Colour, Rect, Viewport, lettering};

/// The least of the listing that is worth showing.
const LISTING_ROWS: f32 = 8.0;
/// Kept for the running line, whatever its length, so that what is below it stays still.
const RUNNING_ROWS: usize = 3;
/// The facts go beside the map if they get this many columns there.
const LEAST_COLUMNS: usize = 24;

/// Draws the panel, scrolled down by so many lines. Gives how far it really scrolled.
pub(super) fn draw(
    canvas: &mut Canvas,
    panel: Rect,
    viewport: &Viewport,
    contents: &Contents,
    scrolled: i32,
) -> i32 {
    let size = viewport.text_size();
    canvas.fill(panel.inset(size / 4.0), Colour::PANEL);
    let view = panel.inset(size * 0.75);
    let columns = lettering::columns(view.width, size);
    let listing = Listing::new(contents, viewport.glyphs, columns);

    let map_width = (cells::WIDTH + 0.75) * size;
    let beside = lettering::columns(view.width - map_width, size);
    let is_beside = contents.cells.is_some() && beside >= LEAST_COLUMNS;
    let key = contents.cells.as_deref().map(cells::key);
    let facts = wrapped(
        contents.facts.iter().chain(&key),
        if is_beside { beside } else { columns },
    );
    let reason = wrapped(&contents.reason, columns);
    let map_rows = contents.cells.as_ref().map_or(0.0, |_| cells::HEIGHT + 0.5);
    let middle_rows = match is_beside {
        true => map_rows.max(facts.len() as f32),
        false => map_rows + facts.len() as f32,
    };

    // Where the listing would be out of sight, the line that matters most is repeated near the top.
    let rows_in_view = view.height / size;
    let mut rows = reason.len() as f32 + middle_rows + LISTING_ROWS;
    let repeated = listing.focus().filter(|_| rows > rows_in_view);
    let repeated_rows = repeated.map_or(0.0, |index| match contents.is_running {
        true => listing.rows_of(index).max(RUNNING_ROWS) as f32 + 0.5,
        false => listing.rows_of(index) as f32 + 0.5,
    });
    rows += repeated_rows;
    let hidden = (rows - rows_in_view).ceil().max(0.0) as i32;
    let first_row = scrolled.clamp(0, hidden);

    let y = view.y - first_row as f32 * size;
    let mut sheet = Sheet {
        canvas,
        view,
        size,
        y,
    };
    sheet.write(0.0, &reason);
    let middle = sheet.y + repeated_rows * size;
    if let Some(index) = repeated {
        listing.draw_line(&mut sheet, index);
    }
    sheet.y = middle;
    if let Some(cells) = &contents.cells {
        cells::draw(&mut sheet, cells, contents);
    }
    sheet.y = if is_beside {
        middle
    } else {
        middle + map_rows * size
    };
    sheet.write(if is_beside { map_width } else { 0.0 }, &facts);
    sheet.y = middle + middle_rows * size;
    if hidden == 0 {
        return listing.draw(&mut sheet, scrolled, false);
    }
    sheet.draw_scroll_bar(first_row as f32, rows);
    let further = (scrolled - hidden).max(0);
    first_row + listing.draw(&mut sheet, further, true)
}

/// The lines of some facts, with a blank one after each.
fn wrapped<'a>(facts: impl IntoIterator<Item = &'a Fact>, columns: usize) -> Vec<(String, Colour)> {
    let parts = |fact: &'a Fact| {
        [
            (&fact.heading[..], Colour::GOLD),
            (&fact.text, Colour::PLAIN),
            ("", Colour::PLAIN),
        ]
    };
    let lines = |(text, ink): (&str, Colour)| {
        lettering::wrap(text, columns)
            .into_iter()
            .map(move |line| (line, ink))
    };
    facts.into_iter().flat_map(parts).flat_map(lines).collect()
}
