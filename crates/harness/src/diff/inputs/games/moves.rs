//! The moves that a generated player thinks of, and how it types them.

use std::iter;

use draughts_port::{Answer, Board, Cell, Square};

use super::situation::{ABOVE_KEYS, BELOW_KEYS};
use crate::diff::inputs::answers::REPLIES;
use crate::diff::inputs::dice::Dice;
use crate::diff::inputs::grid::{self, DIRECTIONS, Grid};
use crate::diff::inputs::typing::{typed, yes_or_no};
use crate::rules::Move;

/// Every character that an answer may hold.
const TYPEABLE: &str = " £$:?()><=+-*/;,.0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

impl Move {
    /// Anything to anywhere, as the program allows, but mostly to where it will be noticed.
    pub(super) fn lawless(board: &Board, random: &mut Dice) -> Self {
        let grid = Grid::of(board);
        let is_king = |cell| matches!(cell, Cell::HumanKing | Cell::ComputerKing);
        let from = match random.u8(..26) {
            0..9 => pick(random, |square| board.at(square).is_human()),
            9..18 => pick(random, |square| board.at(square).is_computer()),
            18..24 => pick(random, |square| is_king(board.at(square))),
            _ => pick(random, |_| true),
        };
        let faces = |square: Square, steps: i8, wanted: fn(Cell) -> bool| {
            let beside = |direction| grid.at(grid::place(square) + steps * direction);
            DIRECTIONS.map(beside).into_iter().any(wanted)
        };
        let to = match random.u8(..15) {
            0..3 => pick(random, |square| faces(square, 1, Cell::is_computer)),
            3..5 => pick(random, |square| faces(square, 2, Cell::is_computer)),
            5..7 => pick(random, |square| !grid::is_jump(from, square)),
            7 => pick(random, |square| square.row() % 7 == 0),
            8..11 => {
                let steps = random.i8(1..=3);
                pick(random, |square| faces(square, steps, is_king))
            }
            _ => pick(random, |_| true),
        };
        Self { from, to }
    }
}

/// A square that is wanted, or failing that any.
fn pick(random: &mut Dice, wanted: impl Fn(Square) -> bool) -> Square {
    let any = |_| {
        let (row, index) = (random.usize(0..8), random.usize(0..4));
        Square::at(row, 2 * index + 1 - row % 2).expect("this column is dark in this row")
    };
    let mut tries = (0..40).map(any).enumerate();
    let found = tries.find(|&(count, square)| wanted(square) || count == 39);
    found.expect("the last try is always taken").1
}

/// Each character that can be typed, with its code.
fn coded() -> impl Iterator<Item = (char, u16)> {
    TYPEABLE.chars().zip(iter::once(0).chain(12..))
}

fn code(character: char) -> u16 {
    let found = coded().find(|&(it, _)| it == character);
    found.map_or(0, |(_, code)| code)
}

/// Lines 1060-1070.
pub(super) fn key(answer: &str) -> u16 {
    let mut codes = answer.chars().map(code);
    codes.next().unwrap_or(0) * 10 + codes.next().unwrap_or(0)
}

/// The square that has a key in lines 1090-1400.
pub(super) fn square(key: u16) -> Option<Square> {
    const A1: u16 = 409;
    let from_a1 = usize::from(key.checked_sub(A1)?);
    Square::at(from_a1 / 10, from_a1 % 10)
}

/// The square that the program takes an answer for, but for line 1180's slip.
pub(crate) fn named_square(answer: &Answer) -> Option<Square> {
    square(key(answer.as_str()))
}

/// A square's name as a careless or curious person might type it.
pub(super) fn garbled(square: Square, random: &mut Dice) -> Answer {
    let name = square.to_string();
    typed(match random.u8(..16) {
        0..4 => alias(key(&name), random),
        // Light squares, and the keys between the rows.
        4..8 => alias(random.u16(BELOW_KEYS..=ABOVE_KEYS), random),
        8 => String::new(),
        9 => format!("K{}", junk(1, random)),
        10 => name.chars().rev().collect(),
        11 => name + &junk(random.usize(1..4), random),
        12 if random.u8(..8) == 0 => name + &junk(random.usize(0..Answer::MAX_LENGTH - 1), random),
        _ => junk(random.usize(1..4), random),
    })
}

/// Two characters that have this key.
fn alias(key: u16, random: &mut Dice) -> String {
    let pair = |(first, code): (char, u16)| {
        let rest = key.checked_sub(code * 10)?;
        let (second, _) = coded().find(|&(_, code)| code == rest)?;
        Some([first, second])
    };
    let pairs: Vec<[char; 2]> = coded().filter_map(pair).collect();
    random.choice(&pairs).into_iter().flatten().collect()
}

fn junk(length: usize, random: &mut Dice) -> String {
    let characters: Vec<char> = TYPEABLE.chars().collect();
    let any = || characters[random.usize(0..characters.len())];
    iter::repeat_with(any).take(length).collect()
}

/// An answer to a question that expects `Y` or `N`.
pub(super) fn any_reply(random: &mut Dice) -> Answer {
    typed(REPLIES[random.usize(0..REPLIES.len())])
}

/// From any square to any other, and `Y` or `N` in case that is a jump.
pub(crate) fn any_move(random: &mut Dice) -> Vec<Answer> {
    let [from, to] = [(); 2].map(|()| typed(pick(random, |_| true)));
    vec![from, to, yes_or_no(random.bool())]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_alias_has_its_squares_key() {
        let mut random = Dice::with_seed(1);
        for named in Square::all() {
            let alias = alias(key(&named.to_string()), &mut random);
            assert_eq!(square(key(&alias)), Some(named), "{alias}");
        }
        assert_eq!(key("AB"), key("B1"));
    }
}
