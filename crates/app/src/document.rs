//! A file that the user has given, whether by its path, by dropping or pasting it, or as a link.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};
use zx81::tape::Format;

use crate::store::{Limit, Store};
use crate::text;

/// A name, bytes and a kind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Document {
    /// What to call it in messages.
    pub name: String,
    /// Its content.
    pub bytes: Vec<u8>,
    /// What it holds.
    pub kind: Kind,
    /// Where it came from.
    pub origin: Origin,
}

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

/// Where a document came from, which decides where its game is saved.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Origin {
    /// A file that can be written again.
    File(PathBuf),
    /// A drop, a paste or a pipe.
    Given,
    /// A link.
    Link,
}

impl Document {
    /// Reads a file whose name, or else first line, says what it holds.
    pub fn read(store: &dyn Store, path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        let bytes = store.read(path, limit_for(&name))?;
        let origin = Origin::File(path.into());
        Ok(Self {
            origin,
            ..Self::given(&name, bytes)?
        })
    }

    /// Reads a file that a command says is of this kind.
    pub fn read_as(kind: Kind, store: &dyn Store, path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        Ok(Self {
            bytes: store.read(path, kind.limit(&name))?,
            origin: Origin::File(path.into()),
            name,
            kind,
        })
    }

    /// Reads a tape or, if the name is not a tape's, a listing.
    pub fn read_program(store: &dyn Store, path: &Path) -> Result<Self> {
        let kind = Format::of_path(path).map_or(Kind::Listing, |_| Kind::Tape);
        Self::read_as(kind, store, path)
    }

    /// A file that was dropped or picked.
    pub fn given(name: &str, bytes: Vec<u8>) -> Result<Self> {
        Self::check_size(name, bytes.len() as u64)?;
        let kind = Kind::named(name).unwrap_or_else(|| Kind::of_text(&text::decode(&bytes).0));
        Ok(Self::new(name, kind, bytes))
    }

    /// Text from the clipboard.
    pub fn pasted(text: &str) -> Result<Self> {
        Self::given("pasted text", text.into())
    }

    pub(crate) fn new(name: &str, kind: Kind, bytes: impl Into<Vec<u8>>) -> Self {
        Self {
            name: name.into(),
            bytes: bytes.into(),
            kind,
            origin: Origin::Given,
        }
    }

    /// Refuses a file that is too large, so that a host need not read it.
    pub fn check_size(name: &str, size: u64) -> Result<()> {
        limit_for(name).check(Path::new(name), size)
    }

    /// Its content as text.
    pub fn text(&self) -> String {
        text::decode(&self.bytes).0
    }

    /// Its name without any folder.
    pub(crate) fn short_name(&self) -> String {
        let name = Path::new(&self.name).file_name();
        name.unwrap_or_default().display().to_string()
    }
}

fn limit_for(name: &str) -> Limit {
    Kind::named(name).unwrap_or(Kind::Listing).limit(name)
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

    /// Goes by the first line, because phones and mail programs add `.txt` to names.
    fn of_text(text: &str) -> Self {
        let mut lines = text.split(['\n', '\r']).map(str::trim);
        let first = lines.find(|line| !line.is_empty() && !line.starts_with('#'));
        let first = first.unwrap_or_default().to_ascii_lowercase();
        match first.split_once(':').map(|(header, _)| header.trim()) {
            Some("edition" | "seed" | "board" | "score") => Self::Record,
            _ if first.starts_with('[') && first.contains("\"]") => Self::Pdn,
            _ if first.starts_with("1.") => Self::Pdn,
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
    fn text_is_known_by_its_first_line() {
        for (text, kind) in [
            ("# mine\r\n\r\n Seed : 7\r\nY", Kind::Record),
            ("score: 3-4\nseed: 1\n", Kind::Record),
            ("\n[Event \"Club: round 1\"]\n1. 11-15", Kind::Pdn),
            ("1. 11-15 22-18", Kind::Pdn),
            ("10 PRINT \"SEED: [A]\"", Kind::Listing),
            ("", Kind::Listing),
        ] {
            assert_eq!(Kind::of_text(text), kind, "{text:?}");
        }
    }
}
