//! The ZX81's character codes: glyphs, keywords and markers.

use std::borrow::Cow;

pub(crate) const SPACE: u8 = 0;
pub(crate) const QUOTE: u8 = code('"');
pub(crate) const POUND: u8 = code('£');
pub(crate) const DOLLAR: u8 = code('$');
pub(crate) const OPEN: u8 = code('(');
pub(crate) const CLOSE: u8 = code(')');
pub(crate) const EQUALS: u8 = code('=');
pub(crate) const PLUS: u8 = code('+');
pub(crate) const MINUS: u8 = code('-');
pub(crate) const TIMES: u8 = code('*');
pub(crate) const SLASH: u8 = code('/');
pub(crate) const LESS: u8 = code('<');
pub(crate) const GREATER: u8 = code('>');
pub(crate) const COLON: u8 = code(':');
pub(crate) const SEMICOLON: u8 = code(';');
pub(crate) const COMMA: u8 = code(',');
pub(crate) const POINT: u8 = code('.');
pub(crate) const ZERO: u8 = code('0');
pub(crate) const LETTER_E: u8 = code('E');
pub(crate) const NEWLINE: u8 = 0x76;
/// Stands between a literal's digits and the five bytes of its value.
pub(crate) const NUMBER: u8 = 0x7E;
pub(crate) const INVERSE: u8 = 0x80;
/// A quote inside a string, listed as `""`.
pub(crate) const QUOTE_IMAGE: u8 = 0xC0;

/// Codes 0 to 63. Unicode's half-shaded blocks are in too few fonts, so 9 and 10 have no glyph.
#[rustfmt::skip]
const GLYPHS: [char; 64] = [
    ' ', '▘', '▝', '▀', '▖', '▌', '▞', '▛', '▒', NONE, NONE, '"', '£', '$', ':', '?',
    '(', ')', '>', '<', '=', '+', '-', '*', '/', ';', ',', '.', '0', '1', '2', '3',
    '4', '5', '6', '7', '8', '9', 'A', 'B', 'C', 'D', 'E', 'F', 'G', 'H', 'I', 'J',
    'K', 'L', 'M', 'N', 'O', 'P', 'Q', 'R', 'S', 'T', 'U', 'V', 'W', 'X', 'Y', 'Z',
];
/// Codes 128 to 135.
const INVERSE_BLOCKS: [char; 8] = ['█', '▟', '▙', '▄', '▜', '▐', '▚', '▗'];
const NONE: char = '\0';

/// The code of a plain character, for constants.
pub(crate) const fn code(glyph: char) -> u8 {
    let mut code = 0;
    while GLYPHS[code] != glyph {
        code += 1;
    }
    code as u8
}

/// The one Unicode character that looks like `code`.
pub(crate) fn glyph(code: u8) -> Option<char> {
    let glyph = match code.checked_sub(INVERSE) {
        None => GLYPHS.get(usize::from(code)),
        Some(block) => INVERSE_BLOCKS.get(usize::from(block)),
    };
    glyph.copied().filter(|&glyph| glyph != NONE)
}

/// The code of a character that the ZX81 has. Lower case reads as upper case.
///
/// ```
/// use draughts_harness::basic::character_code;
///
/// assert_eq!(character_code('a'), Some(38));
/// assert_eq!(character_code('!'), None);
/// ```
pub fn character_code(character: char) -> Option<u8> {
    match character.to_ascii_uppercase() {
        letter @ 'A'..='Z' => Some(letter as u8 - b'A' + code('A')),
        digit @ '0'..='9' => Some(digit as u8 - b'0' + ZERO),
        other => (SPACE..ZERO)
            .chain(INVERSE..INVERSE + 8)
            .find(|&code| glyph(code) == Some(other)),
    }
}

/// A character of the screen as the bracket dialect writes it.
///
/// ```
/// use draughts_harness::basic::character_text;
///
/// assert_eq!([38, 166, 128, 9].map(character_text), ["A", "[A]", "█", r"\,,"]);
/// ```
pub fn character_text(code: u8) -> Cow<'static, str> {
    match (code, glyph(code), glyph(code ^ INVERSE)) {
        (9, ..) => r"\,,".into(),
        (10, ..) => r"\~~".into(),
        (137, ..) => "[,,]".into(),
        (138, ..) => "[~~]".into(),
        (_, Some(glyph), _) => glyph.to_string().into(),
        (_, _, Some(plain)) => format!("[{plain}]").into(),
        _ => format!(r"\{{{code}}}").into(),
    }
}

pub(crate) fn is_digit(code: u8) -> bool {
    (ZERO..ZERO + 10).contains(&code)
}

pub(crate) fn is_letter(code: u8) -> bool {
    (ZERO + 10..64).contains(&code)
}

pub(crate) fn is_alphanumeric(code: u8) -> bool {
    is_digit(code) || is_letter(code)
}

/// Whether `code` can stand on the screen, as a keyword or a marker cannot.
pub(crate) fn is_character(code: u8) -> bool {
    code & 0x40 == 0
}
