//! Entering a move by keys or by pointer. The 1980s game and side by side both use this.

use std::mem;
use std::time::Duration;

use draughts_harness::Keystroke;
use draughts_port::{Answer, Prompt, Square};

use super::hand::Hand;
use super::position::Position;
use super::typing::Typing;
use super::{marks, words};
use crate::notice::Notice;
use crate::scene::Status;
use crate::ui::television::Television;
use crate::ui::{Canvas, Input, Key, Viewport};

/// An empty answer can cost a man, so it counts only this long after the last Enter. A held key
/// starts to repeat sooner than this.
const PAUSE_BEFORE_EMPTY: Duration = Duration::from_secs(1);

/// The move being entered. Each way of entering gives the answers that it completed, often none.
#[derive(Default)]
pub(crate) struct Entry {
    typing: Typing,
    hand: Hand,
    /// How much longer an Enter on its own is taken for a slip.
    pause_left: Duration,
    /// People press Enter after a click out of habit, however long afterwards.
    was_clicked_last: bool,
}

impl Entry {
    /// Starts with the answers of a record waiting for the engine.
    pub(crate) fn after(recorded: &[Answer]) -> Self {
        Self {
            typing: Typing::after(recorded),
            ..Self::default()
        }
    }

    pub(crate) fn key(&mut self, input: Input) -> Result<Vec<Answer>, Notice> {
        let was_clicked_last = mem::take(&mut self.was_clicked_last);
        if input == Input::Key(Key::Enter) {
            let is_too_soon = !mem::replace(&mut self.pause_left, PAUSE_BEFORE_EMPTY).is_zero();
            if self.typed().is_empty() && (is_too_soon || was_clicked_last) {
                return Err("Enter was ignored, because nothing is typed. \
                     To give an empty answer, wait a second and press it again"
                    .into());
            }
        }
        if matches!(input, Input::Character(_) | Input::Key(Key::Enter)) {
            self.hand.put_down();
        }
        let finished = self.typing.edit(input);
        Ok(Vec::from_iter(finished.map_err(|why| {
            Notice::error(format!("not typed: {why}"))
        })?))
    }

    /// Takes a press, a move or a release, over a television that shows this position.
    pub(crate) fn point(
        &mut self,
        input: Input,
        set: &Television,
        position: &Position,
    ) -> Result<Vec<Answer>, Notice> {
        self.was_clicked_last |= matches!(input, Input::Press(_));
        let answers = self
            .hand
            .point(input, set, position)
            .map_err(Notice::error)?;
        Ok(self.give(answers))
    }

    /// Takes the Yes or No control. A second click on it must not answer the next question.
    pub(crate) fn choose(&mut self, is_yes: bool, position: &Position) -> Vec<Answer> {
        self.was_clicked_last = true;
        if !matches!(
            position.prompt(),
            Some(Prompt::FirstMove | Prompt::JumpAgain)
        ) {
            return Vec::new();
        }
        self.hand.put_down();
        self.give(Vec::from_iter(if is_yes { "Y" } else { "N" }.parse().ok()))
    }

    /// Types whole answers, in place of anything half typed.
    pub(crate) fn give(&mut self, answers: Vec<Answer>) -> Vec<Answer> {
        answers.iter().for_each(|answer| self.typing.give(answer));
        answers
    }

    /// Says whether there was a piece to put down.
    pub(crate) fn put_down(&mut self) -> bool {
        self.hand.put_down()
    }

    /// Clears a half-typed answer, and says whether there was one.
    pub(crate) fn rub_out(&mut self) -> bool {
        let was_typing = !self.typed().is_empty();
        self.typing.rub_out();
        was_typing
    }

    pub(crate) fn pass_time(&mut self, elapsed: Duration) {
        self.pause_left = self.pause_left.saturating_sub(elapsed);
    }

    fn typed(&self) -> &str {
        self.typing.text().as_str()
    }

    /// The next key for an engine that is asking.
    pub(crate) fn next_key(&mut self) -> Option<Keystroke> {
        self.typing.next_key()
    }

    /// Whether a whole answer is waiting for the engine.
    pub(crate) fn is_ahead(&self) -> bool {
        self.typing.is_ahead()
    }

    /// Whether keys of a record are waiting for the engine.
    pub(crate) fn is_replaying(&self) -> bool {
        self.typing.is_replaying()
    }

    /// The computer's last move, what the player can do now, and a warning if that would go wrong.
    pub(crate) fn status(&self, position: &Position) -> Status {
        let mut status = words::invitation(position, self.hand.piece(position), self.typed());
        if let Some(reply) = words::reply(position.reply()) {
            status.prompt = format!("{reply} {}", status.prompt);
        }
        if status.notices.is_empty() {
            status
                .notices
                .extend(self.typed_slip(position).map(words::slip_typed));
        }
        status
    }

    /// Draws the piece in hand, where it can go, and where line 1180 would send it instead.
    pub(crate) fn draw(
        &self,
        canvas: &mut Canvas,
        set: &Television,
        viewport: &Viewport,
        position: &Position,
    ) {
        marks::draw_hand(canvas, set, viewport, &self.hand, position);
        if let Some((meant, taken)) = self.typed_slip(position) {
            marks::draw_slip(canvas, set, meant, taken);
        }
    }

    /// A square that has been typed for this move, and the other one that line 1180 takes it for.
    fn typed_slip(&self, position: &Position) -> Option<(Square, Square)> {
        let typed = [
            position.typed_from().map_or("", Answer::as_str),
            self.typed(),
        ];
        let wants_a_square = matches!(position.prompt(), Some(Prompt::From | Prompt::To));
        Square::all()
            .filter(|square| wants_a_square && typed.contains(&square.to_string().as_str()))
            .find_map(|square| Some((square, position.slip(square)?)))
    }
}
