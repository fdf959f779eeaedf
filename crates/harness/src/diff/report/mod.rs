//! The result of a check: data, with one rendering as text and one as JSON.

mod commands;
mod coverage;
mod data;
mod json;
mod sides;
mod table;
mod text;

pub(super) use data::Finish;
pub use data::{Report, Verdict};
pub(super) use sides::indented;
