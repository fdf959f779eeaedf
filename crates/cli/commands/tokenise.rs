//! `draughts tokenise`: a listing to a tape, or one kind of tape to another.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use draughts_app::{Document, load};
use draughts_harness::basic::{self, Dialect};
use zx81::tape::{Format, Image, Ram, Tape};

use super::Verdict;
use crate::console;
use crate::host::Desktop;
use crate::load::dialect_parser;
use crate::output::Output;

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
    /// Kilobytes of RAM in the machine that is to load it [default: 16]
    #[arg(long, value_name = "K", value_parser = ram_parser())]
    ram: Option<Ram>,
}

fn ram_parser() -> impl TypedValueParser<Value = Ram> {
    PossibleValuesParser::new(["1", "2", "16"]).map(|kilobytes| match kilobytes.as_str() {
        "1" => Ram::OneK,
        "2" => Ram::TwoK,
        _ => Ram::SixteenK,
    })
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
    let format = Format::of_path(output).filter(|&it| it != Format::T81);
    let format = format.with_context(|| {
        format!(
            "{} must end in .p, .81, .p81, .tzx or .wav",
            output.display()
        )
    })?;
    let host = Desktop::new(&Default::default());
    let document = Document::read_program(&host.files, &args.listing)?;
    let source = console::telling(|notices| {
        load::program(
            load::Purpose::Convert,
            &document,
            args.dialect,
            args.program,
            notices,
        )
    })?;
    let image = adapt(source.image().clone(), &args)?;
    if format == Format::P && (args.name.is_some() || !source.name().is_empty()) {
        let file = output.display();
        console::note(format_args!(
            "{file}: left behind: the name, for which this format has no place"
        ));
    }
    let name = match (args.name, source.name()) {
        (Some(Name(given)), _) => given,
        (None, []) => {
            let stem = output.file_stem().unwrap_or_default().to_string_lossy();
            stem.chars().filter_map(name_code).collect()
        }
        (None, own) => own.to_vec(),
    };
    Output::Tape.write(&host.files, output, &format.write(&Tape::new(&name, image)))?;
    Ok(Verdict::Fine)
}

/// The image as `--autostart` and `--ram` want it.
fn adapt(mut image: Image, args: &Args) -> Result<Image> {
    let file = args.listing.display();
    if let Some(line) = args.autostart {
        let started = image.starting_at(line);
        image = started.with_context(|| format!("{file}: --autostart"))?;
    }
    // Without the flag, a tape for a still larger machine converts with a note.
    let Some(ram) = args.ram else {
        return Ok(image);
    };
    let length = image.bytes().len();
    let fitted = image
        .fitted_to(ram)
        .with_context(|| format!("{file}: --ram"))?;
    if fitted.bytes().len() < length && Format::of_path(&args.listing).is_some() {
        console::note(format_args!(
            "{file}: left behind: the spaces that end each row of its screen"
        ));
    }
    Ok(fitted)
}
