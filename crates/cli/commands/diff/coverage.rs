//! What a run of games executed, set against all that the listing holds.

use draughts_harness::basic::{self, Dialect};
use draughts_harness::driver::Coverage;
use serde::Serialize;
use zx81::tape::Lines;

const IF: u8 = 0xFA;

/// The lines and the outcomes of IFs, each parted into those that ran and the rest.
#[derive(Serialize)]
pub(super) struct CoverageSummary {
    pub(super) lines: Split<u16>,
    pub(super) outcomes: Split<Branch>,
}

#[derive(Serialize)]
pub(super) struct Split<T> {
    pub(super) executed: Vec<T>,
    pub(super) missed: Vec<T>,
}

/// One of the two ways in which an IF can come out. If a line has several, all must have.
#[derive(Serialize)]
pub(super) struct Branch {
    pub(super) line: u16,
    pub(super) outcome: bool,
}

impl CoverageSummary {
    pub(super) fn of(program: &[u8], coverage: &Coverage) -> Self {
        let lines = Lines::of(program).map(|line| line.number());
        let branches = Lines::of(program)
            .filter(|line| matches!(line.statement(), Some([IF, ..])))
            .map(|line| line.number())
            .flat_map(|line| [true, false].map(|outcome| Branch { line, outcome }));
        Self {
            lines: Split::by(lines, |&line| coverage.started(line)),
            outcomes: Split::by(branches, |it| coverage.all_came_out(it.line, it.outcome)),
        }
    }
}

impl<T> Split<T> {
    fn by(all: impl Iterator<Item = T>, was_executed: impl Fn(&T) -> bool) -> Self {
        let (executed, missed) = all.partition(was_executed);
        Self { executed, missed }
    }

    pub(super) fn share(&self) -> String {
        let executed = self.executed.len();
        format!("{executed} of {}", executed + self.missed.len())
    }
}

/// A line of a program as LIST shows it, if there is one with this number.
pub(super) fn source_line(program: &[u8], number: u16) -> Option<String> {
    let line = Lines::of(program).find(|line| line.number() == number)?;
    let listed = basic::list(line.bytes(), Dialect::Bracket);
    Some(listed.text().trim().to_owned())
}
