//! The port against the listing, as a person sees it.

pub mod check;
mod editions;
mod game;
mod scene;
mod verdict;

pub use editions::plan;
pub use scene::SideBySide;
