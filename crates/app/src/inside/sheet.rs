//! A column of text that may be longer than the panel that shows it.

use crate::ui::{Canvas, Colour, Rect, lettering};

/// Whatever would not lie wholly inside the view is left out, until it is scrolled to.
pub(super) struct Sheet<'a> {
    pub(super) canvas: &'a mut Canvas,
    pub(super) view: Rect,
    /// The height of a line of text.
    pub(super) size: f32,
    /// Where the next line goes.
    pub(super) y: f32,
}

impl Sheet<'_> {
    pub(super) fn shows(&self, rect: Rect) -> bool {
        rect.y >= self.view.y - 0.5 && rect.bottom() <= self.view.bottom() + 0.5
    }

    /// Moves down a line, and gives that line's rectangle if it is in view.
    pub(super) fn next_row(&mut self) -> Option<Rect> {
        let row = Rect::new(self.view.x, self.y, self.view.width, self.size);
        self.y += self.size;
        self.shows(row).then_some(row)
    }

    /// Writes lines from `indent` pixels in.
    pub(super) fn write(&mut self, indent: f32, lines: &[(String, Colour)]) {
        for (text, ink) in lines {
            if let Some(row) = self.next_row() {
                let at = row.corner().offset(indent, 0.0);
                lettering::write(self.canvas, at, self.size, text, *ink);
            }
        }
    }

    /// Marks the right edge with where the view is, among so many rows.
    pub(super) fn draw_scroll_bar(&mut self, first_row: f32, rows: f32) {
        let (view, width) = (self.view, self.size / 4.0);
        let height = view.height * view.height / (rows * self.size);
        let y = view.y + view.height * first_row / rows;
        let bar = Rect::new(
            view.right() + width / 2.0,
            y,
            width,
            height.min(view.bottom() - y),
        );
        self.canvas.fill_rounded(bar, width, Colour::QUIET);
    }
}
