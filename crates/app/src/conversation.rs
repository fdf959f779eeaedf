//! A game that is played a line at a time.

use std::ops::ControlFlow;

use crate::notice::Notice;

/// Something to print, followed by a new line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Output {
    /// Plain text.
    Text(String),
    /// Rows of ZX81 character codes.
    Screen(Vec<[u8; 32]>),
}

/// Either game, as a terminal plays it.
pub trait Conversation {
    /// A few lines on how to play.
    fn help(&self) -> &'static str;

    /// Runs until it is the player's turn, says what is new, and gives the prompt.
    fn catch_up(&mut self, said: &mut Vec<Output>) -> Result<String, Notice>;

    /// Takes a line. An error means that the line was refused, and the game can go on.
    fn obey(&mut self, line: &str, said: &mut Vec<Output>) -> Result<ControlFlow<()>, Notice>;

    /// What the player should know about the saving of the game.
    fn notices(&self) -> Vec<Notice>;

    /// Says where the game is saved, or fails if it is not.
    fn close(&mut self) -> Result<Option<Notice>, Notice>;
}
