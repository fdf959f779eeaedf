//! What a person does, as any host reports it.

use std::fmt;

use super::Point;

/// A key, or a movement of the mouse or a finger. Points are on the canvas, or beyond its edges.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Input {
    /// A printable character, as typed.
    Character(char),
    /// Any other key.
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
    /// Whether it is a key or a press, and not just the pointer moving.
    pub(crate) fn is_deliberate(self) -> bool {
        matches!(self, Self::Character(_) | Self::Key(_) | Self::Press(_))
    }

    /// How many lines it scrolls a page of text by, if it does.
    pub(crate) fn lines_scrolled(self) -> Option<i32> {
        Some(match self {
            Self::Wheel(_, lines) => lines,
            Self::Key(Key::Up | Key::Left) => -1,
            Self::Key(Key::Down | Key::Right) => 1,
            Self::Key(Key::PageUp) => -10,
            Self::Key(Key::PageDown) | Self::Character(' ') => 10,
            Self::Key(Key::Home) => -1000,
            Self::Key(Key::End) => 1000,
            _ => return None,
        })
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
    /// Hosts list it among the keys that are held, and never give it as a key that is struck.
    Shift,
    /// F1 to F12.
    F(u8),
    /// Ctrl and a capital letter. H, I, J and M arrive as other keys.
    Control(char),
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
