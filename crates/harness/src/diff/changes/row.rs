//! A line, set beside its counterpart in another listing.

use std::collections::BTreeSet;

/// A line number that holds for both listings. It is a line's own, unless one was renumbered.
pub(in crate::diff) type Row = u16;

pub(in crate::diff) type Rows = BTreeSet<Row>;

/// A line in its row.
pub(super) struct Placed {
    /// The number that it has in its own listing.
    pub(super) number: u16,
    /// The stored line, with rows for its number and for the target of its jump.
    pub(super) bytes: Vec<u8>,
}
