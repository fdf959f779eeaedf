//! The app as a host sees it.

use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use anyhow::Result;
use draughts_checkers::Level;

use crate::action::{Action, Place, Seat};
use crate::document::Document;
use crate::host::Host;
use crate::key_map::{Binding, EVERYWHERE};
use crate::notice::Notice;
use crate::play::PlayScene;
use crate::scene::{Control, Scene, Status, Tick};
use crate::scenes::Scenes;
use crate::ui::{Canvas, Colour, HelpLine, Input, Key, Look, Rect, Viewport};
use crate::{settings, text};

/// After a stall, such as a suspended laptop, a scene carries on instead of racing to catch up.
const LONGEST_TICK: Duration = Duration::from_millis(100);
const ENTER: Input = Input::Key(Key::Enter);

/// The scenes, and what they share: the keys, the help and the choices of view.
pub struct App {
    host: Rc<dyn Host>,
    scenes: Scenes,
    viewport: Viewport,
    is_helping: bool,
    is_quitting: bool,
    /// Whether Enter has stayed down since it was last pressed, so that another is only a repeat.
    is_enter_held: bool,
    /// Why the last request was refused.
    refusal: Option<Notice>,
    /// A setting that could not be read, until the user first does something.
    bad_setting: Option<Notice>,
}

impl App {
    /// Opens on one scene. The others are made when they are first wanted.
    pub fn new(host: &Rc<dyn Host>, first: impl Scene) -> Self {
        Self {
            host: Rc::clone(host),
            scenes: Scenes::new(host, Box::new(first)),
            viewport: Viewport {
                area: Rect::default(),
                density: 1.0,
                look: settings::get(host.store(), "look").unwrap_or_default(),
                chosen_zoom: settings::get(host.store(), "zoom"),
                glyphs: host.assets().glyphs(),
            },
            is_helping: false,
            is_quitting: false,
            is_enter_held: false,
            refusal: None,
            bad_setting: settings::check::<Look>(host.store(), "look")
                .or_else(|| settings::check::<bool>(host.store(), "zoom"))
                .or_else(|| settings::check::<Level>(host.store(), "level"))
                .or_else(|| settings::check::<Seat>(host.store(), "side")),
        }
    }

    /// Opens on the latest unfinished 1980s game, or on a new one. Checkers is resumed too.
    pub fn resuming(host: &Rc<dyn Host>) -> Result<Self> {
        let mut app = Self::new(host, PlayScene::fresh(host, true)?);
        app.resume_the_others();
        Ok(app)
    }

    /// Makes each game that is opened later carry on from its latest unfinished one.
    pub fn resume_the_others(&mut self) {
        self.scenes.resumes = true;
    }

    /// The scene of a type, if it has been opened.
    pub fn scene<S: Scene>(&self) -> Option<&S> {
        self.scenes.find()
    }

    /// Which scene is shown.
    pub fn place(&self) -> Place {
        self.scenes.shown().place()
    }

    /// Shows a document of any kind, and reports on it.
    pub fn open(&mut self, document: Result<Document>) -> Vec<Notice> {
        (self.is_helping, self.refusal) = (false, None);
        let mut notices = Vec::new();
        let opened = document.and_then(|document| self.scenes.open(&document, &mut notices));
        notices.extend(opened.err().map(Notice::from));
        notices
    }

    /// The game on show, to download or to share.
    pub fn document(&self) -> Option<Document> {
        self.scenes.saving().document()
    }

    /// The stored file that is on show.
    pub fn file(&self) -> Option<&Path> {
        self.scenes.saving().file()
    }

    /// The files and views that [`Self::restore`] comes back to. A host only keeps it.
    pub fn state(&self) -> String {
        serde_json::to_string(&self.scenes.state()).unwrap_or_default()
    }

    /// Opens a state's files again, as they are now, and reports any that cannot be. It writes nothing.
    ///
    /// If the state is another release's, it opens the stored games instead, and gives `None`.
    pub fn restore(&mut self, state: &str) -> Option<Vec<Notice>> {
        (self.is_helping, self.refusal) = (false, None);
        let state = serde_json::from_str(state).ok();
        let is_ours = state.is_some();
        let notices = self.scenes.restore(state.unwrap_or_default());
        is_ours.then_some(notices)
    }

    /// Says where on the canvas the picture goes, and how many pixels a CSS pixel has there.
    pub fn resize(&mut self, area: Rect, density: f32) {
        (self.viewport.area, self.viewport.density) = (area, density);
    }

    /// Chooses the look, and remembers it.
    pub fn set_look(&mut self, look: Look) {
        self.viewport.look = look;
        self.refusal = settings::set(self.host.store(), "look", look)
            .err()
            .map(Notice::from);
    }

    /// Takes a key or a movement of the pointer. Draw again afterwards.
    pub fn input(&mut self, input: Input) {
        self.is_enter_held &= input == ENTER;
        if self.is_enter_held || (self.is_helping && input.lines_scrolled().is_some()) {
            return;
        }
        let keys = self.scenes.shown().keys().into_iter().chain(EVERYWHERE);
        let mut actions = keys.filter_map(Binding::key_and_action);
        if let Some((_, action)) = actions.find(|&(key, _)| input == Input::Key(key)) {
            return self.act(action);
        }
        if input.is_deliberate() {
            (self.refusal, self.bad_setting) = (None, None);
            // A press on the help was not aimed at the picture behind it.
            if std::mem::take(&mut self.is_helping) && matches!(input, Input::Press(_) | ENTER) {
                return;
            }
        }
        let taken = self.scenes.shown_mut().input(input, &self.viewport);
        if let Err(refusal) = taken.and(self.scenes.share_moves()) {
            self.refusal = Some(refusal);
        }
    }

    /// Does what a control asks for. Draw again afterwards.
    pub fn act(&mut self, action: Action) {
        (self.refusal, self.bad_setting) = (None, None);
        if let Err(refusal) = self.try_to(action) {
            self.refusal = Some(refusal);
        }
    }

    fn try_to(&mut self, action: Action) -> Result<(), Notice> {
        let was_helping = std::mem::take(&mut self.is_helping);
        match action {
            Action::Help => self.is_helping = !was_helping,
            Action::Cancel => self.is_quitting = !was_helping && !self.scenes.shown_mut().cancel(),
            Action::Quit => self.is_quitting = true,
            Action::Go(place) => self.scenes.go_to(place)?,
            Action::Look if self.viewport.look == Look::Tv => self.set_look(Look::Crisp),
            Action::Look => self.set_look(Look::Tv),
            Action::Zoom => {
                let zoom = !self.viewport.is_zoomed();
                self.viewport.chosen_zoom = Some(zoom);
                settings::set(self.host.store(), "zoom", zoom)?;
            }
            Action::Resume if self.scenes.saving().is_apart() => self.scenes.go_back_to_own()?,
            _ => self.scenes.shown_mut().act(action)?,
        }
        self.scenes.share_moves()
    }

    /// Lets time pass, about sixty times a second, and says whether there is anything new to show.
    ///
    /// `held` is the keys that are physically down. Tab among them asks for full speed.
    pub fn tick(&mut self, elapsed: Duration, held: &[Input]) -> bool {
        self.is_enter_held = held == [ENTER];
        let tick = Tick {
            elapsed: elapsed.min(LONGEST_TICK),
            held,
            host: &*self.host,
        };
        let scene = self.scenes.shown_mut();
        let (before, ticked, after) = (scene.status(), scene.tick(&tick), scene.status());
        let has_changed = ticked != Ok(false) || before != after;
        // A refusal such as "it is the computer's turn" goes out of date when the prompt changes.
        if ticked.is_err() || before.prompt != after.prompt {
            self.refusal = ticked.err();
        }
        has_changed
    }

    /// Draws the picture, in the area that [`Self::resize`] gave.
    pub fn draw(&self, canvas: &mut Canvas) {
        canvas.fill(self.viewport.area, Colour::SURROUND);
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
        let mut status = self.scenes.status();
        status.choices = self.with_keys(status.choices);
        status.notices.splice(..0, self.refusal.clone());
        status.notices.extend(self.bad_setting.clone());
        status
    }

    /// A notice as a sentence, with the host's advice.
    pub fn sentence(&self, notice: &Notice) -> String {
        text::sentence(notice.advised(|remedy| self.host.advice(remedy)))
    }

    /// The controls that lead between the scenes.
    pub fn places(&self) -> Vec<Control> {
        let places = [
            Place::Play,
            Place::Checkers,
            Place::Machine,
            Place::SideBySide,
        ];
        let control = |place| Control::switch(Action::Go(place), place == self.place());
        self.with_keys(places.map(control).into())
    }

    /// The controls that act on the game or the machine.
    pub fn controls(&self) -> Vec<Control> {
        self.with_keys(self.scenes.shown().controls())
    }

    /// The controls that only change what is shown.
    pub fn view_controls(&self) -> Vec<Control> {
        self.with_keys(self.scenes.shown().view_controls(&self.viewport))
    }

    /// The control for the help.
    pub fn help_control(&self) -> Control {
        self.with_keys(vec![Control::switch(Action::Help, self.is_helping)])
            .remove(0)
    }

    fn with_keys(&self, mut controls: Vec<Control>) -> Vec<Control> {
        let keys = [&EVERYWHERE[..], &self.scenes.shown().keys()].concat();
        for control in &mut controls {
            let mut bound = keys.iter().filter_map(|binding| binding.key_and_action());
            let found =
                bound.find(|&(key, action)| action == control.action && self.host.has_key(key));
            control.key = found.map(|(key, _)| key);
        }
        controls
    }

    /// The help page, while it is open.
    pub fn help(&self) -> Option<Vec<HelpLine>> {
        let scene = self.is_helping.then(|| self.scenes.shown())?;
        let line = |binding: Binding| binding.help(|key| self.host.has_key(key));
        let mut page: Vec<_> = HelpLine::paragraphs(scene.help()).collect();
        page.push(HelpLine::Heading("Controls and keys".into()));
        page.extend(scene.keys().into_iter().filter_map(line));
        Some(page)
    }

    /// The picture as text, for screen readers.
    pub fn screen_text(&self) -> String {
        self.scenes.shown().screen_text()
    }

    /// The square under the keyboard's cursor, for screen readers.
    pub fn cursor_text(&self) -> Option<String> {
        self.scenes.shown().cursor_text()
    }

    /// The Inside panel while it is open, for screen readers.
    pub fn inside_text(&self) -> Option<String> {
        self.scenes.shown().inside_text()
    }

    /// Whether the user has chosen Quit, or pressed Esc with nothing left to cancel.
    pub fn is_quitting(&self) -> bool {
        self.is_quitting
    }

    /// Saves what can still be saved. Says where things are kept, and gives an error for each loss.
    pub fn close(&mut self) -> Vec<Notice> {
        self.scenes.close()
    }
}
