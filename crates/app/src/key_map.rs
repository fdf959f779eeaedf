//! Which key gives which action. The controls' keys and the key help are made from these.

use crate::action::{Action, Place};
use crate::ui::{HelpLine, Key};

/// One line of a key map, with the words that explain it in the help.
#[derive(Clone, Copy)]
pub enum Binding {
    /// A key that gives an action.
    Does(Key, Action, &'static str),
    /// A key that the scene reads for itself.
    Reads(Key, &'static str),
}

use Binding::{Does, Reads};

/// The keys of every scene. The controls explain these well enough, so the help leaves them out.
pub(crate) const EVERYWHERE: [Binding; 6] = [
    Does(Key::Control('G'), Action::Go(Place::Play), ""),
    Does(Key::F(4), Action::Go(Place::Checkers), ""),
    Does(Key::F(7), Action::Go(Place::Machine), ""),
    Does(Key::F(8), Action::Go(Place::SideBySide), ""),
    Does(Key::F(1), Action::Help, ""),
    Does(Key::Escape, Action::Cancel, ""),
];

// Several scenes share these. Most are not function keys, because F3 is also the name of a square.
#[rustfmt::skip]
pub(crate) mod shared {
    use super::{Action, Binding, Does, Key, Reads};

    pub(crate) const CANCEL: Binding = Reads(Key::Escape, "Puts down a piece, clears what you are typing or closes a panel");
    pub(crate) const HOLD_TAB: Binding = Reads(Key::Tab, "Hold it for full speed");
    pub(crate) const LOOK: Binding = Does(Key::Control('L'), Action::Look, "A television, or bare pixels");
    pub(crate) const ZOOM: Binding = Does(Key::Control('B'), Action::Zoom, "Fills the picture with the board");
    pub(crate) const KEYBOARD: Binding = Does(Key::Control('K'), Action::Keyboard, "Shows the ZX81's own keys");
    pub(crate) const INSIDE: Binding = Does(Key::F(9), Action::Inside, "Shows the listing and the variables");
    pub(crate) const PAUSE: Binding = Does(Key::Control('P'), Action::Pause, "Stops the emulator, while Inside is open");
    pub(crate) const STEP: Binding = Does(Key::Control('S'), Action::Step, "Runs one line of BASIC, while Inside is open");
    pub(crate) const NEW_GAME: Binding = Does(Key::Control('N'), Action::NewGame, "The old game stays saved");
}

impl Binding {
    pub(crate) fn key_and_action(self) -> Option<(Key, Action)> {
        match self {
            Does(key, action, _) => Some((key, action)),
            Reads(..) => None,
        }
    }

    /// Its line of the help. Where the host lacks the key, only the control is named.
    pub(crate) fn help(self, has_key: impl Fn(Key) -> bool) -> Option<HelpLine> {
        let (name, meaning) = match self {
            Does(_, _, "") => return None,
            Does(key, action, meaning) if has_key(key) => {
                (format!("{} ({key})", action.label()), meaning)
            }
            Does(_, action, meaning) => (action.label().into(), meaning),
            Reads(key, meaning) => (has_key(key).then(|| key.to_string())?, meaning),
        };
        Some(HelpLine::Key(name, meaning.into()))
    }
}
