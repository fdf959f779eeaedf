//! How the computer chooses: a capture if it sees one, else a shield, else a move at random.
//!
//! It looks one move ahead, and takes the first thing that it finds.

use crate::random::Random;
use crate::square::{Direction, Place};
use crate::{Board, Cell, Edition, PassedOver, Reason, Square};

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
pub(crate) fn shield(board: &Board) -> Option<(Move, Reason)> {
    Place::scan()
        .filter(|&place| board[place].is_computer())
        .flat_map(|from| Direction::ALL.map(|direction| Move { from, direction }))
        .find(|threat| {
            board[threat.ahead(1)].is_human()
                && board[threat.ahead(-1)] == Cell::Empty
                && board[threat.ahead(-2)].is_computer()
        })
        .map(|threat| {
            let from = threat.ahead(-2);
            let skips_2280 = board[threat.ahead(1)] == Cell::HumanMan && threat.direction.is_down();
            let reason = Reason::Shield {
                shielded: threat.from,
                threat: threat.ahead(1),
                by_kings_line: board[from] == Cell::ComputerKing && !skips_2280,
            };
            (Move { from, ..threat }, reason)
        })
}

/// Lines 2348-2439: draws the 49 places without replacement, sentinels and all, until one holds a
/// piece with a step that looks safe. Failing that it draws them all again, for any step.
pub(crate) fn random_move(
    board: &Board,
    edition: Edition,
    random: &mut Random,
) -> Option<(Move, Reason)> {
    let (mut draws, mut passed_over) = (0, Vec::new());
    for must_look_safe in [true, false] {
        let mut undrawn: Vec<Place> = Place::scan().collect();
        while !undrawn.is_empty() {
            let piece = undrawn.swap_remove(random.below(undrawn.len()));
            draws += 1;
            let mut steps = moves_from(board, piece)
                .filter(|step| board[step.ahead(1)] == Cell::Empty)
                .peekable();
            if board[piece].is_computer() && steps.peek().is_none() {
                passed_over.push(PassedOver::Blocked { piece });
            }
            for step in steps {
                let Some(enemy) = enemy_near(board, step, edition).filter(|_| must_look_safe)
                else {
                    let reason = Reason::Random {
                        draws,
                        looked_safe: must_look_safe,
                        passed_over,
                    };
                    return Some((step, reason));
                };
                let to = step.ahead(1);
                passed_over.push(PassedOver::Unsafe { piece, to, enemy });
            }
        }
    }
    None
}

/// Line 2406: an enemy on one of the other three cells that touch the landing square.
///
/// The original has `ABS (D-25)>1` for `ABS (D-2.5)>1`. That is always true, so it looks to the
/// piece's left whichever way it is going.
pub(crate) fn enemy_near(board: &Board, step: Move, edition: Edition) -> Option<Place> {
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
    .find(|&place| board[place].is_human())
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
