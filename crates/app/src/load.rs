//! Listings and tapes, from the store to a memory image.

use std::fmt;
use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use draughts_harness::basic::{self, Dialect};
use draughts_port::Edition;
use zx81::tape::{self, Contents, Format, Image, Tape};

use crate::host::{Assets, Host, Limit};
use crate::text;

/// The endings of tape files, for messages.
pub const EXTENSIONS: &str = ".p, .81, .p81, .t81, .tzx or .wav";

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

/// Why a program is read, which decides how much is said of the rest of its file.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Use,
    Convert,
}

/// One program of a tape or, if the extension is not a tape's, a listing.
pub fn program(
    host: &dyn Host,
    path: &Path,
    dialect: Option<Dialect>,
    number: Option<NonZeroUsize>,
) -> Result<Tape> {
    program_for(Purpose::Use, host, path, dialect, number)
}

/// As [`program`], with a note on everything in the file that is left behind.
pub fn program_to_convert(
    host: &dyn Host,
    path: &Path,
    dialect: Option<Dialect>,
    number: Option<NonZeroUsize>,
) -> Result<Tape> {
    program_for(Purpose::Convert, host, path, dialect, number)
}

fn program_for(
    purpose: Purpose,
    host: &dyn Host,
    path: &Path,
    dialect: Option<Dialect>,
    number: Option<NonZeroUsize>,
) -> Result<Tape> {
    if Format::of_path(path).is_some() {
        return choose(purpose, host, path, number)?.with_context(|| path.display().to_string());
    }
    ensure!(
        number.is_none(),
        "--program is for tapes, and {} is a listing",
        path.display()
    );
    Ok(Tape::new(&[], listing(host, path, dialect)?))
}

fn listing(host: &dyn Host, path: &Path, dialect: Option<Dialect>) -> Result<Image> {
    let file = path.display().to_string();
    let text = text::decode_listing(&host.store().read(path, LISTING)?).with_context(|| {
        format!("{file} is not a listing or a tape: it is not text, and a tape's name ends in {EXTENSIONS}")
    })?;
    let program = basic::tokenise(&text, dialect).map_err(|errors| {
        let each = errors.all().iter().map(|it| format!("{file}:{it:#}"));
        ListingErrors {
            each: each.collect(),
            file: file.clone(),
        }
    })?;
    for note in program.notes() {
        host.note(&format!("{file}:{note}"));
    }
    Ok(program.image().clone())
}

/// One recording of a tape file: the first, unless `wanted` says which.
///
/// The outer error is about the file, and the inner about damage to that recording.
pub fn recording(
    host: &dyn Host,
    path: &Path,
    wanted: Option<NonZeroUsize>,
) -> Result<Result<Tape, tape::Error>> {
    choose(Purpose::Use, host, path, wanted)
}

/// Every recording of a tape file, each whole or damaged.
pub fn recordings(host: &dyn Host, path: &Path) -> Result<Vec<Result<Tape, tape::Error>>> {
    Ok(open(host, path)?.recordings)
}

/// A tape's name as text.
pub fn name(tape: &Tape) -> String {
    let characters = tape.name().iter();
    characters.map(|&it| basic::character_text(it)).collect()
}

fn open(host: &dyn Host, path: &Path) -> Result<Contents> {
    let named = Format::of_path(path);
    let content = host
        .store()
        .read(path, named.map_or(TAPE, |_| limit(path)))?;
    let format = Format::of_content(&content).or(named);
    let not_a_tape = || format!("{} is not named as a tape: {EXTENSIONS}", path.display());
    Ok(format.with_context(not_a_tape)?.open(&content))
}

fn choose(
    purpose: Purpose,
    host: &dyn Host,
    path: &Path,
    wanted: Option<NonZeroUsize>,
) -> Result<Result<Tape, tape::Error>> {
    let file = path.display();
    let mut contents = open(host, path)?;
    let count = contents.recordings.len();
    let chosen = wanted.map_or(1, NonZeroUsize::get);
    ensure!(
        chosen <= count,
        "{file} has no program {chosen}: it holds {count}"
    );
    if count > 1 && wanted.is_none() {
        host.note(&format!(
            "{file} holds {count} programs, and this is the first; --program N takes another"
        ));
    }
    let rest = match &contents.recordings[chosen - 1] {
        Ok(tape) => [the_rest(&contents, chosen, purpose), tape.image().notes()].concat(),
        Err(_) => the_rest(&contents, chosen, Purpose::Use),
    };
    for note in rest {
        host.note(&format!("{file}: {note}"));
    }
    Ok(contents.recordings.swap_remove(chosen - 1))
}

/// What should be said of all that a file holds beside the `chosen` program.
fn the_rest(contents: &Contents, chosen: usize, purpose: Purpose) -> Vec<String> {
    let others = (1..).zip(&contents.recordings).filter(|it| it.0 != chosen);
    let programs = others.filter_map(|(number, recording)| match (recording, purpose) {
        (Err(damage), Purpose::Use) => Some(format!("program {number} is damaged: {damage}")),
        (Err(damage), Purpose::Convert) => Some(format!(
            "left behind: program {number}, which is damaged: {damage}"
        )),
        (Ok(tape), Purpose::Convert) => {
            Some(format!("left behind: program {number}, \"{}\"", name(tape)))
        }
        (Ok(_), Purpose::Use) => None,
    });
    // A Spectrum's tape is nothing but such blocks, and its error says all that is needed.
    let has_program = contents.recordings.iter().any(Result::is_ok);
    let leftovers = contents.leftovers.iter().filter_map(|it| match purpose {
        Purpose::Convert => Some(format!("left behind: {it}")),
        Purpose::Use => (it.is_signal() && has_program).then(|| format!("not read: {it}")),
    });
    programs.chain(leftovers).collect()
}
