//! The machine in the window.

use std::convert::Infallible;
use std::time::Duration;

use anyhow::Result;
use draughts_harness::driver::Signal;
use zx81::{CLOCK_HZ, Cassette};

use super::keyboard::{self, Keyboard};
use super::session::Session;
use super::words;
use crate::inside::{self, Contents, Inside};
use crate::text_screen;
use crate::ui::desk::Desk;
use crate::ui::television::Television;
use crate::ui::tube::Tube;
use crate::ui::{Canvas, Control, Input, Key, Rect, Scene, Status, Tick, Viewport};

/// T-states between two looks at the PC's keys.
const SLICE: u64 = CLOCK_HZ / 100;
const AT_TAPE_SPEED: &str = "at a cassette's pace. Hold Tab or choose Full speed to hurry it.";

pub(crate) struct MachineScene {
    session: Session,
    keyboard: Keyboard,
    shows_keyboard: bool,
    is_hurried: bool,
    inside: Inside,
    tube: Tube,
}

impl MachineScene {
    pub(crate) fn new(mut session: Session) -> Self {
        session.driver.machine_mut().set_television(true);
        Self {
            session,
            keyboard: Keyboard::default(),
            shows_keyboard: true,
            is_hurried: false,
            inside: Inside::default(),
            tube: Tube::default(),
        }
    }

    pub(crate) fn session(&self) -> &Session {
        &self.session
    }

    fn desk(&self, viewport: &Viewport) -> Desk {
        Desk::new(viewport, self.shows_keyboard, self.inside.is_open())
    }

    fn run_for(&mut self, time: Duration) {
        let session = &mut self.session;
        let end = session.clock() + t_states(time);
        while session.clock() < end && session.time_left() > 0 {
            self.keyboard.press(&mut session.driver);
            session.run(SLICE.min(end - session.clock()));
        }
    }
}

fn t_states(time: Duration) -> u64 {
    (time.as_secs_f64() * CLOCK_HZ as f64) as u64
}

impl Scene for MachineScene {
    fn title(&self) -> String {
        let name = self.session.name.as_ref();
        name.map_or("ZX81".into(), |name| format!("{name} - ZX81"))
    }

    fn input(&mut self, input: Input, viewport: &Viewport) {
        let desk = self.desk(viewport);
        match (input, desk.key_under(input)) {
            _ if self.inside.input(input, desk.panel, true) => {}
            (Input::Key(Key::KEYBOARD), _) => self.shows_keyboard = !self.shows_keyboard,
            (Input::Key(Key::HURRY), _) => self.is_hurried = !self.is_hurried,
            (Input::Key(Key::NEW_GAME), _) => {
                self.session.start_again();
                self.keyboard = Keyboard::default();
            }
            (Input::Key(keyboard::BREAK), _) if self.inside.is_paused() => {
                self.inside.carry_on();
                self.keyboard.strike(input, &mut self.session.driver);
            }
            (_, Some(key)) => self.keyboard.touch(key, &mut self.session.driver),
            _ => self.keyboard.strike(input, &mut self.session.driver),
        }
    }

    fn cancel(&mut self) -> bool {
        std::mem::take(&mut self.keyboard.finger.shifted) || self.inside.close()
    }

    fn tick(&mut self, tick: &Tick) -> bool {
        self.keyboard.hold(tick.held);
        let was_waiting = self.session.driver.waiting().is_some();
        if self.inside.is_paused() {
            let Ok(()) = self.inside.step(tick, was_waiting, |time| {
                self.keyboard.press(&mut self.session.driver);
                Ok::<_, Infallible>(self.session.run_to_line(t_states(time)))
            });
        } else {
            self.run_for(tick.elapsed);
            if self.is_hurried || tick.wants_full_speed() {
                tick.hurry(|| {
                    self.run_for(Tick::STRIDE);
                    !self.session.driver.is_idle()
                });
            }
        }
        let picture = self.session.driver.machine().tube();
        self.tube.follow(picture, tick.elapsed) | self.inside.has_moved(was_waiting)
    }

    fn draw(&self, canvas: &mut Canvas, viewport: &Viewport) {
        let desk = self.desk(viewport);
        Television::new(desk.television, viewport.look, None).draw(canvas, self.tube.picture());
        if let Some(keyboard) = desk.keyboard {
            keyboard.draw(canvas, viewport.glyphs, self.keyboard.finger);
        }
        if let Some(panel) = desk.panel {
            let driver = &self.session.driver;
            let mut contents = Contents::of(driver, driver.waiting().is_some());
            contents.facts.push(inside::variables(&driver.variables()));
            self.inside.draw(canvas, panel, viewport, &contents);
        }
    }

    fn draw_glass(&self, canvas: &mut Canvas, viewport: &Viewport) -> Option<Rect> {
        let set = Television::new(self.desk(viewport).television, viewport.look, None);
        (!self.inside.is_open()).then(|| set.draw_glass(canvas, self.tube.picture()))
    }

    fn status(&self) -> Status {
        let driver = &self.session.driver;
        let prompt = match driver.waiting() {
            Some(Signal::Report(report)) => format!(
                "Report {report}: {}. R and Enter is RUN, K and Enter is LIST.",
                words::meaning(report)
            ),
            Some(Signal::Input) => "Type an answer, then Enter.".into(),
            Some(_) => "At the K cursor each letter gives the keyword above its key.".into(),
            None if self.inside.is_paused() => {
                format!("Paused at line {}.", driver.line())
            }
            None if driver.is_saving() => format!("Saving, {AT_TAPE_SPEED}"),
            None if driver.machine().cassette() == Cassette::Loading => {
                format!("Loading, {AT_TAPE_SPEED}")
            }
            None => "Running. In FAST mode there is no picture.".into(),
        };
        let note = if self.session.time_left() == 0 {
            Some("Time is up (--max-seconds).".into())
        } else if self.keyboard.finger.shifted {
            Some("SHIFT is down for the next key.".into())
        } else {
            self.session.news()
        };
        Status {
            prompt,
            choices: Vec::new(),
            note,
        }
    }

    fn controls(&self) -> Vec<Control> {
        vec![
            Control::switch(keyboard::SHIFT, "SHIFT", self.keyboard.finger.shifted),
            Control::button(keyboard::BREAK, "BREAK"),
            Control::button(Key::NEW_GAME, "Start again"),
            Control::switch(Key::HURRY, "Full speed", self.is_hurried),
        ]
    }

    fn view_controls(&self, viewport: &Viewport) -> Vec<Control> {
        let keyboard = Control::switch(Key::KEYBOARD, "Keyboard", self.shows_keyboard);
        [
            vec![viewport.look_control(), keyboard],
            self.inside.controls(true),
        ]
        .concat()
    }

    fn help(&self) -> &'static str {
        include_str!("help.txt")
    }

    fn screen_text(&self) -> String {
        text_screen::plain(&self.session.driver.screen().0)
    }

    fn close(&mut self) -> Result<()> {
        self.session.close()
    }
}
