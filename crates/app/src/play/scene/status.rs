//! What the status line says of the 1980s game.

use draughts_harness::EventKind;
use draughts_harness::driver::Driver;
use draughts_port::{Prompt, Square};

use super::{Pace, PlayScene};
use crate::play::words;
use crate::ui::{Control, Key, Status};

impl PlayScene {
    pub(super) fn status_line(&self) -> Status {
        let turn = &self.session.run.turn;
        let mut status = self.interlude();
        if let Some(position) = self.position() {
            status = words::invitation(position, &self.hand, self.session.typing.text());
            if let Some(reply) = words::reply(&turn.reply) {
                status.prompt = format!("{reply} {}", status.prompt);
            }
            let typed = || {
                self.typed_slip()
                    .map(|(meant, taken)| words::slip_typed(meant, taken))
            };
            let quirk = position
                .moment()
                .and_then(|now| turn.quirks(now).first().copied());
            let struck = || quirk.map(|quirk| words::note(quirk, turn, "Undo (Ctrl-Z)"));
            status.note = status.note.or_else(typed).or_else(struck);
        }
        if self.offers_to_resume && !self.has_begun() {
            status
                .choices
                .push(Control::button(Key::RESUME, "Carry on my unfinished game"));
        }
        let alerts = [
            self.session.saver.notice(),
            self.fault.clone(),
            self.complaint.clone(),
            status.note,
        ];
        let alerts: Vec<String> = alerts.into_iter().flatten().take(2).collect();
        status.note = (!alerts.is_empty()).then(|| alerts.join(" "));
        status
    }

    /// A square that is being typed, or has been, and the one that line 1180 takes it for.
    pub(super) fn typed_slip(&self) -> Option<(Square, Square)> {
        let position = self.position()?;
        let typed = [position.typed_from(), Some(self.session.typing.text())];
        let is_typed = |square: &Square| {
            typed
                .iter()
                .flatten()
                .any(|it| it.as_str() == square.to_string())
        };
        let wants_a_square = matches!(position.prompt(), Some(Prompt::From | Prompt::To));
        let slip = |square| Some((square, position.slip(square)?));
        Square::all()
            .filter(is_typed)
            .find_map(slip)
            .filter(|_| wants_a_square)
    }

    /// The status line while no question of the 1980s game is on show.
    fn interlude(&self) -> Status {
        let mut choices = Vec::new();
        let paused = format!("Paused at line {}.", self.driver().map_or(0, Driver::line));
        let prompt = match self.session.run.halted() {
            _ if self.fault.is_some() => "The program can go no further.",
            Some(event) if event.kind == EventKind::Stop => "The program has stopped.",
            Some(_) => "Type an answer, then Enter.",
            None if self.pace == Pace::Unwatched => "Setting up the game.",
            None if self.inside.is_paused() => &paused,
            None if self.session.engines.is_emulator() => {
                choices.push(Control::button(Key::HURRY, "Hurry"));
                match self.is_loading {
                    true => "Loading from cassette, which takes three minutes.",
                    false => "The ZX81 is at work. In FAST mode it sends no picture.",
                }
            }
            None => "The computer is moving.",
        };
        Status {
            prompt: prompt.into(),
            choices,
            note: None,
        }
    }
}
