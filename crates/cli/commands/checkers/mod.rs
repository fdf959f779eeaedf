//! `draughts checkers`: the game by the standard rules, and its tools.

mod board;
mod cursor;
mod panel;
mod picker;
mod save;
mod scene;
mod session;
mod shelf;
mod slide;
mod study;
mod terminal;
mod thinker;
mod tools;
mod words;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Result, bail};
use draughts_checkers::{Level, Position, Side};

use super::Verdict;
use crate::console;
use crate::window::{Scene, Window, WindowArgs};
use save::Save;
use scene::CheckersScene;
use session::{Session, Wishes};
use shelf::Shelf;

#[derive(clap::Args, Default)]
#[command(args_conflicts_with_subcommands = true)]
pub(super) struct Args {
    #[command(subcommand)]
    tool: Option<tools::Tool>,
    /// How well the computer plays [default: medium, or as in the resumed game]
    #[arg(long, value_name = "1980s|easy|medium|hard")]
    level: Option<Level>,
    /// Your pieces; Black moves first, and Red is White in PDN [default: the side to move]
    #[arg(long, value_name = "black|red", value_parser = side_named)]
    side: Option<Side>,
    /// Start from a position, such as B:W18,K27:B10,11
    #[arg(long)]
    fen: Option<Position>,
    /// Resume or step through the games in a file; if there is no such file, save the game there
    #[arg(long, value_name = "FILE")]
    pdn: Option<PathBuf>,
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
    if let Some(tool) = args.tool {
        return tool.run();
    }
    let session = args.session()?;
    match Window::for_game(&args.window, args.terminal) {
        Some(window) => window.show(
            Box::new(CheckersScene::new(session)),
            Some(Box::new(super::play::scene)),
        )?,
        None => terminal::play(session)?,
    }
    Ok(Verdict::Fine)
}

/// A new game with no options, for the key that leads here from the 1980s game.
pub(super) fn scene() -> Result<Box<dyn Scene>> {
    Ok(Box::new(CheckersScene::new(Args::default().session()?)))
}

impl Args {
    fn session(&self) -> Result<Session> {
        let wishes = Wishes {
            level: self.level,
            side: self.side,
        };
        let start = self.fen.unwrap_or(Position::START);
        let Some(path) = &self.pdn else {
            return Ok(Session::begin(start, wishes, Save::default()));
        };
        let is_new = match path.metadata() {
            Ok(file) => file.is_file() && file.len() == 0,
            Err(error) => error.kind() == std::io::ErrorKind::NotFound,
        };
        if is_new && self.game.is_none() {
            let mut session = Session::begin(start, wishes, Save::at(path, String::new()));
            // At once, so that a bad path is found before the game and not after its first move.
            session.save()?;
            console::note(format_args!("{} is a new game", path.display()));
            return Ok(session);
        }
        if self.fen.is_some() {
            bail!(
                "{} already exists; leave out --fen to open it, or choose another name",
                path.display()
            );
        }
        Session::open(Shelf::read(path)?, self.game, wishes)
    }
}

fn side_named(name: &str) -> Result<Side> {
    match name.to_ascii_lowercase().as_str() {
        "black" => Ok(Side::Black),
        "red" | "white" => Ok(Side::White),
        _ => bail!("the sides are black and red"),
    }
}
