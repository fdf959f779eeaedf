//! Any program on the emulator, with the machine's own keyboard.

mod keyboard;
mod scene;
mod session;

pub(crate) use scene::MachineScene;
pub use session::{Script, Session};
