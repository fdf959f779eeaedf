//! Standard checkers: the library, its commands, and the game in a terminal and a window.

mod commands;
mod pdn;
mod properties;
mod rules;
mod search;
mod terminal;

use draughts_checkers::{Game, Move, Position};

fn position(fen: &str) -> Position {
    fen.parse().unwrap()
}

/// The game that these moves, written in full and parted by spaces, make from a position.
#[track_caller]
fn played(fen: &str, moves: &str) -> Game {
    let mut game = Game::new(position(fen));
    for written in moves.split_whitespace() {
        let mut legal = game.position().legal_moves().into_iter();
        let found = legal.find(|it| it.to_string() == written).expect(written);
        game.play(found).unwrap();
    }
    game
}

fn written(moves: &[Move]) -> String {
    moves
        .iter()
        .map(Move::to_string)
        .collect::<Vec<_>>()
        .join(" ")
}

/// The one game in a file's text.
#[track_caller]
fn game_in(text: &str) -> Game {
    let records: Vec<_> = draughts_checkers::pdn::read(text).collect();
    assert_eq!(records.len(), 1, "{text}");
    records[0].as_ref().expect(text).game().clone()
}

const START: &str = "B:W21-32:B1-12";
