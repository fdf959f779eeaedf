//! The `draughts` command.

mod commands;
mod console;
mod host;
mod load;
mod output;
mod screenshot;
mod searcher;
mod store;
mod terminal;
mod window;
mod writing;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    match commands::Cli::parse().run() {
        Ok(commands::Verdict::Fine) => ExitCode::SUCCESS,
        Ok(commands::Verdict::Found) => ExitCode::from(1),
        Ok(commands::Verdict::Interrupted) => ExitCode::from(130),
        Err(error) => {
            console::tell(&error.into());
            ExitCode::from(2)
        }
    }
}
