//! Checkers by the standard rules.

mod board;
mod bookmark;
pub mod collection;
mod cursor;
mod layout;
mod move_list;
mod pairing;
mod picker;
mod piece;
mod played;
mod scene;
mod session;
mod sheet;
mod slide;
mod study;
mod terminal;
mod thinker;
mod words;

pub use pairing::Preferences;
pub use scene::CheckersScene;
pub use session::Session;
pub use terminal::Terminal;
pub(crate) use words::describe;
pub use words::name_of;
