//! The one interface behind which the port and the emulator both stand.

use std::iter;
use std::time::Duration;

use draughts_port::Answer;
use zx81::Picture;

use crate::{Event, EventKind, Fault, Keystroke, Screen};

/// Something that runs the program: it takes answers and gives events.
///
/// After an `input` event it needs an answer, and after `stop` there are no more events.
pub trait Engine {
    /// Runs to the next event as fast as it can, with nobody watching.
    ///
    /// # Errors
    ///
    /// If no event comes.
    fn next_event(&mut self) -> Result<Event, Fault>;

    /// Runs for a player who is watching: for `time` on the ZX81's clock, or to the next event if
    /// that comes first. Waiting for a key, or after the stop, time simply passes.
    ///
    /// # Errors
    ///
    /// If the program has run for too long without an event.
    fn run_for(&mut self, time: Duration) -> Result<Option<Event>, Fault>;

    /// Types a key at the waiting INPUT. Keys may come faster than the engine runs; none is lost.
    fn press(&mut self, key: Keystroke);

    /// Types a whole answer, and Enter.
    fn answer(&mut self, answer: &Answer) {
        Keystroke::spell(answer).for_each(|key| self.press(key));
    }

    /// What the player saw when [`Engine::run_for`] last returned.
    fn view(&self) -> View;
}

/// What is on the television.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum View {
    /// Character codes, for the viewer to draw.
    Text(Box<Screen>),
    /// Pixels, as the video hardware made them.
    Video(Picture),
}

/// The events of a game, up to its stop or to the first INPUT that has no answer left.
pub fn trace<'a>(
    engine: &'a mut dyn Engine,
    answers: &'a [Answer],
) -> impl Iterator<Item = Result<Event, Fault>> + 'a {
    let mut answers = answers.iter();
    let mut over = false;
    iter::from_fn(move || {
        if over {
            return None;
        }
        let event = engine.next_event();
        over = match event.as_ref().map(|event| event.kind) {
            Ok(EventKind::Pause) => false,
            Ok(EventKind::Input) => answers.next().map(|answer| engine.answer(answer)).is_none(),
            Ok(EventKind::Stop) | Err(_) => true,
        };
        Some(event)
    })
}
