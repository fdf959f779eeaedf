//! The part of the ZX81's character set that the program prints or a player can type.

pub(crate) const SPACE: u8 = 0;
/// `▒`, and not its inverse, 136: listings/README.md gives the evidence.
pub(crate) const GREY: u8 = 8;
pub(crate) const QUOTE: u8 = 11;
pub(crate) const POUND: u8 = 12;
pub(crate) const INVERSE: u8 = 0x80;

/// Codes 13 to 63, in order.
const AFTER_POUND: &[u8] = b"$:?()><=+-*/;,.0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

const ASCII: [Option<u8>; 128] = {
    let mut codes = [None; 128];
    codes[b' ' as usize] = Some(SPACE);
    codes[b'"' as usize] = Some(QUOTE);
    let mut index = 0;
    while index < AFTER_POUND.len() {
        codes[AFTER_POUND[index] as usize] = Some(POUND + 1 + index as u8);
        index += 1;
    }
    codes
};

/// BASIC's `CODE`, if the ZX81 has this character.
pub(crate) fn code(character: char) -> Option<u8> {
    match character {
        '£' => Some(POUND),
        _ => *ASCII.get(character as usize)?,
    }
}

/// The codes of a text that is known to hold only ZX81 characters.
pub(crate) fn codes(text: &str) -> impl Iterator<Item = u8> {
    text.chars().filter_map(code)
}
