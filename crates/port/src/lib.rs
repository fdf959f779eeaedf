//! "Draughts", a 1980s BASIC program for the ZX81, in Rust and with its bugs left in.
//!
//! A [`Game`] takes the [`Answer`]s that a player would type at the program's INPUT statements,
//! and yields a [`Moment`] wherever the program pauses, asks or stops. It does no I/O and reads
//! no clock. The numbers in the documentation are line numbers of the listing.
//!
//! ```
//! use draughts_port::{Edition, Game, Prompt, Quirk};
//!
//! let mut game = Game::new(Edition::Original, 1234);
//! for answer in ["Y", "F3", "C4"] {
//!     game.answer(&answer.parse()?);
//! }
//! // Line 1180 sends a piece meant for C4 to C8.
//! assert!(game.moments().any(|moment| moment.quirks.contains(Quirk::C4To)));
//! assert_eq!(game.prompt(), Some(Prompt::JumpAgain));
//! # Ok::<(), draughts_port::AnswerError>(())
//! ```

mod answer;
mod board;
mod charset;
mod computer;
mod decision;
mod edition;
mod game;
mod human;
mod layout;
mod moment;
mod quirk;
mod random;
mod screen;
mod square;

pub use answer::{Answer, AnswerError};
pub use board::{Board, Cell};
pub use decision::{Decision, PassedOver, Phase, Reason};
pub use edition::{Edition, UnknownEdition};
pub use game::Game;
pub use human::Decoding;
pub use moment::{Ending, Moment, Prompt, Score, Wait};
pub use quirk::{Quirk, Quirks};
pub use screen::Screen;
pub use square::{Place, Square};
