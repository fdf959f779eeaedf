//! `draughts play`: the 1980s game, in the window or in a terminal.

mod commentary;
mod journal;
mod scene;
mod session;
mod terminal;

use std::path::PathBuf;

use anyhow::Result;
use draughts_harness::Record;
use draughts_port::Edition;

use super::Verdict;
use crate::engines::EngineArgs;
use crate::window::{Scene, Window, WindowArgs};
use journal::Journal;
use scene::PlayScene;
use session::Session;

#[derive(clap::Args, Default)]
pub(super) struct Args {
    /// The listing as published, or with its two typing slips mended [default: original]
    #[arg(long, value_name = "original|repaired")]
    edition: Option<Edition>,
    /// Start the computer's random choices from N, 0 to 65535 [default: any]
    #[arg(long, value_name = "N")]
    seed: Option<u16>,
    /// Play in the terminal, or from a pipe, instead of in a window
    #[arg(long)]
    terminal: bool,
    /// Keep the game record here [default: a new file in your data folder]
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Carry on from a game record [default: the latest in your data folder]
    #[arg(long, value_name = "FILE", conflicts_with_all = ["edition", "seed"])]
    resume: Option<Option<PathBuf>>,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    window: WindowArgs,
}

pub(super) fn run(args: Args) -> Result<Verdict> {
    let session = args.session()?;
    match Window::for_game(&args.window, args.terminal) {
        Some(window) => window.show(
            Box::new(PlayScene::new(session)),
            Some(Box::new(super::checkers::scene)),
        )?,
        None => terminal::play(session)?,
    }
    Ok(Verdict::Fine)
}

/// A new game with no options, for the key that leads here from checkers.
pub(super) fn scene() -> Result<Box<dyn Scene>> {
    Ok(Box::new(PlayScene::new(Args::default().session()?)))
}

impl Args {
    fn session(&self) -> Result<Session> {
        let engines = self.engine.engines()?;
        let keep_at = self.record.as_deref();
        let journal = match &self.resume {
            Some(Some(path)) => Journal::resume(path, keep_at)?,
            Some(None) => Journal::resume(
                &keep_at.map_or_else(journal::latest, |path| Ok(path.into()))?,
                None,
            )?,
            None => {
                let seed = self.seed.unwrap_or_else(|| fastrand::u16(..));
                Journal::begin(Record::new(self.edition.unwrap_or_default(), seed), keep_at)?
            }
        };
        Session::new(engines, journal)
    }
}
