//! The sweep: positions of one turn each, which between them meet every [`Case`] of the computer's
//! and every legal move of the player's.
//!
//! There are far more cases than the emulator has time for positions. But the computer passes over
//! many squares before it moves, so each position is packed with as many cases as will fit.

mod case;
mod layout;
mod player;
#[cfg(test)]
mod tests;

use draughts_port::{Board, Cell, Edition, Score, Square};
use rustc_hash::FxHashSet;

use super::answers;
use super::check::Goal;
use super::dice::Dice;
use super::typing::{played, typed};
use crate::Record;
use case::Case;
use layout::Layout;
use player::PlayerMove;

/// How many more cases are tried on each position.
const CASES_TO_TRY: usize = 40;
/// The game ends when either score reaches this.
const WINNING_SCORE: usize = 12;

/// The sweep of one edition. Given none, it is that of the original, and then all that the repaired
/// edition does otherwise. Unless it must be legal, it begins with every kind of answer.
pub fn sweep(edition: Option<Edition>, is_legal: bool) -> Vec<Record> {
    let first = edition.unwrap_or(Edition::Original);
    let mut records = if is_legal {
        Vec::new()
    } else {
        answers::every_kind(first)
    };
    records.extend(positions(first, Case::all(first), PlayerMove::all()));
    records.extend(openings(first));
    if edition.is_none() {
        records.extend(repairs());
    }
    records
}

/// The repaired edition's positions in which line 1180 or line 2406 is not the original's.
fn repairs() -> Vec<Record> {
    let editions = [Edition::Original, Edition::Repaired];
    let mut cases = Case::all(Edition::Repaired);
    cases.retain(|case| {
        let [before, after] = editions.map(|edition| case.check.watched_side(edition));
        case.check.goal == Goal::SafeStep && before != after && case.has_enemy_beside()
    });
    let mut moves = PlayerMove::all();
    moves.retain(|made| made.path.is_misread(Edition::Original));
    positions(Edition::Repaired, cases, moves)
}

/// Lines 9350-9360: each of the six moves with which the computer can open the game.
fn openings(edition: Edition) -> impl Iterator<Item = Record> {
    let mut seen: FxHashSet<Board> = FxHashSet::default();
    let seeds = (0..=u16::MAX).step_by(1000);
    seeds.filter_map(move |seed| {
        let mut record = Record::new(edition, seed);
        let mut game = record.new_game();
        record.board = Some(game.board().clone());
        record.answers.push(typed("N"));
        game.answer(&record.answers[0]);
        seen.insert(game.board().clone()).then_some(record)
    })
}

fn positions(edition: Edition, cases: Vec<Case>, mut moves: Vec<PlayerMove>) -> Vec<Record> {
    let mut packer = Packer::new(edition, &cases, &moves);
    let layouts = packer.by_ref().enumerate();
    let mut records: Vec<Record> = layouts
        .map(|(index, layout)| record_of(&layout, edition, index))
        .collect();

    // What is left of the player's moves is played on a board with nothing else on it.
    let mut turns: Vec<Vec<PlayerMove>> =
        packer.moves_left.iter().map(|&made| vec![made]).collect();
    moves.retain(|made| !made.path.is_misread(edition));
    turns.extend(Square::all().filter_map(|square| double_jump_by_way_of(square, &moves)));
    for (index, turn) in turns.iter().enumerate() {
        let mut board = Board::from_fn(|_| Cell::Empty);
        turn.iter().rev().for_each(|made| made.undo(&mut board));
        turn[0].add_stray_victim(&mut board, edition);
        let mut record = Record::new(edition, index as u16);
        record.board = Some(board);
        record.score = Some(Score {
            computer: 0,
            human: (WINNING_SCORE - 1 - index % 3) as u8,
        });
        records.push(played(record, turn.iter().map(|made| made.path.answers())));
    }
    records
}

fn double_jump_by_way_of(square: Square, moves: &[PlayerMove]) -> Option<Vec<PlayerMove>> {
    let mut arrivals = moves.iter().filter(|made| made.path.to == square);
    arrivals.find_map(|&first| {
        let &second = moves.iter().find(|second| second.follows(first))?;
        Some(vec![first, second])
    })
}

/// The scores count up from one position to the next, but never end the game before the turn ends.
fn record_of(layout: &Layout, edition: Edition, index: usize) -> Record {
    let mut board = layout.turn.start.board();
    let made = layout.player_move.iter();
    made.clone().for_each(|made| made.undo(&mut board));
    let mut record = Record::new(edition, layout.turn.lots.seed);
    record.board = Some(board);
    record.score = Some(Score {
        computer: (index % WINNING_SCORE).min(WINNING_SCORE - layout.turn.moves.len()) as u8,
        human: (index % (WINNING_SCORE - 1)) as u8,
    });
    played(record, made.map(|made| made.path.answers()))
}

/// Makes positions until no case is left.
struct Packer<'a> {
    edition: Edition,
    /// The next one to make a position for is last.
    cases_left: Vec<&'a Case>,
    moves_left: Vec<PlayerMove>,
    /// The moves that can lead to a position. Jumps are first, as they are legal on most boards.
    any_moves: Vec<PlayerMove>,
    dice: Dice,
}

impl<'a> Packer<'a> {
    fn new(edition: Edition, cases: &'a [Case], moves: &[PlayerMove]) -> Self {
        let mut dice = Dice::with_seed(0);
        let mut cases_left: Vec<&Case> = cases.iter().collect();
        dice.shuffle(&mut cases_left);
        // A turn has room for one move, so those go first and the other cases fill the gaps.
        cases_left.sort_by_key(|case| case.is_move);
        let mut any_moves = PlayerMove::all();
        any_moves.retain(|made| !made.path.is_misread(edition));
        dice.shuffle(&mut any_moves);
        any_moves.sort_by_key(|made| !made.path.is_jump());
        Self {
            edition,
            cases_left,
            moves_left: moves.to_vec(),
            any_moves,
            dice,
        }
    }

    /// A position for one case, with a move of the player's that leads to it.
    fn start(&mut self, case: &'a Case) -> Option<Layout<'a>> {
        let new_moves = self.moves_left.iter();
        let new_moves = new_moves.filter(|made| self.any_moves.contains(made));
        let moves = new_moves.chain(&self.any_moves);
        Layout::made_for(case, self.edition, &mut self.dice)
            .find_map(|layout| moves.clone().find_map(|&made| layout.after(made)))
    }

    fn fill(&self, mut layout: Layout<'a>) -> Layout<'a> {
        let mut tries = 0;
        for &case in self.cases_left.iter().rev() {
            if layout.has_room_for(case) {
                layout = layout.with_case(case).unwrap_or(layout);
                tries += 1;
            }
            if tries == CASES_TO_TRY {
                break;
            }
        }
        layout
    }
}

impl<'a> Iterator for Packer<'a> {
    type Item = Layout<'a>;

    fn next(&mut self) -> Option<Layout<'a>> {
        loop {
            let case = self.cases_left.pop()?;
            let Some(layout) = self.start(case) else {
                continue;
            };
            let layout = self.fill(layout);
            self.cases_left.retain(|case| !case.is_met_in(&layout.turn));
            (self.moves_left).retain(|&made| Some(made) != layout.player_move);
            return Some(layout);
        }
    }
}
