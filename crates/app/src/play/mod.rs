//! The 1980s game: its record, its engines, and playing it by keys, by pointer or by lines.

mod engines;
pub(crate) mod entry;
mod hand;
mod inside;
mod journal;
pub(crate) mod marks;
pub(crate) mod position;
mod run;
mod scene;
mod session;
mod terminal;
mod turn;
mod typing;
pub(crate) mod words;

pub use engines::{Engines, Listing};
pub(crate) use journal::describe;
pub use journal::{read_record, require_edition};
pub use scene::PlayScene;
pub use session::Session;
pub use terminal::Terminal;
