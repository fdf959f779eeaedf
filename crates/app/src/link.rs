//! A game as the fragment of a web address: `#game=~CHECK~RECORD` or `#pdn=~CHECK~PDN`.
//!
//! The game is percent-encoded, and the check is its CRC-32. The check comes first, so that it
//! survives when the end of a link is lost. A link that is made by hand needs no `~CHECK~`.

use anyhow::{Context, Result, ensure};
use draughts_checkers::pdn;
use draughts_harness::Record;
use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::document::{Document, Origin};
use crate::kind::Kind;

const PREFIXES: [(Kind, &str); 2] = [(Kind::Record, "#game="), (Kind::Pdn, "#pdn=")];
/// What a link picks up from the sentence around it. A game can end in some of these too.
const PUNCTUATION: &[u8] = b".,;:!?)]>'\"";
const MOST_PUNCTUATION: usize = 32;
const CHECK_LENGTH: usize = "~00000000~".len();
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
    // The decoder lets half an escape stand, and the 1980s game would take it for an answer.
    let is_whole = |escape: &str| escape.bytes().take_while(u8::is_ascii_hexdigit).count() >= 2;
    ensure!(rest.split('%').skip(1).all(is_whole), DAMAGED);
    let decoded: Vec<u8> = percent_decode_str(rest).collect();
    let (check, content) = match decoded.first() {
        Some(b'~') => decoded.split_at_checked(CHECK_LENGTH).context(DAMAGED)?,
        _ => decoded.split_at(0),
    };
    // The check, or else the game's own grammar, tells how much of the punctuation belongs to it.
    let doubtful = rest
        .bytes()
        .rev()
        .take_while(|byte| PUNCTUATION.contains(byte));
    let shortest = content
        .len()
        .saturating_sub(doubtful.take(MOST_PUNCTUATION).count());
    let mut readings = (shortest..=content.len()).map(|end| &content[..end]);
    let bytes = match check {
        [] => readings
            .find(|bytes| is_a_game(kind, bytes))
            .unwrap_or(&content[..shortest]),
        _ => readings
            .find(|bytes| check.eq_ignore_ascii_case(check_of(bytes).as_bytes()))
            .context(DAMAGED)?,
    };
    let document = Document::new("the link's game", kind, bytes);
    Ok(Some(Document {
        origin: Origin::Link,
        ..document
    }))
}

fn is_a_game(kind: Kind, bytes: &[u8]) -> bool {
    let text = Document::new("", kind, bytes).text();
    match kind {
        Kind::Pdn => pdn::read(&text).last().is_some_and(|record| record.is_ok()),
        _ => text.parse::<Record>().is_ok(),
    }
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
    fn a_link_survives_other_ways_of_escaping() {
        let set_up = "# ~1\nseed: 1\nboard: ..../K.../..../.X../..../..../..../....";
        let ours = write(&Document::new("", Kind::Record, set_up)).unwrap();
        let by_hand = format!("#game={}", set_up.replace('\n', "%0A"));
        let unescaped = ours.replace("%2E", ".").replace("%7E", "~");
        for link in [ours.replace('~', "%7E"), unescaped, by_hand] {
            for added in ["", ".", "...)"] {
                assert_eq!(
                    text_of(&format!("{link}{added}")).unwrap(),
                    set_up,
                    "{link}"
                );
            }
        }
        let problem = "[FEN \"W:W18:B14\"]";
        assert_eq!(text_of(&format!("#pdn={problem}).")).unwrap(), problem);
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
