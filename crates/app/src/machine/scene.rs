//! The machine in the window.

use std::convert::Infallible;
use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use anyhow::Result;
use draughts_harness::driver::Signal;
use draughts_harness::text_screen;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use zx81::{CLOCK_HZ, Cassette};

use super::keyboard::Keyboard;
use super::program::Program;
use super::prompts;
use super::session::{self, Session};
use super::spelling::Spelling;
use super::typed::is_at_editor;
use crate::action::{Action, Place};
use crate::host::Host;
use crate::inside::{self, Contents, Inside};
use crate::key_map::Binding::{self, Does, Reads};
use crate::key_map::shared;
use crate::notice::{Notice, Remedy};
use crate::scene::{Control, Scene, Status, Tick};
use crate::ui::desk::Desk;
use crate::ui::television::Television;
use crate::ui::tube::Tube;
use crate::ui::{Canvas, Input, Key, Rect, Viewport};

#[rustfmt::skip]
const KEYS: &[Binding] = &[
    Does(Key::F(2), Action::Shift, "Holds SHIFT for the next key: SHIFT 3 is THEN, and SHIFT ENTER B is INKEY$"),
    Does(Key::F(3), Action::Break, "Stops a program, even at an INPUT"),
    Does(Key::Control('R'), Action::Resume, ""),
    Does(Key::Control('T'), Action::LoadDraughts, "Puts the 1980s program in an empty machine, to play, LIST or change"),
    Does(Key::Control('F'), Action::FullSpeed, "Runs the emulator as fast as it can"),
    shared::HOLD_TAB, shared::LOOK, shared::KEYBOARD, shared::INSIDE, shared::PAUSE, shared::STEP,
    Reads(Key::Escape, "Lets go of SHIFT, or closes Inside"),
];

/// T-states between two looks at the PC's keys.
const SLICE: u64 = CLOCK_HZ / 100;

/// The machine in the window.
pub struct MachineScene {
    session: Session,
    keyboard: Keyboard,
    spelling: Spelling,
    /// The latest unsaved lines. They are read again only when `program` changes.
    unsaved_lines: Option<Vec<u8>>,
    program: Vec<u8>,
    /// Lines that have just been pasted into the program, in case they were meant to replace it.
    pasted: Option<Program>,
    /// Whether the session began with a program that a command named, which Start again then runs.
    reruns: bool,
    shows_keyboard: bool,
    is_at_full_speed: bool,
    inside: Inside,
    tube: Tube,
}

#[derive(Serialize, Deserialize)]
struct State {
    session: session::State,
    shows_keyboard: bool,
    shows_inside: bool,
    is_at_full_speed: bool,
}

impl MachineScene {
    /// Shows a session.
    pub fn new(mut session: Session) -> Self {
        session.driver_mut().machine_mut().set_television(true);
        Self {
            unsaved_lines: session.unsaved_lines(),
            program: session.driver().program().into(),
            reruns: session.title().is_some(),
            session,
            pasted: None,
            keyboard: Keyboard::default(),
            spelling: Spelling::default(),
            shows_keyboard: true,
            is_at_full_speed: false,
            inside: Inside::default(),
            tube: Tube::default(),
        }
    }

    pub(crate) fn fresh(host: &Rc<dyn Host>, program: Option<Program>) -> Result<Self> {
        Ok(Self {
            reruns: false,
            ..Self::new(Session::new(host, program, Default::default(), None)?)
        })
    }

    /// Enters pasted lines into the program, and says whether there was one for them to join.
    pub(crate) fn enter_pasted(&mut self, lines: &Program) -> Result<bool, Notice> {
        let is_entered = self.session.enter_lines(lines)?;
        self.pasted = is_entered.then(|| lines.clone());
        (self.keyboard, self.spelling) = Default::default();
        self.inside.carry_on();
        Ok(is_entered)
    }

    pub(crate) fn restore(host: &Rc<dyn Host>, state: Value) -> Result<Self> {
        let state: State = serde_json::from_value(state)?;
        Ok(Self {
            shows_keyboard: state.shows_keyboard,
            is_at_full_speed: state.is_at_full_speed,
            inside: Inside::new(state.shows_inside),
            reruns: false,
            ..Self::new(Session::restore(host, state.session)?)
        })
    }

    /// The session as it stands.
    pub fn session(&self) -> &Session {
        &self.session
    }

    /// What can be loaded at a touch: the user's unsaved lines, and Draughts on an empty machine.
    fn offers(&self) -> Vec<Control> {
        let driver = self.session.driver();
        let is_elsewhere = self
            .unsaved_lines
            .as_ref()
            .is_some_and(|lines| lines != driver.program());
        let offers = [
            (self.pasted.as_ref()).map(|_| Control::button(Action::RunPasted)),
            driver
                .program()
                .is_empty()
                .then(|| Control::button(Action::LoadDraughts)),
            // Last, so that it keeps its place when the other comes or goes.
            (is_elsewhere && !self.session.has_unwritten_lines())
                .then(|| Control::labelled(Action::Resume, "Bring back my unsaved lines")),
        ];
        offers
            .into_iter()
            .flatten()
            .filter(|_| is_at_editor(driver))
            .collect()
    }

    fn contents(&self) -> Contents<'_> {
        let driver = self.session.driver();
        Contents::while_loading(driver).unwrap_or_else(|| Contents {
            facts: vec![inside::variables(&driver.variables())],
            ..Contents::of(driver, driver.waiting().is_some())
        })
    }

    fn desk(&self, viewport: &Viewport) -> Desk {
        Desk::new(viewport, self.shows_keyboard, self.inside.is_open())
    }

    fn run_for(&mut self, time: Duration) {
        let session = &mut self.session;
        let end = session.clock() + t_states(time);
        while session.clock() < end && session.time_left() > 0 {
            self.keyboard.press(session.driver_mut());
            session.run(SLICE.min(end - session.clock()));
        }
    }
}

fn t_states(time: Duration) -> u64 {
    (time.as_secs_f64() * CLOCK_HZ as f64) as u64
}

impl Scene for MachineScene {
    fn place(&self) -> Place {
        Place::Machine
    }

    fn title(&self) -> String {
        (self.session.title()).map_or("ZX81".into(), |name| format!("{name} - ZX81"))
    }

    fn keys(&self) -> Vec<Binding> {
        let start_again = match self.reruns {
            true => "Runs the file again from its start. Your lines stay kept",
            false => "Switches the machine off and on. Your lines stay kept",
        };
        [
            &[Does(Key::Control('N'), Action::StartAgain, start_again)],
            KEYS,
        ]
        .concat()
    }

    fn act(&mut self, action: Action) -> Result<(), Notice> {
        let is_offered = self.offers().iter().any(|offer| offer.action == action);
        match action {
            Action::StartAgain if !self.reruns && self.session.title().is_some() => {
                self.session.replace_with(None)?
            }
            Action::StartAgain => self.session.start_again()?,
            Action::RunPasted if is_offered => self.session.replace_with(self.pasted.clone())?,
            Action::Resume if is_offered => self.session.resume()?,
            Action::LoadDraughts if is_offered => self.session.load_draughts()?,
            _ => {
                match action {
                    Action::Keyboard => self.shows_keyboard ^= true,
                    Action::FullSpeed => self.is_at_full_speed ^= true,
                    Action::Shift => self.keyboard.finger.shifted ^= true,
                    Action::Break => {
                        self.inside.carry_on();
                        self.keyboard.interrupt(self.session.driver_mut());
                    }
                    _ => self.inside.act(action, true),
                }
                return Ok(());
            }
        }
        (self.keyboard, self.spelling, self.pasted) = Default::default();
        self.inside.carry_on();
        Ok(())
    }

    fn input(&mut self, input: Input, viewport: &Viewport) -> Result<(), Notice> {
        let desk = self.desk(viewport);
        let driver = self.session.driver_mut();
        self.spelling.follow(input, is_at_editor(driver));
        self.pasted
            .take_if(|_| matches!(input, Input::Character(_)) || desk.key_under(input).is_some());
        match (input, desk.key_under(input)) {
            _ if self.inside.input(input, desk.panel, viewport) => {}
            // A host that can paste gives a document instead of this key.
            (Input::Key(Key::Control('V')), _) => {
                return Err(Notice::error("the ZX81 cannot paste").with(Remedy::GiveListing));
            }
            (_, Some(key)) => self.keyboard.touch(key, driver),
            _ => self.keyboard.strike(input, driver),
        }
        Ok(())
    }

    fn cancel(&mut self) -> bool {
        std::mem::take(&mut self.keyboard.finger.shifted) || self.inside.close()
    }

    fn tick(&mut self, tick: &Tick) -> Result<bool, Notice> {
        self.keyboard.hold(tick.held);
        let was_waiting = self.session.driver().waiting().is_some();
        if self.inside.is_paused() {
            let Ok(()) = self.inside.step(tick, was_waiting, |time| {
                self.keyboard.press(self.session.driver_mut());
                Ok::<_, Infallible>(self.session.run_to_line(t_states(time)))
            });
        } else {
            self.run_for(tick.elapsed);
            if self.is_at_full_speed || tick.wants_full_speed() {
                tick.at_full_speed(|| {
                    self.run_for(Tick::STRIDE);
                    !self.session.driver().is_idle()
                });
            }
        }
        let driver = self.session.driver();
        if is_at_editor(driver) && driver.program() != self.program {
            (self.unsaved_lines, self.program) =
                (self.session.unsaved_lines(), driver.program().into());
        }
        Ok(self.tube.follow(driver.machine().tube(), tick.elapsed)
            | self.inside.has_moved(was_waiting))
    }

    fn draw(&self, canvas: &mut Canvas, viewport: &Viewport) {
        let desk = self.desk(viewport);
        Television::new(desk.television, viewport.look, None).draw(canvas, self.tube.picture());
        if let Some(keyboard) = desk.keyboard {
            keyboard.draw(canvas, viewport.glyphs, self.keyboard.finger);
        }
        if let Some(panel) = desk.panel {
            self.inside.draw(canvas, panel, viewport, &self.contents());
        }
    }

    fn draw_glass(&self, canvas: &mut Canvas, viewport: &Viewport) -> Option<Rect> {
        let set = Television::new(self.desk(viewport).television, viewport.look, None);
        (!self.inside.is_open()).then(|| set.draw_glass(canvas, self.tube.picture()))
    }

    fn status(&self) -> Status {
        let driver = self.session.driver();
        let prompt = match driver.waiting() {
            Some(Signal::Report(report)) => prompts::after_report(report, driver),
            Some(_) if prompts::shows_a_mistake(driver) => prompts::MISTAKE.into(),
            Some(Signal::Input) => "Type an answer, then Enter.".into(),
            Some(_) => "At the K cursor, one key gives a whole keyword: P is PRINT.".into(),
            None if self.inside.is_paused() => format!("Paused at line {}.", driver.line()),
            None if driver.is_saving() => {
                "Saving, as slowly as a cassette. Full speed is quicker.".into()
            }
            None if driver.machine().cassette() == Cassette::Loading => format!(
                "Loading, as slowly as a cassette: {}%. Full speed is quicker.",
                driver.machine().percent_loaded().unwrap_or(0)
            ),
            None if self.tube.picture().is_locked() => "Running.".into(),
            None => "Running. In FAST mode there is no picture.".into(),
        };
        let mut notices = self.session.notices();
        notices.extend((self.session.time_left() == 0).then(|| Notice::warning("time is up")));
        notices.extend(
            self.keyboard
                .finger
                .shifted
                .then(|| Notice::note("SHIFT is down for the next key")),
        );
        notices.extend(self.spelling.notice());
        Status {
            prompt,
            choices: self.offers(),
            notices,
        }
    }

    fn controls(&self) -> Vec<Control> {
        vec![
            Control::switch(Action::Shift, self.keyboard.finger.shifted),
            Control::button(Action::Break),
            Control::button(Action::StartAgain),
            Control::switch(Action::FullSpeed, self.is_at_full_speed),
        ]
    }

    fn view_controls(&self, viewport: &Viewport) -> Vec<Control> {
        let keyboard = Control::switch(Action::Keyboard, self.shows_keyboard);
        [
            vec![Control::look(viewport), keyboard],
            self.inside.controls(true),
        ]
        .concat()
    }

    fn help(&self) -> &'static str {
        include_str!("help.txt")
    }

    fn screen_text(&self) -> String {
        text_screen::plain(&self.session.driver().screen().0)
    }

    fn inside_text(&self) -> Option<String> {
        self.inside.is_open().then(|| self.contents().text())
    }

    fn file(&self) -> Option<&Path> {
        self.session.file()
    }

    fn state(&self) -> Value {
        json!(State {
            session: self.session.state(),
            shows_keyboard: self.shows_keyboard,
            shows_inside: self.inside.is_open(),
            is_at_full_speed: self.is_at_full_speed,
        })
    }

    fn close(&mut self) -> Result<Option<Notice>, Notice> {
        // The file of unsaved lines may have been deleted.
        self.unsaved_lines = self.session.unsaved_lines();
        self.session.close()
    }
}
