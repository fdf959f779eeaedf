//! Checkers in the window: what is drawn, and the pace of the computer's replies.

mod keys;
mod pointer;

use std::collections::VecDeque;
use std::time::Duration;

use anyhow::Result;
use draughts_checkers::Square;

use self::pointer::Grip;
use super::board::{Board, Marks};
use super::layout::Layout;
use super::move_list::MoveList;
use super::pairing::Seat;
use super::session::{Phase, Remark, Session};
use super::sheet::{self, Pen};
use super::slide::Slide;
use super::{controls, terminal, words};
use crate::text;
use crate::ui::{Canvas, Control, Input, Key, Scene, Status, Tick, Viewport};

/// An instant reply would hide the player's own move.
const QUICKEST_REPLY: Duration = Duration::from_millis(350);

pub(crate) struct CheckersScene {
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
    /// Why the last key or click did nothing.
    complaint: Option<String>,
}

impl CheckersScene {
    pub(crate) fn new(session: Session) -> Self {
        Self {
            session,
            typed: String::new(),
            typed_ahead: VecDeque::new(),
            cursor: None,
            grip: None,
            scrolled_to: None,
            slide: None,
            waited: Duration::ZERO,
            complaint: None,
        }
    }

    pub(crate) fn session(&self) -> &Session {
        &self.session
    }

    fn layout(&self, viewport: &Viewport) -> Layout {
        Layout::new(viewport, !self.session.comments().is_empty())
    }

    fn board(&self, layout: &Layout) -> Board {
        Board::new(layout.board, self.session.bottom())
    }

    fn report(&mut self, result: Result<()>) {
        if let Err(error) = result {
            self.complaint = Some(text::sentence(&error));
            self.typed_ahead.clear();
        }
    }

    fn pick(&mut self, squares: &[Square]) -> Result<()> {
        self.scrolled_to = None;
        self.session.pick(squares)
    }

    /// Drops whatever was being entered, since the board has changed under it.
    fn start_afresh(&mut self) {
        (self.cursor, self.grip, self.scrolled_to) = (None, None, None);
        self.waited = Duration::ZERO;
        self.typed.clear();
        self.typed_ahead.clear();
    }

    /// Does something to the session, and shows the move on its way if that leads one further.
    fn sliding<T>(&mut self, act: impl FnOnce(&mut Session) -> T) -> T {
        let plies = self.session.plies_shown();
        let result = act(&mut self.session);
        if self.session.plies_shown() == plies + 1 {
            self.slide = Slide::of(self.session.game(), plies);
        }
        result
    }

    fn take_answer(&mut self) {
        (self.complaint, self.waited) = (None, Duration::ZERO);
        let taken = self.sliding(Session::take_answer);
        let typed = taken.and_then(|()| self.take_typed());
        self.report(typed);
    }

    fn marks(&self, board: Board) -> Marks<'_> {
        let (game, route) = (self.session.shown(), self.session.picker.route());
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
    fn title(&self) -> String {
        match self.session.pairing().seat {
            Seat::One(_) => format!("Checkers ({})", self.session.pairing().level),
            Seat::Both => "Checkers (two players)".into(),
        }
    }

    fn input(&mut self, input: Input, viewport: &Viewport) {
        // A player who is ready need not wait out the pause before a reply.
        if matches!(input, Input::Press(_)) && self.session.answer_is_ready() {
            self.take_answer();
        }
        if input.is_deliberate() {
            (self.complaint, self.slide) = (None, None);
        }
        let layout = self.layout(viewport);
        let result = match input {
            Input::Press(point) => self.press(point, &layout),
            Input::Move(point) => return self.drag(point, &layout),
            Input::Release(point) => self.release(point, &layout),
            Input::Wheel(_, lines) => return self.scroll(lines, &layout),
            Input::Key(key) => self.key(key),
            Input::Character(typed) => self.character(typed),
        };
        self.report(result);
    }

    fn cancel(&mut self) -> bool {
        let had = !self.session.picker.route().is_empty()
            || !self.typed.is_empty()
            || self.cursor.is_some()
            || self.session.remark().is_some();
        self.session.picker.clear();
        self.session.dismiss_remark();
        self.start_afresh();
        had
    }

    fn tick(&mut self, tick: &Tick) -> bool {
        let ready = self.session.answer_is_ready();
        if let Some(slide) = self.slide.take() {
            self.slide = slide.after(tick.elapsed);
            return true;
        }
        let is_move = self.session.phase() == Phase::Computer;
        if is_move {
            self.waited += tick.elapsed;
        }
        let due = ready && (!is_move || self.waited >= QUICKEST_REPLY);
        if due {
            self.take_answer();
        }
        due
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
        let reviewing = matches!(self.session.phase(), Phase::Review(_));
        let doubt = || self.session.study()?.doubt.clone();
        Status {
            prompt: words::status(&self.session),
            choices: Vec::from_iter(
                reviewing.then(|| Control::button(Key::Enter, "Play from here")),
            ),
            note: (self.complaint.clone().or(self.session.saver.notice())).or_else(doubt),
        }
    }

    fn controls(&self) -> Vec<Control> {
        controls::for_game(&self.session)
    }

    fn view_controls(&self, _: &Viewport) -> Vec<Control> {
        controls::for_view(&self.session)
    }

    fn help(&self) -> &'static str {
        include_str!("help.txt")
    }

    fn screen_text(&self) -> String {
        terminal::diagram(&self.session)
    }

    fn close(&mut self) -> Result<()> {
        self.session.close()
    }
}
