//! The port against the listing, as a person sees it.

mod scene;
pub mod verdict;

pub use scene::SideBySide;
