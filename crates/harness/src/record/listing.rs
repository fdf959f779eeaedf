//! The value of the `listing:` header.

use std::fmt;
use std::str::FromStr;

/// A program other than the edition's. It is written as its name and then its checksum.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ChangedListing {
    /// The name of its file, for messages.
    pub name: String,
    /// The CRC-32 of its tokenised lines, by which it is known under any name.
    pub checksum: u32,
}

impl fmt::Display for ChangedListing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ends_the_header = |character: char| character == '#' || character.is_control();
        let name = self.name.replace(ends_the_header, "?");
        write!(f, "{name} {:08x}", self.checksum)
    }
}

impl FromStr for ChangedListing {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let read = || {
            let (name, checksum) = text.rsplit_once(char::is_whitespace)?;
            Some(Self {
                name: name.trim().into(),
                checksum: u32::from_str_radix(checksum, 16)
                    .ok()
                    .filter(|_| checksum.len() == 8)?,
            })
        };
        read().ok_or("the listing must be a name and a checksum, such as `mine.bas 0123abcd`")
    }
}
