//! The 1980s ZX81 game Draughts in Rust, bugs included.
