//! The 1980s game, a line at a time.

use std::ops::ControlFlow;

use draughts_harness::{Record, Screen};
use draughts_port::{Answer, Prompt, Quirk, Wait};

use super::position::BOARD_ROWS;
use super::session::Session;
use super::words;
use crate::action::Action;
use crate::conversation::{Conversation, Output};
use crate::notice::Notice;

const HELP: &str = "\
You are X and move up the board. Give a square and Enter, or a whole move: F3 E4.
Other words: undo, redo, new, help, quit.";

/// The 1980s game, as a [`Conversation`].
pub struct Terminal {
    session: Session,
    /// In a pipe, an answer after the end ends the session.
    is_piped: bool,
    needs_showing: bool,
    /// What has been said of this move: its quirks, and the computer's reply.
    explained: (Vec<Quirk>, Option<String>),
}

impl Terminal {
    /// Plays with a person, or from a pipe.
    pub fn new(session: Session, is_piped: bool) -> Self {
        Self {
            session,
            is_piped,
            needs_showing: true,
            explained: Default::default(),
        }
    }

    /// Gives an answer, and shows the boards that appear on the way to the next question.
    fn answer(&mut self, answer: Answer, said: &mut Vec<Output>) -> Result<(), Notice> {
        let screen = |session: &Session| {
            session
                .run()
                .event
                .as_ref()
                .map(|event| event.screen.clone())
        };
        let mut screens: Vec<Screen> = screen(&self.session).into_iter().collect();
        if self.session.position().prompt() == Some(Prompt::To) {
            self.explained = Default::default();
        }
        self.session
            .enter(|entry, _| Ok(entry.give(vec![answer])))?;
        while self.session.next_event()? {
            screens.extend(screen(&self.session));
        }
        let mut boards: Vec<_> = screens.iter().map(|screen| &screen.0[BOARD_ROWS]).collect();
        boards.retain(|board| board.as_flattened().iter().any(|&code| code != 0));
        boards.dedup();
        // The first has been printed, and the last is about to be.
        for board in boards.iter().take(boards.len().saturating_sub(1)).skip(1) {
            said.push(Output::Screen(board.to_vec()));
        }
        Ok(())
    }

    fn show(&mut self, said: &mut Vec<Output>) {
        let run = self.session.run();
        let screen = run.halted().map(|event| event.screen.clone());
        let screen = self.session.position().preview().or(screen);
        said.extend(screen.map(|screen| Output::Screen(screen.0.to_vec())));
        let quirks = run
            .moment()
            .map_or_else(Vec::new, |now| run.turn.quirks(now));
        let reply = words::reply(&run.turn.reply);
        said.extend(
            reply
                .clone()
                .filter(|_| reply != self.explained.1)
                .map(Output::Text),
        );
        let fresh = quirks
            .iter()
            .find(|quirk| !self.explained.0.contains(quirk));
        let note = fresh.map(|&quirk| words::note(quirk, &run.turn));
        said.extend(
            note.or_else(|| words::taken_for_no(self.session.position()))
                .map(Output::Text),
        );
        self.explained = (quirks, reply);
    }

    fn answer_all(&mut self, answers: Vec<Answer>, said: &mut Vec<Output>) -> Result<(), Notice> {
        let last = answers.len();
        for (count, answer) in (1..).zip(answers) {
            if self.session.is_over() {
                break;
            }
            self.answer(answer, said)?;
            // Halfway through a move that was given whole there is nothing to see.
            if count == last || self.session.position().prompt() != Some(Prompt::To) {
                self.show(said);
            }
        }
        Ok(())
    }
}

impl Conversation for Terminal {
    fn help(&self) -> &'static str {
        HELP
    }

    fn catch_up(&mut self, said: &mut Vec<Output>) -> Result<String, Notice> {
        while self.session.next_event()? {}
        if std::mem::take(&mut self.needs_showing) {
            self.show(said);
        }
        Ok(
            match self.session.run().moment().map(|moment| moment.wait) {
                Some(wait @ Wait::Stop(_)) => {
                    format!("{} undo, new or quit: ", words::describe(wait))
                }
                Some(wait) => format!("{}: ", words::describe(wait)),
                None => "> ".into(),
            },
        )
    }

    /// A line is one answer, spaces and all, as on the ZX81. With quotes or several words it is
    /// read as a line of a game record.
    fn obey(&mut self, line: &str, said: &mut Vec<Output>) -> Result<ControlFlow<()>, Notice> {
        // Any other command's word is an answer here.
        let action = Action::typed(line).unwrap_or(None);
        self.needs_showing = matches!(action, Some(Action::Undo | Action::Redo | Action::NewGame));
        match action {
            Some(Action::Quit) => return Ok(ControlFlow::Break(())),
            Some(Action::Help) => said.push(Output::Text(HELP.into())),
            Some(Action::Undo) => self.session.undo()?,
            Some(Action::Redo) => self.session.redo()?,
            Some(Action::NewGame) => self.session.new_game(self.session.record().edition)?,
            _ if self.is_piped && self.session.is_over() => return Ok(ControlFlow::Break(())),
            _ if line.contains(['"', '#']) || line.trim().contains(char::is_whitespace) => {
                let answers =
                    Record::parse_answers(line).map_err(|error| Notice::error(error.cause))?;
                self.answer_all(answers, said)?;
            }
            _ => self.answer_all(vec![line.parse().map_err(Notice::error)?], said)?,
        }
        Ok(ControlFlow::Continue(()))
    }

    fn notices(&self) -> Vec<Notice> {
        self.session.notices()
    }

    fn close(&mut self) -> Result<Option<Notice>, Notice> {
        self.session.close()
    }
}
