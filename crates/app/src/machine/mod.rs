//! Any program on the emulator, with the machine's own keyboard and a cassette recorder.

mod deck;
mod folder;
mod keyboard;
mod scene;
mod script;
mod session;
mod typed;
mod words;

pub(crate) use scene::MachineScene;
pub use script::Script;
pub use session::{Beginning, Program, Session};
