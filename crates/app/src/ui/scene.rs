//! What a scene is given, and what it gives back.

use std::convert::Infallible;
use std::time::Duration;

use anyhow::Result;

use super::{Canvas, Input, Key, Rect};
use crate::Look;
use crate::host::{Glyphs, Host};

/// How much of a tick full speed may take, so that the window stays alive.
const BURST: Duration = Duration::from_millis(12);
/// In CSS pixels. Below this the 1980s board's squares are too small for a finger.
const SMALL: (f32, f32) = (560.0, 380.0);

/// Something shown in the window.
pub(crate) trait Scene {
    fn title(&self) -> String;

    /// Takes a key or a movement of the pointer. The scene is drawn again afterwards.
    fn input(&mut self, input: Input, viewport: &Viewport);

    /// Esc: puts down a piece or closes a panel, and says whether there was one.
    fn cancel(&mut self) -> bool;

    /// Lets time pass, and says whether the picture has changed. It must return within a frame.
    fn tick(&mut self, tick: &Tick) -> bool;

    /// Draws on the dark surround, within the viewport's area.
    fn draw(&self, canvas: &mut Canvas, viewport: &Viewport);

    /// Draws only the television's glass, and says where, if time alone can change nothing else.
    fn draw_glass(&self, _canvas: &mut Canvas, _viewport: &Viewport) -> Option<Rect> {
        None
    }

    fn status(&self) -> Status;

    /// The controls that act on the game or the machine.
    fn controls(&self) -> Vec<Control>;

    /// The controls that only change what is shown.
    fn view_controls(&self, viewport: &Viewport) -> Vec<Control>;

    /// The help, as [`super::HelpLine::page`] reads it.
    fn help(&self) -> &'static str;

    /// The picture as text.
    fn screen_text(&self) -> String;

    /// Called once, at the end. Fails if anything of the user's is not saved.
    fn close(&mut self) -> Result<()> {
        Ok(())
    }
}

/// Where and how a scene is shown.
#[derive(Clone, Copy)]
pub(crate) struct Viewport {
    pub(crate) area: Rect,
    /// Pixels of the canvas to a CSS pixel.
    pub(crate) density: f32,
    pub(crate) look: Look,
    pub(crate) chosen_zoom: Option<bool>,
    pub(crate) glyphs: &'static Glyphs,
}

impl Viewport {
    /// Whether the 1980s board fills the view, as it does on a phone unless the user has chosen.
    pub(crate) fn is_zoomed(&self) -> bool {
        let (width, height) = (
            self.area.width / self.density,
            self.area.height / self.density,
        );
        self.chosen_zoom
            .unwrap_or(width < SMALL.0 || height < SMALL.1)
    }

    pub(crate) fn look_control(&self) -> Control {
        let label = match self.look {
            Look::Tv => "Look: TV",
            Look::Crisp => "Look: crisp",
        };
        Control::button(Key::LOOK, label)
    }

    pub(crate) fn zoom_control(&self) -> Control {
        Control::switch(Key::ZOOM, "Zoom", self.is_zoomed())
    }
}

/// The passing of time.
pub(crate) struct Tick<'a> {
    pub(crate) elapsed: Duration,
    /// The keys that are physically down.
    pub(crate) held: &'a [Input],
    pub(crate) host: &'a dyn Host,
}

impl Tick<'_> {
    /// How much of the ZX81's time a stride of [`Self::hurry`] should be.
    pub(crate) const STRIDE: Duration = Duration::from_millis(100);

    /// Long enough for a television that has just been switched on to show a whole frame.
    pub(crate) const LOCKING_TIME: Duration = Duration::from_millis(200);

    pub(crate) fn wants_full_speed(&self) -> bool {
        self.held.contains(&Input::Key(Key::Tab))
    }

    /// Takes strides for as long as there is more to do, and this tick has time for it.
    pub(crate) fn hurry(&self, mut stride: impl FnMut() -> bool) {
        let Ok(()) = self.try_hurry(|| Ok::<_, Infallible>(stride()));
    }

    /// As [`Self::hurry`], for strides that can fail.
    pub(crate) fn try_hurry<E>(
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
    /// Something not to be missed. It is shown beside the prompt, and never in its place.
    pub note: Option<String>,
}

/// A button. Using it is pressing its key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Control {
    /// The key that does the same.
    pub key: Key,
    /// A word or three.
    pub label: String,
    /// For a switch, whether it is on.
    pub on: Option<bool>,
}

impl Control {
    pub(crate) fn button(key: Key, label: impl Into<String>) -> Self {
        Self {
            key,
            label: label.into(),
            on: None,
        }
    }

    pub(crate) fn switch(key: Key, label: impl Into<String>, on: bool) -> Self {
        Self {
            on: Some(on),
            ..Self::button(key, label)
        }
    }
}
