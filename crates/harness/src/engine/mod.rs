//! The port and the emulator, each as an [`Engine`].

mod computer_move;
mod emulator;
mod explainer;
mod interface;
mod key_wait;
mod listing;
mod port;
mod starting_position;

pub use computer_move::ComputerMove;
pub(crate) use computer_move::MovingLines;
pub use emulator::{EmulatorEngine, Progress};
pub use explainer::Explainer;
pub use interface::{Engine, View, trace};
pub use listing::LoadedListing;
pub use port::PortEngine;
