//! Positions as text: the side to move, then each side's squares.

use std::fmt;
use std::str::FromStr;

use crate::notation::NotASquare;
use crate::position::Position;
use crate::square::{Bits, Side, Square, squares};

/// Why some text is not a position.
#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
pub enum FenError {
    /// The text is not three fields, or they do not open with the letters that they should.
    #[error("a FEN is the side to move and then each side's squares, as in B:W18,K27:B10,11")]
    Shape,
    /// An entry in a side's list is not a square or a range of squares.
    #[error(transparent)]
    NotASquare(NotASquare),
    /// Two pieces share a square.
    #[error("square {0} is listed twice")]
    Twice(Square),
}

impl FromStr for Position {
    type Err = FenError;

    fn from_str(text: &str) -> Result<Self, FenError> {
        let text = text
            .trim()
            .trim_matches('"')
            .trim_end_matches('.')
            .to_ascii_uppercase();
        let mut fields = text.split(':').map(str::trim).filter(|it| !is_counter(it));
        let turn = match fields.next().and_then(split_side) {
            Some((turn, "")) => turn,
            _ => return Err(FenError::Shape),
        };
        let mut list = || fields.next().and_then(split_side).ok_or(FenError::Shape);
        let lists = [list()?, list()?];
        if lists[0].0 == lists[1].0 || fields.next().is_some() {
            return Err(FenError::Shape);
        }
        let mut position = Self {
            own: 0,
            other: 0,
            kings: 0,
            turn,
        };
        for (side, list) in lists {
            for entry in list.split(',').map(str::trim).filter(|it| !it.is_empty()) {
                position.place(side, entry)?;
            }
        }
        Ok(position)
    }
}

/// Whether a field is a half-move or move counter, as in the `:H0:F1` that some programs append.
fn is_counter(field: &str) -> bool {
    field
        .strip_prefix(['H', 'F'])
        .is_some_and(|count| count.parse::<u32>().is_ok())
}

fn split_side(field: &str) -> Option<(Side, &str)> {
    match field.split_at_checked(1)? {
        ("B", rest) => Some((Side::Black, rest)),
        ("W", rest) => Some((Side::White, rest)),
        _ => None,
    }
}

impl Position {
    /// Adds the pieces of an entry such as `7`, `K7` or `1-12`.
    fn place(&mut self, side: Side, entry: &str) -> Result<(), FenError> {
        let range = entry.strip_prefix('K').unwrap_or(entry);
        let (first, last) = range.split_once('-').unwrap_or((range, range));
        let square = |number: &str| number.trim().parse::<Square>().ok();
        let (first, last) = square(first)
            .zip(square(last))
            .filter(|(first, last)| first <= last)
            .ok_or_else(|| FenError::NotASquare(NotASquare::new(entry)))?;
        let added: Bits = Square::all()
            .filter(|it| (first..=last).contains(it))
            .map(Square::bit)
            .sum();
        if let Some(square) = squares(added & (self.own | self.other)).next() {
            return Err(FenError::Twice(square));
        }
        if side == self.turn {
            self.own |= added;
        } else {
            self.other |= added;
        }
        if entry.starts_with('K') {
            self.kings |= added;
        }
        Ok(())
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |side| {
            let is_king = |square: Square| self.kings & square.bit() != 0;
            let crown = |square| if is_king(square) { "K" } else { "" };
            let entries = squares(self.pieces(side)).map(|it| format!("{}{it}", crown(it)));
            entries.collect::<Vec<_>>().join(",")
        };
        let turn = if self.turn == Side::Black { 'B' } else { 'W' };
        write!(f, "{turn}:W{}:B{}", list(Side::White), list(Side::Black))
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
