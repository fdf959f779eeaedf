//! The strip below the picture: a notice of up to two lines, and one line of keys.

use std::ops::Range;

use super::lettering::Lettering;
use super::{Canvas, Colour, Key, Point};

/// In ZX81 pixels.
pub(super) const HEIGHT: i32 = 27;
const LINE_HEIGHT: i32 = 7;
const MARGIN: i32 = 2;

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Footer {
    pub(crate) notice: Notice,
    /// The scene's own keys, which are shown between F1 and Esc. Clicking one presses it.
    pub(crate) keys: Vec<(Key, &'static str)>,
}

/// Up to 150 characters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Notice {
    /// What to do next.
    Hint(String),
    /// Something that the player should not miss.
    Alert(String),
}

/// A key's label, where it was drawn.
pub(super) struct Button {
    pub(super) key: Key,
    pub(super) across: Range<i32>,
    pub(super) down: Range<i32>,
}

impl Footer {
    pub(super) fn draw(
        &self,
        window: &mut Canvas,
        at: Point,
        width: i32,
        scale: i32,
    ) -> Vec<Button> {
        let lettering = Lettering::for_scale(scale);
        let at = at.offset(MARGIN * scale, MARGIN * scale);
        let line = |number: i32| at.offset(0, number * LINE_HEIGHT * scale);

        let (text, colour) = match &self.notice {
            Notice::Hint(text) => (text, Colour::PLAIN),
            Notice::Alert(text) => (text, Colour::GOLD),
        };
        let columns = (width - 2 * MARGIN * scale) / lettering.cell().width;
        // A flag such as --edition must not be broken at its hyphens.
        let wrapping = textwrap::Options::new(columns.max(1) as usize)
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        for (number, text) in (0..2).zip(textwrap::wrap(text, wrapping)) {
            lettering.write(window, line(number), &text, colour);
        }

        let keys = [
            &[(Key::F(1), "help")],
            &self.keys[..],
            &[(Key::Escape, "quit")],
        ]
        .concat();
        let mut start = line(2).offset(0, MARGIN * scale);
        let mut buttons = Vec::new();
        for (key, label) in keys {
            let gap = lettering.write(window, start, &format!("{key} "), Colour::PLAIN);
            let end = lettering.write(window, gap, label, Colour::QUIET);
            buttons.push(Button {
                key,
                across: start.x..end.x,
                down: start.y..start.y + lettering.cell().height,
            });
            start = end.offset(3 * lettering.cell().width, 0);
        }
        buttons
    }
}
