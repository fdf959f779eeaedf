//! Which lines ran, and which way their IFs came out.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use zx81::Machine;
use zx81::tape::Lines;

use super::{Signal, statement};
use crate::basic::keyword;
use crate::sysvar::{self, CH_ADD, ERR_NR, FLAGX, PPC, PROGRAM, high};

const STARTED: u8 = 1;
const TRUE: u8 = 2;
const FALSE: u8 = 4;

/// What the emulator has executed of a listing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Coverage {
    lines: BTreeMap<u16, u8>,
}

impl Coverage {
    /// Whether a line was started.
    pub fn started(&self, line: u16) -> bool {
        self.has(line, STARTED)
    }

    /// Whether the (first) IF of a line came out this way.
    pub fn came_out(&self, line: u16, outcome: bool) -> bool {
        self.has(line, if outcome { TRUE } else { FALSE })
    }

    /// Adds what another run executed.
    pub fn merge(&mut self, other: &Self) {
        for (&line, &marks) in &other.lines {
            self.mark(line, marks);
        }
    }

    fn has(&self, line: u16, mark: u8) -> bool {
        self.lines.get(&line).is_some_and(|marks| marks & mark != 0)
    }

    fn mark(&mut self, line: u16, marks: u8) {
        *self.lines.entry(line).or_default() |= marks;
    }
}

/// Gathers [`Coverage`]. An IF was true if CH_ADD got past the keyword that follows its THEN.
#[derive(Clone, Debug)]
pub(super) struct Tracker {
    pub(super) coverage: Coverage,
    lines: Arc<BTreeMap<u16, Option<Branch>>>,
    /// The IF line that is running, and its outcome as far as can yet be told.
    open: Option<(u16, Branch, bool)>,
}

/// The addresses of a line that has an IF.
#[derive(Clone, Debug)]
struct Branch {
    line: Range<usize>,
    consequence: usize,
}

impl Tracker {
    pub(super) fn attach(machine: &mut Machine) -> Self {
        // One of these is written before CH_ADD leaves a line, however the line ends.
        for address in [high(PPC), ERR_NR, FLAGX] {
            machine.watch(address, true);
        }
        let lines = Lines::of(super::inspect::program(machine)).map(|line| {
            let start = usize::from(PROGRAM) + line.offset();
            let branch = statement::find(&line, &[keyword::THEN]).map(|then| Branch {
                line: start..start + line.bytes().len(),
                consequence: start + then + 1,
            });
            (line.number(), branch)
        });
        Self {
            coverage: Coverage::default(),
            lines: Arc::new(lines.collect()),
            open: None,
        }
    }

    pub(super) fn glance(&mut self, machine: &Machine) {
        let reached = usize::from(sysvar::word(machine, CH_ADD));
        if let Some((_, branch, outcome)) = &mut self.open
            && branch.line.contains(&reached)
        {
            *outcome = reached > branch.consequence;
        }
    }

    pub(super) fn start_line(&mut self, number: u16) {
        if let Some((line, _, outcome)) = self.open.take() {
            self.coverage.mark(line, if outcome { TRUE } else { FALSE });
        }
        if let Some(branch) = self.lines.get(&number) {
            self.coverage.mark(number, STARTED);
            self.open = branch.clone().map(|branch| (number, branch, false));
        }
    }

    pub(super) fn come_to_rest(&mut self, machine: &Machine, signal: Signal) {
        self.glance(machine);
        let ran_off_the_end = matches!(signal, Signal::Report(report) if report.code == '0');
        match self.open.take() {
            Some((line, _, true)) => self.coverage.mark(line, TRUE),
            Some((line, _, false)) if ran_off_the_end => self.coverage.mark(line, FALSE),
            // The condition itself ended in a report, so it had no outcome.
            _ => {}
        }
    }
}
