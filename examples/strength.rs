//! How well the 1980s program plays: `cargo run --release --example strength`.
//!
//! The port plays two opponents who keep the rules, taking the first move by turns.

use draughts_checkers::{self as checkers, Move, Position};
use draughts_port::{Board, Cell, Edition, Ending, Game, Prompt, Quirk, Square, Wait};
use fastrand::Rng;

const GAMES: u16 = 1000;
/// The program knows no draw, so a game is called one after this many of the opponent's moves.
const LONGEST_GAME: usize = 200;

#[derive(Clone, Copy, Debug)]
enum Opponent {
    Random,
    /// Takes as many pieces as it can, less the most that the next move could take back.
    OneMoveAhead,
}

/// Games, from the program's side.
#[derive(Default)]
struct Tally {
    won: u16,
    drawn: u16,
    lost: u16,
    met_c4: u16,
}

fn main() {
    println!("| Edition | Opponent | Won | Drawn | Lost | Met the C4 slip |");
    for edition in [Edition::Original, Edition::Repaired] {
        for opponent in [Opponent::Random, Opponent::OneMoveAhead] {
            let mut tally = Tally::default();
            (0..GAMES).for_each(|number| play(edition, opponent, number, &mut tally));
            let Tally {
                won,
                drawn,
                lost,
                met_c4,
            } = tally;
            println!("| {edition} | {opponent:?} | {won} | {drawn} | {lost} | {met_c4} |");
        }
    }
}

fn play(edition: Edition, opponent: Opponent, number: u16, tally: &mut Tally) {
    let mut rng = Rng::with_seed(number.into());
    let mut table = Table {
        game: Game::new(edition, rng.u16(..)),
        met_c4: false,
    };
    table.say(if number & 1 == 0 { "Y" } else { "N" });
    let mut moves = 0..LONGEST_GAME;
    let count = loop {
        match table.game.moments().last().map(|moment| moment.wait) {
            Some(Wait::Stop(Ending::ComputerWon)) => break &mut tally.won,
            Some(Wait::Stop(_)) => break &mut tally.lost,
            _ => {}
        }
        // The program does not notice that its opponent cannot move, but it has won.
        let Some(chosen) = opponent.choose(position(table.game.board()), &mut rng) else {
            break &mut tally.won;
        };
        if moves.next().is_none() {
            break &mut tally.drawn;
        }
        table.enter(chosen);
    };
    *count += 1;
    tally.met_c4 += u16::from(table.met_c4);
}

impl Opponent {
    fn choose(self, position: Position, rng: &mut Rng) -> Option<Move> {
        let taken = |chosen: Move| chosen.captures().count() as i32;
        let worth = |&chosen: &Move| match self {
            Self::Random => 0,
            Self::OneMoveAhead => {
                let mut game = checkers::Game::new(position);
                game.play(chosen).expect("the move is legal");
                let replies = game.position().legal_moves();
                taken(chosen) - replies.into_iter().map(taken).max().unwrap_or(0)
            }
        };
        let mut moves = position.legal_moves();
        rng.shuffle(&mut moves);
        moves.into_iter().max_by_key(worth)
    }
}

struct Table {
    game: Game,
    met_c4: bool,
}

impl Table {
    fn say(&mut self, answer: &str) {
        self.game.answer(&answer.parse().expect("it can be typed"));
        let mut moments = self.game.moments();
        self.met_c4 |= moments.any(|moment| moment.quirks.contains(Quirk::C4To));
    }

    /// Types a move. If line 1180 sends the piece astray, its chain of jumps ends there.
    fn enter(&mut self, chosen: Move) {
        let square = |at: checkers::Square| Square::at(at.row().into(), at.column().into());
        let route: Vec<Square> = chosen.route().into_iter().filter_map(square).collect();
        for (hop, ends) in route.windows(2).enumerate() {
            self.say(&ends[0].to_string());
            self.say(&ends[1].to_string());
            if self.game.prompt() != Some(Prompt::JumpAgain) {
                return;
            }
            if hop + 2 == route.len() || !self.game.board().at(ends[1]).is_human() {
                return self.say("N");
            }
            self.say("Y");
        }
    }
}

/// The board as the rules see it, with the opponent to move as White.
fn position(board: &Board) -> Position {
    let pieces = |man: Cell, king: Cell, far_row: usize| {
        let entry = |(number, square): (u8, Square)| match board.at(square) {
            cell if cell == man && square.row() != far_row => Some(format!("{number}")),
            cell if cell == man || cell == king => Some(format!("K{number}")),
            _ => None,
        };
        let entries: Vec<String> = (1..).zip(Square::all()).filter_map(entry).collect();
        entries.join(",")
    };
    let white = pieces(Cell::HumanMan, Cell::HumanKing, 0);
    let black = pieces(Cell::ComputerMan, Cell::ComputerKing, 7);
    let fen = format!("W:W{white}:B{black}");
    fen.parse().expect("it is a position")
}
