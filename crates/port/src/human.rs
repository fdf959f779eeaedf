//! The player's move, lines 1060-1460: two answers are decoded, and obeyed without a check.

use crate::charset::{self, SPACE};
use crate::square::Place;
use crate::{Answer, Board, Cell, Edition, Ending, Quirk, Quirks, Square};

const CODE_OF_1: u8 = 29;
const CODE_OF_A: u8 = 38;
const CODE_OF_K: u8 = 48;

/// B$ or C$: an answer cut or padded to two characters, as the DIMs of lines 9210-9220 make it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Name([u8; 2]);

impl Name {
    const BLANK: Self = Self([SPACE; 2]);
    /// Line 9225.
    const NO_MOVE_YET: Self = Self([CODE_OF_K, SPACE]);

    pub(crate) fn from_answer(answer: &Answer) -> Self {
        let mut codes = charset::codes(answer.as_str());
        Self([(); 2].map(|()| codes.next().unwrap_or(SPACE)))
    }

    fn of(square: Square) -> Self {
        Self([
            CODE_OF_A + square.row() as u8,
            CODE_OF_1 + square.column() as u8,
        ])
    }

    pub(crate) fn codes(self) -> [u8; 2] {
        self.0
    }

    pub(crate) fn starts_with(self, letter: char) -> bool {
        charset::code(letter) == Some(self.0[0])
    }

    /// Lines 1060-1070. Codes run far past 9, so different names can have one key.
    fn key(self) -> u16 {
        u16::from(self.0[0]) * 10 + u16::from(self.0[1])
    }

    /// Lines 1090-1400: the square whose name has the same key.
    fn square(self) -> Option<Square> {
        let from_a1 = usize::from(self.key().checked_sub(Self([CODE_OF_A, CODE_OF_1]).key())?);
        Square::at(from_a1 / 10, from_a1 % 10)
    }
}

/// Lines 1090-1400: where the table sends a square's key. Line 1180 gives C4 the cell of C8.
fn looked_up(named: Square, edition: Edition) -> Square {
    match (edition, named.row(), named.column()) {
        (Edition::Original, 2, 3) => Square::at(2, 7).unwrap_or(named),
        _ => named,
    }
}

/// What lines 1060-1400 make of an answer that should name a square.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decoding {
    /// The answer, cut or padded to two characters.
    pub name: String,
    /// Ten times the code of the first character, plus that of the second.
    pub key: u16,
    /// The line of the table that has this key, if any has.
    pub line: Option<u16>,
    /// The cell that the line gives. With none, the cell of the move before is used again.
    pub place: Option<Place>,
}

impl Answer {
    /// How the program reads this as one end of a move.
    ///
    /// ```
    /// use draughts_port::{Answer, Edition};
    ///
    /// let decoding = "F3".parse::<Answer>()?.decode(Edition::Original);
    /// assert_eq!((decoding.key, decoding.line), (461, Some(1300)));
    /// assert_eq!(decoding.place.map(|place| place.subscript()), Some(39));
    /// # Ok::<(), draughts_port::AnswerError>(())
    /// ```
    pub fn decode(&self, edition: Edition) -> Decoding {
        let name = Name::from_answer(self);
        let named = name.square();
        Decoding {
            name: format!("{self:2.2}"),
            key: name.key(),
            line: named.map(|it| 1090 + 10 * (4 * it.row() + it.column() / 2) as u16),
            place: named.map(|it| looked_up(it, edition).place()),
        }
    }
}

/// One end of the move: B$ with B(1), or C$ with B(2).
#[derive(Clone, Copy, Debug)]
pub(crate) struct End {
    pub(crate) name: Name,
    /// `None` is the zero that DIM left there.
    square: Option<Square>,
}

impl End {
    /// Lines 1080-1410. `slip` is what to call line 1180's mistake at this end of the move.
    fn decode(&mut self, edition: Edition, slip: Quirk, quirks: &mut Quirks) -> Option<Square> {
        match self.name.square() {
            None => quirks.note(Quirk::Stale, self.square.is_some()),
            Some(named) => {
                let found = looked_up(named, edition);
                quirks.note(slip, found != named);
                quirks.note(Quirk::Alias, self.name != Name::of(named));
                self.square = Some(found);
            }
        }
        self.square
    }
}

/// MOVE: whether the program takes the player's move for a capture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stride {
    Step,
    Jump,
}

/// The move being typed, over what is left of the one before.
#[derive(Clone, Debug)]
pub(crate) struct HumanMove {
    pub(crate) from: End,
    pub(crate) to: End,
}

impl HumanMove {
    /// Lines 9210-9240.
    pub(crate) fn new() -> Self {
        Self {
            from: End {
                name: Name::BLANK,
                square: None,
            },
            to: End {
                name: Name::NO_MOVE_YET,
                square: None,
            },
        }
    }

    /// Lines 1060-1460.
    pub(crate) fn play(
        &mut self,
        board: &mut Board,
        edition: Edition,
        quirks: &mut Quirks,
    ) -> Result<Stride, Ending> {
        let from = self.from.decode(edition, Quirk::C4From, quirks);
        let to = self.to.decode(edition, Quirk::C4To, quirks);
        let (Some(from), Some(to)) = (from, to) else {
            quirks.note(Quirk::Error3, true);
            return Err(Ending::SubscriptWrong);
        };
        note_liberties(board, from, to, quirks);

        let (from, to) = (from.place(), to.place());
        board.shift(from, to);
        if from.0.abs_diff(to.0) <= 7 {
            return Ok(Stride::Step);
        }
        let midpoint = midpoint(from, to);
        quirks.note(Quirk::HalfMidpoint, (from.0 + to.0) % 2 == 1);
        quirks.note(Quirk::GhostSquare, board[midpoint] == Cell::Sentinel);
        board[midpoint] = Cell::Empty;
        Ok(Stride::Jump)
    }
}

/// Line 1460. BASIC rounds a subscript to the nearest whole number, and a half upwards.
fn midpoint(from: Place, to: Place) -> Place {
    Place((from.0 + to.0).div_ceil(2))
}

/// The checks that the program does not make.
fn note_liberties(board: &Board, from: Square, to: Square, quirks: &mut Quirks) {
    let piece = board.at(from);
    let rows = from.row().abs_diff(to.row());
    let diagonal = rows == from.column().abs_diff(to.column());
    let may_go_that_way =
        piece == Cell::HumanKing || (piece == Cell::HumanMan && to.row() < from.row());
    let in_reach =
        rows == 1 || (rows == 2 && board[midpoint(from.place(), to.place())].is_computer());
    let legal = diagonal && may_go_that_way && in_reach && board.at(to) == Cell::Empty;

    quirks.note(Quirk::SelfMove, from == to && piece != Cell::Empty);
    quirks.note(Quirk::MovesEnemy, piece.is_computer());
    quirks.note(Quirk::Unchecked, !legal);
    quirks.note(
        Quirk::LateCrown,
        piece == Cell::HumanMan && to.row() == 0 && from != to,
    );
}
