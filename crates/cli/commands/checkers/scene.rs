//! Checkers in the window: the mouse, the keys, and the pace of the computer's replies.

use std::collections::VecDeque;
use std::time::Duration;

use anyhow::Result;
use draughts_checkers::{Level, Move, Position, Square};

use super::board::{self, Board, Display};
use super::session::{self, Phase, Session};
use super::{panel, picker};
use crate::window::{Canvas, Footer, HelpLine, Input, Key, Notice, Point, Scene, Tick};

/// An instant reply would hide the player's own move.
const QUICKEST_REPLY: Duration = Duration::from_millis(350);
const HOP: Duration = Duration::from_millis(180);
const LONGEST_TYPED: usize = 32;

const LEVEL: Key = Key::F(5);
const SIDE: Key = Key::F(6);

const HELP: &str = "\
# Checkers, by the standard rules
Men move and capture diagonally forwards; kings go both ways. You must
capture if you can: the pieces that can jump are ringed in gold. A side
that cannot move has lost. It is a draw after 40 moves each with no capture
and no man moved.

# Moving
Click, or drag | A piece, then a green square; each landing in turn
Tab, arrows | Choose a piece or a landing; Enter takes it
Typing, Enter | The squares by number: 11-15, or 10x17x26
Backspace | Put the piece down, or go back one landing

# The game
Ctrl-Z | Undo your move and the reply, also after the end
Ctrl-N | New game
F5 | Next level: 1980s, easy, medium, hard
F6 | Change sides with the computer
F4 | Play the 1980s game instead; F4 again comes back
Esc | Close this page, or else quit

# Reviewing
PageUp, PageDown | Step through the moves; then Left and Right do too
Home, End | The first position, and the last
Up, Down | The other records of a file opened with --pdn
Enter | Play on from the position shown

Every move is saved. `draughts checkers --pdn FILE` carries on.";

/// A move that has been made, and is still being shown on its way.
struct Slide {
    before: Position,
    played: Move,
    elapsed: Duration,
}

pub(super) struct CheckersScene {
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
    pub(super) fn new(session: Session) -> Self {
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

    fn board(&self) -> Board {
        Board {
            bottom: self.session.pairing().human,
        }
    }

    fn report(&mut self, result: Result<()>) {
        if let Err(error) = result {
            self.complaint = Some(session::sentence(&error));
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

    /// Goes among the squares that may be chosen: in reading order, or to the nearest in a direction.
    fn move_cursor(&mut self, key: Key) {
        let board = self.board();
        let mut choices = self.session.choices();
        choices.sort_by_key(|&it| (board.centre(it).y, board.centre(it).x));
        if matches!(key, Key::BackTab | Key::Left | Key::Up) {
            choices.reverse();
        }
        let following = choices
            .iter()
            .skip_while(|&&it| Some(it) != self.cursor)
            .nth(1);
        let nearest = self.cursor.and_then(|cursor| {
            let distance = |to: Square| {
                let (from, to) = (board.centre(cursor), board.centre(to));
                let (ahead, aside) = match key {
                    Key::Left => (from.x - to.x, to.y - from.y),
                    Key::Right => (to.x - from.x, to.y - from.y),
                    Key::Up => (from.y - to.y, to.x - from.x),
                    Key::Down => (to.y - from.y, to.x - from.x),
                    _ => return None,
                };
                (ahead > 0).then_some(ahead + 2 * aside.abs())
            };
            choices
                .iter()
                .filter(|&&it| distance(it).is_some())
                .min_by_key(|&&it| distance(it))
        });
        self.cursor = nearest.or(following).or(choices.first()).copied();
        self.typed.clear();
    }

    fn step_forwards(&mut self) {
        let plies = self.session.shown().moves().len();
        self.session.step(1);
        self.slide_move(plies);
    }

    /// Shows a move on its way, if the game has got as far as that ply.
    fn slide_move(&mut self, ply: usize) {
        let game = self.session.shown();
        let slide = |&played| Slide {
            before: game.positions()[ply],
            played,
            elapsed: Duration::ZERO,
        };
        self.slide = game.moves().get(ply).map(slide);
    }

    fn reply(&mut self) {
        let plies = self.session.shown().moves().len();
        self.complaint = None;
        self.waited = Duration::ZERO;
        let replied = self.session.reply();
        self.slide_move(plies);
        let typed = replied.and_then(|()| self.take_typed());
        self.report(typed);
    }

    fn draw_slide(&self, canvas: &mut Canvas, slide: &Slide) {
        let (board, route) = (self.board(), slide.played.route());
        let hops = slide.elapsed.div_duration_f32(HOP);
        let done = (hops as usize).min(route.len() - 2);
        let at = board::between(
            board.centre(route[done]),
            board.centre(route[done + 1]),
            hops - done as f32,
        );
        let display = Display {
            position: &slide.before,
            last_move: None,
            route: &route[..=done],
            landings: &[],
            must_jump: &[],
            cursor: None,
            lifted: Some((route[0], at)),
        };
        board.draw(canvas, &display);
    }
}

impl Scene for CheckersScene {
    fn title(&self) -> String {
        format!("Checkers ({})", self.session.pairing().level)
    }

    fn input(&mut self, input: Input) -> Result<()> {
        // A player who is ready need not wait out the pause before a reply.
        if matches!(input, Input::Press(_)) && self.session.reply_is_ready() {
            self.reply();
        }
        if !matches!(input, Input::Move(_) | Input::Release(_)) {
            (self.complaint, self.slide) = (None, None);
        }
        let result = match input {
            Input::Press(point) => self.press(point),
            Input::Release(point) => self.release(point),
            Input::Key(key) => self.key(key),
            Input::Move(point) => {
                self.drag = self.drag.and(Some(point));
                Ok(())
            }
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
        Ok(())
    }

    fn tick(&mut self, tick: Tick) -> Result<bool> {
        let ready = self.session.reply_is_ready();
        if let Some(slide) = &mut self.slide {
            slide.elapsed += tick.elapsed;
            if slide.elapsed >= HOP * (slide.played.route().len() as u32 - 1) {
                self.slide = None;
            }
            return Ok(true);
        }
        if self.session.phase() == Phase::Computer {
            self.waited += tick.elapsed;
        }
        let due = ready && self.waited >= QUICKEST_REPLY;
        if due {
            self.reply();
        }
        Ok(due)
    }

    fn draw(&self, canvas: &mut Canvas) {
        panel::draw(canvas, &self.session, &self.typed);
        if let Some(slide) = &self.slide {
            return self.draw_slide(canvas, slide);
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

    fn footer(&self) -> Footer {
        let notice = match &self.complaint {
            Some(complaint) => Notice::Alert(complaint.clone()),
            None => Notice::Hint(self.session.status()),
        };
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
        Footer { notice, keys }
    }

    fn help(&self) -> Vec<HelpLine> {
        HelpLine::page(HELP)
    }

    fn close(&mut self) {
        self.session.say_where_saved();
    }
}
