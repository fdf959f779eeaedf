//! Checkers in the window: the mouse, the keys, and the pace of the computer's replies.

use std::collections::VecDeque;
use std::time::Duration;

use anyhow::Result;
use draughts_checkers::{Level, Square};

use super::board::{Board, Display};
use super::pixels::{Canvas, Point};
use super::session::{Phase, Session};
use super::slide::Slide;
use super::{cursor, panel, picker, words};
use crate::text;
use crate::ui::{self, Control, Input, Key, Scene, Status, Tick, Viewport};

/// An instant reply would hide the player's own move.
const QUICKEST_REPLY: Duration = Duration::from_millis(350);
const LONGEST_TYPED: usize = 32;

const LEVEL: Key = Key::F(5);
const SIDE: Key = Key::F(6);

pub(crate) struct CheckersScene {
    session: Session,
    typed: String,
    /// Moves entered while the computer thought.
    typed_ahead: VecDeque<String>,
    cursor: Option<Square>,
    /// Where the pointer holds the chosen piece.
    drag: Option<Point>,
    slide: Option<Slide>,
    /// How long the computer has had its turn.
    waited: Duration,
    /// Why the last key or click did nothing, or was not saved.
    complaint: Option<String>,
}

impl CheckersScene {
    pub(crate) fn new(session: Session) -> Self {
        Self {
            session,
            typed: String::new(),
            typed_ahead: VecDeque::new(),
            cursor: None,
            drag: None,
            slide: None,
            waited: Duration::ZERO,
            complaint: None,
        }
    }

    fn draw_small(&self, canvas: &mut Canvas) {
        panel::draw(canvas, &self.session, &self.typed);
        if let Some(slide) = &self.slide {
            return slide.draw(canvas, self.board());
        }
        let (board, game, route) = (
            self.board(),
            self.session.shown(),
            self.session.picker.route(),
        );
        let position = game.position();
        let forced = self.session.phase() == Phase::Human && position.must_capture();
        let held = route.first().zip(route.last());
        let display = Display {
            position,
            last_move: game.moves().last().copied(),
            route,
            landings: &if route.is_empty() {
                Vec::new()
            } else {
                self.session.choices()
            },
            must_jump: &if forced {
                position.next_squares(&[])
            } else {
                Vec::new()
            },
            cursor: self.cursor,
            lifted: held.map(|(&from, &at)| (from, self.drag.unwrap_or(board.centre(at)))),
        };
        board.draw(canvas, &display);
    }

    fn board(&self) -> Board {
        Board {
            bottom: self.session.pairing().human,
        }
    }

    fn report(&mut self, result: Result<()>) {
        if let Err(error) = result {
            self.complaint = Some(text::sentence(&error));
            self.typed_ahead.clear();
        }
    }

    fn press(&mut self, point: Point) -> Result<()> {
        self.cursor = None;
        self.typed.clear();
        let Some(square) = self.board().square_at(point) else {
            self.session.picker.clear();
            return Ok(());
        };
        self.session.pick(&[square])?;
        self.drag = self
            .session
            .picker
            .route()
            .last()
            .map(|&held| self.board().centre(held));
        Ok(())
    }

    fn release(&mut self, point: Point) -> Result<()> {
        let held = self
            .drag
            .take()
            .and(self.session.picker.route().last().copied());
        match (held, self.board().square_at(point)) {
            (Some(held), Some(square)) if square != held => self.session.pick(&[square]),
            _ => Ok(()),
        }
    }

    fn key(&mut self, key: Key) -> Result<()> {
        let pairing = self.session.pairing();
        let reviewing = matches!(self.session.phase(), Phase::Review(_));
        match key {
            Key::Enter if reviewing => self.session.play_on(),
            Key::Enter => return self.enter(),
            Key::Left if reviewing => self.session.step(-1),
            Key::Right if reviewing => self.step_forwards(),
            Key::Up | Key::Down if reviewing => self.session.turn_page(key == Key::Down)?,
            Key::Left | Key::Right | Key::Up | Key::Down | Key::Tab | Key::BackTab => {
                self.move_cursor(key);
                return Ok(());
            }
            Key::Backspace | Key::Delete => {
                if self.typed.pop().is_none() {
                    self.cursor = self.cursor.and(self.session.picker.route().last().copied());
                    self.session.picker.back();
                }
                return Ok(());
            }
            Key::PageUp => self.session.step(-1),
            Key::PageDown => self.step_forwards(),
            Key::Home => self.session.step(isize::MIN),
            Key::End => self.session.step(isize::MAX),
            Key::UNDO => self.session.undo()?,
            Key::NEW_GAME => self.session.new_game(),
            SIDE => self.session.set_side(pairing.human.opponent())?,
            LEVEL => {
                let mut onwards = Level::ALL.iter().skip_while(|&&it| it != pairing.level);
                return self
                    .session
                    .set_level(*onwards.nth(1).unwrap_or(&Level::ALL[0]));
            }
            _ => return Ok(()),
        }
        // The board has changed under whatever was being entered.
        (self.cursor, self.drag, self.waited) = (None, None, Duration::ZERO);
        self.typed.clear();
        self.typed_ahead.clear();
        Ok(())
    }

    fn enter(&mut self) -> Result<()> {
        if !self.typed.trim().is_empty() {
            self.typed_ahead.push_back(std::mem::take(&mut self.typed));
            return self.take_typed();
        }
        let Some(square) = self.cursor else {
            self.move_cursor(Key::Tab);
            return Ok(());
        };
        let picked = self.session.pick(&[square]);
        self.cursor = None;
        self.move_cursor(Key::Tab);
        picked
    }

    fn take_typed(&mut self) -> Result<()> {
        while self.session.phase() != Phase::Computer
            && let Some(line) = self.typed_ahead.pop_front()
        {
            self.session.pick(&picker::squares_in(&line)?)?;
        }
        Ok(())
    }

    fn move_cursor(&mut self, key: Key) {
        self.cursor = cursor::moved(self.cursor, key, self.session.choices(), self.board());
        self.typed.clear();
    }

    fn step_forwards(&mut self) {
        let plies = self.session.shown().moves().len();
        self.session.step(1);
        self.slide = Slide::of(&self.session.shown(), plies);
    }

    fn reply(&mut self) {
        let plies = self.session.shown().moves().len();
        self.complaint = None;
        self.waited = Duration::ZERO;
        let replied = self.session.reply();
        self.slide = Slide::of(&self.session.shown(), plies);
        let typed = replied.and_then(|()| self.take_typed());
        self.report(typed);
    }
}

impl Scene for CheckersScene {
    fn title(&self) -> String {
        format!("Checkers ({})", self.session.pairing().level)
    }

    fn input(&mut self, input: Input, viewport: &Viewport) {
        let small = |point| Point::under(point, viewport.area);
        // A player who is ready need not wait out the pause before a reply.
        if matches!(input, Input::Press(_)) && self.session.reply_is_ready() {
            self.reply();
        }
        if !matches!(input, Input::Move(_) | Input::Release(_)) {
            (self.complaint, self.slide) = (None, None);
        }
        let result = match input {
            Input::Press(point) => self.press(small(point)),
            Input::Release(point) => self.release(small(point)),
            Input::Key(key) => self.key(key),
            Input::Move(point) => {
                self.drag = self.drag.and(Some(small(point)));
                Ok(())
            }
            Input::Wheel(..) => Ok(()),
            Input::Character(typed) => match self.session.phase() {
                Phase::Human | Phase::Computer => {
                    if typed.is_ascii() && self.typed.len() < LONGEST_TYPED {
                        self.typed.push(typed);
                        self.cursor = None;
                    }
                    Ok(())
                }
                // No square is taken now, but this gives the reason.
                Phase::Over(_) | Phase::Review(_) => self.session.pick(&[]),
            },
        };
        self.report(result);
    }

    fn tick(&mut self, tick: &Tick) -> bool {
        let ready = self.session.reply_is_ready();
        if let Some(slide) = self.slide.take() {
            self.slide = slide.after(tick.elapsed);
            return true;
        }
        if self.session.phase() == Phase::Computer {
            self.waited += tick.elapsed;
        }
        let due = ready && self.waited >= QUICKEST_REPLY;
        if due {
            self.reply();
        }
        due
    }

    fn cancel(&mut self) -> bool {
        let had = !self.session.picker.route().is_empty() || !self.typed.is_empty();
        self.session.picker.clear();
        self.typed.clear();
        had
    }

    fn draw(&self, canvas: &mut ui::Canvas, viewport: &Viewport) {
        let mut small = Canvas::new(viewport.glyphs);
        self.draw_small(&mut small);
        small.enlarge(canvas, viewport.area);
    }

    fn status(&self) -> Status {
        Status {
            prompt: words::status(&self.session),
            choices: Vec::new(),
            note: self.complaint.clone().or(self.session.saver.notice()),
        }
    }

    fn controls(&self) -> Vec<Control> {
        let mut keys = vec![
            (Key::UNDO, "undo"),
            (Key::NEW_GAME, "new game"),
            (LEVEL, "level"),
            (SIDE, "side"),
        ];
        if let Phase::Review(_) = self.session.phase() {
            keys = vec![
                (Key::Left, "back"),
                (Key::Right, "on"),
                (Key::Enter, "play"),
            ];
            if self.session.study().is_some() {
                keys.extend([(Key::Up, "previous"), (Key::Down, "next game")]);
            }
        }
        keys.into_iter()
            .map(|(key, label)| Control::button(key, label))
            .collect()
    }

    fn view_controls(&self, _: &Viewport) -> Vec<Control> {
        Vec::new()
    }

    fn help(&self) -> &'static str {
        include_str!("help.txt")
    }

    fn screen_text(&self) -> String {
        super::terminal::diagram(&self.session)
    }

    fn close(&mut self) -> Result<()> {
        self.session.close()
    }
}
