//! The two listings.

use std::fmt;
use std::str::FromStr;

/// Which listing is played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edition {
    /// The program as it was published.
    #[default]
    Original,
    /// The same with its two typing slips mended, on lines 1180 and 2406.
    Repaired,
}

/// A name that is not an [`Edition`]'s.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownEdition(String);

impl FromStr for Edition {
    type Err = UnknownEdition;

    fn from_str(name: &str) -> Result<Self, UnknownEdition> {
        [Self::Original, Self::Repaired]
            .into_iter()
            .find(|edition| edition.to_string().eq_ignore_ascii_case(name))
            .ok_or_else(|| UnknownEdition(name.chars().take(40).collect()))
    }
}

impl fmt::Display for Edition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Original => "original",
            Self::Repaired => "repaired",
        })
    }
}

impl fmt::Display for UnknownEdition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "the edition must be original or repaired, not {:?}",
            self.0
        )
    }
}

impl std::error::Error for UnknownEdition {}
