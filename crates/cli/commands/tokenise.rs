//! `draughts tokenise`, and the loading of listings and tapes for the other commands.

use std::borrow::Cow;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use draughts_harness::basic::{self, Dialect};
use zx81::tape::{Format, Image, Tape};

use super::Verdict;
use super::list::{EXTENSIONS, read_tape};
use crate::console;
use crate::files::{self, Limit};

const LISTING: Limit = Limit {
    of: "a listing",
    mebibytes: 1,
};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The BASIC listing, or a tape to convert
    listing: PathBuf,
    /// The tape to write: .p, .81, .p81, .tzx or .wav
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// How the listing writes graphics and inverse video [default: detected]
    #[arg(long, value_parser = dialect_parser())]
    dialect: Option<Dialect>,
    /// Run from this line as soon as the tape has loaded
    #[arg(long, value_name = "LINE")]
    autostart: Option<u16>,
    /// The name that LOAD looks for [default: that of a tape being converted, or of FILE]
    #[arg(long, value_parser = parse_name)]
    name: Option<Name>,
    /// Which program to convert from a tape that holds several [default: 1]
    #[arg(long, value_name = "N")]
    program: Option<NonZeroUsize>,
}

/// ZX81 character codes.
#[derive(Clone)]
struct Name(Vec<u8>);

fn parse_name(text: &str) -> Result<Name, String> {
    let code = |it| name_code(it).ok_or_else(|| format!("a tape's name cannot hold `{it}`"));
    match text.chars().map(code).collect::<Result<Vec<u8>, _>>()? {
        codes if (1..=127).contains(&codes.len()) => Ok(Name(codes)),
        _ => Err("a tape's name has 1 to 127 characters".into()),
    }
}

/// Inverse video would end the name, and a quote could not be typed in LOAD "NAME".
fn name_code(character: char) -> Option<u8> {
    basic::character_code(character).filter(|&code| code < 0x80 && character != '"')
}

pub(super) fn run(args: Args) -> Result<Verdict> {
    let output = &args.output;
    let format = Format::of_path(output)
        .with_context(|| format!("{} must end in {EXTENSIONS}", output.display()))?;
    let source = load_tape(&args.listing, args.dialect, args.program)?;
    let mut image = source.image().clone();
    if let Some(line) = args.autostart {
        image = image
            .starting_at(line)
            .with_context(|| format!("{}: --autostart", args.listing.display()))?;
    }
    let name = match (args.name, source.name()) {
        (Some(Name(given)), _) => given,
        (None, []) => {
            let stem = output.file_stem().unwrap_or_default().to_string_lossy();
            stem.chars().filter_map(name_code).collect()
        }
        (None, own) => own.to_vec(),
    };
    files::write(output, &format.write(&Tape::new(&name, image)))?;
    Ok(Verdict::Fine)
}

/// The `value_parser` of a `--dialect` flag.
pub(super) fn dialect_parser() -> impl TypedValueParser<Value = Dialect> {
    PossibleValuesParser::new(Dialect::ALL.iter().map(|dialect| dialect.name()))
        .map(|name| Dialect::named(&name).unwrap_or_default())
}

/// The program bytes of a listing. Notes and errors go to standard error, with the marked source.
pub(super) fn load_listing(path: &Path, dialect: Option<Dialect>) -> Result<Vec<u8>> {
    let file = path.display();
    match basic::tokenise(&decode(&files::read(path, LISTING)?), dialect) {
        Ok(program) => {
            for note in program.notes() {
                console::note(format_args!("{file}:{note}"));
            }
            Ok(program.bytes().to_vec())
        }
        Err(errors) => {
            for error in errors.all() {
                console::error(format_args!("{file}:{error:#}"));
            }
            match errors.all().len() {
                1 => bail!("{file} has 1 error"),
                count => bail!("{file} has {count} errors"),
            }
        }
    }
}

/// Old listings come from old editors, which write no byte-order mark and may know no Unicode.
fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let encoding = match bytes {
        [0, ..] => encoding_rs::UTF_16BE,
        [_, 0, ..] => encoding_rs::UTF_16LE,
        _ if bytes.utf8_chunks().all(|it| it.valid().is_ascii()) => encoding_rs::WINDOWS_1252,
        _ => encoding_rs::UTF_8,
    };
    // A byte-order mark overrules the guess.
    encoding.decode(bytes).0
}

/// The memory image of a tape or, if the extension is not a tape's, of a listing.
pub(super) fn load_image(path: &Path, dialect: Option<Dialect>) -> Result<Image> {
    Ok(load_tape(path, dialect, None)?.image().clone())
}

fn load_tape(path: &Path, dialect: Option<Dialect>, program: Option<NonZeroUsize>) -> Result<Tape> {
    if Format::of_path(path).is_some() {
        return read_tape(path, program)?.with_context(|| path.display().to_string());
    }
    ensure!(
        program.is_none(),
        "--program is for tapes, and {} is a listing",
        path.display()
    );
    let image = Image::from_program(&load_listing(path, dialect)?, None)?;
    Ok(Tape::new(&[], image))
}
