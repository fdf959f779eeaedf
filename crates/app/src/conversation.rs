//! A game that is played a line at a time.

use std::ops::ControlFlow;

use anyhow::Result;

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
    fn catch_up(&mut self, said: &mut Vec<Output>) -> Result<String>;

    /// Takes a line. An error is a line that was refused, after which the game can go on.
    fn obey(&mut self, line: &str, said: &mut Vec<Output>) -> Result<ControlFlow<()>>;

    /// Says where the game is saved, or fails if it is not.
    fn close(&mut self) -> Result<()>;
}
