//! The flags of `draughts diff`.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use draughts_harness::basic::Dialect;
use draughts_harness::diff::Ignored;
use draughts_port::Edition;

use super::port::PortCommand;
use crate::load::{MachineArgs, dialect_parser};
use crate::window::WindowArgs;

#[derive(clap::Args)]
#[command(
    after_help = "Exit status: 0 if the two agree, 1 if they differ or a change went untested, 2 for trouble, 130 after Ctrl-C.",
    group = clap::ArgGroup::new("listings").args(["listing", "against"]).multiple(true)
)]
pub(crate) struct Args {
    /// Game records to play [default: generated games, and the sweep of positions]
    #[arg(value_name = "GAME", conflicts_with_all = ["games", "seed", "save_games"])]
    pub(super) records: Vec<PathBuf>,
    /// Play this many generated games, and no sweep unless --strict [default: 21, and more while a changed line is untested]
    #[arg(long, value_name = "N")]
    pub(super) games: Option<NonZeroUsize>,
    /// Decides the generated games [default: 1]; with --window, the ZX81's SEED
    #[arg(long, value_name = "N")]
    pub(super) seed: Option<u64>,
    /// A changed listing, or a tape, for the emulator to run
    #[arg(long, value_name = "FILE")]
    pub(super) listing: Option<PathBuf>,
    /// A second listing or tape, to take the port's place
    #[arg(long, value_name = "FILE")]
    pub(super) against: Option<PathBuf>,
    /// A program to take the port's place: it reads a record and prints its trace. No shell is used
    #[arg(long, value_name = "COMMAND", conflicts_with = "against")]
    pub(super) port: Option<PortCommand>,
    /// These lines, such as 1180,1411-1418, are meant to change the game, but not to crash it
    #[arg(
        long,
        value_name = "LINES",
        value_delimiter = ',',
        value_parser = line_range,
        requires = "listings"
    )]
    pub(super) expect: Vec<RangeInclusive<u16>>,
    /// Play only moves that keep the rules, compulsory captures included
    #[arg(long)]
    pub(super) legal: bool,
    /// Leave a field, or every pause, out of the comparison; may be repeated
    #[arg(long, value_name = "FIELD", value_parser = PossibleValuesParser::new(Ignored::NAMES))]
    pub(super) ignore: Vec<String>,
    /// Play the sweep even with --games, and fail for an untested change even in a narrowed check
    #[arg(long)]
    pub(super) strict: bool,
    /// How those listings write graphics and inverse video [default: detected]
    #[arg(long, value_parser = dialect_parser(), requires = "listings")]
    pub(super) dialect: Option<Dialect>,
    /// The edition to play [default: a record's own; original with one FILE, the reference's with two; else both by turns]
    #[arg(long, value_name = "original|repaired")]
    pub(super) edition: Option<Edition>,
    /// How many games to play at once [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub(super) jobs: Option<u16>,
    /// Say which BASIC lines and IF outcomes were executed, and list the rest
    #[arg(long)]
    pub(super) coverage: bool,
    /// On a difference, write the shrunk game to this file
    #[arg(long, value_name = "FILE")]
    pub(super) save_failure: Option<PathBuf>,
    /// Write each generated game and position to this folder, overwriting nothing
    #[arg(long, value_name = "DIR")]
    pub(super) save_games: Option<PathBuf>,
    /// Show both side by side, played by you or by one GAME
    #[arg(long, conflicts_with_all = ["games", "port", "expect", "legal", "save_games"])]
    pub(super) window: bool,
    /// Print the result as one JSON object
    #[arg(long)]
    pub(super) json: bool,
    #[command(flatten)]
    pub(super) machine: MachineArgs,
    #[command(flatten)]
    pub(super) view: WindowArgs,
}

/// Reads `1180` or `1411-1418`.
fn line_range(text: &str) -> Result<RangeInclusive<u16>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    match [first, last].map(|number| number.trim().parse::<u16>()) {
        [Ok(first), Ok(last)] if first <= last => Ok(first..=last),
        [Ok(_), Ok(_)] => Err("the lower line number of a range comes first"),
        _ => Err("give line numbers and ranges, such as 1180,1411-1418"),
    }
}
