//! `draughts play`: the 1980s game, in the window or in a terminal.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::Result;
use draughts_app::play::{Session, Terminal};
use draughts_app::{Host, Start};
use draughts_port::Edition;

use super::Verdict;
use crate::host::Desktop;
use crate::load::EngineArgs;
use crate::terminal;
use crate::window::{Window, WindowArgs};

#[derive(clap::Args)]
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
    let display = Window::display_for_game(args.terminal);
    let host = Desktop::new(&args.engine.machine).shared();
    let session = args.session(&host)?;
    match display.and_then(|display| Window::for_game(display, &args.window)) {
        Some(window) => {
            window.show_game(&host, Start::Play(session.into()), args.resume.is_some())?
        }
        None => terminal::play(Terminal::new(session, terminal::is_piped()))?,
    }
    Ok(Verdict::Fine)
}

impl Args {
    fn session(&self, host: &Rc<dyn Host>) -> Result<Session> {
        let (engines, keep_at) = (self.engine.engines(&**host)?, self.record.as_deref());
        let path = match (&self.resume, keep_at) {
            (None, _) => return Session::begin(host, engines, self.edition, self.seed, keep_at),
            (Some(Some(path)), _) => path.clone(),
            (Some(None), Some(path)) => path.into(),
            (Some(None), None) => Session::latest(host)?,
        };
        let is_itself = |copy: &Path| same_file::is_same_file(copy, &path).unwrap_or(false);
        // A record that came down a pipe cannot be written back up it.
        match path.is_file() && keep_at.is_none_or(is_itself) {
            true => Session::resume(host, engines, &path),
            false => Session::copy(host, engines, &path, keep_at),
        }
    }
}
