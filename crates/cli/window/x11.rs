//! An X server, asked directly for what minifb does not tell or does not survive.

use std::env;
use std::os::unix::process::CommandExt;
use std::process::Command;

use anyhow::{Context, Result, anyhow, ensure};
use draughts_app::ui::{Input, Point};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::randr::ConnectionExt as _;
use x11rb::protocol::xproto::{
    ConnectionExt as _, CreateWindowAux, EventMask, Window, WindowClass,
};
use x11rb::rust_connection::RustConnection;
use xkeysym::Keysym;

use super::device::{Location, wheel};

const NO_INPUT_METHOD: &str = "@im=none";
const LEFT_BUTTON: u8 = 1;
const WHEEL_UP: u8 = 4;
const WHEEL_DOWN: u8 = 5;
/// The first key code of each row of letters.
const QWERTY: [(u8, &str); 3] = [(24, "QWERTYUIOP"), (38, "ASDFGHJKL"), (52, "ZXCVBNM")];

pub(crate) struct Display {
    server: RustConnection,
    size: (u32, u32),
}

impl Display {
    /// Call this before anything is read or written, since it may start the program afresh.
    pub(crate) fn connect() -> Result<Self> {
        let (server, screen) = x11rb::connect(None)
            .map_err(|error| anyhow!("there is no display to open a window on ({error})"))?;
        let screen = &server.setup().roots[screen];
        // minifb crashes on fewer.
        ensure!(
            screen.root_depth >= 24,
            "the display has {} bits of colour, and the window needs 24",
            screen.root_depth
        );
        let (width, height) = main_monitor(&server, screen.root)
            .unwrap_or((screen.width_in_pixels, screen.height_in_pixels));
        let size = (width.into(), height.into());
        leave_input_method()?;
        Ok(Self { server, size })
    }

    pub(super) fn size(&self) -> (u32, u32) {
        self.size
    }

    /// minifb tells only whether the button is down, and so loses a press and a release that arrive
    /// together. A window's clicks go to one client alone, so we cover it with an invisible one of ours.
    pub(super) fn adopt(&mut self, window: &minifb::Window) -> Result<()> {
        let (cover, parent) = (
            self.server.generate_id()?,
            window.get_window_handle() as Window,
        );
        let events =
            EventMask::BUTTON_PRESS | EventMask::BUTTON_RELEASE | EventMask::BUTTON1_MOTION;
        let options = CreateWindowAux::new().event_mask(events);
        // The server cuts it to the size of its parent.
        let (side, class) = (i16::MAX as u16, WindowClass::INPUT_ONLY);
        self.server
            .create_window(0, cover, parent, 0, 0, side, side, 0, class, 0, &options)?;
        Ok(self.server.map_window(cover)?.check()?)
    }

    /// What the mouse has done since the last call. This also notices that the server has gone
    /// before Xlib does, while there is still time to save.
    pub(super) fn mouse(&mut self, _window: &minifb::Window) -> Result<Vec<Input>> {
        let at = |x: i16, y: i16| Point::new(x.into(), y.into());
        let mut inputs = Vec::new();
        while let Some(event) = self
            .server
            .poll_for_event()
            .context("the display has gone away")?
        {
            inputs.push(match event {
                Event::ButtonPress(press) => match (press.detail, at(press.event_x, press.event_y))
                {
                    (LEFT_BUTTON, point) => Input::Press(point),
                    (WHEEL_UP | WHEEL_DOWN, point) => wheel(point, press.detail == WHEEL_UP),
                    _ => continue,
                },
                Event::ButtonRelease(release) if release.detail == LEFT_BUTTON => {
                    Input::Release(at(release.event_x, release.event_y))
                }
                Event::MotionNotify(motion) => Input::Move(at(motion.event_x, motion.event_y)),
                _ => continue,
            });
        }
        Ok(inputs)
    }

    /// The key that types a character in the present layout.
    pub(super) fn locate(&self, typed: char) -> Option<Location> {
        let (first, last) = (
            self.server.setup().min_keycode,
            self.server.setup().max_keycode,
        );
        let map = self
            .server
            .get_keyboard_mapping(first, last - first + 1)
            .ok()?
            .reply()
            .ok()?;
        let types_it = |&symbol: &u32| Keysym::new(symbol).key_char() == Some(typed);
        let keys = map.keysyms.chunks(map.keysyms_per_keycode.max(1).into());
        let keys = (first..=last)
            .zip(keys)
            .filter(|(_, symbols)| symbols.iter().any(types_it));
        let code = keys
            .map(|(code, _)| code)
            .min_by_key(|&code| !self.is_down(code))?;
        let letter = |&(start, row): &(u8, &str)| row.chars().nth(code.checked_sub(start)?.into());
        Some(Location {
            code,
            letter: QWERTY.iter().find_map(letter),
        })
    }

    pub(super) fn is_down(&self, code: u8) -> bool {
        let map = self
            .server
            .query_keymap()
            .ok()
            .and_then(|cookie| cookie.reply().ok());
        map.is_some_and(|map| map.keys[usize::from(code / 8)] >> (code % 8) & 1 != 0)
    }
}

/// An X screen spans all the monitors, and a window should fit on one.
fn main_monitor(server: &RustConnection, root: Window) -> Option<(u16, u16)> {
    let reply = server.randr_get_monitors(root, true).ok()?.reply().ok()?;
    let main = reply
        .monitors
        .iter()
        .min_by_key(|monitor| !monitor.primary)?;
    Some((main.width, main.height))
}

/// minifb crashes if XMODIFIERS names an input method that is not running, and a ZX81 has no use
/// for one. Safe code can change its own environment only by starting again.
fn leave_input_method() -> Result<()> {
    if env::var_os("XMODIFIERS").is_none_or(|value| value.is_empty() || value == NO_INPUT_METHOD) {
        return Ok(());
    }
    let mut again = Command::new(env::current_exe()?);
    let failure = again
        .args(env::args_os().skip(1))
        .env("XMODIFIERS", NO_INPUT_METHOD)
        .exec();
    Err(failure).context("cannot start again without the input method")
}
