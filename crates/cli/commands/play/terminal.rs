//! The 1980s game in a terminal, or from a pipe.

use std::io::{self, IsTerminal, Write};

use anyhow::{Context, Result, anyhow, bail};
use draughts_harness::{Record, Screen};
use draughts_port::{Answer, Prompt, Quirk, Wait};

use super::commentary;
use super::session::Session;
use crate::{console, text_screen};

const HELP: &str = "\
You are X and move up the board. Give a square and Enter, or a whole move: F3 E4.
Other words: undo, new, help, quit.";

/// The rows that hold the score and the board.
const BOARD_ROWS: std::ops::Range<usize> = 2..14;

enum Request {
    Answers(Vec<Answer>),
    Undo,
    NewGame,
    Help,
    Quit,
}

pub(super) fn play(session: Session) -> Result<()> {
    let mut terminal = Terminal {
        session,
        interactive: io::stdin().is_terminal(),
        explained: Vec::new(),
    };
    let result = terminal.play();
    terminal.session.say_where_saved();
    result
}

struct Terminal {
    session: Session,
    interactive: bool,
    /// The quirks of this move that have been put into words.
    explained: Vec<Quirk>,
}

impl Terminal {
    fn play(&mut self) -> Result<()> {
        console::say(HELP)?;
        self.show()?;
        for number in 1.. {
            self.prompt()?;
            let Some(line) =
                console::read_line().with_context(|| format!("standard input: line {number}"))?
            else {
                break;
            };
            if !self.interactive {
                console::say(&line)?;
            }
            let over = self.session.journal().prompt().is_none();
            match request(&line) {
                Ok(Request::Quit) => return Ok(()),
                Ok(Request::Help) => console::say(HELP)?,
                Ok(Request::Undo) => self.session.undo().and_then(|()| self.show())?,
                Ok(Request::NewGame) => self.session.new_game().and_then(|()| self.show())?,
                Ok(Request::Answers(_)) | Err(_) if over && !self.interactive => return Ok(()),
                Ok(Request::Answers(answers)) => self.answer_all(&answers)?,
                Err(error) if self.interactive => console::error(error),
                // Skipping the line would shift every later answer to the wrong question.
                Err(error) => bail!("standard input: line {number}: {error}"),
            }
        }
        Ok(console::say("")?)
    }

    fn prompt(&self) -> io::Result<()> {
        let mut out = io::stdout().lock();
        match self.session.wait() {
            Some(wait @ Wait::Stop(_)) => {
                write!(out, "{} undo, new or quit: ", commentary::describe(wait))?
            }
            Some(wait) => write!(out, "{}: ", commentary::describe(wait))?,
            None => write!(out, "> ")?,
        }
        out.flush()
    }

    fn answer_all(&mut self, answers: &[Answer]) -> Result<()> {
        for (count, answer) in (1..).zip(answers) {
            if self.session.journal().prompt().is_none() {
                break;
            }
            self.answer(answer)?;
            // Halfway through a move that was given whole there is nothing to see.
            if count == answers.len() || self.session.journal().prompt() != Some(Prompt::To) {
                self.show()?;
            }
        }
        Ok(())
    }

    /// Gives an answer, and prints the boards that pass on the way to the next question.
    fn answer(&mut self, answer: &Answer) -> Result<()> {
        let mut screens: Vec<Screen> = self
            .session
            .halted()
            .map(|event| event.screen.clone())
            .into_iter()
            .collect();
        self.session.answer(answer)?;
        self.explained
            .retain(|quirk| self.session.quirks().contains(quirk));
        while let Some(event) = self.session.next_event()? {
            screens.push(event.screen);
        }
        let mut boards: Vec<_> = screens.iter().map(|screen| &screen.0[BOARD_ROWS]).collect();
        boards.retain(|board| board.as_flattened().iter().any(|&code| code != 0));
        boards.dedup();
        // The first has been printed, and the last is about to be.
        for board in boards.iter().take(boards.len().saturating_sub(1)).skip(1) {
            console::say(format_args!("\n{}", text_screen::for_stdout(board)))?;
        }
        Ok(())
    }

    fn show(&mut self) -> Result<()> {
        if let Some(event) = self.session.halted() {
            console::say(format_args!(
                "\n{}",
                text_screen::for_stdout(&event.screen.0)
            ))?;
        }
        let fresh: Vec<Quirk> = self
            .session
            .quirks()
            .iter()
            .copied()
            .filter(|quirk| !self.explained.contains(quirk))
            .collect();
        if let Some(quirk) = commentary::foremost(&fresh) {
            console::say(commentary::explain(quirk))?;
        }
        self.explained = self.session.quirks().to_vec();
        Ok(())
    }
}

/// A line is one answer, spaces and all, as on the ZX81. With quotes or several words it is read as
/// a line of a game record.
fn request(line: &str) -> Result<Request> {
    Ok(match line.trim().to_ascii_lowercase().as_str() {
        "undo" => Request::Undo,
        "new" => Request::NewGame,
        "help" => Request::Help,
        "quit" => Request::Quit,
        words if words.contains(['"', '#']) || words.contains(char::is_whitespace) => {
            Request::Answers(Record::parse_answers(line).map_err(|error| anyhow!(error.cause))?)
        }
        _ => Request::Answers(vec![line.parse()?]),
    })
}
