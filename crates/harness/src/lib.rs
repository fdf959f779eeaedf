//! Tokenises ZX81 listings, runs them on the emulator and compares them with the port.

pub mod basic;
pub mod diff;
pub mod driver;
