//! Suggests positions with fewer pieces.

use draughts_port::{Board, Cell, Moment, Prompt, Score, Square, Wait};

use super::search::smaller_sets;
use crate::Record;
use crate::diff::inputs::{played, yes_or_no};
use crate::rules::Move;

/// Fewest pieces first, then legal play, then fewest answers, then no score.
pub(super) fn rank(record: &Record, is_legal: bool) -> [usize; 4] {
    let pieces = record.board.as_ref().map_or(0, |board| pieces(board).len());
    [
        pieces,
        (!is_legal).into(),
        record.answers.len(),
        record.score.is_some().into(),
    ]
}

pub(in crate::diff) fn pieces(board: &Board) -> Vec<Square> {
    let holds_piece = |&square: &Square| board.at(square) != Cell::Empty;
    Square::all().filter(holds_piece).collect()
}

pub(super) fn candidates(record: &Record) -> Vec<Record> {
    let last_move = from_last_move(record);
    let mut records = vec![Record {
        score: None,
        ..record.clone()
    }];
    for like in [&last_move, record] {
        records.extend(thinned(like).map(|board| Record {
            board: Some(board),
            ..like.clone()
        }));
    }
    for turn in computers_moves(&last_move) {
        records.extend(thinned(&turn).filter_map(|board| leading_to(board, &turn)));
    }
    records
}

/// A record's board with some of its pieces taken off, or none. Some only come off together, as
/// when one keeps another from jumping, so close pairs are tried too.
fn thinned(record: &Record) -> impl Iterator<Item = Board> + use<> {
    let board = record.new_game().board().clone();
    let pieces = pieces(&board);
    let mut sets = smaller_sets(&pieces);
    for (index, &first) in pieces.iter().enumerate() {
        for &second in pieces[index + 1..]
            .iter()
            .filter(|&&it| distance(first, it) <= 2)
        {
            sets.push(
                pieces
                    .iter()
                    .copied()
                    .filter(|it| ![first, second].contains(it))
                    .collect(),
            );
        }
    }
    sets.push(pieces);
    sets.into_iter().map(move |kept| {
        Board::from_fn(|square| {
            if kept.contains(&square) {
                board.at(square)
            } else {
                Cell::Empty
            }
        })
    })
}

fn distance(one: Square, other: Square) -> usize {
    (one.row().abs_diff(other.row())).max(one.column().abs_diff(other.column()))
}

/// A record, with no answers yet, that starts where the port has got to.
fn starting_at(moment: &Moment, like: &Record) -> Record {
    let mut record = Record::new(like.edition, moment.seed);
    record.board = Some(moment.board.clone());
    record.score = (moment.score != Score::default()).then_some(moment.score);
    record
}

/// The same game, from just before the player's last move.
pub(super) fn from_last_move(record: &Record) -> Record {
    let mut game = record.new_game();
    let mut later = record.clone();
    for (count, answer) in record.answers.iter().enumerate() {
        let moment = game.moments().last();
        if let Some(moment) = moment.filter(|moment| moment.wait == Wait::Input(Prompt::From)) {
            later = starting_at(moment, record);
            later.answers = [&[yes_or_no(true)], &record.answers[count..]].concat();
        }
        game.answer(answer);
    }
    later
}

/// Where each step or jump of the computer's may begin, in a record of one turn.
fn computers_moves(record: &Record) -> Vec<Record> {
    let (mut game, mut starts) = (record.new_game(), Vec::new());
    for (count, answer) in record.answers.iter().enumerate() {
        game.answer(answer);
        let pauses = game.moments().filter(|it| it.wait == Wait::Pause);
        // The first two answers come before the player's move.
        starts.extend(
            pauses
                .filter(|_| count >= 2)
                .map(|it| starting_at(it, record)),
        );
    }
    // The last pause shows the end of the turn, unless the record stops at the player's move.
    starts.truncate(starts.len().max(2) - 1);
    starts
}

/// A record in which the computer is to move on this board: after a legal step, or else a pass.
fn leading_to(board: Board, like: &Record) -> Option<Record> {
    let record = |board: Board, made: Move| {
        let mut record = like.without_answers();
        record.board = Some(board);
        played(record, [made.answers()])
    };
    let step_to = |to: Square| {
        let is_beside = |&from: &Square| distance(from, to) == 1;
        Square::all().filter(is_beside).find_map(|from| {
            let (mut before, step) = (board.clone(), Move { from, to });
            (before[from.place()], before[to.place()]) = (board.at(to), Cell::Empty);
            let is_legal = board.at(from) == Cell::Empty
                && !step.is_misread(like.edition)
                && Move::permitted(&before, None, true).contains(&step);
            is_legal.then(|| record(before, step))
        })
    };
    let mut humans = Square::all().filter(|&square| board.at(square).is_human());
    humans.find_map(step_to).or_else(|| {
        // An empty square moved onto itself breaks the rules, and leaves the computer to move.
        let mut passes = Square::all().map(|from| Move { from, to: from });
        let pass =
            passes.find(|it| board.at(it.from) == Cell::Empty && !it.is_misread(like.edition));
        Some(record(board.clone(), pass?))
    })
}
