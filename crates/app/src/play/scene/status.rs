//! What the status line says about the 1980s game.

use draughts_harness::EventKind;
use draughts_harness::driver::Driver;

use super::{Pace, PlayScene};
use crate::action::Action;
use crate::notice::{Notice, Severity};
use crate::play::words;
use crate::scene::{Control, Status};

impl PlayScene {
    pub(super) fn status_line(&self) -> Status {
        let session = &self.session;
        let mut status = match self.position() {
            Some(position) => session.entry().status(position),
            None => self.between_questions(),
        };
        if status.notices.is_empty() {
            status
                .notices
                .extend(self.bug_that_struck().map(Notice::note));
        }
        // A small screen shows only the first, and a note on where the game is stored can wait.
        let saving = session.notices().into_iter();
        let (notes, warnings): (Vec<_>, Vec<_>) =
            saving.partition(|notice| notice.severity == Severity::Note);
        status.notices = [
            warnings,
            Vec::from_iter(self.fault.clone()),
            status.notices,
            notes,
        ]
        .concat();
        if self.offers_to_resume() {
            status.choices.push(Control::labelled(
                Action::Resume,
                "Carry on my unfinished game",
            ));
        }
        status
    }

    fn bug_that_struck(&self) -> Option<String> {
        let (position, turn) = (self.position()?, &self.session.run().turn);
        let quirk = || Some(words::note(*turn.quirks(position.moment()?).first()?, turn));
        words::taken_for_no(position).or_else(quirk)
    }

    /// The status line while no question of the 1980s game is on show.
    fn between_questions(&self) -> Status {
        let paused = format!("Paused at line {}.", self.driver().map_or(0, Driver::line));
        let with_full_speed = |prompt: &str| Status {
            choices: vec![Control::button(Action::FullSpeed)],
            ..Status::saying(prompt)
        };
        Status::saying(match self.session.run().halted() {
            _ if self.fault.is_some() => "The program can go no further.",
            Some(event) if event.kind == EventKind::Stop => "The program has stopped.",
            Some(_) => "Type an answer, then Enter.",
            None if self.pace == Pace::Unwatched => "Setting up the game.",
            None if self.inside.is_paused() => &paused,
            None if self.driver().is_none() => "The computer is moving.",
            None if self.is_loading => {
                let read = self
                    .driver()
                    .and_then(|driver| driver.machine().percent_loaded());
                let read: String = read.map_or(".".into(), |percent| format!(": {percent}%."));
                return with_full_speed(&format!(
                    "Loading from tape, which takes three minutes{read}"
                ));
            }
            None if self.tube.picture().is_locked() => {
                return with_full_speed("The ZX81 is working.");
            }
            None => {
                return with_full_speed("The ZX81 is working. In FAST mode there is no picture.");
            }
        })
    }
}
