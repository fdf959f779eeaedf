//! The command line: one module a command.

mod checkers;
mod diff;
mod list;
mod rom;
mod run;
mod tokenise;

use anyhow::Result;
use clap::{Parser, Subcommand};

/// How a command that had no trouble ended, as in diff(1).
pub(crate) enum Verdict {
    Fine,
    /// A difference, or an illegal record.
    Found,
}

/// Play a 1980s ZX81 draughts game, and prove that it is the same game.
#[derive(Parser)]
#[command(name = "draughts", version)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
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
}

impl Cli {
    pub(crate) fn run(self) -> Result<Verdict> {
        match self.command {
            Command::Checkers(args) => checkers::run(args),
            Command::Diff(args) => diff::run(args),
            Command::Tokenise(args) => tokenise::run(args),
            Command::List(args) => list::run(args),
            Command::Run(args) => run::run(args),
            Command::Rom(args) => rom::run(args),
        }
    }
}
