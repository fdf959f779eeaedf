//! Where and how a scene is shown.

use std::fmt;
use std::str::FromStr;

use super::{Rect, lettering};
use crate::assets::Glyphs;

/// In CSS pixels. Below this the 1980s board's squares are too small for a finger.
const SMALL: (f32, f32) = (560.0, 380.0);

/// A scene's part of the canvas, and the user's choices of view.
#[derive(Clone, Copy)]
pub struct Viewport {
    pub(crate) area: Rect,
    /// Pixels of the canvas to a CSS pixel.
    pub(crate) density: f32,
    pub(crate) look: Look,
    pub(crate) chosen_zoom: Option<bool>,
    pub(crate) glyphs: &'static Glyphs,
}

impl Viewport {
    /// The height of a line of ordinary text, in pixels of the canvas.
    pub(crate) fn text_size(&self) -> f32 {
        let (width, height) = (
            self.area.width / self.density,
            self.area.height / self.density,
        );
        (lettering::SMALL * self.density * lettering::growth(width, height)).round()
    }

    /// Whether the 1980s board fills the view, as it does on a phone unless the user has chosen.
    pub(crate) fn is_zoomed(&self) -> bool {
        let is_small =
            self.area.width / self.density < SMALL.0 || self.area.height / self.density < SMALL.1;
        self.chosen_zoom.unwrap_or(is_small)
    }
}

/// How the ZX81's picture is shown. It parses from and displays as `tv` or `crisp`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Look {
    /// On a black-and-white television.
    #[default]
    Tv,
    /// As bare pixels.
    Crisp,
}

impl FromStr for Look {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name.to_ascii_lowercase().as_str() {
            "tv" => Ok(Self::Tv),
            "crisp" => Ok(Self::Crisp),
            _ => Err("the looks are tv and crisp"),
        }
    }
}

impl fmt::Display for Look {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Tv => "tv",
            Self::Crisp => "crisp",
        })
    }
}
