//! The display of Windows or macOS, which is always there.

use std::mem;

use anyhow::Result;
use draughts_app::ui::{Input, Point};
use minifb::{MouseButton, MouseMode};

use super::device::{Location, wheel};

#[cfg_attr(windows, path = "windows.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
pub(super) mod system;

#[derive(Default)]
pub(crate) struct Display {
    pointer: Point,
    is_pressed: bool,
    #[cfg(target_os = "macos")]
    taps: system::Taps,
}

impl Display {
    pub(crate) fn connect() -> Result<Self> {
        Ok(Self::default())
    }

    /// The main screen, in the units in which a window is sized.
    pub(super) fn size(&self) -> (u32, u32) {
        system::screen_size()
    }

    pub(super) fn adopt(&mut self, _window: &minifb::Window) -> Result<()> {
        #[cfg(target_os = "macos")]
        system::remove_quit_from_menu();
        Ok(())
    }

    /// What the mouse has done since the last call. minifb tells only whether the button is down.
    pub(super) fn mouse(&mut self, window: &minifb::Window) -> Result<Vec<Input>> {
        let mut inputs = Vec::new();
        let Some((x, y)) = window.get_unscaled_mouse_pos(MouseMode::Pass) else {
            return Ok(inputs);
        };
        let point = Point::new(x, y);
        if mem::replace(&mut self.pointer, point) != point && self.is_pressed {
            inputs.push(Input::Move(point));
        }
        #[cfg(target_os = "macos")]
        let taps = self.taps.since_last_call();
        let is_pressed = window.get_mouse_down(MouseButton::Left);
        match (mem::replace(&mut self.is_pressed, is_pressed), is_pressed) {
            (false, true) => inputs.push(Input::Press(point)),
            (true, false) => inputs.push(Input::Release(point)),
            #[cfg(target_os = "macos")]
            (false, false) => {
                inputs.extend([Input::Press(point), Input::Release(point)].repeat(taps))
            }
            _ => {}
        }
        // Each system has a measure of its own for the wheel, so only its direction is taken.
        let turn = window.get_scroll_wheel().filter(|&(_, up)| up != 0.0);
        inputs.extend(turn.map(|(_, up)| wheel(point, up > 0.0)));
        Ok(inputs)
    }

    pub(super) fn locate(&self, _typed: char) -> Option<Location> {
        None
    }

    pub(super) fn is_down(&self, _code: u8) -> bool {
        false
    }
}
