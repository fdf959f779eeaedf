//! From the squares that a player names to the moves that they mean, or to why they mean none.

use std::str::FromStr;

use crate::moves::Move;
use crate::position::Position;
use crate::square::{Side, Square, squares};

/// Text that names no square.
#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
#[error("{0:?} is not a square from 1 to 32")]
pub struct NotASquare(String);

impl NotASquare {
    pub(crate) fn new(text: &str) -> Self {
        Self(text.chars().take(20).collect())
    }
}

/// Reads a number, or a name such as `a1`, which is square 29.
impl FromStr for Square {
    type Err = NotASquare;

    fn from_str(text: &str) -> Result<Self, NotASquare> {
        match *text.to_ascii_lowercase().as_bytes() {
            [file @ b'a'..=b'h', rank @ b'1'..=b'8'] => Self::at(b'8' - rank, file - b'a'),
            _ => text.parse().ok().and_then(Self::new),
        }
        .ok_or_else(|| NotASquare::new(text))
    }
}

/// Why some squares are not the start of a legal move.
#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum Objection {
    #[error("there is no piece on {0}")]
    NoPiece(Square),
    #[error("the piece on {0} belongs to the other side")]
    NotYours(Square),
    #[error("capturing is compulsory: jump from {}", either(.0))]
    MustCapture(Vec<Square>),
    #[error("the piece on {0} is blocked")]
    Blocked(Square),
    #[error("{0} is occupied")]
    Occupied(Square),
    #[error("only a king moves backwards")]
    Backwards,
    #[error("the piece on {0} must jump to {to}", to = either(.1))]
    MustJumpTo(Square, Vec<Square>),
    #[error("the jump must go on from {0} to {to}", to = either(.1))]
    MustJumpOn(Square, Vec<Square>),
    #[error("the move ends on {0}")]
    EndsOn(Square),
    #[error("there is nothing to capture between {0} and {1}")]
    NothingToJump(Square, Square),
    #[error("{0} to {1} is not a diagonal step or jump")]
    OutOfReach(Square, Square),
}

fn either(squares: &[Square]) -> String {
    squares
        .iter()
        .map(Square::to_string)
        .collect::<Vec<_>>()
        .join(" or ")
}

impl Position {
    /// The legal moves that notation with these squares may mean.
    ///
    /// A whole route means itself. Otherwise any of the landings before the last may be left out.
    ///
    /// ```
    /// # use draughts_checkers::{Position, Square};
    /// let position: Position = "B:W14,15,22,23:B10".parse()?;
    /// let named = [10, 26].map(|number| Square::new(number).unwrap());
    /// assert_eq!(format!("{:?}", position.moves_named(&named)), "[10x17x26, 10x19x26]");
    /// # Ok::<(), draughts_checkers::FenError>(())
    /// ```
    pub fn moves_named(&self, named: &[Square]) -> Vec<Move> {
        let [from, between @ .., to] = named else {
            return Vec::new();
        };
        let mut moves = self.legal_moves();
        moves.retain(|it| {
            it.from() == *from && it.to() == *to && {
                let route = it.route();
                let mut landings = route[1..route.len() - 1].iter();
                between
                    .iter()
                    .all(|square| landings.any(|landing| landing == square))
            }
        });
        match moves.iter().find(|it| it.route() == named) {
            Some(&exact) => vec![exact],
            None => moves,
        }
    }

    /// A legal move as players write it: by its ends, or by its whole route if another has those ends.
    pub fn notation(&self, played: Move) -> String {
        let (from, to) = (played.from(), played.to());
        if played.is_capture() && self.moves_named(&[from, to]) == [played] {
            format!("{from}x{to}")
        } else {
            played.to_string()
        }
    }

    /// The squares that may come next in a route: with none so far, the pieces that can move.
    pub fn next_squares(&self, route: &[Square]) -> Vec<Square> {
        let next = |it: &Move| it.route().strip_prefix(route)?.first().copied();
        let mut next: Vec<_> = self.legal_moves().iter().filter_map(next).collect();
        next.sort();
        next.dedup();
        next
    }

    /// What is wrong with a route, unless it is a legal move or the start of one.
    pub fn objection(&self, route: &[Square]) -> Option<Objection> {
        let good = (0..route.len())
            .find(|&good| !self.next_squares(&route[..good]).contains(&route[good]))?;
        let (start, bad) = (route[0], route[good]);
        let Some(piece) = self.piece_at(start) else {
            return Some(Objection::NoPiece(start));
        };
        if piece.side != self.turn {
            return Some(Objection::NotYours(start));
        }
        let compulsion = self
            .must_capture()
            .then(|| Objection::MustCapture(squares(self.jumpers()).collect()));
        let Some(&at) = route[..good].last() else {
            return compulsion.or(Some(Objection::Blocked(start)));
        };
        let onward = self.next_squares(&route[..good]);
        let distance = (
            at.row().abs_diff(bad.row()),
            at.column().abs_diff(bad.column()),
        );
        let backwards = distance.0 > 0 && (bad.row() < at.row()) == (self.turn == Side::Black);
        Some(match distance {
            _ if onward.is_empty() => Objection::EndsOn(at),
            _ if good > 1 => Objection::MustJumpOn(at, onward),
            _ if self.piece_at(bad).is_some() => Objection::Occupied(bad),
            _ if backwards && !piece.king => Objection::Backwards,
            (2, 2) => Objection::NothingToJump(at, bad),
            (1, 1) => compulsion?,
            _ if self.must_capture() => Objection::MustJumpTo(at, onward),
            _ => Objection::OutOfReach(at, bad),
        })
    }
}
