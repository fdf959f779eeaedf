//! The help page.

use super::lettering::{self, LARGE, SMALL};
use super::{Canvas, Colour, Point, Rect};

/// Where the meaning of a key starts, in characters.
const MEANING_COLUMN: usize = 26;
const WIDEST: usize = 90;

/// One paragraph of the help.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum HelpLine {
    /// A heading.
    Heading(String),
    /// Running text, to be wrapped.
    Text(String),
    /// A key, and what it does.
    Key(String, String),
}

impl HelpLine {
    /// Reads paragraphs that are separated by blank lines. `# ` starts a heading.
    pub(crate) fn paragraphs(text: &str) -> impl Iterator<Item = Self> {
        text.split("\n\n")
            .map(|paragraph| match paragraph.strip_prefix("# ") {
                Some(heading) => Self::Heading(heading.into()),
                None => Self::Text(paragraph.trim().replace('\n', " ")),
            })
    }
}

/// A run of text: its line, its column and its colour.
struct Run(f32, usize, String, Colour);

/// Fills an area with the page, scrolled down by so many lines. Gives how far it really scrolled.
pub(crate) fn draw(
    page: &[HelpLine],
    canvas: &mut Canvas,
    area: Rect,
    growth: f32,
    scroll: i32,
) -> i32 {
    canvas.fill(area, Colour::SURROUND);
    let area = area.inset(SMALL / 2.0);
    let layout = |size: f32| {
        let columns = lettering::columns(area.width, size).min(WIDEST);
        let runs = runs(page, columns);
        let hidden = runs.last().map_or(0.0, |last| last.0 + 1.0) - area.height / size;
        (size, columns, runs, hidden.ceil().max(0.0) as i32)
    };
    let large = Some(layout(LARGE * growth)).filter(|&(.., hidden)| hidden == 0);
    let (size, columns, mut runs, hidden) = large.unwrap_or_else(|| layout(SMALL * growth));
    let scroll = scroll.clamp(0, hidden);
    let (top, mut bottom) = (scroll as f32, scroll as f32 + area.height / size - 1.0);
    bottom -= f32::from(scroll < hidden);
    runs.retain(|run| (top..=bottom).contains(&run.0));
    if scroll < hidden {
        runs.push(Run(
            bottom + 1.0,
            0,
            "Scroll down for more".into(),
            Colour::GOLD,
        ));
    }
    let advance = lettering::advance(size);
    let left = area.centre().x - columns as f32 * advance / 2.0;
    for Run(line, column, text, colour) in runs {
        let at = Point::new(left + column as f32 * advance, area.y + (line - top) * size);
        lettering::write(canvas, at, size, &text, colour);
    }
    scroll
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
