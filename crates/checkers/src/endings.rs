//! The solved endings of kings, as bytes that a web page can fetch when it wants them.
//!
//! They are 5.5 MB, and are normally part of the program. The `external-endings` feature leaves them
//! out of a WebAssembly build, whose search then does without them until [`supply`] is called. The
//! feature changes nothing on other targets.

use std::hash::{DefaultHasher, Hasher};
use std::sync::OnceLock;

#[cfg(not(all(feature = "external-endings", target_family = "wasm")))]
static BUILT_IN: Option<&[u8]> = Some(include_bytes!(concat!(env!("OUT_DIR"), "/kings.bin")));
#[cfg(all(feature = "external-endings", target_family = "wasm"))]
static BUILT_IN: Option<&[u8]> = None;

static SUPPLIED: OnceLock<Vec<u8>> = OnceLock::new();

/// The build script's hash of the table. It shares our standard library, and so our hasher.
const HASH: u64 = include!(concat!(env!("OUT_DIR"), "/kings.hash"));

/// Bytes that [`supply`] would not take.
#[derive(Clone, Copy, PartialEq, Eq, Debug, thiserror::Error)]
#[error("these are not the checkers endings, or they are damaged")]
pub struct WrongEndings;

/// The endings, unless they were left out and have not been supplied.
#[inline]
pub fn bytes() -> Option<&'static [u8]> {
    BUILT_IN.or_else(|| SUPPLIED.get().map(Vec::as_slice))
}

/// Gives every search from now on the endings that [`bytes`] returned in another build.
pub fn supply(endings: Vec<u8>) -> Result<(), WrongEndings> {
    let mut hasher = DefaultHasher::new();
    hasher.write(&endings);
    if hasher.finish() != HASH {
        return Err(WrongEndings);
    }
    if BUILT_IN.is_none() {
        SUPPLIED.get_or_init(|| endings);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_whole_table_is_taken() {
        let mut table = bytes().unwrap().to_vec();
        assert_eq!(supply(table.clone()), Ok(()));
        assert_eq!(supply(table[1..].to_vec()), Err(WrongEndings));
        table[1_000_000] ^= 1;
        assert_eq!(supply(table), Err(WrongEndings));
    }
}
