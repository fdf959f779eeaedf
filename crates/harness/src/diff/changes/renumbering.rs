//! Matches the lines of two programs by their statements, whatever their numbers.

use std::collections::BTreeMap;

use similar::{Algorithm, capture_diff_slices};
use zx81::tape::{Line, Lines};

use super::flow::{self, Jump};
use super::row::{Placed, Row};
use crate::basic::{self, Dialect};
use crate::driver::statement::HEADER;

/// Renumbers both programs alike, from 1. `None` if either has a jump that cannot be followed.
pub(super) fn undo(programs: &[Vec<Line>; 2]) -> Option<[BTreeMap<Row, Placed>; 2]> {
    let [old, new] =
        (programs.each_ref()).map(|it| it.iter().map(before_target).collect::<Vec<_>>());
    let mut rows = [Vec::new(), Vec::new()];
    let mut next = 1;
    for stretch in capture_diff_slices(Algorithm::Myers, &old, &new) {
        let lengths = [stretch.old_range(), stretch.new_range()].map(|it| it.len() as Row);
        for (rows, length) in rows.iter_mut().zip(lengths) {
            rows.extend(next..next + length);
        }
        next += lengths[0].max(lengths[1]);
    }
    Some([
        renumbered(&programs[0], &rows[0], next)?,
        renumbered(&programs[1], &rows[1], next)?,
    ])
}

/// Gives a program that is numbered by rows its own numbers again. A line that has none of its
/// own follows straight on from the line before.
pub(super) fn redo(program: &[u8], number_of: impl Fn(Row) -> Option<u16>) -> Option<Vec<u8>> {
    let lines: Vec<Line> = Lines::of(program).collect();
    let mut last = 0;
    let number = |line: &Line| {
        last = number_of(line.number()).unwrap_or(0).max(last + 1);
        last
    };
    let numbers: Vec<u16> = lines.iter().map(number).collect();
    let placed = renumbered(&lines, &numbers, last + 1)?.into_values();
    Some(placed.flat_map(|line| line.bytes).collect())
}

/// A line's statement, without the target of its jump.
fn before_target<'a>(line: &Line<'a>) -> &'a [u8] {
    let end = Jump::of(line).map_or(line.bytes().len(), |jump| jump.at + 1);
    &line.bytes()[HEADER..end]
}

/// Puts each line in its row. A jump past the last line goes to `end`.
fn renumbered(lines: &[Line], rows: &[Row], end: Row) -> Option<BTreeMap<Row, Placed>> {
    let place = |(line, &row): (&Line, &Row)| {
        let mut statement = before_target(line).to_vec();
        if let Some(jump) = Jump::of(line) {
            let target = rows.get(flow::landing(lines, jump.target?)).unwrap_or(&end);
            let goto = basic::tokenise(&format!("1 GOTO {target}"), Some(Dialect::Bracket)).ok()?;
            statement.extend(&goto.bytes()[HEADER + 1..]);
        }
        let length = (statement.len() as u16).to_le_bytes();
        let bytes = [&row.to_be_bytes()[..], &length, &statement].concat();
        let number = line.number();
        Some((row, Placed { number, bytes }))
    };
    lines.iter().zip(rows).map(place).collect()
}
