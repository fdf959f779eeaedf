//! Tokenises ZX81 listings, runs them on the emulator and compares them with the port.
//!
//! The port and the emulator are two witnesses that share no game logic. They meet here, as
//! [`Engine`]s that take answers and give [`Event`]s.
//!
//! ```
//! use draughts_harness::{PortEngine, Record, trace};
//!
//! let record: Record = "seed: 1234\nY\nF3 E4".parse()?;
//! let mut engine = PortEngine::new(record.edition, record.seed);
//! let last = trace(&mut engine, &record.answers).last().unwrap()?;
//! assert_eq!(last.line, 1020);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod basic;
pub mod diff;
mod draft;
pub mod driver;
mod engine;
mod event;
pub mod explanation;
mod fault;
mod record;
pub mod rules;
mod sysvar;
pub mod text_screen;
pub mod words;

pub use draft::{Draft, Keystroke};
pub use engine::{
    ComputerMove, EmulatorEngine, Engine, Explainer, LoadedListing, PortEngine, Progress, View,
    trace,
};
pub use event::{Event, EventKind, Number, Screen};
pub use fault::Fault;
pub use record::{ChangedListing, Record, RecordError};
