//! `draughts diff`: the port against the listing on the emulator.

mod campaign;
mod coverage;
mod finding;
mod json;
mod setup;
mod sides;
mod stop;
mod text;
mod window;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::thread;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use clap::builder::PossibleValuesParser;
use draughts_app::diff::verdict::IGNORABLE;
use draughts_app::{Host, play};
use draughts_harness::Record;
use draughts_harness::basic::Dialect;
use draughts_harness::diff::{Outcome, Referee};
use draughts_port::Edition;
use indicatif::{ProgressBar, ProgressStyle};

use super::Verdict;
use crate::console;
use crate::host::Desktop;
use crate::load::{MachineArgs, dialect_parser};
use crate::window::{Display, WindowArgs};
use campaign::Campaign;
use coverage::CoverageSummary;
use finding::Finding;
use setup::Setup;

#[derive(clap::Args)]
#[command(
    after_help = "Exit status: 0 if the two agree, 1 if they differ, 2 for trouble, 130 after Ctrl-C.",
    group = clap::ArgGroup::new("listings").args(["listing", "against"]).multiple(true)
)]
pub(super) struct Args {
    /// Game records to play [default: generated games]
    #[arg(value_name = "GAME", conflicts_with_all = ["games", "seed"])]
    records: Vec<PathBuf>,
    /// How many games to generate [default: 20, and more while a changed line is untested, within ten seconds]
    #[arg(long, value_name = "N", conflicts_with = "window")]
    games: Option<NonZeroUsize>,
    /// Decides the generated games [default: 1]; with --window, the ZX81's SEED
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// A changed listing, or a tape, for the emulator to run
    #[arg(long, value_name = "FILE")]
    listing: Option<PathBuf>,
    /// A second listing or tape, to take the port's place
    #[arg(long, value_name = "FILE")]
    against: Option<PathBuf>,
    /// Leave a field out of the comparison; may be repeated
    #[arg(long, value_name = "FIELD", value_parser = PossibleValuesParser::new(IGNORABLE.map(|(name, _)| name)))]
    ignore: Vec<String>,
    /// Exit with status 1 if a changed line went untested
    #[arg(long)]
    strict: bool,
    /// How those listings write graphics and inverse video [default: detected]
    #[arg(long, value_parser = dialect_parser(), requires = "listings")]
    dialect: Option<Dialect>,
    /// The edition to play [default: a record's own; original with a FILE; else both by turns]
    #[arg(long, value_name = "original|repaired")]
    edition: Option<Edition>,
    /// How many games to play at once [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Say which BASIC lines and IF outcomes were executed, and list the rest
    #[arg(long)]
    coverage: bool,
    /// On a difference, write the shrunk game to this file
    #[arg(long, value_name = "FILE")]
    save_failure: Option<PathBuf>,
    /// Show both side by side, played by you or by one GAME
    #[arg(long)]
    window: bool,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    machine: MachineArgs,
    #[command(flatten)]
    view: WindowArgs,
}

/// Where the games come from.
enum Source {
    Campaign(Campaign),
    Files(Vec<(PathBuf, Record)>),
    /// What was played in the window.
    Window(Record),
}

/// All that there is to tell.
struct Report<'a> {
    setup: &'a Setup,
    source: &'a Source,
    outcome: &'a Outcome,
    finding: Option<Finding>,
    coverage: Option<CoverageSummary>,
}

pub(super) fn run(args: Args) -> Result<Verdict> {
    let started = Instant::now();
    let display = args.window.then(Display::connect);
    let host = Desktop::new(&args.machine);
    let files = args.read_records(&*host)?;
    let setup = Setup::new(&*host, &args)?;
    if let Some(path) = &args.save_failure {
        host.files.check_output(path).context("--save-failure")?;
    }
    let source = if let Some(display) = display {
        let record = args.game_to_watch(files)?;
        Source::Window(window::show(display?, &args.view, &host, &setup, record)?)
    } else if files.is_empty() {
        Source::Campaign(Campaign::new(&args, started))
    } else {
        Source::Files(files)
    };

    stop::on_ctrl_c()?;
    let referee = setup.referee().with_jobs(args.jobs()).until(&stop::PLAYING);
    let outcome = source.play(referee);
    let mut finding = (outcome.failure.as_ref()).map(|it| Finding::of(it, &source, referee));
    let saved = match (&mut finding, &args.save_failure) {
        (Some(finding), Some(path)) => finding.save(&host.files, path, &setup),
        _ => Ok(()),
    };
    let report = Report {
        setup: &setup,
        source: &source,
        outcome: &outcome,
        finding,
        coverage: (args.coverage)
            .then(|| CoverageSummary::of(setup.program(args.edition), &outcome.coverage)),
    };
    let text = if args.json {
        json::render(&report)
    } else {
        text::render(&report)
    };
    console::say(text)?;
    saved.map(|()| match report.verdict() {
        Verdict::Fine if args.strict && !outcome.untested.is_empty() => Verdict::Found,
        verdict => verdict,
    })
}

impl Args {
    fn read_records(&self, host: &dyn Host) -> Result<Vec<(PathBuf, Record)>> {
        let read = |path: &PathBuf| {
            let mut record = play::read_record(host, path)?;
            record.edition = self.edition.unwrap_or(record.edition);
            Ok((path.clone(), record))
        };
        self.records.iter().map(read).collect()
    }

    fn game_to_watch(&self, mut files: Vec<(PathBuf, Record)>) -> Result<Record> {
        ensure!(
            files.len() <= 1,
            "--window shows one game, not {}",
            files.len()
        );
        if let Some((_, record)) = files.pop() {
            return Ok(record);
        }
        let seed = self
            .seed
            .map_or_else(|| Ok(fastrand::u16(..)), u16::try_from)
            .ok();
        let seed = seed.context("with --window, --seed is the ZX81's SEED, from 0 to 65535")?;
        Ok(Record::new(self.edition.unwrap_or_default(), seed))
    }

    fn jobs(&self) -> NonZeroUsize {
        let asked = self.jobs.and_then(|jobs| NonZeroUsize::new(jobs.into()));
        let cores = || thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        asked.unwrap_or_else(cores)
    }
}

impl Source {
    /// How many games there are to play, unless changed lines then call for more.
    fn length(&self) -> usize {
        match self {
            Self::Campaign(campaign) => campaign.length,
            Self::Files(files) => files.len(),
            Self::Window(_) => 1,
        }
    }

    fn play(&self, referee: Referee) -> Outcome {
        let games: Box<dyn Iterator<Item = Record> + Send> = match self {
            Self::Campaign(campaign) => Box::new(campaign.records()),
            Self::Files(files) => Box::new(files.iter().map(|(_, record)| record.clone())),
            Self::Window(record) => Box::new([record.clone()].into_iter()),
        };
        let template = "{bar:24} {pos}/{len} games, {msg} events, {eta} to go";
        let bar = ProgressBar::new(self.length() as u64).with_message("0");
        bar.set_style(ProgressStyle::with_template(template).expect("the template is well formed"));
        bar.tick();
        let outcome = referee.content_with(self.length()).run(games, |so_far| {
            bar.set_message(so_far.events.to_string());
            bar.set_length(self.length().max(so_far.games) as u64);
            bar.set_position(so_far.games as u64);
        });
        bar.finish_and_clear();
        outcome
    }
}

impl Report<'_> {
    /// The editions that the port played.
    fn editions(&self) -> Vec<Edition> {
        let played = |edition: &Edition| match self.source {
            Source::Campaign(campaign) => match campaign.edition {
                Some(only) => only == *edition,
                None => *edition == Edition::Original || self.outcome.games > 1,
            },
            Source::Files(files) => files.iter().any(|(_, record)| record.edition == *edition),
            Source::Window(record) => record.edition == *edition,
        };
        [Edition::Original, Edition::Repaired]
            .into_iter()
            .filter(played)
            .collect()
    }

    fn verdict(&self) -> Verdict {
        match (&self.finding, self.outcome.stopped) {
            (Some(_), _) => Verdict::Found,
            (None, true) => Verdict::Interrupted,
            (None, false) => Verdict::Fine,
        }
    }
}
