//! Checkers by the standard rules.

mod board;
pub mod collection;
mod controls;
mod cursor;
mod layout;
mod move_list;
mod pairing;
mod picker;
mod piece;
mod scene;
pub mod search;
mod session;
mod sheet;
mod slide;
mod study;
mod terminal;
mod thinker;
mod words;

pub use pairing::Seat;
pub(crate) use scene::CheckersScene;
pub use session::{Preferences, Session};
pub use terminal::Terminal;
pub use words::name_of;
