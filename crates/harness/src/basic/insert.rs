//! The bytes that EightyOne and zx81-bastop write between square brackets.

use super::dialect::Dialect;
use super::keyword::{Keyword, strip_word};

const BASES: [(&str, u32); 3] = [("HEX:", 16), ("DEC:", 10), ("BIN:", 2)];
const SEPARATORS: [char; 6] = [' ', ',', ';', '-', ':', '/'];

pub(super) enum Insert {
    /// EightyOne's `[HEX:01,2A]`, `[DEC:1,42]` or `[BIN:101]`.
    Bytes(Vec<u8>),
    /// `[201]`. This and the rest are zx81-bastop's.
    Byte(u8),
    /// `[PRINT]`.
    Keyword(u8),
    /// `[!block=100]`.
    Spaces(usize),
    /// `[#anything]`.
    Comment,
}

/// The insert that `text` begins with, or its fault, and what follows it.
pub(super) fn read(text: &str, dialect: Dialect) -> Option<(Result<Insert, String>, &str)> {
    let inside = text.strip_prefix('[')?;
    let base = BASES.iter().find(|it| strip_word(inside, it.0).is_some());
    // Only what is sure to be an insert is searched to its end, or a row of `[` would take long.
    let begins = |word| strip_word(inside, word).is_some();
    let is_long = base.is_some() || ["#", "!block", "!include"].into_iter().any(begins);
    if base.is_none() && dialect != Dialect::Percent {
        return None;
    }
    let reach = if is_long {
        usize::MAX
    } else {
        "RANDOMISE]".len()
    };
    let Some(length) = inside.bytes().take(reach).position(|it| it == b']') else {
        return is_long.then(|| (Err("this `[` is never closed".into()), ""));
    };
    let (inside, rest) = (&inside[..length], &inside[length + 1..]);
    let insert = if let Some(&(name, radix)) = base {
        bytes(&inside[name.len()..], radix).map(Insert::Bytes)
    } else if inside.starts_with('#') {
        Ok(Insert::Comment)
    } else if let Some(size) = strip_word(inside, "!block") {
        let size = size
            .trim()
            .strip_prefix('=')
            .and_then(|it| it.trim().parse().ok());
        size.map(Insert::Spaces)
            .ok_or("a block of spaces is written [!block=100]".into())
    } else if begins("!include") {
        Err("zx81-bastop's [!include] is not read: write the file's bytes as [HEX:01,2A]".into())
    } else if inside.starts_with(|it: char| it.is_ascii_digit()) {
        Ok(Insert::Byte(inside.parse().ok()?))
    } else {
        Ok(Insert::Keyword(Keyword::named(inside)?.code))
    };
    Some((insert, rest))
}

/// Numbers in this radix, with commas or the like between them.
pub(super) fn bytes(list: &str, radix: u32) -> Result<Vec<u8>, String> {
    // A dash between two numbers parts them, but one that only leads a number is a minus sign.
    let is_negative = |(at, _): (usize, &str)| {
        let is_digit = |c: char| c.is_ascii_alphanumeric();
        list[at + 1..].starts_with(is_digit) && !list[..at].ends_with(is_digit)
    };
    if list.match_indices('-').any(is_negative) {
        return Err("a byte cannot be negative: add 256 to it, so that -3 is 253".into());
    }
    // More digits than this are two bytes run together, even if the first is 0.
    let most_digits = u8::MAX.ilog(radix as u8) as usize + 1;
    let byte = |digits: &str| {
        let bare = strip_word(digits, "0x").filter(|_| radix == 16);
        let bare = Some(bare.unwrap_or(digits)).filter(|bare| bare.len() <= most_digits);
        let byte = bare.and_then(|bare| u8::from_str_radix(bare, radix).ok());
        byte.ok_or_else(|| {
            let shown: String = digits.escape_debug().take(20).collect();
            format!("`{shown}` is no byte in base {radix}; put commas between bytes")
        })
    };
    list.split(SEPARATORS)
        .filter(|it| !it.is_empty())
        .map(byte)
        .collect()
}
