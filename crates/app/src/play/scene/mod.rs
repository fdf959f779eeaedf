//! The 1980s game in the window.

mod status;

use std::time::Duration;

use anyhow::{Result, anyhow};
use draughts_harness::driver::Driver;
use draughts_port::Edition;

use super::engines::AnyEngine;
use super::hand::Hand;
use super::position::Position;
use super::session::Session;
use super::{inside, marks};
use crate::inside::Inside;
use crate::ui::desk::Desk;
use crate::ui::keyboard::{self, Finger};
use crate::ui::television::Television;
use crate::ui::tube::Tube;
use crate::ui::{Canvas, Control, Input, Key, Rect, Scene, Status, Tick, Viewport, picture_of};
use crate::{text, text_screen};

const EDITION: Key = Key::F(5);
const ENGINE: Key = Key::F(6);
const TAPE: Key = Key::Control('T');

pub(crate) struct PlayScene {
    session: Session,
    tube: Tube,
    hand: Hand,
    /// While the drawn keyboard is shown.
    finger: Option<Finger>,
    inside: Inside,
    pace: Pace,
    /// Whether there is an unfinished game to go back to.
    offers_to_resume: bool,
    /// Whether the cassette is in use.
    is_loading: bool,
    /// Why the last key or click did nothing.
    complaint: Option<String>,
    /// Why the engine can go no further, until an undo or a new game.
    fault: Option<String>,
}

/// How the engine runs until it has had every answer.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Pace {
    True,
    Hurried,
    /// Through a record, with nothing shown on the way.
    Unwatched,
}

impl PlayScene {
    pub(crate) fn new(session: Session) -> Self {
        Self {
            offers_to_resume: session.unfinished_game().is_some(),
            session,
            tube: Tube::default(),
            hand: Hand::default(),
            finger: None,
            inside: Inside::default(),
            pace: Pace::Unwatched,
            is_loading: false,
            complaint: None,
            fault: None,
        }
    }

    pub(crate) fn session(&self) -> &Session {
        &self.session
    }

    fn driver(&self) -> Option<&Driver> {
        match &self.session.run.engine {
            AnyEngine::Emulator(engine) => Some(engine.driver()),
            AnyEngine::Port(_) => None,
        }
    }

    /// The position, when it is the one on show.
    fn position(&self) -> Option<&Position> {
        let is_shown = self.session.is_settled() && self.session.run.follows_the_port();
        is_shown.then(|| self.session.journal.position())
    }

    fn has_begun(&self) -> bool {
        !self.session.journal.record().answers.is_empty()
    }

    fn desk(&self, viewport: &Viewport) -> (Desk, Television) {
        let desk = Desk::new(viewport, self.finger.is_some(), self.inside.is_open());
        let run = &self.session.run;
        let zooms = viewport.is_zoomed() && run.answered > 0 && run.follows_the_port();
        let set = Television::new(
            desk.television,
            viewport.look,
            zooms.then_some(&marks::ZOOM),
        );
        (desk, set)
    }

    /// Obeys a control that puts another game or engine on show.
    fn start_over(&mut self, key: Key) -> Result<()> {
        let edition = self.session.journal.record().edition;
        match key {
            Key::UNDO => {
                self.session.undo()?;
                // The click that jumped on also said Y.
                self.session.undo_jumping_again()?;
            }
            Key::RESUME => self.session.take_up_unfinished()?,
            TAPE => self.session.load_from_tape()?,
            ENGINE => self.session.change_engine()?,
            EDITION if edition == Edition::Original => self.session.new_game(Edition::Repaired)?,
            EDITION => self.session.new_game(Edition::Original)?,
            _ => self.session.new_game(edition)?,
        }
        self.is_loading = key == TAPE;
        self.pace = if self.is_loading {
            Pace::True
        } else {
            Pace::Unwatched
        };
        self.offers_to_resume = self.session.unfinished_game().is_some();
        (self.hand, self.fault) = (Hand::default(), None);
        self.inside.carry_on();
        Ok(())
    }

    fn key(&mut self, input: Input) -> Result<()> {
        let offers = |key| {
            self.controls()
                .iter()
                .chain(&self.status().choices)
                .any(|it| it.key == key)
        };
        match input {
            Input::Key(
                key @ (Key::UNDO | Key::NEW_GAME | Key::RESUME | EDITION | ENGINE | TAPE),
            ) if offers(key) => {
                self.start_over(key)?;
            }
            Input::Key(Key::HURRY) => self.pace = Pace::Hurried,
            Input::Key(Key::KEYBOARD) => self.finger = self.finger.xor(Some(Finger::default())),
            // A second click on a button must not answer the next question.
            Input::Key(key @ Key::Answer(_)) if !offers(key) => {}
            _ if self.hand.swallows(input) => {}
            _ => self.session.edit(input)?,
        }
        Ok(())
    }

    fn point(&mut self, input: Input, set: &Television) -> Result<()> {
        let is_press = matches!(input, Input::Press(_));
        // The port holds each board only for it to be seen, so a ready player need not wait.
        while is_press && !self.session.engines.is_emulator() && self.session.next_event()? {}
        if !self.session.is_settled() || !self.session.run.follows_the_port() {
            let why = match self.session.run.follows_the_port() {
                true => "the ZX81 is still at work",
                false => {
                    "this listing goes its own way, so the mouse cannot help: type the answers"
                }
            };
            return if is_press { Err(anyhow!(why)) } else { Ok(()) };
        }
        let answers = self.hand.point(input, set, self.session.journal.position());
        self.session.answer(answers.map_err(|why| anyhow!(why))?)
    }

    fn run(&mut self, tick: &Tick) -> Result<()> {
        let is_port = !self.session.engines.is_emulator();
        let session = &mut self.session;
        if self.pace == Pace::Unwatched {
            tick.try_hurry(|| session.next_event())?;
            if !session.is_settled() {
                return Ok(());
            }
            // The television was off.
            session.run_for(Tick::LOCKING_TIME)?;
        }
        if self.inside.is_paused() {
            let is_waiting = session.is_settled();
            return self
                .inside
                .step(tick, is_waiting, |time| session.run_to_line(time));
        }
        if self.pace == Pace::Hurried
            || tick.wants_full_speed()
            || (is_port && session.typing.is_ahead())
        {
            tick.try_hurry(|| session.run_for(Tick::STRIDE).map(|_| !session.is_settled()))?;
        }
        let mut time = tick.elapsed;
        while session.run_for(time)? {
            time = Duration::ZERO;
        }
        Ok(())
    }
}

impl Scene for PlayScene {
    fn title(&self) -> String {
        let program = match self.session.engines.listing() {
            Some(listing) => listing.name.clone(),
            None => format!("{} edition", self.session.journal.record().edition),
        };
        format!("Draughts ({program}, {})", self.session.engines)
    }

    fn input(&mut self, input: Input, viewport: &Viewport) {
        if input.is_deliberate() {
            self.complaint = None;
            self.session.saver.dismiss_notice();
        }
        let (desk, set) = self.desk(viewport);
        let done = match (input, desk.key_under(input), &mut self.finger) {
            _ if self
                .inside
                .input(input, desk.panel, self.session.engines.is_emulator()) =>
            {
                Ok(())
            }
            (_, Some(key), Some(finger)) => match finger.press(key).and_then(keyboard::input_for) {
                Some(typed) => self.key(typed),
                None => Ok(()),
            },
            (Input::Character(_) | Input::Key(_), ..) => self.key(input),
            (_, _, finger) => {
                finger.iter_mut().for_each(|finger| finger.follow(input));
                self.point(input, &set)
            }
        };
        if let Err(error) = done {
            self.complaint = Some(text::sentence(&error));
        }
    }

    fn cancel(&mut self) -> bool {
        self.complaint = None;
        self.hand.put_down()
            || self.inside.close()
            || self.finger.take().is_some()
            || self.session.rub_out()
    }

    fn tick(&mut self, tick: &Tick) -> bool {
        let was_settled = self.session.is_settled();
        if self.fault.is_none() {
            self.fault = self.run(tick).err().as_ref().map(text::sentence);
        }
        if self.session.is_settled() {
            (self.pace, self.is_loading) = (Pace::True, false);
            self.complaint.take_if(|_| !was_settled);
        } else if self.pace == Pace::Unwatched {
            return false;
        }
        let picture = picture_of(
            self.session.run.engine.get().view(),
            tick.host.assets().glyphs(),
        );
        self.tube.follow(picture, tick.elapsed) | self.inside.has_moved(was_settled)
    }

    fn draw(&self, canvas: &mut Canvas, viewport: &Viewport) {
        let (desk, set) = self.desk(viewport);
        set.draw(canvas, self.tube.picture());
        if let Some(position) = self.position().filter(|_| self.tube.is_steady()) {
            marks::draw_reply(canvas, &set, &self.session.run.turn.reply);
            marks::draw_hand(canvas, &set, viewport, &self.hand, position);
            if let Some((meant, taken)) = self.typed_slip() {
                marks::draw_slip(canvas, &set, meant, taken);
            }
        }
        if let Some((keyboard, finger)) = desk.keyboard.zip(self.finger) {
            keyboard.draw(canvas, viewport.glyphs, finger);
        }
        if let Some(panel) = desk.panel {
            self.inside.draw(
                canvas,
                panel,
                viewport,
                &inside::contents(&self.session, self.driver()),
            );
        }
    }

    fn draw_glass(&self, canvas: &mut Canvas, viewport: &Viewport) -> Option<Rect> {
        let is_bare = self.position().is_none() && !self.inside.is_open();
        is_bare.then(|| {
            self.desk(viewport)
                .1
                .draw_glass(canvas, self.tube.picture())
        })
    }

    fn status(&self) -> Status {
        self.status_line()
    }

    fn controls(&self) -> Vec<Control> {
        let engines = &self.session.engines;
        let mut controls = vec![
            Control::button(Key::UNDO, "Undo"),
            Control::button(Key::NEW_GAME, "New game"),
        ];
        if engines.listing().is_none() {
            let edition = self.session.journal.record().edition;
            let engine = if engines.is_emulator() {
                "emulator"
            } else {
                "port"
            };
            controls.push(Control::button(EDITION, format!("Edition: {edition}")));
            controls.push(Control::button(ENGINE, format!("Engine: {engine}")));
            controls.extend((!self.has_begun()).then(|| Control::button(TAPE, "Load from tape")));
        }
        controls
    }

    fn view_controls(&self, viewport: &Viewport) -> Vec<Control> {
        let keyboard = Control::switch(Key::KEYBOARD, "Keyboard", self.finger.is_some());
        let mut controls = vec![viewport.look_control(), viewport.zoom_control(), keyboard];
        controls.extend(self.inside.controls(self.session.engines.is_emulator()));
        controls
    }

    fn help(&self) -> &'static str {
        include_str!("help.txt")
    }

    fn screen_text(&self) -> String {
        let event = self.session.run.event.as_ref();
        event.map_or_else(String::new, |event| text_screen::plain(&event.screen.0))
    }

    fn close(&mut self) -> Result<()> {
        self.session.close()
    }
}
