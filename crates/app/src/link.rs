//! A game as the fragment of a web address: `#game=~CHECK~RECORD` or `#pdn=~CHECK~PDN`.
//!
//! The game is percent-encoded, and the check is its CRC-32. The check comes first, so that it
//! survives when the end of a link is lost. Older links have no `~CHECK~`.

use anyhow::{Result, ensure};
use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::document::{Document, Origin};
use crate::kind::Kind;

const PREFIXES: [(Kind, &str); 2] = [(Kind::Record, "#game="), (Kind::Pdn, "#pdn=")];
/// What a link picks up from the sentence around it. A link of ours never ends in these.
const PUNCTUATION: [char; 11] = ['.', ',', ';', ':', '!', '?', ')', ']', '>', '\'', '"'];
const DAMAGED: &str = "the link is cut short or damaged, so it was not opened; ask for it again";

/// The fragment that holds a game. Only a record and PDN have one.
pub fn write(document: &Document) -> Option<String> {
    let (_, prefix) = PREFIXES.iter().find(|(kind, _)| *kind == document.kind)?;
    let text = document.text();
    // Mail and chat programs end a link at all sorts of punctuation.
    let encoded = utf8_percent_encode(&text, NON_ALPHANUMERIC);
    Some(format!("{prefix}{}{encoded}", check_of(text.as_bytes())))
}

/// The game that a fragment holds, unless it is about something else.
pub fn read(fragment: &str) -> Result<Option<Document>> {
    let after = |&(kind, prefix): &(Kind, &str)| Some((kind, fragment.strip_prefix(prefix)?));
    let Some((kind, rest)) = PREFIXES.iter().find_map(after) else {
        return Ok(None);
    };
    let rest = rest.trim_end_matches(PUNCTUATION);
    let (check, encoded) = rest.split_at(rest.rfind('~').map_or(0, |end| end + 1));
    // The decoder lets half an escape stand, and the 1980s game would take it for an answer.
    let is_whole = |escape: &str| escape.bytes().take_while(u8::is_ascii_hexdigit).count() >= 2;
    ensure!(encoded.split('%').skip(1).all(is_whole), DAMAGED);
    let bytes: Vec<u8> = percent_decode_str(encoded).collect();
    ensure!(check.is_empty() || check == check_of(&bytes), DAMAGED);
    let document = Document::new("the link's game", kind, bytes);
    Ok(Some(Document {
        origin: Origin::Link,
        ..document
    }))
}

fn check_of(bytes: &[u8]) -> String {
    format!("~{:08x}~", crc32fast::hash(bytes))
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "# 100% £ ~\nseed: 1\n\nY \"A B\" H/ +\n";

    fn text_of(fragment: &str) -> Option<String> {
        read(fragment).ok().map(|game| game.unwrap().text())
    }

    #[test]
    fn a_link_opens_whole_or_not_at_all() {
        for (kind, prefix) in PREFIXES {
            let fragment = write(&Document::new("", kind, TEXT)).unwrap();
            assert_eq!(read(&fragment).unwrap().unwrap().kind, kind);
            for added in ["", ".", ")", ")."] {
                assert_eq!(text_of(&format!("{fragment}{added}")).unwrap(), TEXT);
            }
            for length in prefix.len() + 1..fragment.len() {
                assert_eq!(text_of(&fragment[..length]), None, "{length}");
            }
            assert_eq!(text_of(&fragment.replace("seed", "seeds")), None);
        }
    }

    #[test]
    fn a_link_with_no_check_still_opens_and_other_fragments_are_ignored() {
        assert_eq!(
            text_of("#game=seed%3A%201%0AY%0A).").unwrap(),
            "seed: 1\nY\n"
        );
        assert_eq!(text_of("#game=seed%3A%201%0AY%0"), None);
        assert_eq!(read("#about%").unwrap(), None);
    }
}
