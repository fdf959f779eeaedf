//! Checkers in the window: what is drawn, and the pace of the computer's replies.

mod keys;
mod pointer;

use std::collections::VecDeque;
use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use anyhow::Result;
use draughts_checkers::Square;
use serde_json::Value;

use self::pointer::Grip;
use super::board::{Board, Marks};
use super::layout::Layout;
use super::move_list::MoveList;
use super::session::{Phase, Remark, Session};
use super::sheet::{self, Pen};
use super::slide::Slide;
use super::{terminal, words};
use crate::action::{Action, Place, Seat};
use crate::document::Document;
use crate::host::Host;
use crate::key_map::Binding;
use crate::notice::Notice;
use crate::scene::{Control, Scene, Status, Tick};
use crate::ui::{Canvas, Input, Viewport};

/// An instant reply would hide the player's own move.
const QUICKEST_REPLY: Duration = Duration::from_millis(350);

/// Checkers in the window.
pub struct CheckersScene {
    session: Session,
    typed: String,
    /// Moves entered while the computer thought.
    typed_ahead: VecDeque<String>,
    cursor: Option<Square>,
    grip: Option<Grip>,
    /// The move list's first row, if the player has chosen it since the position last changed.
    scrolled_to: Option<usize>,
    slide: Option<Slide>,
    /// How long the computer has had its turn.
    waited: Duration,
}

impl CheckersScene {
    /// Shows a session.
    pub fn new(session: Session) -> Self {
        Self {
            session,
            typed: String::new(),
            typed_ahead: VecDeque::new(),
            cursor: None,
            grip: None,
            scrolled_to: None,
            slide: None,
            waited: Duration::ZERO,
        }
    }

    /// Shows a file, at the user's place in it.
    pub(crate) fn open(
        host: &Rc<dyn Host>,
        file: &Document,
        notices: &mut Vec<Notice>,
    ) -> Result<Self> {
        let mut session = Session::resume(host, file, Default::default(), notices)?;
        if session.has_collection() {
            // Leaving tries again, and reports a failure.
            let _ = session.mark_place();
        }
        Ok(Self::new(session))
    }

    fn layout(&self, viewport: &Viewport) -> Layout {
        Layout::new(viewport, self.session.has_comments())
    }

    fn board(&self, layout: &Layout) -> Board {
        Board::new(layout.board, self.session.bottom())
    }

    fn pick(&mut self, squares: &[Square]) -> Result<(), Notice> {
        self.scrolled_to = None;
        self.session.pick(squares)
    }

    /// Drops whatever was being entered, since the board has changed under it.
    fn drop_input(&mut self) {
        (self.cursor, self.grip, self.scrolled_to) = (None, None, None);
        self.waited = Duration::ZERO;
        self.typed.clear();
        self.typed_ahead.clear();
    }

    /// Does something to the session. If that goes one ply forward, the piece slides to its square.
    fn sliding<T>(&mut self, act: impl FnOnce(&mut Session) -> T) -> T {
        let plies = self.session.plies_shown();
        let result = act(&mut self.session);
        if self.session.plies_shown() == plies + 1 {
            self.slide = Slide::of(self.session.game(), plies);
        }
        result
    }

    fn take_answer(&mut self) -> Result<(), Notice> {
        self.waited = Duration::ZERO;
        self.sliding(Session::take_answer)?;
        self.take_typed()
    }

    fn marks(&self, board: Board) -> Marks<'_> {
        let (game, route) = (self.session.shown(), self.session.route());
        let forced = self.session.phase() == Phase::Human && game.position().must_capture();
        let held = route.first().zip(route.last());
        let dragged = self.grip.and_then(Grip::dragged_to);
        Marks {
            last_move: game.moves().last().copied(),
            route,
            landings: held.map_or(Vec::new(), |_| self.session.choices()),
            must_jump: if forced {
                game.position().next_squares(&[])
            } else {
                Vec::new()
            },
            hint: match self.session.remark() {
                Some(&Remark::Hint(best, _)) => Some(best),
                _ => None,
            },
            cursor: self.cursor,
            lifted: held.map(|(&from, &at)| (from, dragged.unwrap_or(board.centre(at)))),
        }
    }
}

impl Scene for CheckersScene {
    fn place(&self) -> Place {
        Place::Checkers
    }

    fn title(&self) -> String {
        match self.session.pairing().seat {
            Seat::One(_) => format!("Checkers ({})", self.session.pairing().level),
            Seat::Both => "Checkers (two players)".into(),
        }
    }

    fn keys(&self) -> Vec<Binding> {
        keys::key_map(&self.session, !self.typed.is_empty())
    }

    fn act(&mut self, action: Action) -> Result<(), Notice> {
        let chosen = self.session.chosen();
        self.slide = None;
        match action {
            Action::Hint | Action::TurnBoard => return self.session.act(action),
            // With a move half typed, there is no more to take back than that.
            Action::Undo if !self.typed.is_empty() => {}
            Action::Forward => self.sliding(|session| session.act(action))?,
            _ => self.session.act(action)?,
        }
        self.drop_input();
        self.session.remember_change_from(chosen)
    }

    fn input(&mut self, input: Input, viewport: &Viewport) -> Result<(), Notice> {
        // A player who is ready need not wait out the pause before a reply.
        if matches!(input, Input::Press(_)) && self.session.answer_is_ready() {
            self.take_answer()?;
        }
        self.slide.take_if(|_| input.is_deliberate());
        let layout = self.layout(viewport);
        match input {
            Input::Press(point) => self.press(point, &layout)?,
            Input::Move(point) => self.drag(point, &layout),
            Input::Release(point) => self.release(point, &layout)?,
            Input::Wheel(_, lines) => self.scroll(lines, &layout),
            Input::Key(key) => self.key(key)?,
            Input::Character(typed) => self.character(typed)?,
        }
        Ok(())
    }

    fn cancel(&mut self) -> bool {
        let had = !self.session.route().is_empty()
            || !self.typed.is_empty()
            || self.cursor.is_some()
            || self.session.remark().is_some();
        self.session.put_down();
        self.session.dismiss_remark();
        self.drop_input();
        had
    }

    fn tick(&mut self, tick: &Tick) -> Result<bool, Notice> {
        let ready = self.session.answer_is_ready();
        if let Some(slide) = self.slide.take() {
            self.slide = slide.after(tick.elapsed);
            return Ok(true);
        }
        let is_move = self.session.phase() == Phase::Computer;
        if is_move {
            self.waited += tick.elapsed;
        }
        let due = ready && (!is_move || self.waited >= QUICKEST_REPLY);
        if due {
            self.take_answer()?;
        }
        Ok(due)
    }

    fn draw(&self, canvas: &mut Canvas, viewport: &Viewport) {
        let layout = self.layout(viewport);
        let (board, session) = (self.board(&layout), &self.session);
        let pen = Pen {
            glyphs: viewport.glyphs,
            cell: layout.cell,
        };
        sheet::draw(canvas, &layout, pen, session, &self.typed);
        MoveList::new(session, &layout, self.scrolled_to).draw(canvas, pen);
        match &self.slide {
            Some(slide) => slide.draw(canvas, board),
            None => board.draw(canvas, session.shown().position(), &self.marks(board)),
        }
    }

    fn status(&self) -> Status {
        let session = &self.session;
        let mut status = Status::saying(words::status(session));
        status.notices = session.notices();
        let doubt = session.study().and_then(|study| study.doubt.as_ref());
        status.notices.extend(doubt.map(Notice::warning));
        if matches!(session.phase(), Phase::Review(_)) {
            status.choices.push(Control::button(Action::PlayFromHere));
        } else if session.has_failed() {
            status.choices.push(Control::button(Action::TryAgain));
        }
        let tried = session.record_tried().filter(|_| session.records() > 0);
        (status.choices).extend(tried.map(|record| Control::button(Action::Record(record.number))));
        status
    }

    fn controls(&self) -> Vec<Control> {
        keys::game_controls(&self.session)
    }

    fn view_controls(&self, _: &Viewport) -> Vec<Control> {
        keys::view_controls(&self.session)
    }

    fn help(&self) -> &'static str {
        include_str!("help.txt")
    }

    fn screen_text(&self) -> String {
        terminal::diagram(&self.session)
    }

    fn cursor_text(&self) -> Option<String> {
        self.cursor
            .map(|square| words::square(&self.session, square))
    }

    fn document(&self) -> Option<Document> {
        Some(self.session.document())
    }

    fn file(&self) -> Option<&Path> {
        self.session.file()
    }

    fn is_apart(&self) -> bool {
        self.session.is_apart()
    }

    fn state(&self) -> Value {
        self.session.state()
    }

    fn close(&mut self) -> Result<Option<Notice>, Notice> {
        self.session.close()
    }
}
