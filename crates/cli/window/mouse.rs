//! The mouse, whose state minifb gives, as a stream of events.

use std::mem;

use draughts_app::ui::{Input, Point};
use minifb::{MouseButton, MouseMode};

/// Lines to a notch of the wheel.
const NOTCH: i32 = 3;

#[derive(Default)]
pub(super) struct Mouse {
    pointer: Point,
    is_pressed: bool,
}

impl Mouse {
    /// What has happened since the last call.
    pub(super) fn poll(&mut self, window: &minifb::Window) -> Vec<Input> {
        let mut inputs = Vec::new();
        let Some((x, y)) = window.get_unscaled_mouse_pos(MouseMode::Pass) else {
            return inputs;
        };
        let point = Point::new(x, y);
        if mem::replace(&mut self.pointer, point) != point && self.is_pressed {
            inputs.push(Input::Move(point));
        }
        let is_pressed = window.get_mouse_down(MouseButton::Left);
        match (mem::replace(&mut self.is_pressed, is_pressed), is_pressed) {
            (false, true) => inputs.push(Input::Press(point)),
            (true, false) => inputs.push(Input::Release(point)),
            _ => {}
        }
        // Each system has a measure of its own for the wheel, so only its direction is taken.
        if let Some((_, up)) = window.get_scroll_wheel().filter(|&(_, up)| up != 0.0) {
            inputs.push(Input::Wheel(point, if up > 0.0 { -NOTCH } else { NOTCH }));
        }
        inputs
    }
}
