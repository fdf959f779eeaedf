//! Any program on the emulator, with the machine's own keyboard and a cassette recorder.

mod deck;
mod folder;
mod keyboard;
mod program;
mod prompts;
mod scene;
mod script;
mod session;
mod spelling;
mod typed;
mod words;

pub(crate) use program::describe;
pub use program::{Beginning, Program};
pub use scene::MachineScene;
pub use script::Script;
pub use session::Session;
