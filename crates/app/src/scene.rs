//! What a scene is given, and what it gives back.

use std::any::Any;
use std::convert::Infallible;
use std::fmt::Display;
use std::path::Path;
use std::time::Duration;

use serde_json::Value;

use crate::action::{Action, Place};
use crate::document::Document;
use crate::host::Host;
use crate::key_map::Binding;
use crate::notice::Notice;
use crate::ui::{Canvas, Input, Key, Look, Rect, Viewport};

/// How much of a tick full speed may use, so that the window stays responsive.
const BURST: Duration = Duration::from_millis(12);

/// Something shown in the window. Its errors say why a request was refused.
pub trait Scene: Any {
    /// Which of the four it is.
    fn place(&self) -> Place;

    /// What the window is called.
    fn title(&self) -> String;

    /// Its key map.
    fn keys(&self) -> Vec<Binding>;

    /// Does what a control or a key of the key map asks for.
    fn act(&mut self, action: Action) -> Result<(), Notice>;

    /// Takes any other key, or the pointer.
    fn input(&mut self, input: Input, viewport: &Viewport) -> Result<(), Notice>;

    /// Puts down a piece, clears typing or closes a panel. Says whether there was any.
    fn cancel(&mut self) -> bool;

    /// Lets time pass, and says whether the picture has changed. It must return within a frame.
    fn tick(&mut self, tick: &Tick) -> Result<bool, Notice>;

    /// Draws on the dark surround, within the viewport's area.
    fn draw(&self, canvas: &mut Canvas, viewport: &Viewport);

    /// Draws only the television's glass, and says where, if time alone can change nothing else.
    fn draw_glass(&self, _canvas: &mut Canvas, _viewport: &Viewport) -> Option<Rect> {
        None
    }

    /// The status line.
    fn status(&self) -> Status;

    /// The controls that act on the game or the machine.
    fn controls(&self) -> Vec<Control>;

    /// The controls that only change what is shown.
    fn view_controls(&self, viewport: &Viewport) -> Vec<Control>;

    /// The paragraphs of the help that come before the keys.
    fn help(&self) -> &'static str;

    /// The picture as text.
    fn screen_text(&self) -> String;

    /// The square under the keyboard's cursor, as text.
    fn cursor_text(&self) -> Option<String> {
        None
    }

    /// The Inside panel as text, while it is open.
    fn inside_text(&self) -> Option<String> {
        None
    }

    /// The game on show, as a file.
    fn document(&self) -> Option<Document> {
        None
    }

    /// The stored file that is on show.
    fn file(&self) -> Option<&Path> {
        None
    }

    /// Whether the game on show came from a link, a paste or a drop, and is not the user's own.
    fn is_apart(&self) -> bool {
        false
    }

    /// The files and the view that its `restore` needs. It holds no content that is stored.
    fn state(&self) -> Value;

    /// Saves what it still can, and says where things are kept. It can go on afterwards.
    fn close(&mut self) -> Result<Option<Notice>, Notice> {
        Ok(None)
    }
}

/// The passing of time.
pub struct Tick<'a> {
    pub(crate) elapsed: Duration,
    /// The keys that are physically down.
    pub(crate) held: &'a [Input],
    pub(crate) host: &'a dyn Host,
}

impl Tick<'_> {
    /// How much of the ZX81's time one step of [`Self::at_full_speed`] should cover.
    pub(crate) const STRIDE: Duration = Duration::from_millis(100);

    pub(crate) fn wants_full_speed(&self) -> bool {
        self.held.contains(&Input::Key(Key::Tab))
    }

    /// Repeats a step while it returns true and this tick has time left.
    pub(crate) fn at_full_speed(&self, mut stride: impl FnMut() -> bool) {
        let Ok(()) = self.try_at_full_speed(|| Ok::<_, Infallible>(stride()));
    }

    /// As [`Self::at_full_speed`], for steps that can fail.
    pub(crate) fn try_at_full_speed<E>(
        &self,
        mut stride: impl FnMut() -> Result<bool, E>,
    ) -> Result<(), E> {
        let end = self.host.now() + BURST;
        while stride()? && self.host.now() < end {}
        Ok(())
    }
}

/// The status line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Status {
    /// What has just happened and what to do next, or the result.
    pub prompt: String,
    /// Controls that answer the prompt.
    pub choices: Vec<Control>,
    /// What the user should not miss. They are shown beside the prompt, never in its place.
    pub notices: Vec<Notice>,
}

impl Status {
    pub(crate) fn saying(prompt: impl Into<String>) -> Self {
        Self {
            prompt: prompt.into(),
            ..Self::default()
        }
    }
}

/// A button or a switch.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Control {
    /// What it asks for.
    pub action: Action,
    /// A few words.
    pub label: String,
    /// For a switch, whether it is on.
    pub on: Option<bool>,
    /// The key that does the same, if the host has it. The app fills this in from the key map.
    pub key: Option<Key>,
}

impl Control {
    pub(crate) fn button(action: Action) -> Self {
        Self::labelled(action, action.label())
    }

    pub(crate) fn labelled(action: Action, label: impl Into<String>) -> Self {
        Self {
            action,
            label: label.into(),
            on: None,
            key: None,
        }
    }

    /// A button that shows the value that it changes, such as `Level: easy`.
    pub(crate) fn showing(action: Action, value: impl Display) -> Self {
        Self::labelled(action, format!("{}: {value}", action.label()))
    }

    pub(crate) fn switch(action: Action, on: bool) -> Self {
        Self {
            on: Some(on),
            ..Self::button(action)
        }
    }

    pub(crate) fn look(viewport: &Viewport) -> Self {
        match viewport.look {
            Look::Tv => Self::showing(Action::Look, "TV"),
            look => Self::showing(Action::Look, look),
        }
    }

    pub(crate) fn zoom(viewport: &Viewport) -> Self {
        Self::switch(Action::Zoom, viewport.is_zoomed())
    }
}
