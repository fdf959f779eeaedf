//! A small ZX81 and TS1000: Z80, ULA, keyboard, picture and tapes.
//!
//! ```
//! use zx81::{Machine, Model, Rom, Stop};
//!
//! // LD A,42; LD (16514),A; HALT
//! let mut image = vec![0x3E, 42, 0x32, 0x82, 0x40, 0x76];
//! image.resize(8192, 0);
//! let mut machine = Machine::new(&Rom::new(&image)?, Model::Ts1000);
//! machine.watch(16514, true);
//! assert_eq!(machine.run(zx81::CLOCK_HZ), Stop::Wrote(16514));
//! assert_eq!((machine.peek(16514), machine.clock()), (42, 20));
//! # Ok::<(), zx81::RomError>(())
//! ```

mod board;
mod keyboard;
mod lack;
mod machine;
mod memory;
mod model;
mod picture;
mod player;
mod recorder;
mod rom;
mod shortcuts;
pub mod tape;
mod television;
mod ula;
mod z80;

pub use keyboard::Key;
pub use lack::Lack;
pub use machine::{Cassette, Machine, Stop};
pub use model::{CLOCK_HZ, Model};
pub use picture::Picture;
pub use rom::{Rom, RomError, RomKind};
pub use television::LOCKING_TIME;
