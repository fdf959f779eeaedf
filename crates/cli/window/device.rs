//! What every display says of its keyboard and its mouse.

use draughts_app::ui::{Input, Point};

/// Lines to a notch of the wheel.
const NOTCH: i32 = 3;

/// The key that types a character.
pub(super) struct Location {
    pub(super) code: u8,
    /// The letter in that place on a QWERTY keyboard.
    pub(super) letter: Option<char>,
}

/// One notch of the wheel.
pub(super) fn wheel(pointer: Point, is_up: bool) -> Input {
    Input::Wheel(pointer, if is_up { -NOTCH } else { NOTCH })
}
