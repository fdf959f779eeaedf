//! Which lines ran, and which way their IFs came out.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use zx81::Machine;
use zx81::tape::Lines;

use super::{Signal, statement};
use crate::basic::keyword;
use crate::sysvar::{self, CH_ADD, ERR_NR, FLAGX, PPC, PROGRAM, high};

/// What the emulator has executed of a listing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Coverage {
    lines: BTreeMap<u16, Outcomes>,
}

/// For each IF of a line that has run, whether it was ever false and whether it was ever true.
type Outcomes = Vec<[bool; 2]>;

impl Coverage {
    /// Whether a line was started.
    pub fn started(&self, line: u16) -> bool {
        self.lines.contains_key(&line)
    }

    /// Whether a line was started, and each of its IFs went this way at some time.
    pub fn every_if_went(&self, line: u16, outcome: bool) -> bool {
        let ifs = self.lines.get(&line);
        ifs.is_some_and(|ifs| ifs.iter().all(|ways| ways[usize::from(outcome)]))
    }

    /// Adds what another run executed.
    pub(crate) fn merge(&mut self, other: &Self) {
        for (&line, more) in &other.lines {
            let ifs = self.lines.entry(line).or_insert_with(|| more.clone());
            for (ways, more) in ifs.iter_mut().zip(more) {
                *ways = [ways[0] | more[0], ways[1] | more[1]];
            }
        }
    }
}

/// Gathers [`Coverage`]. An IF was true if CH_ADD got past the keyword that follows its THEN.
#[derive(Clone, Debug)]
pub(super) struct Tracker {
    pub(super) coverage: Coverage,
    lines: Arc<BTreeMap<u16, Addresses>>,
    /// The IF line that is running, and how many of its IFs are known to be true.
    open: Option<(u16, usize)>,
}

/// Where a line lies in memory.
#[derive(Clone, Debug)]
struct Addresses {
    line: Range<usize>,
    /// The keyword after each THEN.
    consequences: Vec<usize>,
}

impl Tracker {
    pub(super) fn attach(machine: &mut Machine) -> Self {
        // One of these is written before CH_ADD leaves a line, however the line ends.
        for address in [high(PPC), ERR_NR, FLAGX] {
            machine.watch(address, true);
        }
        let lines = Lines::of(super::inspect::program(machine)).map(|line| {
            let start = usize::from(PROGRAM) + line.offset();
            let thens = statement::find_all(&line, &[keyword::THEN]);
            let addresses = Addresses {
                line: start..start + line.bytes().len(),
                consequences: thens.map(|then| start + then + 1).collect(),
            };
            (line.number(), addresses)
        });
        Self {
            coverage: Coverage::default(),
            lines: Arc::new(lines.collect()),
            open: None,
        }
    }

    pub(super) fn glance(&mut self, machine: &Machine) {
        let reached = usize::from(sysvar::word(machine, CH_ADD));
        if let Some((number, passed)) = &mut self.open
            && let Some(addresses) = self.lines.get(number)
            && addresses.line.contains(&reached)
        {
            *passed = addresses.consequences.partition_point(|&at| at < reached);
        }
    }

    pub(super) fn start_line(&mut self, number: u16) {
        self.close(true);
        if let Some(addresses) = self.lines.get(&number) {
            let ifs = addresses.consequences.len();
            (self.coverage.lines.entry(number)).or_insert_with(|| vec![[false; 2]; ifs]);
            self.open = (ifs > 0).then_some((number, 0));
        }
    }

    pub(super) fn come_to_rest(&mut self, machine: &Machine, signal: Signal) {
        self.glance(machine);
        // A condition that itself ends in a report has no outcome.
        self.close(matches!(signal, Signal::Report(report) if report.code == '0'));
    }

    /// Marks the IFs that were true and, if the line ran to its end, the one that was false.
    fn close(&mut self, has_ended: bool) {
        if let Some((number, passed)) = self.open.take()
            && let Some(ifs) = self.coverage.lines.get_mut(&number)
        {
            ifs.iter_mut().take(passed).for_each(|ways| ways[1] = true);
            if let Some(ways) = ifs.get_mut(passed) {
                ways[0] |= has_ended;
            }
        }
    }
}
