//! The numbered moves, with the record's comments among them.

use super::layout::Layout;
use super::session::Session;
use super::sheet::{self, INK, PAPER, Pen};
use super::words;
use crate::ui::{Canvas, Colour, Point, Rect, lettering};

const COMMENT: Colour = Colour(0x1F4A30);
const NUMBER: Colour = Colour(0x6B6250);

/// Positions are counted by the plies that lead to them.
enum Row {
    Start,
    /// A move's number, and the positions after its two halves. A comment may part them.
    Moves(usize, [Option<usize>; 2]),
    Comment(String),
}

impl Row {
    fn has(&self, ply: usize) -> bool {
        match self {
            Self::Start => ply == 0,
            Self::Moves(_, halves) => halves.contains(&Some(ply)),
            Self::Comment(_) => false,
        }
    }
}

/// The list as it lies in its place.
pub(super) struct MoveList<'a> {
    session: &'a Session,
    layout: &'a Layout,
    rows: Vec<Row>,
    /// The first row in sight.
    pub(super) top: usize,
    in_sight: usize,
}

impl<'a> MoveList<'a> {
    /// Unless it has been scrolled, the list keeps the position on show in sight, and what follows it.
    pub(super) fn new(
        session: &'a Session,
        layout: &'a Layout,
        scrolled_to: Option<usize>,
    ) -> Self {
        let columns =
            lettering::columns(layout.list.width - 1.5 * layout.cell, comment_size(layout));
        let mut rows = Vec::new();
        for ply in 0..=session.plies_listed() {
            match rows.last_mut() {
                None => rows.push(Row::Start),
                _ if ply % 2 == 1 => rows.push(Row::Moves(ply.div_ceil(2), [Some(ply), None])),
                Some(Row::Moves(_, halves)) => halves[1] = Some(ply),
                _ => rows.push(Row::Moves(ply / 2, [None, Some(ply)])),
            }
            if let Some(comment) = session.comment(ply) {
                rows.extend(
                    lettering::wrap(comment, columns)
                        .into_iter()
                        .map(Row::Comment),
                );
            }
        }
        let in_sight = ((layout.list.height / layout.row) as usize).max(1);
        let current = rows.iter().position(|row| row.has(session.plies_shown()));
        let following = current.unwrap_or(0).saturating_sub((in_sight - 1) / 3);
        Self {
            session,
            layout,
            top: scrolled_to
                .unwrap_or(following)
                .min(rows.len().saturating_sub(in_sight)),
            rows,
            in_sight,
        }
    }

    fn rows_in_sight(&self) -> impl Iterator<Item = (&Row, Rect)> {
        let (list, height) = (self.layout.list, self.layout.row);
        let top = list.y + (list.height - self.in_sight as f32 * height) / 2.0;
        let rect =
            move |line: usize| Rect::new(list.x, top + line as f32 * height, list.width, height);
        self.rows[self.top..]
            .iter()
            .zip((0..self.in_sight).map(rect))
    }

    /// Each position in sight, and where it is written.
    fn entries(&self) -> Vec<(usize, Rect)> {
        let mut entries = Vec::new();
        for (row, rect) in self.rows_in_sight() {
            let [_, first, second] = self.columns(rect);
            match *row {
                Row::Start => entries.push((0, first)),
                Row::Moves(_, halves) => {
                    let placed = halves.into_iter().zip([first, second]);
                    entries.extend(placed.filter_map(|(ply, rect)| Some((ply?, rect))));
                }
                Row::Comment(_) => {}
            }
        }
        entries
    }

    /// The places of a row's number and its two halves.
    fn columns(&self, row: Rect) -> [Rect; 3] {
        let cell = self.layout.cell;
        let (number, rest) = row.split_left(0.25 * cell).1.split_left(3.25 * cell);
        let (first, rest) = rest.split_left(6.5 * cell);
        [number, first, rest.split_left(6.5 * cell).0]
    }

    /// The position that is written at a point.
    pub(super) fn ply_at(&self, point: Point) -> Option<usize> {
        let entry = self
            .entries()
            .into_iter()
            .find(|(_, rect)| rect.contains(point));
        entry.map(|(ply, _)| ply)
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, pen: Pen) {
        let (cell, size) = (self.layout.cell, comment_size(self.layout));
        for (row, rect) in self.rows_in_sight() {
            match row {
                Row::Start => {}
                Row::Moves(number, _) => pen.write(
                    canvas,
                    self.columns(rect)[0],
                    &format!("{number:2}."),
                    NUMBER,
                ),
                Row::Comment(line) => {
                    let at = rect.corner().offset(cell / 2.0, (rect.height - size) / 2.0);
                    lettering::write(canvas, at, size, &plainly(line), COMMENT);
                }
            }
        }
        let (game, shown) = (self.session.game(), self.session.plies_shown());
        for (ply, rect) in self.entries() {
            let (text, mut ink) = match ply.checked_sub(1) {
                Some(before) => (
                    words::notation(game, before),
                    sheet::ink_of(game.positions()[before].turn()),
                ),
                None => ("START".into(), NUMBER),
            };
            if ply == shown {
                canvas.fill(rect.split_left(6.0 * cell).0, ink);
                ink = PAPER;
            } else if ply > shown {
                ink = ink.faded(0.62);
            }
            pen.write(
                canvas,
                rect.split_left(cell / 2.0).1.split_left(5.25 * cell).0,
                &text,
                ink,
            );
        }
        self.draw_scroll_bar(canvas);
    }

    fn draw_scroll_bar(&self, canvas: &mut Canvas) {
        if self.rows.len() > self.in_sight {
            let (track, width) = (self.layout.list.inset(2.0), self.layout.cell / 4.0);
            let length =
                (track.height * self.in_sight as f32 / self.rows.len() as f32).max(4.0 * width);
            let share = self.top as f32 / (self.rows.len() - self.in_sight) as f32;
            let y = track.y + share * (track.height - length);
            canvas.fill_rounded(
                Rect::new(track.right() - width, y, width, length),
                width,
                INK.faded(0.45),
            );
        }
    }
}

/// The lettering has none of a word processor's quotes and dashes.
fn plainly(text: &str) -> String {
    let plain = |character| match character {
        '\u{2018}' | '\u{2019}' => '\'',
        '\u{201c}' | '\u{201d}' => '"',
        '\u{2013}' | '\u{2014}' => '-',
        other => other,
    };
    text.chars().map(plain).collect()
}

fn comment_size(layout: &Layout) -> f32 {
    (layout.row * 0.85).round()
}
