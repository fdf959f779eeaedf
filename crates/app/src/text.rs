//! Text on its way in from a file, and out to a person or a shell.

use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Text in `encoding` if that can hold it, and otherwise in UTF-8.
pub(crate) fn encode(text: &str, encoding: &'static Encoding) -> Vec<u8> {
    match encoding.encode(text) {
        (bytes, _, false) => bytes.into_owned(),
        _ => text.into(),
    }
}

/// The text of a file, and the encoding that it was in.
pub(crate) fn decode(bytes: &[u8]) -> (String, &'static Encoding) {
    let encoding = match bytes {
        // The first release read UTF-16 with no byte-order mark, which the detector does not know.
        [0, ..] => UTF_16BE,
        [_, 0, ..] => UTF_16LE,
        _ => {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(bytes, true);
            // Where the ZX81 came from: a lone byte 0xA3 is a pound sign.
            detector.guess(Some(b"uk"), Utf8Detection::Allow)
        }
    };
    let (text, encoding, _) = encoding.decode(bytes);
    (text.into_owned(), encoding)
}

/// The text of a listing, or `None` if the file is not text at all.
pub(crate) fn decode_listing(bytes: &[u8]) -> Option<String> {
    let text = match decode(bytes) {
        (text, encoding) if encoding.output_encoding() == UTF_8 => text,
        // BASIC has no foreign words to tell code pages apart: a row of `£` looks like Russian.
        _ => WINDOWS_1252.decode(bytes).0.into_owned(),
    };
    // Old systems pad a text file with these.
    let characters = text.trim_end_matches(['\0', '\u{1A}']).chars();
    let is_unprintable = |&c: &char| (c.is_control() && !c.is_whitespace()) || c == '\u{FFFD}';
    let unprintable = characters.clone().filter(is_unprintable).count();
    // Random bytes have one in eight. A few strays get an error each, with its place.
    (unprintable < 8 || unprintable < characters.count() / 50).then_some(text)
}

/// A path as one word of a shell command, which is not taken for a flag.
pub fn quoted(path: &Path) -> String {
    let mut text = path.display().to_string();
    if text.starts_with('-') {
        text.insert_str(0, "./");
    }
    match shlex::try_quote(&text) {
        Ok(word) if !text.contains(char::is_control) => word.into(),
        _ => format!("$'{}'", text.as_bytes().escape_ascii()),
    }
}

/// A message with a capital letter and a full stop.
pub(crate) fn sentence(mut text: String) -> String {
    let names_a_file = text
        .split(' ')
        .next()
        .is_some_and(|word| word.contains('.'));
    if let Some(first) = text.get_mut(..1).filter(|_| !names_a_file) {
        first.make_ascii_uppercase();
    }
    if !text.ends_with(['?', '.']) {
        text.push('.');
    }
    text
}
