//! A small ZX81 and TS1000: Z80, ULA, keyboard, picture and tapes.

pub mod tape;
