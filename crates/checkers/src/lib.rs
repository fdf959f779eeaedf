//! American checkers: rules, search and PDN.
mod fen;
mod game;
mod kings;
mod moves;
mod perft;
mod position;
mod search;
mod square;
#[cfg(feature = "training")]
#[doc(hidden)]
pub mod training;

pub use fen::FenError;
pub use game::{Game, IllegalMove, Outcome};
pub use moves::Move;
pub use position::Position;
pub use search::{Analysis, Engine};
pub use square::{Piece, Side, Square};
