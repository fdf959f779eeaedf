//! The lines in which one listing departs from another.

mod flow;
mod renumbering;
mod untested;

use std::collections::{BTreeMap, BTreeSet};

use zx81::tape::{Line, Lines};

pub(super) use untested::{Tested, Untested};

use crate::Fault;
use crate::driver::LoadedListing;

/// Two listings, with their lines set side by side in rows.
pub(super) struct Changes<'a> {
    before: Version<'a>,
    after: Version<'a>,
    /// The rows in which the two differ.
    rows: Vec<Row>,
    /// Whether lines were matched by their statements, so that a row is not a line's own number.
    is_renumbered: bool,
}

/// A line number that holds for both listings. It is a line's own, unless one was renumbered.
pub(super) type Row = u16;

struct Version<'a> {
    listing: &'a LoadedListing,
    lines: BTreeMap<Row, Placed>,
}

/// A line in its row.
struct Placed {
    /// The number that it has in its own listing.
    number: u16,
    /// The stored line, with rows for its number and for the target of its jump.
    bytes: Vec<u8>,
}

impl<'a> Changes<'a> {
    pub(super) fn between(
        before: &'a LoadedListing,
        after: &'a LoadedListing,
        may_be_renumbered: bool,
    ) -> Self {
        let programs = [before, after].map(|it| Lines::of(it.program()).collect::<Vec<_>>());
        let of = |[old, new]: [BTreeMap<Row, Placed>; 2]| {
            let rows: BTreeSet<Row> = old.keys().chain(new.keys()).copied().collect();
            let differs =
                |row: &Row| old.get(row).map(|it| &it.bytes) != new.get(row).map(|it| &it.bytes);
            Self {
                rows: rows.into_iter().filter(differs).collect(),
                is_renumbered: false,
                before: Version {
                    listing: before,
                    lines: old,
                },
                after: Version {
                    listing: after,
                    lines: new,
                },
            }
        };
        let by_number = of(programs.each_ref().map(|lines| by_number(lines)));
        let by_statement = may_be_renumbered.then(|| renumbering::undo(&programs));
        (by_statement.flatten().map(of))
            .filter(|it| it.rows.len() < by_number.rows.len())
            .map_or(by_number, |changes| Self {
                is_renumbered: true,
                ..changes
            })
    }

    pub(super) fn rows(&self) -> &[Row] {
        &self.rows
    }

    pub(super) fn lines(&self) -> Vec<u16> {
        self.numbers(self.rows.iter().copied())
    }

    /// The numbers that a reader knows rows by: the new one, or for a deleted line the old.
    pub(super) fn numbers(&self, rows: impl IntoIterator<Item = Row>) -> Vec<u16> {
        let line = |row| self.after.lines.get(&row).or(self.before.lines.get(&row));
        let numbers: BTreeSet<u16> = rows
            .into_iter()
            .filter_map(line)
            .map(|it| it.number)
            .collect();
        numbers.into_iter().collect()
    }

    /// The changed listing, with every change taken back but those in some rows.
    pub(super) fn only(&self, kept: &[Row]) -> Result<LoadedListing, Fault> {
        let start: Option<Row> = self.after.listing.autostart().and_then(|start| {
            let mut lines = self.after.lines.iter();
            lines.find_map(|(&row, line)| (line.number >= start).then_some(row))
        });
        self.after.listing.with_program(&self.mixed(kept), start)
    }

    /// The changed listing, with the changes to some lines taken back. The rest keep their numbers.
    pub(super) fn without(&self, lines: &[u16]) -> Result<LoadedListing, Fault> {
        let mut kept: Vec<Row> = self.rows.clone();
        kept.retain(|&row| !lines.contains(&self.numbers([row])[0]));
        let mut program: Vec<u8> = self.mixed(&kept);
        if self.is_renumbered {
            let number_of = |row: Row| Some(self.after.lines.get(&row)?.number);
            program = renumbering::redo(&program, number_of).unwrap_or(program);
        }
        let listing: &LoadedListing = self.after.listing;
        listing.with_program(&program, listing.autostart())
    }

    /// The new lines of some rows, and the old lines of all others.
    fn mixed(&self, kept: &[Row]) -> Vec<u8> {
        let old = (self.before.lines.iter()).filter(|(row, _)| !kept.contains(row));
        let new = (self.after.lines.iter()).filter(|(row, _)| kept.contains(row));
        let lines: BTreeMap<&Row, &Placed> = old.chain(new).collect();
        lines.values().flat_map(|it| &it.bytes).copied().collect()
    }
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
