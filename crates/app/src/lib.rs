//! Internal to zx81-draughts: this crate offers no interface, and any release may change it.
//!
//! It is all that a person sees and does, and touches no operating system. A [`Host`] gives an
//! [`App`] input and time. It gets back a picture and, as data, the status line and the controls,
//! which a desktop draws with a [`ui::Frame`] and a browser makes into HTML.

pub mod checkers;
pub mod conversation;
pub mod diff;
pub mod explanation;
pub mod firmware;
pub mod host;
mod inside;
pub mod link;
pub mod load;
pub mod machine;
pub mod opening;
pub mod play;
mod saving;
mod scenes;
mod settings;
pub mod text;
pub mod text_screen;
pub mod ui;

use std::rc::Rc;
use std::time::Duration;

use anyhow::Result;

pub use host::Host;
pub use scenes::{Place, Scenes, Start};
pub use settings::Look;

use settings::Settings;
use ui::{Canvas, Control, HelpLine, Input, Key, Rect, Status, Tick, Viewport};

/// After a stall, such as a suspended laptop, a scene carries on instead of racing to catch up.
const LONGEST_TICK: Duration = Duration::from_millis(100);

/// The scenes, and what they share: the way between them, the help and the choices of view.
pub struct App {
    host: Rc<dyn Host>,
    scenes: Scenes,
    viewport: Viewport,
    helping: bool,
    quitting: bool,
    /// Why the last key did nothing.
    trouble: Option<String>,
}

impl App {
    /// Opens on one scene. The others are made when they are first wanted.
    pub fn new(host: &Rc<dyn Host>, start: Start) -> Self {
        let settings = Settings(&**host);
        Self {
            host: Rc::clone(host),
            scenes: Scenes::new(host, start),
            viewport: Viewport {
                area: Rect::default(),
                density: 1.0,
                look: settings.get("look").unwrap_or_default(),
                chosen_zoom: settings.get("zoom"),
                glyphs: host.assets().glyphs(),
            },
            helping: false,
            quitting: false,
            trouble: None,
        }
    }

    /// The scenes, to open another in, or to ask how one ended.
    pub fn scenes(&mut self) -> &mut Scenes {
        &mut self.scenes
    }

    /// Says where on the canvas the picture goes, and how many pixels a CSS pixel has there.
    pub fn resize(&mut self, area: Rect, density: f32) {
        (self.viewport.area, self.viewport.density) = (area, density);
    }

    /// Chooses the look, and remembers it.
    pub fn set_look(&mut self, look: Look) {
        self.viewport.look = look;
        self.remember("look", look);
    }

    fn remember(&mut self, name: &str, value: impl std::fmt::Display) {
        if let Err(error) = Settings(&*self.host).set(name, value) {
            self.trouble = Some(text::sentence(&error.context("that is not remembered")));
        }
    }

    /// Takes a key, a control or a movement of the pointer. Draw again afterwards.
    pub fn input(&mut self, input: Input) {
        if input.is_deliberate() {
            self.trouble = None;
        }
        let was_helping = self.helping;
        self.helping &= !input.is_deliberate();
        let offered = |key| self.view_controls().iter().any(|it| it.key == key);
        match input {
            Input::Key(Key::HELP) => self.helping = !was_helping,
            Input::Key(Key::Escape) | Input::Press(_) if was_helping => {}
            Input::Key(Key::Escape) => self.quitting = !self.scenes.shown_mut().cancel(),
            Input::Key(Key::LOOK) if offered(Key::LOOK) => {
                self.set_look(match self.viewport.look {
                    Look::Tv => Look::Crisp,
                    Look::Crisp => Look::Tv,
                })
            }
            Input::Key(Key::ZOOM) if offered(Key::ZOOM) => {
                let zoom = !self.viewport.is_zoomed();
                self.viewport.chosen_zoom = Some(zoom);
                self.remember("zoom", zoom);
            }
            Input::Key(key) if self.scenes.behind(key).is_some() => {
                let gone = self.scenes.behind(key).map(|it| self.scenes.go_to(it));
                self.trouble = gone.and_then(Result::err).as_ref().map(text::sentence);
            }
            _ => self.scenes.shown_mut().input(input, &self.viewport),
        }
    }

    /// Lets time pass, about sixty times a second, and says whether there is anything new to show.
    ///
    /// `held` is the keys that are physically down. Tab among them asks for full speed.
    pub fn tick(&mut self, elapsed: Duration, held: &[Input]) -> bool {
        let tick = Tick {
            elapsed: elapsed.min(LONGEST_TICK),
            held,
            host: &*self.host,
        };
        let before = self.scenes.shown().status();
        self.scenes.shown_mut().tick(&tick) || before != self.scenes.shown().status()
    }

    /// Draws the picture, in the area that [`Self::resize`] gave.
    pub fn draw(&self, canvas: &mut Canvas) {
        canvas.fill(self.viewport.area, ui::Colour::SURROUND);
        self.scenes.shown().draw(canvas, &self.viewport);
    }

    /// A quicker [`Self::draw`] for a canvas that has missed only ticks. If it gives the same part
    /// of the canvas as it did last time, the whole is up to date; otherwise draw it all.
    pub fn draw_glass(&self, canvas: &mut Canvas) -> Option<Rect> {
        self.scenes.shown().draw_glass(canvas, &self.viewport)
    }

    /// What the window is called.
    pub fn title(&self) -> String {
        self.scenes.shown().title()
    }

    /// What to do next, and what not to miss.
    pub fn status(&self) -> Status {
        let mut status = self.scenes.shown().status();
        status.note = self.trouble.clone().or(status.note);
        status
    }

    /// The controls that lead between the scenes.
    pub fn places(&self) -> Vec<Control> {
        self.scenes.controls()
    }

    /// The controls that act on the game or the machine.
    pub fn controls(&self) -> Vec<Control> {
        self.scenes.shown().controls()
    }

    /// The controls that only change what is shown.
    pub fn view_controls(&self) -> Vec<Control> {
        self.scenes.shown().view_controls(&self.viewport)
    }

    /// The control for the help.
    pub fn help_control(&self) -> Control {
        Control::switch(Key::HELP, "Help", self.helping)
    }

    /// The help page, while it is open.
    pub fn help(&self) -> Option<Vec<HelpLine>> {
        let page = || HelpLine::page(self.scenes.shown().help());
        self.helping.then(page)
    }

    /// The picture as text, for screen readers.
    pub fn screen_text(&self) -> String {
        self.scenes.shown().screen_text()
    }

    /// Whether Esc was pressed with nothing left to put away.
    pub fn is_quitting(&self) -> bool {
        self.quitting
    }

    /// Says where the games are saved, or fails if one is not.
    pub fn close(&mut self) -> Result<()> {
        self.scenes.close()
    }
}
