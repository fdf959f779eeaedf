//! `draughts checkers`: the game by the standard rules, and its tools.

mod tools;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Result, bail};
use draughts_app::checkers::{CheckersScene, Preferences, Session, Terminal};
use draughts_app::document::Origin;
use draughts_app::{App, Document, Host, Kind, Seat};
use draughts_checkers::{Level, Position};

use super::Verdict;
use crate::host::Desktop;
use crate::window::{Window, WindowArgs};
use crate::{console, terminal};

#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true)]
pub(super) struct Args {
    #[command(subcommand)]
    tool: Option<tools::Tool>,
    /// How well the computer plays [default: as in the resumed game, as last chosen in the window, or medium]
    #[arg(long, value_name = "1980s|easy|medium|hard")]
    level: Option<Level>,
    /// Your pieces, or both for two players; Black moves first, and Red is White in PDN [default: the side to move]
    #[arg(long, value_name = "black|red|both")]
    side: Option<Seat>,
    /// Start from a position, such as B:W18,K27:B10,11
    #[arg(long)]
    fen: Option<Position>,
    /// Resume or step through the games in a file; if there is no such file, save the game there
    #[arg(long, value_name = "FILE")]
    pdn: Option<PathBuf>,
    /// Carry on from a saved game [default: where you left off, or your latest unfinished game]
    #[arg(long, value_name = "FILE", conflicts_with_all = ["fen", "pdn"])]
    resume: Option<Option<PathBuf>>,
    /// Open record N of the file [default: the first that is legal]
    #[arg(long, value_name = "N", requires = "pdn", conflicts_with = "fen")]
    game: Option<NonZeroUsize>,
    /// Play in the terminal, or from a pipe, instead of in a window
    #[arg(long)]
    terminal: bool,
    #[command(flatten)]
    window: WindowArgs,
}

pub(super) fn run(args: Args) -> Result<Verdict> {
    let host = Desktop::new(&Default::default()).shared();
    if let Some(tool) = args.tool {
        return tool.run(&*host);
    }
    let display = Window::display_for_game(args.terminal);
    let session = args.session(&host, display.is_some())?;
    match display.and_then(|display| Window::for_game(display, &args.window)) {
        Some(window) => {
            let mut app = App::new(&host, CheckersScene::new(session));
            if args.resume.is_some() {
                app.resume_the_others();
            }
            window.show(&mut app)?.obey()?;
        }
        None => terminal::play(&mut Terminal::new(session))?,
    }
    Ok(Verdict::Fine)
}

impl Args {
    fn session(&self, host: &Rc<dyn Host>, is_in_window: bool) -> Result<Session> {
        let asked = Preferences {
            level: self.level,
            side: self.side,
        };
        let read = |path: &Path| {
            let mut file = Document::read_as(Kind::Pdn, host.store(), path)?;
            // What came down a pipe cannot be read again, or written back.
            if !path.is_file() {
                file.origin = Origin::Copy;
            }
            anyhow::Ok(file)
        };
        if let Some(named) = &self.resume {
            return console::telling(|notices| match named {
                Some(path) => Session::resume(host, &read(path)?, asked, notices),
                None => Session::resume_latest(host, asked, notices),
            });
        }
        // A script in a terminal, or a set position, must not depend on earlier choices.
        let preferences = match is_in_window && self.fen.is_none() {
            true => asked.or_remembered(&**host),
            false => asked,
        };
        let start = self.fen.unwrap_or(Position::START);
        let Some(path) = &self.pdn else {
            return Ok(Session::begin(host, start, preferences));
        };
        let is_new = match path.metadata() {
            Ok(file) => file.is_file() && file.len() == 0,
            Err(error) => error.kind() == std::io::ErrorKind::NotFound,
        };
        if is_new && self.game.is_none() {
            let mut session = Session::begin(host, start, preferences);
            session.keep_at(path)?;
            console::note(format_args!("{} is a new game", path.display()));
            return Ok(session);
        }
        if self.fen.is_some() {
            bail!(
                "{} already exists; leave out --fen to open it, or choose another name",
                path.display()
            );
        }
        console::telling(|notices| Session::open(host, &read(path)?, self.game, asked, notices))
    }
}
