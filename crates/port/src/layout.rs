//! Every PRINT statement of the listing.

use crate::charset::{GREY, INVERSE, SPACE};
use crate::human::Name;
use crate::{Board, Ending, Score, Screen, Square};

/// Where A1 is printed.
const BOARD_TOP: usize = 5;
const BOARD_LEFT: usize = 10;

const INVERSE_ZERO: u8 = 156;
const INVERSE_A: u8 = 166;

impl Square {
    /// The dark square that is printed at a row and column of the screen, if any.
    pub fn on_screen(row: usize, column: usize) -> Option<Self> {
        Self::at(row.checked_sub(BOARD_TOP)?, column.checked_sub(BOARD_LEFT)?)
    }
}

/// Line 9300.
pub(crate) fn offer_first_move(screen: &mut Screen) {
    screen
        .at(10, 4)
        .inverse("DO YOU WANT THE FIRST MOVE?")
        .tab(9)
        .spaces(1)
        .inverse("Y OR N?")
        .spaces(1);
}

/// Lines 1000-1015. Line 9225 uses `K` to mean "no move yet", so a move to `K9` hides the line too.
pub(crate) fn ask_from(screen: &mut Screen, last_to: Name) {
    if !last_to.starts_with('K') {
        screen
            .at(16, 3)
            .text("YOUR LAST MOVE WAS TO ")
            .codes(last_to.codes());
    }
    screen.at(17, 4).text("THIS MOVE ? LETTER,NO.  ");
}

/// Line 1030.
pub(crate) fn ask_to(screen: &mut Screen, from: Name) {
    screen
        .at(17, 14)
        .text(" FROM ")
        .codes(from.codes())
        .text(" TO ? ");
}

/// Line 1050.
pub(crate) fn stand_by(screen: &mut Screen, to: Name) {
    screen
        .at(17, 25)
        .spaces(1)
        .codes(to.codes())
        .comma()
        .inverse("STAND BY");
}

/// Lines 7010-7020. The second runs on into row 18, and so wipes STAND BY.
pub(crate) fn clear_messages(screen: &mut Screen) {
    screen.at(16, 0).spaces(32);
    screen.at(17, 0).spaces(44);
}

/// Line 7090. A score is one character, and after 9 in the character set comes A.
pub(crate) fn score(screen: &mut Screen, score: Score) {
    screen
        .at(2, 4)
        .inverse("COMPUTER")
        .codes([SPACE, INVERSE_ZERO + score.computer])
        .comma()
        .spaces(2)
        .inverse("HUMAN")
        .codes([SPACE, INVERSE_ZERO + score.human]);
}

/// Lines 7100-7190.
pub(crate) fn board(screen: &mut Screen, board: &Board) {
    const BLOCK: u8 = SPACE | INVERSE;
    for row in [BOARD_TOP - 1, BOARD_TOP + 8] {
        screen
            .at(row, BOARD_LEFT - 2)
            .codes([BLOCK, GREY])
            .inverse("12345678")
            .codes([GREY, BLOCK]);
    }
    for row in 0..8 {
        let mut squares = [SPACE; 8];
        for square in Square::in_row(row) {
            squares[square.column()] = board.at(square) as u8;
        }
        let letter = INVERSE_A + row;
        screen
            .at(BOARD_TOP + usize::from(row), BOARD_LEFT - 2)
            .codes([letter, GREY])
            .codes(squares)
            .codes([GREY, letter]);
    }
}

/// Lines 7210, 7230 and 7240.
pub(crate) fn announce(screen: &mut Screen, ending: Ending) {
    let (column, words) = match ending {
        Ending::Conceded => (7, "I CONCEDE THE GAME"),
        Ending::ComputerWon => (12, "I WIN"),
        Ending::HumanWon => (10, "YOU WIN"),
        Ending::SubscriptWrong => return,
    };
    screen.at(17, column).inverse(words);
}

/// Line 7270.
pub(crate) fn ask_jump_again(screen: &mut Screen) {
    screen.at(15, 2).text("CAN YOU JUMP AGAIN?(Y OR N)");
}

/// Line 7290.
pub(crate) fn clear_jump_again(screen: &mut Screen) {
    screen.at(15, 2).spaces(30);
}
