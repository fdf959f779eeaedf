//! Plays games on the port and on the emulator in lockstep, and finds the first event that differs.
//!
//! [`Games`] makes whole games and [`Sweep`] makes single turns, and a [`Referee`] plays each as a
//! [`Lockstep`]. Given a game that shows a [`Difference`], [`Referee::shrink`] finds a short one,
//! and [`Referee::cause`] finds the lines behind it.

mod cause;
mod changes;
mod computer_move;
mod dice;
mod difference;
mod games;
mod grid;
mod lockstep;
mod other_port;
mod pool;
mod referee;
mod reference;
mod rules;
mod run;
mod shrink;
mod sweep;

pub use cause::Cause;
pub use computer_move::ComputerMove;
pub use difference::{Difference, Field, Mismatch};
pub use games::{Games, Player};
pub use lockstep::{Lockstep, State};
pub use other_port::{OtherPort, TraceLine};
pub use referee::Referee;
pub use rules::landings;
pub use run::{Failure, NoTrace, Outcome};
pub use sweep::Sweep;
