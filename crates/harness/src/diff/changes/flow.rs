//! Where control can go in a program, as far as its text shows.

use std::collections::BTreeSet;

use zx81::tape::{Line, Lines};

use crate::LoadedListing;
use crate::basic::keyword::{GOSUB, GOTO, PEEK, RETURN, RUN, STOP, THEN, USR};
use crate::driver::statement;

/// A GOTO, GOSUB or RUN.
pub(super) struct Jump {
    /// Where in the line its keyword stands.
    pub(super) at: usize,
    /// `None` if the line works it out as it runs.
    pub(super) target: Option<u16>,
}

impl Jump {
    pub(super) fn of(line: &Line) -> Option<Self> {
        let at = statement::find(line, &[GOTO, GOSUB, RUN])?;
        let is_bare = line.bytes().len() == at + 2;
        let literal = statement::literal_after(line, at).map(|it| it.round() as u16);
        let target = literal.or(is_bare.then_some(0));
        Some(Self { at, target })
    }
}

/// Which of the lines a jump to `target` lands on: the first that is not before it.
pub(super) fn landing(lines: &[Line], target: u16) -> usize {
    let found = lines.iter().position(|line| line.number() >= target);
    found.unwrap_or(lines.len())
}

/// The lines that no path leads to. None is known to be so if a jump is worked out as it runs, or
/// if the program can read its own lines or run machine code.
pub(in crate::diff) fn unreachable(listing: &LoadedListing) -> BTreeSet<u16> {
    let lines: Vec<Line> = Lines::of(listing.program()).collect();
    let mut unreached: BTreeSet<usize> = (0..lines.len()).collect();
    let mut ahead = vec![landing(&lines, listing.autostart().unwrap_or(0))];
    while let Some(index) = ahead.pop() {
        if !unreached.remove(&index) {
            continue;
        }
        let line = &lines[index];
        match Jump::of(line).map(|jump| jump.target) {
            Some(Some(target)) => ahead.push(landing(&lines, target)),
            Some(None) => return BTreeSet::new(),
            None => {}
        }
        if statement::holds(line, &[PEEK, USR]) {
            return BTreeSet::new();
        }
        if statement::holds(line, &[THEN]) || !statement::holds(line, &[GOTO, RUN, RETURN, STOP]) {
            ahead.push(index + 1);
        }
    }
    unreached
        .iter()
        .map(|&index| lines[index].number())
        .collect()
}
