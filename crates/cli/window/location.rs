//! What a display can tell of the key that types a character.

pub(super) struct Location {
    pub(super) code: u8,
    /// The letter in that place on a QWERTY keyboard.
    pub(super) letter: Option<char>,
}
