//! The port against the listing, as a person sees it.

pub mod check;
mod editions;
mod game;
mod scene;
pub mod verdict;

pub use editions::{EDITIONS, Editions};
pub use scene::SideBySide;

/// How many generated games the usual check plays before its sweep.
pub const USUAL_GAMES: usize = 20;
