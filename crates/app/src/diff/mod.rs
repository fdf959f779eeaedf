//! The port against the listing, as a person sees it.

mod scene;

pub use scene::SideBySide;
