//! `draughts diff`: the port against the listing on the emulator.

mod args;
mod plan;
mod port;
mod progress;
mod window;

use std::path::Path;
use std::{fs, thread};

use anyhow::{Context, Result, anyhow};
use draughts_app::store::{Store, numbered_names};
use draughts_harness::diff::{self, Runner, Trouble};

use super::Verdict;
use crate::console;
use crate::host::Desktop;
use crate::output::Output;
use crate::store::Files;
use crate::window::Display;
pub(super) use args::Args;

pub(super) fn run(args: Args) -> Result<Verdict> {
    let display = args.window.then(Display::connect);
    let host = Desktop::new(&args.machine);
    let (mut plan, engines) = plan::read(&*host, &args)?;
    let (files, failure_path) = (&host.files, args.save_failure.as_deref());
    if let Some(path) = failure_path {
        Output::Failure
            .check(files, path)
            .context("--save-failure")?;
    }
    if let Some(display) = display {
        plan.records = vec![window::play(display, &args, &host, &plan, engines)?];
    }
    progress::stop_on_request(args.port.is_some())?;
    let cores = || thread::available_parallelism().map_or(1, usize::from);
    let jobs = args.jobs.map_or_else(cores, usize::from);
    let mut runner = Runner::new(plan, jobs, progress::STOP.clone())?;

    // The games are saved first in case a port is too broken to finish, and again for any extra.
    let save_games = |runner: &Runner| {
        (args.save_games.as_deref()).map_or(Ok(()), |folder| save_games(runner, files, folder))
    };
    save_games(&runner)?;
    progress::run(&mut runner).map_err(|trouble| with_game_saved(trouble, files, failure_path))?;
    save_games(&runner)?;

    let mut report = runner.report()?;
    report.saved = failure_path.map(plan::name);
    let saving = failure_path.zip(report.failure_file());
    let saved = saving.map(|(path, text)| Output::Failure.write(files, path, text.as_bytes()));
    report.saved.take_if(|_| !matches!(saved, Some(Ok(()))));
    console::say(match args.json {
        true => report.json(),
        false => report.text(),
    })?;
    saved.transpose()?;
    Ok(match report.verdict() {
        diff::Verdict::Agree => Verdict::Fine,
        diff::Verdict::Differ | diff::Verdict::Untested => Verdict::Found,
        diff::Verdict::Interrupted => Verdict::Interrupted,
    })
}

fn with_game_saved(trouble: Trouble, files: &Files, path: Option<&Path>) -> anyhow::Error {
    let Some((record, path)) = trouble.record.as_ref().zip(path) else {
        return trouble.into();
    };
    match Output::Failure.write(files, path, record.to_string().as_bytes()) {
        Ok(()) => anyhow!("{trouble}\nSaved as {}.", path.display()),
        Err(error) => anyhow!("{trouble}\nIt was not saved: {error:#}"),
    }
}

/// A file that is there already is left alone. If it holds something else, the game gets the next
/// free name.
fn save_games(runner: &Runner, files: &Files, folder: &Path) -> Result<()> {
    let cannot_make = || format!("--save-games: cannot make the folder {}", folder.display());
    fs::create_dir_all(folder).with_context(cannot_make)?;
    for (name, record) in runner.inputs() {
        let (wanted, text) = (folder.join(name), record.to_string());
        let holds_it = |path: &Path| {
            path.metadata()
                .is_ok_and(|file| file.len() == text.len() as u64)
                && fs::read(path).is_ok_and(|bytes| bytes == text.as_bytes())
        };
        let path = numbered_names(&wanted).find(|path| !path.exists() || holds_it(path));
        if let Some(free) = path.filter(|path| !path.exists()) {
            files
                .replace(&free, &[], text.as_bytes())?
                .or_error(&free)?;
        }
    }
    Ok(())
}
