//! The keyboard and the mouse, as one ordered stream in which no key is lost.
//!
//! minifb's polled key state drops quick keys and ignores the layout, so keys come from its
//! callback: characters as the layout made them, and control keys by their own names.

use std::fmt;
use std::mem;
use std::sync::mpsc::{self, Receiver, Sender};

use minifb::{InputCallback, Key as Native, MouseButton, MouseMode};

use super::Point;
use super::frame::Frame;

/// Points are on the scene's canvas, or beyond its edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Input {
    /// A printable character, as typed.
    Character(char),
    Key(Key),
    /// The left button went down.
    Press(Point),
    /// The pointer moved with the button down.
    Move(Point),
    Release(Point),
}

/// A key that types nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Key {
    Enter,
    Backspace,
    Delete,
    Left,
    Right,
    Up,
    Down,
    Home,
    End,
    PageUp,
    PageDown,
    Tab,
    /// Shift and Tab.
    BackTab,
    Escape,
    /// F1 to F12.
    F(u8),
    /// Ctrl and a capital letter.
    Control(char),
}

impl Key {
    // Not function keys, because F3 is also the name of a square.
    pub(crate) const UNDO: Self = Self::Control('Z');
    pub(crate) const NEW_GAME: Self = Self::Control('N');

    fn from_native(key: Native) -> Option<Self> {
        use Native::{F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12};
        Some(match key {
            Native::Enter | Native::NumPadEnter => Self::Enter,
            Native::Backspace => Self::Backspace,
            Native::Delete => Self::Delete,
            Native::Left => Self::Left,
            Native::Right => Self::Right,
            Native::Up => Self::Up,
            Native::Down => Self::Down,
            Native::Home => Self::Home,
            Native::End => Self::End,
            Native::PageUp => Self::PageUp,
            Native::PageDown => Self::PageDown,
            Native::Tab => Self::Tab,
            Native::Escape => Self::Escape,
            _ => {
                let function_keys = [F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12];
                Self::F((1..).zip(function_keys).find(|&(_, it)| it == key)?.0)
            }
        })
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::F(number) => write!(f, "F{number}"),
            Self::Control(letter) => write!(f, "Ctrl-{letter}"),
            Self::Escape => write!(f, "Esc"),
            other => write!(f, "{other:?}"),
        }
    }
}

/// macOS types its function and arrow keys as these.
const PRIVATE_USE: std::ops::RangeInclusive<char> = '\u{E000}'..='\u{F8FF}';

struct Keyboard {
    inputs: Sender<Input>,
    shifted: bool,
    controlled: bool,
}

impl Keyboard {
    fn send(&self, input: Input) {
        // The receiver goes only when the window does.
        let _ = self.inputs.send(input);
    }
}

impl InputCallback for Keyboard {
    fn add_char(&mut self, code: u32) {
        match char::from_u32(code) {
            // Tab, Enter and Backspace are control codes too, but they come by name.
            Some(typed @ '\x01'..='\x1A') if !"\t\r\n\x08".contains(typed) => {
                self.send(Input::Key(Key::Control(char::from(typed as u8 + b'@'))));
            }
            Some(typed) if !typed.is_control() && !PRIVATE_USE.contains(&typed) => {
                self.send(Input::Character(typed))
            }
            _ => {}
        }
    }

    fn set_key_state(&mut self, key: Native, down: bool) {
        match key {
            Native::LeftShift | Native::RightShift => self.shifted = down,
            Native::LeftCtrl | Native::RightCtrl => self.controlled = down,
            // macOS types no control codes, so there they are made from the key's name.
            _ if cfg!(target_os = "macos") && down && self.controlled => {
                if let Ok(letter) = format!("{key:?}").parse() {
                    self.send(Input::Key(Key::Control(letter)));
                }
            }
            _ => {}
        }
        match Key::from_native(key).filter(|_| down) {
            Some(Key::Tab) if self.shifted => self.send(Input::Key(Key::BackTab)),
            Some(key) => self.send(Input::Key(key)),
            None => {}
        }
    }
}

/// The letters, digits and named keys that are down, whatever Shift would make of them.
pub(super) fn keys_down(window: &minifb::Window) -> Vec<Input> {
    let input = |key| match key {
        Native::Space => Some(Input::Character(' ')),
        Native::Period => Some(Input::Character('.')),
        // minifb calls the others `A` and `Key1`.
        _ => Key::from_native(key).map(Input::Key).or_else(|| {
            let name = format!("{key:?}");
            name.trim_start_matches("Key")
                .parse()
                .ok()
                .map(Input::Character)
        }),
    };
    window.get_keys().into_iter().filter_map(input).collect()
}

pub(super) struct Devices {
    keys: Receiver<Input>,
    pointer: Point,
    pressed: bool,
}

impl Devices {
    pub(super) fn attach(window: &mut minifb::Window) -> Self {
        let (inputs, keys) = mpsc::channel();
        window.set_input_callback(Box::new(Keyboard {
            inputs,
            shifted: false,
            controlled: false,
        }));
        Self {
            keys,
            pointer: Point::default(),
            pressed: false,
        }
    }

    /// What has happened since the last call.
    pub(super) fn poll(&mut self, window: &minifb::Window, frame: &Frame) -> Vec<Input> {
        let mut inputs: Vec<Input> = self.keys.try_iter().collect();
        let Some((x, y)) = window.get_unscaled_mouse_pos(MouseMode::Pass) else {
            return inputs;
        };
        let in_window = Point::new(x as i32, y as i32);
        let point = frame.to_scene(in_window);
        let pressed = window.get_mouse_down(MouseButton::Left);
        if mem::replace(&mut self.pointer, point) != point && self.pressed {
            inputs.push(Input::Move(point));
        }
        match (mem::replace(&mut self.pressed, pressed), pressed) {
            (false, true) => inputs.push(
                frame
                    .key_at(in_window)
                    .map_or(Input::Press(point), Input::Key),
            ),
            (true, false) => inputs.push(Input::Release(point)),
            _ => {}
        }
        inputs
    }
}
