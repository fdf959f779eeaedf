//! The command line: one module a command.

mod checkers;
mod diff;
mod licences;
mod list;
mod play;
mod replay;
mod rom;
mod run;
mod stored;
mod tokenise;

use anyhow::Result;
use clap::{Parser, Subcommand};

/// How a command that had no trouble ended, as in diff(1).
pub(crate) enum Verdict {
    Fine,
    /// A difference, or an illegal record.
    Found,
    /// Ctrl-C came first. A script must not take unfinished work for a pass.
    Interrupted,
}

/// Play a 1980s ZX81 draughts game, and prove that it is the same game.
#[derive(Parser)]
#[command(name = "draughts", version, args_conflicts_with_subcommands = true)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(
        flatten,
        next_help_heading = "Options for playing, when no command is given"
    )]
    play: play::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Play the 1980s game (the default)
    Play(play::Args),
    /// Replay a game record with no window, and print its last screen
    Replay(replay::Args),
    /// Play American checkers by the standard rules
    Checkers(checkers::Args),
    /// Compare the port with the listing running on the emulator
    Diff(diff::Args),
    /// Turn a BASIC listing into a tape image
    #[command(alias = "tokenize")]
    Tokenise(tokenise::Args),
    /// Print the BASIC listing that a tape image holds
    List(list::Args),
    /// Run any listing or tape image on the emulator
    Run(run::Args),
    /// Say which firmware the emulator uses, or install a ROM image
    Rom(rom::Args),
    /// List your saved games and tapes
    Stored,
    /// Print the licences of this program and of what it contains
    #[command(alias = "licenses")]
    Licences,
}

impl Cli {
    pub(crate) fn run(self) -> Result<Verdict> {
        match self.command.unwrap_or(Command::Play(self.play)) {
            Command::Play(args) => play::run(args),
            Command::Replay(args) => replay::run(args),
            Command::Checkers(args) => checkers::run(args),
            Command::Diff(args) => diff::run(args),
            Command::Tokenise(args) => tokenise::run(args),
            Command::List(args) => list::run(args),
            Command::Run(args) => run::run(args),
            Command::Rom(args) => rom::run(args),
            Command::Stored => stored::run(),
            Command::Licences => licences::run(),
        }
    }
}
