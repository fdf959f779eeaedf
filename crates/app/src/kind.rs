//! What a document holds, as its name or its text shows.

use std::path::Path;

use draughts_checkers::pdn;
use draughts_harness::basic;
use serde::{Deserialize, Serialize};
use zx81::tape::Format;

use crate::store::Limit;

/// What a document holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    /// A record of the 1980s game.
    Record,
    /// Games of checkers.
    Pdn,
    /// A BASIC program as text.
    Listing,
    /// A cassette, in any format.
    Tape,
    /// A ROM image.
    Rom,
}

impl Kind {
    /// The kind that a file name's ending stands for. Text has many endings, so none is a listing's.
    pub fn named(name: &str) -> Option<Self> {
        let path = Path::new(name);
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "game" => Some(Self::Record),
            "pdn" => Some(Self::Pdn),
            "rom" | "bin" => Some(Self::Rom),
            _ => Format::of_path(path).map(|_| Self::Tape),
        }
    }

    /// Goes by the content, because phones and mail programs add `.txt` to names.
    pub(crate) fn of_text(text: &str) -> Self {
        let mut lines = text.split(['\n', '\r']).map(str::trim);
        let first = lines.find(|line| !line.is_empty() && !line.starts_with('#'));
        let first = first.unwrap_or_default().to_ascii_lowercase();
        match first.split([':', ' ', '\t', '=']).next() {
            _ if first.starts_with('[') && first.contains("\"]") => Self::Pdn,
            _ if basic::holds_basic(text) => Self::Listing,
            Some("edition" | "listing" | "seed" | "board" | "score") => Self::Record,
            _ if pdn::is_pdn(text) => Self::Pdn,
            _ => Self::Listing,
        }
    }

    /// The size limit for a file of this kind and name.
    pub(crate) fn limit(self, name: &str) -> Limit {
        let (of, mebibytes) = match self {
            // A long game is about 1 KiB.
            Self::Record => ("a game record", 1),
            // About 130,000 games.
            Self::Pdn => ("a PDN file", 64),
            Self::Listing => ("a listing", 1),
            Self::Tape if Format::of_path(Path::new(name)) == Some(Format::Wav) => {
                ("a WAV file", 1024)
            }
            Self::Tape => ("a tape image", 4),
            Self::Rom => ("a ROM image, which has 8192 or 16384 bytes", 1),
        };
        Limit { of, mebibytes }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_known_by_its_content() {
        for (text, kind) in [
            ("# mine\r\n\r\n Seed : 7\r\nY", Kind::Record),
            ("score: 3-4\nseed: 1\n", Kind::Record),
            ("\n[Event \"Club: round 1\"]\n1. 11-15", Kind::Pdn),
            ("1. 11-15 22-18", Kind::Pdn),
            ("10 PRINT \"SEED: [A]\"", Kind::Listing),
            ("11-15 23-19", Kind::Pdn),
            ("11-15 11-15", Kind::Pdn),
            ("B:W21,22,K23:B1-3\n", Kind::Pdn),
            ("{ From a book }\n[Event \"?\"]\n1. 11-15", Kind::Pdn),
            ("% From a book\n1. 11-15 *", Kind::Pdn),
            ("My best game\n\n1. 11-15 22-18", Kind::Pdn),
            ("1. Type this in.\n\n10 PRINT 11-15", Kind::Listing),
            ("Score: 9 out of 10\n\n10 CLS", Kind::Listing),
            ("10 PRNT 3-2", Kind::Listing),
            ("PRINT 11-15", Kind::Listing),
            ("", Kind::Listing),
        ] {
            assert_eq!(Kind::of_text(text), kind, "{text:?}");
        }
    }
}
