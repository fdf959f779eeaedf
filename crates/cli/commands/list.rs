//! `draughts list`: a tape to a listing.

use std::io;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use draughts_app::{Document, Host, Kind, load};
use draughts_harness::basic::{self, Dialect, Listing};
use zx81::tape::{Image, Tape};

use super::Verdict;
use crate::host::Desktop;
use crate::load::dialect_parser;
use crate::output::Output;
use crate::{console, screenshot};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The tape: .p, .81, .p81, .t81, .tzx or .wav
    tape: PathBuf,
    /// How to write graphics and inverse video
    #[arg(long, value_parser = dialect_parser(), default_value = "bracket")]
    dialect: Dialect,
    /// Which program to take from a tape that holds several [default: 1]
    #[arg(long, value_name = "N")]
    program: Option<NonZeroUsize>,
    /// Also save the whole listing as an image, as the ZX81 lists it
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
}

pub(super) fn run(args: Args) -> Result<Verdict> {
    let file = args.tape.display();
    let show = |program| -> io::Result<Listing> {
        let listing = basic::list(program, args.dialect);
        console::print(listing.text())?;
        for note in listing.notes() {
            console::note(format_args!("{file}: {note}"));
        }
        Ok(listing)
    };
    let host = Desktop::new(&Default::default());
    let document = Document::read_as(Kind::Tape, &host.files, &args.tape)?;
    if let Some(path) = &args.png {
        Output::Picture.check(&host.files, path)?;
    }
    let tape = match console::telling(|notices| load::recording(&document, args.program, notices))?
    {
        Ok(tape) => tape,
        Err(damage) => {
            if !damage.salvage().is_empty() {
                show(damage.salvage())?;
            }
            bail!("{file}: {damage}");
        }
    };
    ensure!(
        !tape.image().is_from_a_lambda(),
        "{file} cannot be listed: a Lambda 8300 has keywords of its own"
    );
    let listing = show(tape.image().program())?;
    for loss in losses(&tape) {
        console::note(format_args!("{file}: the text does not carry {loss}"));
    }
    if let Some(at) = listing.broken_at() {
        bail!(
            "{file}: offset {} of the memory image: the line here has an impossible number or \
             length, so the listing is wrong from there on",
            Image::PROGRAM + at
        );
    }
    if let Some(path) = &args.png {
        let rows = basic::listed_rows(tape.image().program());
        screenshot::save_rows(&host.files, path, &rows, host.assets().glyphs())?;
    }
    Ok(Verdict::Fine)
}

fn losses(tape: &Tape) -> impl Iterator<Item = String> {
    let image = tape.image();
    let is_blank = image.screen().iter().all(|code| matches!(code, 0 | 0x76));
    let variables = image.variables().len();
    // Only machine code that sets D_FILE or VARS itself leaves any.
    let parts = Image::PROGRAM + image.program().len() + image.screen().len() + variables;
    let unplaced = image.bytes().len().saturating_sub(parts + 1);
    let autostart = |line| match image.clone().starting_at(line) {
        Ok(started) if started == *image => {
            format!("the autostart; tokenise with --autostart {line}")
        }
        _ => "the autostart, which is at no line of the listing".into(),
    };
    [
        (variables > 0).then(|| format!("the saved variables ({variables} bytes)")),
        (!is_blank).then(|| "what is on the saved screen".into()),
        (unplaced > 0).then(|| format!("{unplaced} bytes that are not lines, screen or variables")),
        image.autostart().map(autostart),
        (!tape.name().is_empty()).then(|| format!("the tape's name, \"{}\"", load::name(tape))),
    ]
    .into_iter()
    .flatten()
}
