//! The lines in which one listing departs from another.

mod flow;
mod renumbering;
mod row;

use std::collections::{BTreeMap, BTreeSet};

use zx81::tape::{Line, Lines};

pub(super) use flow::unreachable;
use row::Placed;
pub(super) use row::{Row, Rows};

use crate::basic::keyword::THEN;
use crate::basic::{self, Dialect};
use crate::driver::{Coverage, statement};
use crate::{Fault, LoadedListing};

/// Two listings, with their lines set side by side in rows.
pub(super) struct Changes {
    pub(super) before: Side,
    pub(super) after: Side,
    /// The rows in which the two differ.
    pub(super) rows: Rows,
    /// Whether lines were matched by their statements, so that a row is not a line's own number.
    is_renumbered: bool,
}

/// One of the two.
pub(super) struct Side {
    pub(super) listing: LoadedListing,
    lines: BTreeMap<Row, Placed>,
    unreachable: BTreeSet<u16>,
}

impl Changes {
    pub(super) fn between(
        before: &LoadedListing,
        after: &LoadedListing,
        may_be_renumbered: bool,
    ) -> Self {
        let programs = [before, after].map(|it| Vec::from_iter(Lines::of(it.program())));
        let of = |[old, new]: [BTreeMap<Row, Placed>; 2], is_renumbered| {
            let rows = BTreeSet::from_iter(old.keys().chain(new.keys()).copied());
            let differs =
                |row: &Row| old.get(row).map(|it| &it.bytes) != new.get(row).map(|it| &it.bytes);
            Self {
                rows: rows.into_iter().filter(differs).collect(),
                is_renumbered,
                before: Side::new(before, old),
                after: Side::new(after, new),
            }
        };
        let by_number = of(programs.each_ref().map(|lines| by_number(lines)), false);
        let by_statement = may_be_renumbered.then(|| renumbering::undo(&programs));
        (by_statement.flatten().map(|rows| of(rows, true)))
            .filter(|changes| changes.rows.len() < by_number.rows.len())
            .unwrap_or(by_number)
    }

    /// The number that a reader knows a row by: the new one, or for a deleted line the old.
    pub(super) fn number(&self, row: Row) -> u16 {
        let line = self.after.lines.get(&row).or(self.before.lines.get(&row));
        line.map_or(row, |line| line.number)
    }

    pub(super) fn numbers(&self, rows: &Rows) -> BTreeSet<u16> {
        rows.iter().map(|&row| self.number(row)).collect()
    }

    /// A row as it was and as it is.
    pub(super) fn texts(&self, row: Row) -> [Option<String>; 2] {
        [&self.before, &self.after]
            .map(|side| source_line(&side.listing, side.lines.get(&row)?.number))
    }

    /// The changed rows that no unchanged line parts from this one.
    pub(super) fn block_of(&self, row: Row) -> impl Iterator<Item = Row> {
        let is_parted = move |other: Row| {
            let mut between = self.after.lines.range(row.min(other)..row.max(other));
            between.any(|(row, _)| !self.rows.contains(row))
        };
        self.rows
            .iter()
            .copied()
            .filter(move |&other| !is_parted(other))
    }

    /// The changed listing, with every change taken back but those in some rows.
    pub(super) fn only(&self, kept: &Rows) -> Result<LoadedListing, Fault> {
        let listing = &self.after.listing;
        if *kept == self.rows {
            return Ok(listing.clone());
        }
        let old = (self.before.lines.iter()).filter(|(row, _)| !kept.contains(row));
        let new = (self.after.lines.iter()).filter(|(row, _)| kept.contains(row));
        let lines = BTreeMap::from_iter(old.chain(new));
        let mut program = Vec::from_iter(lines.values().flat_map(|it| &it.bytes).copied());
        if self.is_renumbered {
            let number_of = |row| Some(self.after.lines.get(&row)?.number);
            program = renumbering::redo(&program, number_of).unwrap_or(program);
        }
        listing.with_program(&program, listing.autostart())
    }

    /// Whether a row's new line has yet to run, or has an IF that has yet to go both ways.
    pub(super) fn lacks_new(&self, row: Row, ran: &Coverage) -> bool {
        self.after.lacks(row, ran)
    }

    /// The same for its old line, if the line or an IF was taken out. What is gone cannot run, so
    /// it is tested by playing the same games on the unchanged listing.
    pub(super) fn lacks_old(&self, row: Row, ran: &Coverage) -> bool {
        self.before.ifs(row) > self.after.ifs(row) && self.before.lacks(row, ran)
    }
}

impl Side {
    fn new(listing: &LoadedListing, lines: BTreeMap<Row, Placed>) -> Self {
        Self {
            listing: listing.clone(),
            lines,
            unreachable: unreachable(listing),
        }
    }

    /// `None` if this side has no such line.
    fn ifs(&self, row: Row) -> Option<usize> {
        let count = |line| statement::find_all(&line, &[THEN]).count();
        Some(Lines::of(&self.lines.get(&row)?.bytes).map(count).sum())
    }

    fn lacks(&self, row: Row, ran: &Coverage) -> bool {
        self.lines.get(&row).is_some_and(|&Placed { number, .. }| {
            let can_run = ran.started(number) || !self.unreachable.contains(&number);
            can_run && !(ran.every_if_went(number, true) && ran.every_if_went(number, false))
        })
    }
}

/// A line of a listing as LIST shows it, if there is one with this number.
pub(super) fn source_line(listing: &LoadedListing, number: u16) -> Option<String> {
    let line = Lines::of(listing.program()).find(|line| line.number() == number)?;
    let listed = basic::list(line.bytes(), Dialect::Bracket);
    Some(listed.text().trim().to_owned())
}

/// A tape may hold several lines with one number. They share a row.
fn by_number(lines: &[Line]) -> BTreeMap<Row, Placed> {
    let mut rows = BTreeMap::new();
    for line in lines {
        let (number, bytes) = (line.number(), Vec::new());
        let row = rows.entry(number).or_insert(Placed { number, bytes });
        row.bytes.extend(line.bytes());
    }
    rows
}
