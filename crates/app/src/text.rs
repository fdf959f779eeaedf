//! Text on its way in from a file, and out to a person or a shell.

use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

/// Text in `encoding` if that can hold it, and otherwise in UTF-8.
pub(crate) fn encode(text: &str, encoding: &'static Encoding) -> Vec<u8> {
    match encoding.encode(text) {
        (bytes, _, false) => bytes.into_owned(),
        _ => text.into(),
    }
}

/// The text of a file, and the encoding that it was in.
pub fn decode(bytes: &[u8]) -> (String, &'static Encoding) {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // Where the ZX81 came from: byte 0xA3 is a pound sign.
    let guess = detector.guess(Some(b"uk"), Utf8Detection::Allow);
    let (text, encoding, _) = guess.decode(bytes);
    (text.into_owned(), encoding)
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
