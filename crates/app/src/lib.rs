//! Internal to zx81-draughts: this crate offers no interface, and any release may change it.
//!
//! It is everything that a person sees and does, and it touches no operating system. A [`Host`]
//! gives an [`App`] time, input, [`Action`]s and [`Document`]s. It gets back a picture and, as data,
//! the controls, the prompt and any [`Notice`]s. A desktop draws those with a [`frame::Frame`], and a
//! browser makes them into HTML.

mod action;
mod app;
pub mod assets;
pub mod checkers;
pub mod conversation;
pub mod diff;
pub mod document;
pub mod firmware;
pub mod frame;
mod host;
mod inside;
mod key_map;
mod kind;
pub mod link;
pub mod load;
pub mod machine;
pub mod notice;
pub mod play;
mod saving;
pub mod scene;
mod scenes;
pub mod search;
mod settings;
pub mod store;
pub mod stored;
pub mod text;
pub mod ui;

pub use action::{Action, Place, Seat};
pub use app::App;
pub use document::Document;
pub use host::Host;
pub use kind::Kind;
pub use notice::{Notice, Remedy};
pub use ui::Look;
