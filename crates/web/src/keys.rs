//! Which keys the app is given. The rest are the browser's: Tab, its F-keys and its shortcuts.

use draughts_app::ui::{Input, Key};

/// By their names in a `KeyboardEvent`, after `Control+` if that is down.
const KEYS: [(&str, Key); 14] = [
    ("Enter", Key::Enter),
    ("Backspace", Key::Backspace),
    ("Delete", Key::Delete),
    ("ArrowLeft", Key::Left),
    ("ArrowRight", Key::Right),
    ("ArrowUp", Key::Up),
    ("ArrowDown", Key::Down),
    ("Home", Key::Home),
    ("End", Key::End),
    ("PageUp", Key::PageUp),
    ("PageDown", Key::PageDown),
    ("Escape", Key::Escape),
    ("F2", Key::F(2)),
    ("Control+z", Key::UNDO),
];

/// What the app says of a desktop, and what is true here instead.
const REWORDINGS: [(&str, &str); 8] = [
    ("--program N takes another", "LOAD \"\" plays the next"),
    ("Hold Tab or choose", "Choose"),
    (". So does holding Tab", ""),
    ("Tab, arrows", "Arrows"),
    ("; else quit", ""),
    (" `draughts checkers --resume` carries on.", ""),
    ("writes NAME.p in the tapes folder", "downloads NAME.p"),
    ("; --start chooses another line", ""),
];

pub(crate) fn input_named(name: &str) -> Option<Input> {
    let mut characters = name.chars();
    match (characters.next()?, characters.next()) {
        (character, None) => Some(Input::Character(character)),
        _ => KEYS
            .iter()
            .find(|it| it.0 == name)
            .map(|it| Input::Key(it.1)),
    }
}

pub(crate) fn is_given(key: Key) -> bool {
    KEYS.iter().any(|it| it.1 == key)
}

/// Takes out of the app's words the keys and flags that a browser does not have.
pub(crate) fn reworded(text: String) -> String {
    (REWORDINGS.iter()).fold(text, |text, (desktop, here)| text.replace(desktop, here))
}
