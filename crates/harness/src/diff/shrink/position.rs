//! Finds a position that differs too, with the fewest pieces.
//!
//! Pieces come off in ever smaller groups. Some only come off together, as when one keeps another
//! from jumping, so pairs are tried too, and among a few pieces every smaller set.

use std::iter;

use draughts_port::{Board, Cell, Game, Moment, Prompt, Score, Square, Wait};
use rustc_hash::FxHashSet;
use zx81::CLOCK_HZ;

use crate::Record;
use crate::diff::rules::{self, Move, moves_of};
use crate::diff::{Failure, Referee};

/// What the search may spend, counted so that the result depends on no clock of ours.
const MOST_TRIALS: usize = 1000;
const ZX81_SECONDS: u64 = 50_000;
/// Of so few pieces, every smaller set is tried.
const FEW: usize = 6;

pub(super) fn shrink(referee: &Referee, failure: &Failure) -> Failure {
    let mut best: Failure = failure.clone();
    let (mut tried, mut t_states) = (FxHashSet::<String>::default(), 0);
    while t_states < ZX81_SECONDS * CLOCK_HZ && !referee.is_stopped() {
        let best_rank: Rank = rank(best.is_legal(), &best.record);
        let mut seen: FxHashSet<String> = tried.clone();
        let trials: Vec<Record> = candidates(&best.record)
            .filter(|trial| {
                let is_legal: bool = moves_of(trial).is_some();
                (is_legal || !referee.plays_legal_only)
                    && rank(is_legal, trial) < best_rank
                    && seen.insert(trial.to_string())
            })
            .take(MOST_TRIALS - tried.len())
            .collect();
        let outcome = referee.try_out(&trials);
        tried.extend(trials[..outcome.games].iter().map(Record::to_string));
        t_states += outcome.t_states;
        let Some(found) = outcome.failure else { break };
        if !found.difference.is_undecided() && rank(found.is_legal(), &found.record) < best_rank {
            best.replace_game(found);
        }
    }
    best
}

/// The lower, the better: fewest pieces, then legal play, then fewest answers, then no score.
type Rank = (usize, bool, usize, bool);

fn rank(is_legal: bool, record: &Record) -> Rank {
    let pieces: usize = pieces(record.new_game().board()).len();
    let has_score: bool = record.score.is_some();
    (pieces, !is_legal, record.answers.len(), has_score)
}

fn pieces(board: &Board) -> Vec<Square> {
    let holds_piece = |&square: &Square| board.at(square) != Cell::Empty;
    Square::all().filter(holds_piece).collect()
}

/// Records that might show what this one shows, those with few pieces first.
fn candidates(record: &Record) -> impl Iterator<Item = Record> {
    let last_move: Record = from_last_move(record);
    let same_answers = |record: &Record| -> Vec<Record> {
        let with_board = |board: Board| Record {
            board: Some(board),
            ..record.clone()
        };
        let boards = thinned(record.new_game().board().clone());
        boards.map(with_board).collect()
    };
    let mut records: Vec<Record> = [same_answers(&last_move), same_answers(record)].concat();
    for turn in computers_moves(&last_move) {
        let boards = thinned(turn.new_game().board().clone());
        records.extend(boards.filter_map(|board| leading_to(board, &turn)));
    }
    records.push(Record {
        score: None,
        ..record.clone()
    });
    records.sort_by_cached_key(|record| rank(moves_of(record).is_some(), record));
    records.into_iter()
}

/// The board with some of its pieces taken off, or none.
fn thinned(board: Board) -> impl Iterator<Item = Board> {
    let pieces: Vec<Square> = pieces(&board);
    let mut groups: Vec<Vec<Square>> = vec![Vec::new()];
    if pieces.len() <= FEW {
        for &piece in &pieces {
            let with_piece = |group: &Vec<Square>| [&group[..], &[piece]].concat();
            groups.extend(groups.iter().map(with_piece).collect::<Vec<_>>());
        }
    } else {
        let sizes = iter::successors(Some(pieces.len() / 2), |size| Some(size / 2));
        for size in sizes.take_while(|&size| size > 0) {
            groups.extend(pieces.chunks(size).map(<[Square]>::to_vec));
        }
        for (index, &first) in pieces.iter().enumerate() {
            let is_near = |other: &&Square| {
                other.row().abs_diff(first.row()) <= 2
                    && other.column().abs_diff(first.column()) <= 2
            };
            let near = pieces[index + 1..].iter().filter(is_near);
            groups.extend(near.map(|&second| vec![first, second]));
        }
    }
    groups.into_iter().map(move |group| {
        let mut thinned: Board = board.clone();
        (group.iter()).for_each(|square| thinned[square.place()] = Cell::Empty);
        thinned
    })
}

/// A record, with no answers yet, that starts where the port has got to.
fn starting_at(moment: &Moment, like: &Record) -> Record {
    let mut record = Record::new(like.edition, moment.seed);
    record.board = Some(moment.board.clone());
    record.score = (moment.score != Score::default()).then_some(moment.score);
    record
}

/// The same game, from just before the player's last move.
fn from_last_move(record: &Record) -> Record {
    let mut game: Game = record.new_game();
    let mut later: Record = record.clone();
    for (count, answer) in record.answers.iter().enumerate() {
        let moment: Option<&Moment> = game.moments().last();
        if let Some(moment) = moment.filter(|moment| moment.wait == Wait::Input(Prompt::From)) {
            later = starting_at(moment, record);
            later.answers = [&[rules::typed("Y")], &record.answers[count..]].concat();
        }
        game.answer(answer);
    }
    later
}

/// Where each step or jump of the computer's may begin, in a record of one turn.
fn computers_moves(record: &Record) -> Vec<Record> {
    let (mut game, mut starts): (Game, Vec<Record>) = (record.new_game(), Vec::new());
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
        let mut record: Record = like.without_answers();
        record.board = Some(board);
        rules::played(record, [made])
    };
    let step_to = |to: Square| {
        let is_beside = |from: &Square| {
            from.row().abs_diff(to.row()) == 1 && from.column().abs_diff(to.column()) == 1
        };
        Square::all().filter(is_beside).find_map(|from| {
            let (mut before, step) = (board.clone(), Move { from, to });
            (before[from.place()], before[to.place()]) = (board.at(to), Cell::Empty);
            let is_legal: bool = board.at(from) == Cell::Empty
                && !step.goes_astray(like.edition)
                && Move::permitted(&before, None, true).contains(&step);
            is_legal.then(|| record(before, step))
        })
    };
    let mut humans = Square::all().filter(|&square| board.at(square).is_human());
    (humans.find_map(step_to)).or_else(|| Some(record(board.clone(), Move::pass(&board)?)))
}
