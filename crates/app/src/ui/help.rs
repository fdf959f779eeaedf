//! The help page.

use super::lettering::{self, LARGE, SMALL};
use super::{Canvas, Colour, Point, Rect};

/// Where the meaning of a key starts, in characters.
const MEANING_COLUMN: usize = 19;
const WIDEST: usize = 90;

/// One paragraph of the help.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum HelpLine {
    /// A heading.
    Heading(String),
    /// Running text, to be wrapped.
    Text(String),
    /// A key, and what it does.
    Key(String, String),
}

impl HelpLine {
    /// A page written as text: `# ` starts a heading, ` | ` parts a key from what it does, and
    /// other lines run on until a blank one.
    pub(crate) fn page(text: &str) -> Vec<Self> {
        let mut page = Vec::new();
        for paragraph in text.split("\n\n") {
            let start = page.len();
            for line in paragraph.lines() {
                let parts = (line.strip_prefix("# "), line.split_once(" | "));
                match (parts, page[start..].last_mut()) {
                    ((Some(heading), _), _) => page.push(Self::Heading(heading.into())),
                    ((_, Some((key, does))), _) => page.push(Self::Key(key.into(), does.into())),
                    (_, Some(Self::Text(text))) => *text += &format!(" {line}"),
                    _ => page.push(Self::Text(line.into())),
                }
            }
        }
        page
    }
}

/// A run of text: its line, its column and its colour.
struct Run(f32, usize, String, Colour);

/// Fills an area with the page, in the largest lettering that fits.
pub(super) fn draw(page: &[HelpLine], canvas: &mut Canvas, area: Rect) {
    canvas.fill(area, Colour::SURROUND);
    let area = area.inset(SMALL / 2.0);
    let layout = |size: f32| {
        let columns = lettering::columns(area.width, size).min(WIDEST);
        (size, columns, runs(page, columns))
    };
    let fits = |(size, _, runs): &(f32, _, Vec<Run>)| {
        runs.last()
            .is_none_or(|last| (last.0 + 1.0) * size <= area.height)
    };
    let fitting = [LARGE, SMALL, 14.0, 12.0]
        .into_iter()
        .map(layout)
        .find(fits);
    let (size, columns, runs) = fitting.unwrap_or_else(|| layout(10.0));
    let advance = lettering::advance(size);
    let left = area.centre().x - columns as f32 * advance / 2.0;
    for Run(line, column, text, colour) in runs {
        let at = Point::new(left + column as f32 * advance, area.y + line * size);
        lettering::write(canvas, at, size, &text, colour);
    }
}

fn runs(page: &[HelpLine], columns: usize) -> Vec<Run> {
    let mut runs = Vec::new();
    let mut line = 0.0;
    for paragraph in page {
        let (gap, column, text, colour) = match paragraph {
            HelpLine::Heading(text) => (0.7, 0, text, Colour::GOLD),
            HelpLine::Text(text) => (0.3, 0, text, Colour::PLAIN),
            HelpLine::Key(key, meaning) => {
                runs.push(Run(line, 0, key.clone(), Colour::WHITE));
                (0.0, MEANING_COLUMN, meaning, Colour::QUIET)
            }
        };
        line += gap;
        for text in lettering::wrap(text, columns.saturating_sub(column)) {
            runs.push(Run(line, column, text, colour));
            line += 1.0;
        }
    }
    runs
}
