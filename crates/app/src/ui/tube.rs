//! The picture on show, which follows the machine's as fast as is safe to watch.

use std::time::Duration;

use draughts_harness::View;
use zx81::Picture;

use crate::assets::Glyphs;

/// Draughts changes between FAST and SLOW many times a move, and far faster when hurried. Flashes
/// of the whole picture can bring on seizures, so there are never more than three in a second.
const SHORTEST_FLASH: Duration = Duration::from_millis(340);
/// The change in mean brightness, from 0 to 1, that counts as a flash.
const FLASH: f32 = 0.1;

/// How bright the set is, from 0 to 255, where it is sent no ink.
const PAPER: u8 = 255;
const UNLOCKED_PAPER: u8 = 150;
/// Sync is black, but stripes that move are kept from the starkest contrast.
const SYNC: u8 = 30;

pub(crate) struct Tube {
    picture: Picture,
    brightness: f32,
    since_flash: Duration,
    is_held_back: bool,
}

impl Default for Tube {
    fn default() -> Self {
        Self {
            picture: Picture::blank(),
            brightness: 1.0,
            since_flash: SHORTEST_FLASH,
            is_held_back: false,
        }
    }
}

impl Tube {
    pub(crate) fn picture(&self) -> &Picture {
        &self.picture
    }

    /// Whether the picture is locked and up to date, so that marks on it would be in place.
    pub(crate) fn is_steady(&self) -> bool {
        self.picture.is_locked() && !self.is_held_back
    }

    /// Takes the machine's picture after some time, and says whether what is shown has changed.
    pub(crate) fn follow(&mut self, picture: Picture, elapsed: Duration) -> bool {
        self.since_flash += elapsed;
        let was_held_back = std::mem::take(&mut self.is_held_back);
        if picture == self.picture {
            return was_held_back;
        }
        let brightness = mean_brightness(&picture);
        if (brightness - self.brightness).abs() >= FLASH {
            if self.since_flash < SHORTEST_FLASH {
                self.is_held_back = true;
                return false;
            }
            self.since_flash = Duration::ZERO;
        }
        (self.picture, self.brightness) = (picture, brightness);
        true
    }
}

/// The pixels of a view, whichever engine it came from.
pub fn picture_of(view: View, glyphs: &Glyphs) -> Picture {
    match view {
        View::Text(screen) => Picture::from_text(&screen.0, glyphs),
        View::Video(picture) => picture,
    }
}

/// How bright the set is where it is sent nothing.
pub(super) fn paper(picture: &Picture) -> u8 {
    if picture.is_locked() {
        PAPER
    } else {
        UNLOCKED_PAPER
    }
}

/// How bright the set is at a pixel.
pub(super) fn level(picture: &Picture, x: usize, y: usize) -> u8 {
    if picture.is_black(x, y) {
        0
    } else if picture.is_sync(x, y) {
        SYNC
    } else {
        paper(picture)
    }
}

fn mean_brightness(picture: &Picture) -> f32 {
    // An odd step, so that the grey character's chequer is sampled fairly.
    let dots = (0..Picture::WIDTH * Picture::HEIGHT).step_by(11);
    let count = dots.len();
    let levels =
        dots.map(|dot| u32::from(level(picture, dot % Picture::WIDTH, dot / Picture::WIDTH)));
    levels.sum::<u32>() as f32 / (255 * count) as f32
}
