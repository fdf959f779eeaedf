//! A file that the user has given, whether by its path, by dropping or pasting it, or as a link.

use std::path::{Path, PathBuf};

use anyhow::Result;
use zx81::tape::Format;

use crate::kind::Kind;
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

/// Where a document came from, which decides where its game is saved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// A file that can be written again.
    File(PathBuf),
    /// A pipe, or a file of the user's that is to be left alone.
    Copy,
    /// A drop or a paste.
    Given,
    /// A link.
    Link,
}

/// What a list of stored files says of a document.
pub(crate) struct Description {
    pub(crate) text: String,
    /// Whether it is a game from the usual start in which the player has yet to move.
    pub(crate) is_blank: bool,
}

const PASTED: &str = "pasted text";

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
        Self::given(PASTED, text.into())
    }

    pub(crate) fn is_pasted(&self) -> bool {
        self.name == PASTED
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
