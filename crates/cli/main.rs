//! The `draughts` command.

mod commands;
mod console;
mod embedded;
mod engines;
mod files;
mod firmware;
mod records;
mod screenshot;
mod text_screen;
mod window;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    match commands::Cli::parse().run() {
        Ok(commands::Verdict::Fine) => ExitCode::SUCCESS,
        Ok(commands::Verdict::Found) => ExitCode::from(1),
        Ok(commands::Verdict::Interrupted) => ExitCode::from(130),
        Err(error) if console::is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            console::error(format_args!("{error:#}"));
            ExitCode::from(2)
        }
    }
}
