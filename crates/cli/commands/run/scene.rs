//! The program in the window.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::Result;
use draughts_harness::driver::{Report, Signal};
use zx81::{CLOCK_HZ, Picture};

use super::keyboard::{self, Keyboard};
use super::session::{NEEDS_ORIGINAL, Session};
use crate::window::{Canvas, Footer, HelpLine, Input, Key, Notice, Point, Scene, Tick};

/// How much of each tick full speed may take, so that the window stays alive.
const FULL_SPEED_SHARE: Duration = Duration::from_millis(14);
/// T-states between two looks at the PC's keys.
const SLICE: u64 = CLOCK_HZ / 100;

pub(super) struct Running {
    title: String,
    /// Shared with the command, which reports on it once the window has closed.
    session: Rc<RefCell<Session>>,
    fresh: Session,
    keyboard: Keyboard,
    picture: Picture,
    /// As last shown.
    notice: Notice,
}

impl Running {
    pub(super) fn new(title: String, session: Rc<RefCell<Session>>) -> Self {
        session
            .borrow_mut()
            .driver
            .machine_mut()
            .set_television(true);
        let fresh = session.borrow().clone();
        Self {
            title,
            session,
            fresh,
            keyboard: Keyboard::default(),
            picture: Picture::blank(),
            notice: Notice::Hint(String::new()),
        }
    }

    fn run_for(&mut self, t_states: u64) {
        let session = &mut *self.session.borrow_mut();
        let rest = session.time_left().saturating_sub(t_states);
        while session.time_left() > rest {
            self.keyboard.press(&mut session.driver);
            session.run(SLICE.min(session.time_left() - rest));
        }
    }

    fn current_notice(&self) -> Notice {
        let session = self.session.borrow();
        let hint = |text: &str| Notice::Hint(text.into());
        match session.driver.waiting() {
            _ if session.time_left() == 0 => Notice::Alert("Time is up (--max-seconds).".into()),
            _ if self.keyboard.shifted => Notice::Alert("SHIFT is down for the next key.".into()),
            Some(Signal::Report(report)) if report.needs_original_rom() => Notice::Alert(format!(
                "Stopped: {NEEDS_ORIGINAL}. `draughts rom` says how to install it."
            )),
            Some(Signal::Report(report)) => Notice::Hint(format!(
                "Report {report}: {}. R and Enter is RUN, K and Enter is LIST.",
                meaning(report)
            )),
            Some(Signal::Input) => hint("Type an answer, then Enter."),
            Some(_) => hint("At the K cursor each letter is a keyword. F1 shows them."),
            None => hint("Running. FAST mode blanks the screen. Hold Tab for full speed."),
        }
    }
}

fn meaning(report: Report) -> &'static str {
    match report.code {
        '0' => "finished",
        '1' => "NEXT without FOR",
        '2' => "no such variable",
        '3' => "subscript out of range",
        '4' => "out of memory",
        '5' => "the screen is full, and C and Enter is CONT",
        '6' => "number too big",
        '7' => "RETURN without GOSUB",
        '8' => "INPUT as a command",
        '9' => "STOP",
        'A' => "a function was given an impossible argument",
        'B' => "whole number out of range",
        'C' => "VAL was given nonsense",
        'D' => "BREAK",
        'F' => "SAVE needs a name",
        _ => "a code of the program's own",
    }
}

impl Scene for Running {
    fn title(&self) -> String {
        self.title.clone()
    }

    fn input(&mut self, input: Input) -> Result<()> {
        let session = &mut *self.session.borrow_mut();
        if input == Input::Key(Key::NEW_GAME) {
            session.clone_from(&self.fresh);
            self.keyboard = Keyboard::default();
        } else {
            self.keyboard.strike(input, &mut session.driver);
        }
        Ok(())
    }

    fn hold(&mut self, down: &[Input]) {
        self.keyboard.hold(down);
    }

    fn tick(&mut self, tick: Tick) -> Result<bool> {
        let began = Instant::now();
        self.run_for((tick.elapsed.as_secs_f64() * CLOCK_HZ as f64) as u64);
        while tick.full_speed && began.elapsed() < FULL_SPEED_SHARE {
            self.run_for(CLOCK_HZ / 10);
        }
        let now = (
            self.session.borrow().driver.machine().picture(),
            self.current_notice(),
        );
        let changed = now.0 != self.picture || now.1 != self.notice;
        (self.picture, self.notice) = now;
        Ok(changed)
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.picture(Point::default(), &self.picture);
    }

    fn footer(&self) -> Footer {
        Footer {
            notice: self.notice.clone(),
            keys: vec![
                (keyboard::SHIFT, "SHIFT"),
                (keyboard::BREAK, "BREAK"),
                (Key::NEW_GAME, "load again"),
            ],
        }
    }

    fn help(&self) -> Vec<HelpLine> {
        HelpLine::page(include_str!("help.txt"))
    }
}
