//! `draughts play`: the 1980s game, in the window or in a terminal.

use std::path::PathBuf;
use std::rc::Rc;

use anyhow::Result;
use draughts_app::document::Origin;
use draughts_app::play::{PlayScene, Session, Terminal};
use draughts_app::{App, Document, Host, Kind};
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
            let mut app = App::new(&host, PlayScene::new(session));
            if args.resume.is_some() {
                app.resume_the_others();
            }
            window.show(&mut app)?.obey()?;
        }
        None => terminal::play(&mut Terminal::new(session, terminal::is_piped()))?,
    }
    Ok(Verdict::Fine)
}

impl Args {
    fn session(&self, host: &Rc<dyn Host>) -> Result<Session> {
        let engines = self.engine.engines(&**host)?;
        let mut keep_at = self.record.as_deref();
        let mut session = match &self.resume {
            None => Session::begin(host, engines, self.edition, self.seed)?,
            Some(named) => {
                let named = named.clone().or(self.record.clone());
                let path = named.map_or_else(|| Session::latest(&**host), Ok)?;
                keep_at.take_if(|copy| same_file::is_same_file(copy, &path).unwrap_or(false));
                let mut record = Document::read_as(Kind::Record, host.store(), &path)?;
                // A record that came down a pipe cannot be written back.
                if keep_at.is_some() || !path.is_file() {
                    record.origin = Origin::Copy;
                }
                match self.engine.is_explicit() {
                    true => Session::open_on(host, engines, &record)?,
                    false => Session::open(host, &record)?,
                }
            }
        };
        if let Some(path) = keep_at {
            session.keep_at(path)?;
        }
        Ok(session)
    }
}
