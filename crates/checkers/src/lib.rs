//! American checkers, also called English draughts: the rules, a strong opponent, and PDN.
//!
//! Nothing here reads or writes a file.
//!
//! ```
//! use std::sync::atomic::AtomicBool;
//! use draughts_checkers::{Game, Level, Opponent};
//!
//! let mut game = Game::default();
//! let mut opponent = Opponent::new(Level::Easy, 1);
//! while let Some(chosen) = opponent.choose(&game, &AtomicBool::new(false)) {
//!     game.play(chosen)?;
//! }
//! assert!(game.outcome().is_some());
//! # Ok::<(), draughts_checkers::IllegalMove>(())
//! ```

mod eighties;
pub mod endings;
mod fen;
mod game;
mod kings;
mod moves;
mod notation;
mod opponent;
pub mod pdn;
mod perft;
mod position;
mod search;
mod square;

pub use fen::FenError;
pub use game::{Game, IllegalMove, Outcome};
pub use moves::Move;
pub use notation::{NotASquare, Objection};
pub use opponent::{Level, Opponent, UnknownLevel};
pub use position::Position;
pub use search::{Analysis, Engine};
pub use square::{Piece, Side, Square};
