//! `draughts diff`: the port against the listing on the emulator.

mod coverage;
mod finding;
mod json;
mod setup;
mod text;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use draughts_app::diff::SideBySide;
use draughts_app::{App, Host, Start, play};
use draughts_harness::Record;
use draughts_harness::basic::Dialect;
use draughts_harness::diff::{Games, Outcome, Referee};
use draughts_port::Edition;
use indicatif::{ProgressBar, ProgressStyle};

use super::Verdict;
use crate::console;
use crate::host::Desktop;
use crate::load::{MachineArgs, dialect_parser};
use crate::window::{Display, Window, WindowArgs};
use coverage::Reach;
use finding::Finding;
use setup::Setup;

const DEFAULT_SEED: u64 = 1;
const SHORT_CAMPAIGN: usize = 20;
/// A short campaign owes its verdict within ten seconds, even on a slow or busy computer.
const LAST_START: Duration = Duration::from_secs(5);
const LAST_SHRINK: Duration = Duration::from_secs(7);

static STOP: AtomicBool = AtomicBool::new(false);

#[derive(clap::Args)]
#[command(
    after_help = "Exit status: 0 if the two agree, 1 if they differ, 2 for trouble, 130 after Ctrl-C."
)]
pub(super) struct Args {
    /// Game records to play [default: generated games]
    #[arg(value_name = "GAME", conflicts_with_all = ["games", "seed"])]
    records: Vec<PathBuf>,
    /// How many games to generate [default: 20, or as many as there is time for in ten seconds]
    #[arg(long, value_name = "N", conflicts_with = "window")]
    games: Option<NonZeroUsize>,
    /// Decides the generated games [default: 1]; with --window, the ZX81's SEED
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// A changed listing, or a tape, for the emulator to run
    #[arg(long, value_name = "FILE")]
    listing: Option<PathBuf>,
    /// How that listing writes graphics and inverse video [default: detected]
    #[arg(long, value_parser = dialect_parser(), requires = "listing")]
    dialect: Option<Dialect>,
    /// The edition to play [default: a record's own; original with --listing; else both by turns]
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
    /// Show both side by side, fed by the keyboard or by one GAME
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

#[derive(Clone, Copy)]
struct Campaign {
    seed: u64,
    edition: Option<Edition>,
    length: usize,
    /// When a short campaign began. One whose length was asked for takes as long as it takes.
    hurried_since: Option<Instant>,
}

/// All that there is to tell.
struct Report<'a> {
    setup: &'a Setup,
    source: &'a Source,
    outcome: &'a Outcome,
    finding: Option<Finding>,
    reach: Option<Reach>,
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
        let title = format!(
            "Draughts diff ({} edition, {})",
            record.edition, setup.firmware
        );
        let lockstep = setup.referee().start(record.edition, record.seed);
        let scene = SideBySide::new(
            title,
            ["Port", "Emulator"].map(String::from),
            lockstep,
            record.clone(),
        );
        let mut app = App::new(&host.shared(), Start::SideBySide(scene.into()));
        Window::open(display?, &args.view, 2)?.show(&mut app)?;
        Source::Window(app.scenes().compared_game().cloned().unwrap_or(record))
    } else if files.is_empty() {
        Source::Campaign(args.campaign(started))
    } else {
        Source::Files(files)
    };

    stop_on_ctrl_c()?;
    let referee = setup.referee().with_jobs(args.jobs()).until(&STOP);
    let outcome = source.play(referee);
    let mut finding = (outcome.failure.as_ref()).map(|it| Finding::shrink(it, &source, referee));
    let saved = match (&mut finding, &args.save_failure) {
        (Some(finding), Some(path)) => finding.save(&host.files, path, &setup),
        _ => Ok(()),
    };
    let report = Report {
        setup: &setup,
        source: &source,
        outcome: &outcome,
        finding,
        reach: (args.coverage).then(|| Reach::of(setup.program(args.edition), &outcome.coverage)),
    };
    let text = if args.json {
        json::render(&report)
    } else {
        text::render(&report)
    };
    console::say(text)?;
    saved.map(|()| report.verdict())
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

    fn campaign(&self, started: Instant) -> Campaign {
        Campaign {
            seed: self.seed.unwrap_or(DEFAULT_SEED),
            // One listing cannot be both editions.
            edition: self
                .edition
                .or(self.listing.as_ref().map(|_| Edition::Original)),
            length: self.games.map_or(SHORT_CAMPAIGN, NonZeroUsize::get),
            hurried_since: self.games.is_none().then_some(started),
        }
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
    /// How many games there are to play.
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
        let outcome = referee.run(games, |so_far| {
            bar.set_message(so_far.events.to_string());
            bar.set_position(so_far.games as u64);
        });
        bar.finish_and_clear();
        outcome
    }
}

impl Campaign {
    fn records(self) -> impl Iterator<Item = Record> + Send {
        let is_late = move || {
            self.hurried_since
                .is_some_and(|start| start.elapsed() > LAST_START)
        };
        (0..self.length)
            .take_while(move |&index| index == 0 || !is_late())
            .zip(Games::new(self.seed, self.edition))
            .map(|(_, record)| record)
    }

    /// Has a short campaign's shrinking stopped when its time is up.
    fn set_alarm(self) {
        if let Some(start) = self.hurried_since {
            thread::spawn(move || {
                thread::sleep(LAST_SHRINK.saturating_sub(start.elapsed()));
                STOP.store(true, Relaxed);
            });
        }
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

/// The first Ctrl-C asks for the result so far. The second does not wait for it.
fn stop_on_ctrl_c() -> Result<()> {
    let mut asked = false;
    let handler = move || {
        if std::mem::replace(&mut asked, true) {
            std::process::exit(130);
        }
        STOP.store(true, Relaxed);
    };
    ctrlc::set_handler(handler).context("cannot catch Ctrl-C")
}
