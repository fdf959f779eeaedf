//! `draughts tokenise`, and the loading of listings and tapes for the other commands.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use draughts_harness::basic::{self, Dialect};
use zx81::tape::Image;

use super::Verdict;
use crate::console;
use crate::files::{self, Limit};

const LISTING: Limit = Limit {
    of: "a listing",
    mebibytes: 1,
};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The BASIC listing
    listing: PathBuf,
    /// The tape to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// How the listing writes graphics and inverse video [default: detected]
    #[arg(long, value_parser = dialect_parser())]
    dialect: Option<Dialect>,
    /// Run from this line as soon as the tape has loaded
    #[arg(long, value_name = "LINE")]
    autostart: Option<u16>,
}

pub(super) fn run(args: Args) -> Result<Verdict> {
    let program = load_listing(&args.listing, args.dialect)?;
    let image = Image::from_program(&program, args.autostart)?;
    files::write(&args.output, image.bytes())?;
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
    match basic::tokenise(&files::read_text(path, LISTING)?, dialect) {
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

/// The memory image of a tape or, if the extension is not a tape's, of a listing.
pub(super) fn load_image(path: &Path, dialect: Option<Dialect>) -> Result<Image> {
    if path
        .extension()
        .is_some_and(|it| it.eq_ignore_ascii_case("p"))
    {
        return Image::parse(&files::read(path, LISTING)?)
            .with_context(|| path.display().to_string());
    }
    Ok(Image::from_program(&load_listing(path, dialect)?, None)?)
}
