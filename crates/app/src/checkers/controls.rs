//! The keys of checkers, and the controls that stand for them.

use super::pairing::Seat;
use super::session::Session;
use crate::ui::{Control, Key};

pub(super) const HINT: Key = Key::F(2);
pub(super) const TURN_BOARD: Key = Key::F(3);
pub(super) const LEVEL: Key = Key::F(5);
pub(super) const SWAP: Key = Key::F(6);
pub(super) const DRAW: Key = Key::Control('D');
pub(super) const RESIGN: Key = Key::Control('E');
pub(super) const TWO_PLAYERS: Key = Key::Control('O');
pub(super) const PREVIOUS_RECORD: Key = Key::Control('U');
pub(super) const NEXT_RECORD: Key = Key::Control('X');

/// They stay the same through a game, so that none moves from under the pointer.
pub(super) fn for_game(session: &Session) -> Vec<Control> {
    let pairing = session.pairing();
    let mut controls = vec![Control::button(HINT, "Hint")];
    if session.study().is_none_or(|it| it.paired) {
        controls.push(Control::button(Key::UNDO, "Undo"));
    }
    if session.study().is_none() {
        controls.extend([
            Control::button(DRAW, "Draw"),
            Control::button(RESIGN, "Resign"),
        ]);
    }
    controls.extend([
        Control::button(Key::NEW_GAME, "New game"),
        Control::switch(TWO_PLAYERS, "Two players", pairing.seat == Seat::Both),
    ]);
    if pairing.seat != Seat::Both {
        controls.extend([
            Control::button(SWAP, "Swap sides"),
            Control::button(LEVEL, format!("Level: {}", pairing.level)),
        ]);
    }
    controls
}

pub(super) fn for_view(session: &Session) -> Vec<Control> {
    let mut controls = vec![
        Control::button(Key::PageUp, "Back"),
        Control::button(Key::PageDown, "Forward"),
        Control::button(TURN_BOARD, "Turn board"),
    ];
    if session.has_collection() {
        controls.extend([
            Control::button(PREVIOUS_RECORD, "Previous record"),
            Control::button(NEXT_RECORD, "Next record"),
        ]);
    }
    controls
}
