//! The help page, which F1 lays over the picture.

use super::lettering::Lettering;
use super::{Canvas, Colour, Point, Size};

/// How many lines fit on the page.
pub(super) const ROWS: usize = 32;
/// In ZX81 pixels.
const LINE_HEIGHT: i32 = 7;
const MARGIN: i32 = 8;
/// Where the meaning of a key starts, in characters.
const MEANING_COLUMN: i32 = 18;

#[derive(Clone, PartialEq, Eq)]
pub(crate) enum HelpLine {
    Heading(String),
    /// Up to 76 characters.
    Text(String),
    /// A key of up to 17 characters, and what it does in up to 58.
    Key(String, String),
}

impl HelpLine {
    /// A page written as text: `# ` starts a heading, and ` | ` parts a key from what it does.
    pub(crate) fn page(text: &str) -> Vec<Self> {
        let line = |line: &str| match (line.strip_prefix("# "), line.split_once(" | ")) {
            (Some(heading), _) => Self::Heading(heading.into()),
            (None, Some((key, meaning))) => Self::Key(key.trim().into(), meaning.into()),
            (None, None) => Self::Text(line.into()),
        };
        text.lines().map(line).collect()
    }
}

pub(super) fn draw(page: &[HelpLine], window: &mut Canvas, at: Point, size: Size, scale: i32) {
    debug_assert!(page.len() <= ROWS, "the help page has {} lines", page.len());
    let lettering = Lettering::for_scale(scale);
    window.fill(at, size, Colour::CABINET);
    window.outline(at, size, Colour::QUIET);
    for (number, line) in (0..).zip(page) {
        let start = at.offset(MARGIN * scale, (MARGIN + number * LINE_HEIGHT) * scale);
        match line {
            HelpLine::Heading(text) => lettering.write(window, start, text, Colour::GOLD),
            HelpLine::Text(text) => lettering.write(window, start, text, Colour::PLAIN),
            HelpLine::Key(key, meaning) => {
                lettering.write(window, start, key, Colour::WHITE);
                let start = start.offset(MEANING_COLUMN * lettering.cell().width, 0);
                lettering.write(window, start, meaning, Colour::PLAIN)
            }
        };
    }
}
