//! The 1980s game in the window.

mod status;

use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use anyhow::Result;
use draughts_harness::driver::Driver;
use draughts_harness::text_screen;
use draughts_harness::{EventKind, Record, View};
use draughts_port::{Answer, Edition};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use zx81::LOCKING_TIME;

use super::engines::{AnyEngine, Engines};
use super::position::Position;
use super::session::{self, Session};
use super::{inside, marks};
use crate::action::{Action, Place};
use crate::document::Document;
use crate::host::Host;
use crate::inside::Inside;
use crate::key_map::Binding::{self, Does};
use crate::key_map::shared;
use crate::notice::{Notice, require};
use crate::scene::{Control, Scene, Status, Tick};
use crate::ui::desk::Desk;
use crate::ui::keyboard::{self, Finger};
use crate::ui::television::Television;
use crate::ui::tube::Tube;
use crate::ui::{Canvas, Input, Key, Rect, Viewport, picture_of};

#[rustfmt::skip]
const KEYS: &[Binding] = &[
    Does(Key::Control('Z'), Action::Undo, "Takes back your last move. In a finished game it only looks back"),
    Does(Key::Control('Y'), Action::Redo, "Brings back what Undo took, until you make another move"),
    shared::NEW_GAME,
    Does(Key::Control('R'), Action::Resume, ""),
    Does(Key::F(5), Action::NextEdition, "Starts a new game of the listing as published, or with its two typing slips mended"),
    Does(Key::F(6), Action::NextEngine, "The port answers at once. The emulator runs the BASIC at the ZX81's own speed"),
    Does(Key::Control('T'), Action::LoadFromTape, "Begins as in the 1980s, with LOAD \"\" and three minutes of stripes"),
    Does(Key::Control('F'), Action::FullSpeed, "Runs the emulator as fast as it can to the next question"),
    shared::HOLD_TAB, shared::LOOK, shared::ZOOM, shared::KEYBOARD,
    Does(Key::F(9), Action::Inside, "Shows the listing, the board as the program keeps it, and why the computer moved"),
    shared::PAUSE, shared::STEP, shared::CANCEL,
];

/// The 1980s game in the window.
pub struct PlayScene {
    session: Session,
    tube: Tube,
    /// Present while the drawn keyboard is shown.
    finger: Option<Finger>,
    inside: Inside,
    pace: Pace,
    /// Whether an unfinished game was stored when this one began.
    can_resume: bool,
    /// Whether the cassette is playing.
    is_loading: bool,
    /// Why the engine can go no further, until an undo or a new game.
    fault: Option<Notice>,
}

/// How the engine runs until it has had every answer.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Pace {
    True,
    FullSpeed,
    /// Through a record, with nothing shown on the way.
    Unwatched,
}

#[derive(Serialize, Deserialize)]
struct State {
    session: session::State,
    shows_keyboard: bool,
    shows_inside: bool,
}

impl PlayScene {
    /// Shows a session.
    pub fn new(session: Session) -> Self {
        Self {
            can_resume: session.can_resume(),
            session,
            tube: Tube::default(),
            finger: None,
            inside: Inside::default(),
            pace: Pace::Unwatched,
            is_loading: false,
            fault: None,
        }
    }

    /// A new game on the port or, if it `resumes`, the latest unfinished one.
    pub(crate) fn fresh(host: &Rc<dyn Host>, resumes: bool) -> Result<Self> {
        let mut scene = Self::new(Session::begin(host, Engines::Port, None, None)?);
        if resumes && scene.can_resume {
            scene.session.resume()?;
        }
        Ok(scene)
    }

    pub(crate) fn restore(host: &Rc<dyn Host>, state: Value) -> Result<Self> {
        let state: State = serde_json::from_value(state)?;
        Ok(Self {
            finger: state.shows_keyboard.then(Finger::default),
            inside: Inside::new(state.shows_inside),
            ..Self::new(Session::restore(host, state.session)?)
        })
    }

    pub(crate) fn record(&self) -> &Record {
        self.session.record()
    }

    pub(crate) fn engines(&self) -> &Engines {
        self.session.engines()
    }

    /// What the player should know about the saving.
    pub(crate) fn notices(&self) -> Vec<Notice> {
        self.session.saver().notices()
    }

    /// Takes and saves answers that were given in another scene.
    pub(crate) fn take_answers(&mut self, answers: Vec<Answer>) -> Result<(), Notice> {
        self.pace = Pace::Unwatched;
        self.session.put_down();
        self.session.enter(|entry, _| Ok(entry.give(answers)))
    }

    fn driver(&self) -> Option<&Driver> {
        match &self.session.run().engine {
            AnyEngine::Emulator(engine) => Some(engine.driver()),
            AnyEngine::Port(_) => None,
        }
    }

    /// The position, when it is the one on show.
    fn position(&self) -> Option<&Position> {
        let is_shown = self.session.is_settled() && self.session.run().follows_the_port();
        is_shown.then(|| self.session.position())
    }

    fn offers_to_resume(&self) -> bool {
        self.can_resume && self.record().answers.is_empty() && !self.is_apart()
    }

    fn desk(&self, viewport: &Viewport) -> (Desk, Television) {
        let desk = Desk::new(viewport, self.finger.is_some(), self.inside.is_open());
        let run = self.session.run();
        let has_board = run.answered > 0 || self.record().board.is_some();
        let zooms = viewport.is_zoomed() && has_board && run.follows_the_port();
        let zoom = zooms.then(|| marks::zoom(run.is_at(EventKind::Stop)));
        let set = Television::new(desk.television, viewport.look, zoom.as_ref());
        (desk, set)
    }

    fn point(&mut self, input: Input, set: &Television) -> Result<(), Notice> {
        let is_press = matches!(input, Input::Press(_));
        // The port pauses on each board only so that it is seen. A player who is ready need not wait.
        while is_press && self.driver().is_none() && self.session.next_event()? {}
        if self.position().is_some() {
            return self
                .session
                .enter(|entry, position| entry.point(input, set, position));
        }
        let why_not = match self.session.run().follows_the_port() {
            true => "the ZX81 is still working",
            false => "this listing no longer matches the 1980s game, so type your answers",
        };
        require(!is_press, why_not)
    }

    fn run(&mut self, tick: &Tick) -> Result<()> {
        let is_port = self.driver().is_none();
        let session = &mut self.session;
        if self.pace == Pace::Unwatched {
            tick.try_at_full_speed(|| session.next_event())?;
            if !session.is_settled() {
                return Ok(());
            }
            // The television was off.
            session.run_for(LOCKING_TIME)?;
        }
        if self.inside.is_paused() {
            let is_waiting = session.is_settled();
            return (self.inside).step(tick, is_waiting, |time| session.run_to_line(time));
        }
        if self.pace == Pace::FullSpeed
            || tick.wants_full_speed()
            || (is_port && session.entry().is_ahead())
        {
            tick.try_at_full_speed(|| {
                session.run_for(Tick::STRIDE).map(|_| !session.is_settled())
            })?;
        }
        let mut time = tick.elapsed;
        while session.run_for(time)? {
            time = Duration::ZERO;
        }
        Ok(())
    }
}

impl Scene for PlayScene {
    fn place(&self) -> Place {
        Place::Play
    }

    fn title(&self) -> String {
        let program = match self.session.engines().listing() {
            Some(listing) => listing.name.clone(),
            None => format!("{} edition", self.record().edition),
        };
        format!("Draughts ({program}, {})", self.session.engines())
    }

    fn keys(&self) -> Vec<Binding> {
        KEYS.into()
    }

    fn act(&mut self, action: Action) -> Result<(), Notice> {
        let offered = [self.controls(), self.status().choices].concat();
        let is_offered = offered.iter().any(|control| control.action == action);
        let edition = self.record().edition;
        let restarted = match action {
            Action::Undo => self.session.undo_as_clicked(),
            Action::Redo => {
                require(self.session.can_redo(), "there is nothing to redo")?;
                self.session.redo()
            }
            Action::NewGame => self.session.new_game(edition),
            Action::Resume if is_offered => self.session.resume(),
            Action::LoadFromTape if is_offered => self.session.load_from_tape(),
            Action::NextEngine if is_offered => self.session.change_engine(),
            Action::NextEdition if is_offered => self.session.new_game(match edition {
                Edition::Original => Edition::Repaired,
                _ => Edition::Original,
            }),
            Action::Answer(is_yes) if is_offered => {
                return self
                    .session
                    .enter(|entry, position| Ok(entry.choose(is_yes, position)));
            }
            _ => {
                match action {
                    Action::FullSpeed => self.pace = Pace::FullSpeed,
                    Action::Keyboard => self.finger = self.finger.xor(Some(Finger::default())),
                    _ => self.inside.act(action, self.driver().is_some()),
                }
                return Ok(());
            }
        };
        restarted?;
        self.is_loading = action == Action::LoadFromTape;
        self.pace = if self.is_loading {
            Pace::True
        } else {
            Pace::Unwatched
        };
        (self.can_resume, self.fault) = (self.session.can_resume(), None);
        self.inside.carry_on();
        Ok(())
    }

    fn input(&mut self, input: Input, viewport: &Viewport) -> Result<(), Notice> {
        let (desk, set) = self.desk(viewport);
        let key = match (input, desk.key_under(input), &mut self.finger) {
            _ if self.inside.input(input, desk.panel, viewport) => None,
            (_, Some(key), Some(finger)) => finger.press(key).and_then(keyboard::input_for),
            (Input::Character(_) | Input::Key(_), ..) => Some(input),
            (_, _, finger) => {
                finger.iter_mut().for_each(|finger| finger.follow(input));
                return self.point(input, &set);
            }
        };
        key.map_or(Ok(()), |key| self.session.enter(|entry, _| entry.key(key)))
    }

    fn cancel(&mut self) -> bool {
        self.session.put_down()
            || self.inside.close()
            || self.finger.take().is_some()
            || self.session.rub_out()
    }

    fn tick(&mut self, tick: &Tick) -> Result<bool, Notice> {
        let was_settled = self.session.is_settled();
        self.session.pass_time(tick.elapsed);
        if self.fault.is_none() {
            self.fault = self.run(tick).err().map(Notice::from);
        }
        if self.session.is_settled() {
            (self.pace, self.is_loading) = (Pace::True, false);
        } else if self.pace == Pace::Unwatched {
            return Ok(false);
        }
        let view = match self.position().and_then(Position::preview) {
            Some(board) => View::Text(Box::new(board)),
            None => self.session.run().engine.get().view(),
        };
        let picture = picture_of(view, tick.host.assets().glyphs());
        Ok(self.tube.follow(picture, tick.elapsed) | self.inside.has_moved(was_settled))
    }

    fn draw(&self, canvas: &mut Canvas, viewport: &Viewport) {
        let (desk, set) = self.desk(viewport);
        set.draw(canvas, self.tube.picture());
        if let Some(position) = self.position().filter(|_| self.tube.is_steady()) {
            marks::draw_reply(canvas, &set, position.reply());
            self.session.entry().draw(canvas, &set, viewport, position);
        }
        if let Some((keyboard, finger)) = desk.keyboard.zip(self.finger) {
            keyboard.draw(canvas, viewport.glyphs, finger);
        }
        if let Some(panel) = desk.panel {
            let contents = inside::contents(&self.session, self.driver());
            self.inside.draw(canvas, panel, viewport, &contents);
        }
    }

    fn draw_glass(&self, canvas: &mut Canvas, viewport: &Viewport) -> Option<Rect> {
        let (_, set) = self.desk(viewport);
        let is_bare = self.position().is_none() && !self.inside.is_open();
        is_bare.then(|| set.draw_glass(canvas, self.tube.picture()))
    }

    fn status(&self) -> Status {
        self.status_line()
    }

    fn controls(&self) -> Vec<Control> {
        let mut controls = vec![
            Control::button(Action::Undo),
            Control::button(Action::Redo),
            Control::button(Action::NewGame),
        ];
        if self.session.engines().listing().is_none() {
            let engine = self.driver().map_or("port", |_| "emulator");
            controls.push(Control::showing(Action::NextEdition, self.record().edition));
            controls.push(Control::showing(Action::NextEngine, engine));
            if self.record().answers.is_empty() {
                controls.push(Control::button(Action::LoadFromTape));
            }
        }
        controls
    }

    fn view_controls(&self, viewport: &Viewport) -> Vec<Control> {
        let keyboard = Control::switch(Action::Keyboard, self.finger.is_some());
        let mut controls = vec![Control::look(viewport), Control::zoom(viewport), keyboard];
        controls.extend(self.inside.controls(self.driver().is_some()));
        controls
    }

    fn help(&self) -> &'static str {
        include_str!("help.txt")
    }

    fn screen_text(&self) -> String {
        let event = self.session.run().event.as_ref();
        let preview = self.position().and_then(Position::preview);
        let screen = preview.as_ref().or(event.map(|event| &event.screen));
        screen.map_or_else(String::new, |screen| text_screen::plain(&screen.0))
    }

    fn inside_text(&self) -> Option<String> {
        (self.inside.is_open()).then(|| inside::contents(&self.session, self.driver()).text())
    }

    fn document(&self) -> Option<Document> {
        Some(self.session.document())
    }

    fn file(&self) -> Option<&Path> {
        self.session.saver().path()
    }

    fn is_apart(&self) -> bool {
        self.session.saver().is_apart()
    }

    fn state(&self) -> Value {
        json!(State {
            session: self.session.state(),
            shows_keyboard: self.finger.is_some(),
            shows_inside: self.inside.is_open(),
        })
    }

    fn close(&mut self) -> Result<Option<Notice>, Notice> {
        self.session.close()
    }
}
