//! Listings and tapes, from the store to a memory image.

use std::fmt;
use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use draughts_harness::basic::{self, Dialect};
use draughts_port::Edition;
use zx81::tape::{self, Format, Image, Tape};

use crate::host::{Assets, Host, Limit};
use crate::text;

/// The endings of tape files, for messages.
pub const EXTENSIONS: &str = ".p, .81, .p81, .tzx or .wav";

const LISTING: Limit = Limit {
    of: "a listing",
    mebibytes: 1,
};
const TAPE: Limit = Limit {
    of: "a tape image",
    mebibytes: 4,
};
const SOUND: Limit = Limit {
    of: "a WAV file",
    mebibytes: 1024,
};

/// What is wrong with a listing. It displays as a count.
#[derive(Debug)]
pub struct ListingErrors {
    file: String,
    /// Each error, with its place and the marked source.
    pub each: Vec<String>,
}

impl fmt::Display for ListingErrors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.each.len() {
            1 => write!(f, "{} has 1 error", self.file),
            count => write!(f, "{} has {count} errors", self.file),
        }
    }
}

impl std::error::Error for ListingErrors {}

/// An edition's listing, tokenised here and now: no ready-made image stands in for it.
pub fn edition(assets: &Assets, edition: Edition) -> Result<Vec<u8>> {
    let program = basic::tokenise(assets.listing(edition), Some(Dialect::Bracket))?;
    Ok(program.bytes().to_vec())
}

/// The most that a listing or tape of this name may hold.
pub fn limit(path: &Path) -> Limit {
    match Format::of_path(path) {
        None => LISTING,
        Some(Format::Wav) => SOUND,
        Some(_) => TAPE,
    }
}

/// One program of a tape or, if the extension is not a tape's, a listing.
pub fn program(
    host: &dyn Host,
    path: &Path,
    dialect: Option<Dialect>,
    number: Option<NonZeroUsize>,
) -> Result<Tape> {
    if Format::of_path(path).is_some() {
        return recording(host, path, number)?.with_context(|| path.display().to_string());
    }
    ensure!(
        number.is_none(),
        "--program is for tapes, and {} is a listing",
        path.display()
    );
    let image = Image::from_program(&listing(host, path, dialect)?, None)?;
    Ok(Tape::new(&[], image))
}

fn listing(host: &dyn Host, path: &Path, dialect: Option<Dialect>) -> Result<Vec<u8>> {
    let file = path.display().to_string();
    let program =
        basic::tokenise(&text::read(host, path, LISTING)?, dialect).map_err(|errors| {
            let each = errors.all().iter().map(|it| format!("{file}:{it:#}"));
            ListingErrors {
                each: each.collect(),
                file: file.clone(),
            }
        })?;
    for note in program.notes() {
        host.note(&format!("{file}:{note}"));
    }
    Ok(program.bytes().to_vec())
}

/// One recording of a tape file: the first, unless `wanted` says which.
///
/// The outer error is about the file, and the inner about damage to that recording.
pub fn recording(
    host: &dyn Host,
    path: &Path,
    wanted: Option<NonZeroUsize>,
) -> Result<Result<Tape, tape::Error>> {
    let file = path.display();
    let recordings = recordings(host, path)?;
    let count = recordings.len();
    if count > 1 && wanted.is_none() {
        host.note(&format!(
            "{file} holds {count} programs, and this is the first; \
             `list` and `tokenise` take another with --program N"
        ));
    }
    let number = wanted.map_or(1, NonZeroUsize::get);
    let recording = recordings.into_iter().nth(number - 1);
    recording.ok_or_else(|| anyhow!("{file} has no program {number}: it holds {count}"))
}

/// Every recording of a tape file, each whole or damaged.
pub fn recordings(host: &dyn Host, path: &Path) -> Result<Vec<Result<Tape, tape::Error>>> {
    let file = path.display();
    let named = Format::of_path(path);
    let content = host
        .store()
        .read(path, named.map_or(TAPE, |_| limit(path)))?;
    let format = Format::of_content(&content).or(named);
    let format = format.with_context(|| format!("{file} is not named as a tape: {EXTENSIONS}"))?;
    Ok(format.read(&content))
}
