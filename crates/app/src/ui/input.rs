//! What a person does, as any host reports it.

use std::fmt;

use super::Point;

/// A key, or a movement of the mouse or a finger. Points are on the canvas, or beyond its edges.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Input {
    /// A printable character, as typed.
    Character(char),
    /// Any other key, or the control that stands for it.
    Key(Key),
    /// The left button went down.
    Press(Point),
    /// The pointer moved with the button down.
    Move(Point),
    /// The left button came up.
    Release(Point),
    /// The wheel turned by so many lines; down the page is above zero.
    Wheel(Point, i32),
}

impl Input {
    /// Whether it starts something, and so puts away the last message.
    pub(crate) fn is_deliberate(self) -> bool {
        matches!(self, Self::Character(_) | Self::Key(_) | Self::Press(_))
    }
}

/// A key that types nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Key {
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
    /// Ctrl and a capital letter. H, I, J and M arrive as other keys.
    Control(char),
    /// A control that gives a one-letter answer, as typing it and Enter would.
    Answer(char),
}

#[allow(missing_docs)]
impl Key {
    // Not function keys, because F3 is also the name of a square.
    pub const UNDO: Self = Self::Control('Z');
    pub const NEW_GAME: Self = Self::Control('N');
    pub const HELP: Self = Self::F(1);
    pub const LOOK: Self = Self::Control('L');
    pub const ZOOM: Self = Self::Control('B');
    pub const KEYBOARD: Self = Self::Control('K');
    pub const INSIDE: Self = Self::F(9);
    pub const PAUSE: Self = Self::Control('P');
    pub const STEP: Self = Self::Control('S');
    pub const HURRY: Self = Self::Control('F');
    pub const RESUME: Self = Self::Control('R');
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::F(number) => write!(f, "F{number}"),
            Self::Control(letter) => write!(f, "Ctrl-{letter}"),
            Self::Answer(letter) => write!(f, "{letter} Enter"),
            Self::Escape => write!(f, "Esc"),
            other => write!(f, "{other:?}"),
        }
    }
}
