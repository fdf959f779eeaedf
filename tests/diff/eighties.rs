//! `checkers --level 1980s` against the port, wherever the port's choice is legal.

use std::collections::{HashMap, HashSet};

use draughts_checkers::{self as checkers, Level, Opponent, Position};
use draughts_port::{
    Board, Cell, Decision, Edition, Game, PassedOver, Phase, Place, Prompt, Reason, Square,
};
use fastrand::Rng;

const GAMES: u16 = 150;
/// Enough that a choice among twelve pieces is all but sure to come up.
const ASKINGS: usize = 200;

/// How the port's board is numbered: with the computer as Black, or turned round.
#[derive(Clone, Copy)]
struct Numbering {
    is_turned: bool,
}

impl Numbering {
    fn number(self, square: Square) -> u8 {
        let number = (4 * square.row() + square.column() / 2 + 1) as u8;
        if self.is_turned { 33 - number } else { number }
    }

    /// The position, with the men on the far rows crowned, as the program is about to crown them.
    fn position(self, board: &Board, computer_to_move: bool) -> Position {
        let pieces = |man, king, far_row| {
            let entry = |square: Square| {
                let (cell, number) = (board.at(square), self.number(square));
                let crown = if cell == king || square.row() == far_row {
                    "K"
                } else {
                    ""
                };
                [man, king]
                    .contains(&cell)
                    .then(|| format!("{crown}{number}"))
            };
            Square::all()
                .filter_map(entry)
                .collect::<Vec<_>>()
                .join(",")
        };
        let computers = pieces(Cell::ComputerMan, Cell::ComputerKing, 7);
        let humans = pieces(Cell::HumanMan, Cell::HumanKing, 0);
        let [computer, human] = if self.is_turned {
            ['W', 'B']
        } else {
            ['B', 'W']
        };
        let turn = if computer_to_move { computer } else { human };
        format!("{turn}:{computer}{computers}:{human}{humans}")
            .parse()
            .unwrap()
    }

    fn route(self, places: impl IntoIterator<Item = Place>) -> Vec<u8> {
        places
            .into_iter()
            .map(|it| self.number(it.square().unwrap()))
            .collect()
    }
}

fn route(chosen: checkers::Move) -> Vec<u8> {
    chosen.route().iter().map(|it| it.number()).collect()
}

/// The board before each of the computer's turns in a game of random legal moves, and the turn.
fn turns(seed: u16) -> Vec<(Board, Vec<Decision>)> {
    let (numbering, mut random) = (Numbering { is_turned: false }, Rng::with_seed(seed.into()));
    let mut game = Game::new(Edition::Original, seed);
    let mut turns = Vec::new();
    let mut give = |game: &mut Game, answer: &str| {
        let mut board = game.board().clone();
        game.answer(&answer.parse().unwrap());
        let undecided = game.moments().take_while(|it| it.decision.is_none());
        board = undecided.last().map_or(board, |it| it.board.clone());
        let decisions: Vec<_> = game
            .moments()
            .filter_map(|it| it.decision.clone())
            .collect();
        turns.extend((!decisions.is_empty()).then_some((board, decisions)));
    };
    give(&mut game, "Y");
    for _ in 0..60 {
        let mut moves = numbering.position(game.board(), false).legal_moves();
        // Line 1180 would send these astray, and open invisible squares.
        moves.retain(|&it| !route(it).contains(&numbering.number(Square::at(2, 3).unwrap())));
        let Some(chosen) = random.choice(moves).map(route) else {
            break;
        };
        let name = |number: u8| {
            Square::all()
                .nth(usize::from(number) - 1)
                .unwrap()
                .to_string()
        };
        for (count, hop) in (2..).zip(chosen.windows(2)) {
            give(&mut game, &name(hop[0]));
            give(&mut game, &name(hop[1]));
            if game.prompt() == Some(Prompt::JumpAgain) {
                give(&mut game, if count < chosen.len() { "Y" } else { "N" });
            }
        }
        if game.prompt().is_none() {
            break;
        }
    }
    turns
}

#[test]
fn the_1980s_level_chooses_as_the_port_does() {
    let mut opponent = Opponent::new(Level::Eighties, 1);
    let mut checked: HashMap<Phase, usize> = HashMap::new();
    for seed in 0..GAMES {
        let numbering = Numbering {
            is_turned: seed % 2 == 1,
        };
        for (board, turn) in turns(seed) {
            let position = numbering.position(&board, true);
            let ports = numbering.route(
                [turn[0].from]
                    .into_iter()
                    .chain(turn.iter().map(|it| it.to)),
            );
            if !position
                .legal_moves()
                .into_iter()
                .any(|it| route(it) == ports)
            {
                // Only a man that shields backwards breaks the rules.
                assert_eq!(
                    (turn[0].phase(), turn[0].piece),
                    (Phase::Shield, Cell::ComputerMan)
                );
                continue;
            }
            let game = checkers::Game::new(position);
            let mut ask = || route(opponent.choose_within(&game, |_| 1.0).unwrap());
            if let Reason::Random {
                looked_safe,
                passed_over,
                ..
            } = &turn[0].reason
            {
                // The two draw their lots differently, but from the same moves.
                let choices: HashSet<_> = (0..ASKINGS).map(|_| ask()).collect();
                assert!(choices.contains(&ports), "{position}: {ports:?}");
                for refusal in passed_over.iter().filter(|_| *looked_safe) {
                    if let &PassedOver::Unsafe { piece, to, .. } = refusal {
                        assert!(
                            !choices.contains(&numbering.route([piece, to])),
                            "{position}"
                        );
                    }
                }
            } else {
                assert_eq!(ask(), ports, "{position}");
            }
            *checked.entry(turn[0].phase()).or_default() += 1;
        }
    }
    for phase in [Phase::Capture, Phase::Shield, Phase::Random] {
        assert!(checked[&phase] > 25, "{checked:?}");
    }
}
