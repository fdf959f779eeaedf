//! Plays games on the port and on the emulator in lockstep, and finds the first event that differs.
//!
//! [`Games`] makes the games, a [`Referee`] plays them, and [`Referee::shrink`] cuts a game that
//! shows a [`Difference`] down to a short one.

mod difference;
mod games;
mod referee;
mod shrink;

pub use difference::{Difference, Mismatch};
pub use games::{Games, Player};
pub use referee::{Failure, Outcome, Referee};
