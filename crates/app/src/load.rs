//! Listings and tapes, from a document to a memory image.

use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use draughts_harness::LoadedListing;
use draughts_harness::basic::{self, Dialect, Remark};
use draughts_port::Edition;
use zx81::tape::{self, Contents, Format, Image, Tape};

use crate::assets::Assets;
use crate::document::Document;
use crate::firmware::Computer;
use crate::kind::Kind;
use crate::notice::{Notice, Remedy};

/// The endings of tape files, for messages.
const EXTENSIONS: &str = ".p, .81, .p81, .t81, .tzx or .wav";

type Recordings = Vec<Result<Tape, tape::Error>>;

/// An edition's program, tokenised from its listing. No ready-made image is used.
pub fn edition(assets: &Assets, edition: Edition) -> Result<Vec<u8>> {
    let program = basic::tokenise(assets.listing(edition), Some(Dialect::Bracket))?;
    Ok(program.bytes().to_vec())
}

/// The emulator, with an edition's listing about to run.
pub(crate) fn edition_on(
    computer: &Computer,
    assets: &Assets,
    which: Edition,
) -> Result<LoadedListing> {
    Ok(LoadedListing::new(
        &computer.firmware.rom,
        computer.model,
        &edition(assets, which)?,
    )?)
}

/// Why a program is read, which decides how much is said of the rest of its file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// To run or list it.
    Use,
    /// To write it in another form. Everything that is left behind gets a note.
    Convert,
}

/// A listing, or one program of a tape.
pub fn program(
    purpose: Purpose,
    document: &Document,
    dialect: Option<Dialect>,
    number: Option<NonZeroUsize>,
    notices: &mut Vec<Notice>,
) -> Result<Tape> {
    let file = &document.name;
    if document.kind == Kind::Tape {
        let (mut recordings, index) = recordings(purpose, document, number, notices)?;
        return recordings.swap_remove(index).with_context(|| file.clone());
    }
    ensure!(
        number.is_none(),
        "--program is for tapes, and {file} is a listing"
    );
    Ok(Tape::new(&[], listing(document, dialect, notices)?))
}

fn listing(
    document: &Document,
    dialect: Option<Dialect>,
    notices: &mut Vec<Notice>,
) -> Result<Image> {
    let file = &document.name;
    let text = document.text();
    ensure!(
        is_text(&text),
        "{file} is not a listing or a tape: save a listing as UTF-8 text, \
         or give a tape a name that ends in {EXTENSIONS}"
    );
    let program = basic::tokenise(&text, dialect).map_err(|errors| {
        let errors = errors.all();
        let question = errors.iter().find(|error| error.choices.is_some());
        let summary = match (errors, question) {
            ([_], Some(question)) => return notice_of(file, question, Notice::error),
            ([_], None) => format!("{file} has 1 error"),
            _ => format!("{file} has {} errors", errors.len()),
        };
        let choices = question.and_then(|question| question.choices.clone());
        Notice {
            remedy: choices.map(Remedy::NameDialect),
            details: errors.iter().map(|it| format!("{file}:{it:#}")).collect(),
            ..Notice::error(summary)
        }
    })?;
    let notes = program.notes().iter();
    notices.extend(notes.map(|note| notice_of(file, note, Notice::note)));
    Ok(program.image().clone())
}

/// One random byte in eight is a control character. A few strays get an error each, with its place.
fn is_text(text: &str) -> bool {
    // Old systems pad a text file with these.
    let text = text.trim_end_matches(['\0', '\u{1A}']);
    let is_stray = |c: char| c.is_control() && !c.is_whitespace();
    text.matches(is_stray).count() < (text.len() / 50).max(4)
}

fn notice_of(file: &str, remark: &Remark, notice: fn(String) -> Notice) -> Notice {
    Notice {
        remedy: remark.choices.clone().map(Remedy::NameDialect),
        ..notice(format!("{file}:{remark}"))
    }
}

/// One recording of a tape file: the first, unless `wanted` says which.
///
/// The outer error is about the file, and the inner about damage to that recording.
pub fn recording(
    document: &Document,
    wanted: Option<NonZeroUsize>,
    notices: &mut Vec<Notice>,
) -> Result<Result<Tape, tape::Error>> {
    let (mut recordings, index) = recordings(Purpose::Use, document, wanted, notices)?;
    Ok(recordings.swap_remove(index))
}

/// A tape's name as text.
pub fn name(tape: &Tape) -> String {
    let characters = tape.name().iter();
    characters
        .map(|&code| basic::character_text(code))
        .collect()
}

fn open(document: &Document) -> Result<Contents> {
    let format = Format::of_content(&document.bytes).or(Format::of_path(Path::new(&document.name)));
    let not_a_tape = || format!("{} is not named as a tape: {EXTENSIONS}", document.name);
    Ok(format.with_context(not_a_tape)?.open(&document.bytes))
}

/// Every recording of a tape file, each whole or damaged, and the index of the one that is wanted.
pub(crate) fn recordings(
    purpose: Purpose,
    document: &Document,
    wanted: Option<NonZeroUsize>,
    notices: &mut Vec<Notice>,
) -> Result<(Recordings, usize)> {
    let file = &document.name;
    let contents = open(document)?;
    let count = contents.recordings.len();
    let chosen = wanted.map_or(1, NonZeroUsize::get);
    ensure!(
        chosen <= count,
        "{file} has no program {chosen}: it holds {count}"
    );
    if count > 1 && wanted.is_none() {
        let several = format!("{file} holds {count} programs, and this is the first");
        notices.push(Notice::note(several).with(Remedy::ChooseProgram));
    }
    let rest = match &contents.recordings[chosen - 1] {
        Ok(tape) => [the_rest(&contents, chosen, purpose), tape.image().notes()].concat(),
        Err(_) => the_rest(&contents, chosen, Purpose::Use),
    };
    notices.extend(
        rest.iter()
            .map(|note| Notice::note(format!("{file}: {note}"))),
    );
    Ok((contents.recordings, chosen - 1))
}

/// Notes on everything in a file other than the `chosen` program.
fn the_rest(contents: &Contents, chosen: usize, purpose: Purpose) -> Vec<String> {
    let others = (1..)
        .zip(&contents.recordings)
        .filter(|&(number, _)| number != chosen);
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
    let leftovers = contents.leftovers.iter().filter_map(|part| match purpose {
        Purpose::Convert => Some(format!("left behind: {part}")),
        Purpose::Use => (part.is_signal() && has_program).then(|| format!("not read: {part}")),
    });
    programs.chain(leftovers).collect()
}
