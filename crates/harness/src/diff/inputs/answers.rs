//! Short games that between them give each kind of answer to each question.

use draughts_port::{Answer, Edition};

use super::typing::{played, typed};
use crate::Record;

/// The board's rows and columns, and one more on each side. `9` comes just before `A`.
const ROWS: &str = "9ABCDEFGHI";
const COLUMNS: &str = "0123456789";
/// Empty and short names, long ones, a reversed one, two that have a square's key without being
/// its name, the `K` that line 1000 looks for, and the lowest and highest keys but a blank's.
const ODD_NAMES: [&str; 15] = [
    "", " ", "A", "H", "3", "F3X", "F3 E4", " F3", "3F", "AB", "C:", "K", "K9", "££", "ZZ",
];
/// What people say to a question, and what sorts just before and after `Y`.
pub(super) const REPLIES: [&str; 10] = ["Y", "N", "", "YES", "Y ", " Y", "NO", "X", "Z", "YY"];
/// Every move in a game of later moves may score, and twelve would end it.
const LATER_MOVES: usize = 10;

pub(super) fn every_kind(edition: Edition) -> Vec<Record> {
    let new = |seed: usize| Record::new(edition, seed as u16);
    let longest = |start: &str| format!("{start:Y<0$}", Answer::MAX_LENGTH);
    let squares = (ROWS.chars()).flat_map(|row| COLUMNS.chars().map(move |column| [row, column]));
    let names = (squares.map(String::from_iter))
        .chain(ODD_NAMES.map(String::from))
        .chain([longest("F3")]);
    // A long move counts as a jump, and so is not followed by the computer's expensive turn.
    let at_each_end = |name: String| {
        let far = if name.as_str() < "E" { "H7" } else { "A2" };
        [
            [name.as_str(), far].map(typed),
            [far, name.as_str()].map(typed),
        ]
    };
    let moves = Vec::from_iter(names.flat_map(at_each_end));

    // In the first move a name that is no dark square's stops the program, so any other reading
    // of it shows. In a later move it stands for the square of the move before.
    let mut records = Vec::new();
    for (seed, first) in moves.iter().enumerate() {
        let mut record = played(new(seed), [first.clone()]);
        record.answers.truncate(3);
        records.push(record);
    }
    for (seed, later) in moves.chunks(LATER_MOVES).enumerate() {
        let first = [["H1", "A8"].map(typed)];
        records.push(played(new(seed), [&first, later].concat()));
    }
    let replies = REPLIES.map(String::from).into_iter();
    for (seed, reply) in replies.chain(["1".into(), longest("")]).enumerate() {
        for before in [&[][..], &["Y", "F3", "D5"]] {
            let mut record = new(seed);
            record.answers = before.iter().map(typed).chain([typed(&reply)]).collect();
            records.push(record);
        }
    }
    records
}
