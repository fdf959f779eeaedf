//! How the computer chooses: a capture if it sees one, else a shield, else a move at random.
//!
//! It looks one move ahead, and takes the first thing that it finds.

use crate::random::Random;
use crate::square::{Direction, Place};
use crate::{Board, Cell, Edition, Square};

/// Z and Q: a piece, and the way that it will step or jump.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Move {
    pub(crate) from: Place,
    pub(crate) direction: Direction,
}

impl Move {
    /// The cell that many steps along; a negative count looks behind.
    pub(crate) fn ahead(self, steps: i8) -> Place {
        self.from.step(self.direction, steps)
    }
}

/// Lines 9350-9360: one of the three leftmost men of row C steps forwards.
pub(crate) fn opening(random: &mut Random) -> Move {
    let from = Place(57 + random.below(3) as u8);
    let direction = [Direction::DownRight, Direction::DownLeft][random.below(2)];
    Move { from, direction }
}

/// Lines 2004-2007.
pub(crate) fn crown_human_men(board: &mut Board) {
    for place in Square::in_row(0).map(Square::place) {
        if board[place] == Cell::HumanMan {
            board[place] = Cell::HumanKing;
        }
    }
}

/// Lines 2009-2110. The scan crowns the computer's men as it passes them, so a new king can
/// capture at once, and one that the scan does not reach stays a man.
pub(crate) fn capture(board: &mut Board) -> Option<Move> {
    Place::scan().find_map(|place| {
        if board[place] == Cell::ComputerMan && is_crowning_row(place) {
            board[place] = Cell::ComputerKing;
        }
        capture_from(board, place)
    })
}

/// Line 2030: row H.
pub(crate) fn is_crowning_row(place: Place) -> bool {
    (24..=27).contains(&place.0)
}

/// Lines 8000-8050.
pub(crate) fn capture_from(board: &Board, from: Place) -> Option<Move> {
    moves_from(board, from)
        .find(|jump| board[jump.ahead(1)].is_human() && board[jump.ahead(2)] == Cell::Empty)
}

/// Lines 2240-2305, the "intelligent move": fill the square behind a piece that has an enemy
/// next to it.
///
/// Lines 2270-2280 seem meant to let only a king do that backwards, but line 2290 then accepts a
/// man in every case. Nor does anything ask whether the enemy could jump that way.
pub(crate) fn shield(board: &Board) -> Option<Move> {
    Place::scan()
        .filter(|&place| board[place].is_computer())
        .flat_map(|from| Direction::ALL.map(|direction| Move { from, direction }))
        .find(|threat| {
            board[threat.ahead(1)].is_human()
                && board[threat.ahead(-1)] == Cell::Empty
                && board[threat.ahead(-2)].is_computer()
        })
        .map(|threat| Move {
            from: threat.ahead(-2),
            ..threat
        })
}

/// Lines 2348-2439 with IT=0: a random step that looks safe.
pub(crate) fn safe_random_move(
    board: &Board,
    edition: Edition,
    random: &mut Random,
) -> Option<Move> {
    draw_lots(board, random, |step| looks_safe(board, step, edition))
}

/// Lines 2355-2439 with IT=1: any random step.
pub(crate) fn any_random_move(board: &Board, random: &mut Random) -> Option<Move> {
    draw_lots(board, random, |_| true)
}

/// Lines 2355-2436: draws the 49 places without replacement, sentinels and all, until one holds a
/// piece with an acceptable step.
fn draw_lots(
    board: &Board,
    random: &mut Random,
    acceptable: impl Fn(Move) -> bool,
) -> Option<Move> {
    let mut undrawn: Vec<Place> = Place::scan().collect();
    while !undrawn.is_empty() {
        let from = undrawn.swap_remove(random.below(undrawn.len()));
        let step = moves_from(board, from)
            .find(|&step| board[step.ahead(1)] == Cell::Empty && acceptable(step));
        if step.is_some() {
            return step;
        }
    }
    None
}

/// Line 2406: no enemy on the other three cells that touch the landing square.
///
/// The original has `ABS (D-25)>1` for `ABS (D-2.5)>1`. That is always true, so it looks to the
/// piece's left whichever way it is going.
pub(crate) fn looks_safe(board: &Board, step: Move, edition: Edition) -> bool {
    let two_rows_on = if step.direction.is_down() { -13 } else { 13 };
    let beside = if step.direction.is_left() || edition == Edition::Original {
        1
    } else {
        -1
    };
    [
        step.ahead(2),
        step.from.offset(two_rows_on),
        step.from.offset(beside),
    ]
    .into_iter()
    .all(|place| !board[place].is_human())
}

/// Lines 2020, 2380, 2400 and 8010: four directions for a king, the first two for a man.
fn moves_from(board: &Board, from: Place) -> impl Iterator<Item = Move> {
    let count = match board[from] {
        Cell::ComputerKing => 4,
        Cell::ComputerMan => 2,
        _ => 0,
    };
    Direction::ALL[..count]
        .iter()
        .map(move |&direction| Move { from, direction })
}
