//! The port against the listing, as a person sees it.

pub mod check;
mod game;
mod scene;
pub mod verdict;

pub use scene::SideBySide;
