//! Checkers by the standard rules.

mod board;
pub mod collection;
mod cursor;
mod panel;
mod picker;
mod pixels;
mod save;
mod scene;
pub mod search;
mod session;
mod slide;
mod study;
mod terminal;
mod words;

pub(crate) use scene::CheckersScene;
pub use session::{Preferences, Session};
pub use terminal::Terminal;
pub use words::{name_of, side_named};
