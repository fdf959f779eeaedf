//! Opens a file by its kind, for a host where no command says what the file is.

use std::path::Path;
use std::rc::Rc;

use anyhow::Result;
use zx81::tape::Format;

use crate::host::Host;
use crate::machine::{self, Program, Script};
use crate::play::{self, Engines};
use crate::{Start, checkers, load, text};

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A record of the 1980s game.
    Record,
    /// Games of checkers.
    Pdn,
    /// A listing or a tape.
    Program,
    /// A ROM image.
    Rom,
}

impl Kind {
    /// Goes by the file's ending or, since phones and mail add `.txt` to things, by its first words.
    pub fn of(host: &dyn Host, path: &Path) -> Result<Self> {
        match Self::named(path) {
            Some(kind) => Ok(kind),
            None => Ok(Self::of_text(&text::read(host, path, load::limit(path))?)),
        }
    }

    /// The kind that a file's ending stands for.
    pub fn named(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "game" => Some(Self::Record),
            "pdn" => Some(Self::Pdn),
            "rom" | "bin" => Some(Self::Rom),
            _ => Format::of_path(path).map(|_| Self::Program),
        }
    }

    fn of_text(text: &str) -> Self {
        let mut lines = text.split(['\n', '\r']).map(str::trim);
        let first = lines.find(|line| !line.is_empty() && !line.starts_with('#'));
        let first = first.unwrap_or_default().to_ascii_lowercase();
        match first.split_once(':').map(|(header, _)| header.trim()) {
            Some("edition" | "seed") => Self::Record,
            _ if first.starts_with('[') && first.ends_with("\"]") => Self::Pdn,
            _ => Self::Program,
        }
    }

    /// The scene for a file of this kind. A ROM's is an empty machine, so install it first.
    pub fn open(self, host: &Rc<dyn Host>, path: &Path) -> Result<Start> {
        Ok(match self {
            Self::Record => Start::Play(play::Session::resume(host, Engines::Port, path)?.into()),
            Self::Pdn => {
                let preferences = checkers::Preferences::default();
                Start::Checkers(checkers::Session::open(host, path, None, preferences)?.into())
            }
            Self::Program => {
                let program = Program {
                    path,
                    dialect: None,
                    number: None,
                    beginning: None,
                };
                let session = machine::Session::new(host, Some(&program), Script::default(), None);
                Start::Machine(session?.into())
            }
            Self::Rom => Start::Machine(machine::Session::empty(host)?.into()),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_with_no_telling_name_is_known_by_its_first_words() {
        for (text, kind) in [
            ("# mine\r\n\r\n Seed : 7\r\nY", Kind::Record),
            ("edition: repaired\nseed: 1\n", Kind::Record),
            ("\n[Event \"Club: round 1\"]\n1. 11-15", Kind::Pdn),
            ("10 PRINT \"SEED: [A]\"", Kind::Program),
            ("", Kind::Program),
        ] {
            assert_eq!(Kind::of_text(text), kind, "{text:?}");
        }
    }
}
