//! Which keys the app is given. The rest are the browser's: Tab, its F-keys and its shortcuts.

use draughts_app::ui::{Input, Key};
use wasm_bindgen::prelude::wasm_bindgen;

/// By their names in a `KeyboardEvent`, after `Control+` if that is down.
const KEYS: [(&str, Key); 15] = [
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
    ("Control+z", Key::Control('Z')),
    ("Control+y", Key::Control('Y')),
];

/// Whether a key is the app's, and not the browser's.
#[wasm_bindgen]
pub fn is_our_key(name: &str) -> bool {
    input_named(name).is_some()
}

pub(crate) fn input_named(name: &str) -> Option<Input> {
    let key = KEYS.iter().find(|&&(known, _)| known == name);
    (key.map(|&(_, key)| Input::Key(key))).or(name.parse().ok().map(Input::Character))
}

pub(crate) fn is_given(key: Key) -> bool {
    KEYS.iter().any(|&(_, given)| given == key)
}
