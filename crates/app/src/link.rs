//! A game as the fragment of a web address: `#game=RECORD` or `#pdn=PDN`, percent-encoded.

use anyhow::{Result, ensure};
use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::opening::Kind;

const PREFIXES: [(Kind, &str); 2] = [(Kind::Record, "#game="), (Kind::Pdn, "#pdn=")];

/// The fragment that holds a game. Only a record and PDN have one.
pub fn write(kind: Kind, text: &str) -> Option<String> {
    let (_, prefix) = PREFIXES.iter().find(|it| it.0 == kind)?;
    // Mail and chat programs end a link at all sorts of punctuation.
    let encoded = utf8_percent_encode(text, NON_ALPHANUMERIC);
    Some(format!("{prefix}{encoded}"))
}

/// The file that a fragment holds, unless it is about something else.
pub fn read(fragment: &str) -> Result<Option<(Kind, Vec<u8>)>> {
    let after = |&(kind, prefix): &(Kind, &str)| Some((kind, fragment.strip_prefix(prefix)?));
    let Some((kind, encoded)) = PREFIXES.iter().find_map(after) else {
        return Ok(None);
    };
    // The decoder lets half an escape stand, and the 1980s game would take it for an answer.
    let is_whole = |escape: &str| escape.bytes().take_while(u8::is_ascii_hexdigit).count() >= 2;
    ensure!(
        encoded.split('%').skip(1).all(is_whole),
        "the link is cut short or damaged: it has a % without two hex digits after it"
    );
    Ok(Some((kind, percent_decode_str(encoded).collect())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_comes_back_as_it_went() {
        let text = "# 100% £\nseed: 1\n\nY \"A B\" H/ +\n";
        for kind in [Kind::Record, Kind::Pdn] {
            let fragment = write(kind, text).unwrap();
            assert_eq!(read(&fragment).unwrap(), Some((kind, text.into())));
        }
    }

    #[test]
    fn half_an_escape_is_refused_and_other_fragments_are_passed_over() {
        assert!(read("#game=seed%3A%201%0AY%0").is_err());
        assert_eq!(read("#about%").unwrap(), None);
    }
}
