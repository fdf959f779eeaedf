//! The 1980s program's moves and bugs, explained in words.

mod decision;
mod quirk;
mod why;

pub use decision::{CONCESSION, deciding_line, decision};
pub use quirk::{PASS, quirk};
pub use why::{Why, paragraph};
