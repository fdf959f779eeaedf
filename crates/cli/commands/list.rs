//! `draughts list`, and the reading of tape files for the other commands.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use draughts_harness::basic::{self, Dialect, Listing};
use zx81::tape::{self, Format, Image, Tape};

use super::Verdict;
use super::tokenise::dialect_parser;
use crate::console;
use crate::files::{self, Limit};

pub(super) const EXTENSIONS: &str = ".p, .81, .p81, .tzx or .wav";

const TAPE: Limit = Limit {
    of: "a tape image",
    mebibytes: 4,
};
const SOUND: Limit = Limit {
    of: "a WAV file",
    mebibytes: 1024,
};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The tape: .p, .81, .p81, .tzx or .wav
    tape: PathBuf,
    /// How to write graphics and inverse video
    #[arg(long, value_parser = dialect_parser(), default_value = "bracket")]
    dialect: Dialect,
    /// Which program to take from a tape that holds several [default: 1]
    #[arg(long, value_name = "N")]
    program: Option<NonZeroUsize>,
}

pub(super) fn run(args: Args) -> Result<Verdict> {
    let file = args.tape.display();
    let show = |program| -> io::Result<Listing> {
        let listing = basic::list(program, args.dialect);
        io::stdout().lock().write_all(listing.text().as_bytes())?;
        for note in listing.notes() {
            console::note(format_args!("{file}: {note}"));
        }
        Ok(listing)
    };
    let tape = match read_tape(&args.tape, args.program)? {
        Ok(tape) => tape,
        Err(damage) => {
            if !damage.salvage().is_empty() {
                show(damage.salvage())?;
            }
            bail!("{file}: {damage}");
        }
    };
    let listing = show(tape.image().program())?;
    for loss in losses(&tape) {
        console::note(format_args!("{file}: the text does not carry {loss}"));
    }
    if let Some(at) = listing.broken_at() {
        bail!(
            "{file}: offset {} of the memory image: the line here has an impossible number or \
             length, so the rest of the program is written as bytes",
            Image::PROGRAM + at
        );
    }
    Ok(Verdict::Fine)
}

fn losses(tape: &Tape) -> impl Iterator<Item = String> {
    let image = tape.image();
    let is_blank = image.screen().iter().all(|code| matches!(code, 0 | 0x76));
    let variables = image.variables().len();
    [
        (variables > 0).then(|| format!("the saved variables ({variables} bytes)")),
        (!is_blank).then(|| "what is on the saved screen".into()),
        (image.autostart()).map(|line| format!("the autostart; tokenise with --autostart {line}")),
        (!tape.name().is_empty()).then(|| format!("the tape's name, \"{}\"", name(tape))),
    ]
    .into_iter()
    .flatten()
}

fn name(tape: &Tape) -> String {
    let characters = tape.name().iter();
    characters.map(|&it| basic::character_text(it)).collect()
}

/// One recording of a tape file: the first, unless `wanted` says which.
///
/// The outer error is about the file, and the inner about damage to that recording.
pub(super) fn read_tape(
    path: &Path,
    wanted: Option<NonZeroUsize>,
) -> Result<Result<Tape, tape::Error>> {
    let file = path.display();
    let named = Format::of_path(path);
    let content = files::read(
        path,
        if named == Some(Format::Wav) {
            SOUND
        } else {
            TAPE
        },
    )?;
    let format = Format::of_content(&content).or(named);
    let format = format.with_context(|| format!("{file} is not named as a tape: {EXTENSIONS}"))?;
    let recordings = format.read(&content);
    let count = recordings.len();
    if count > 1 && wanted.is_none() {
        console::note(format_args!(
            "{file} holds {count} programs, and this is the first; \
             `list` and `tokenise` take another with --program N"
        ));
    }
    let number = wanted.map_or(1, NonZeroUsize::get);
    let recording = recordings.into_iter().nth(number - 1);
    recording.ok_or_else(|| anyhow!("{file} has no program {number}: it holds {count}"))
}
