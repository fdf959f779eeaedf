//! `draughts diff`: the port against the listing on the emulator.

mod args;
mod campaign;
mod coverage;
mod expect;
mod finding;
mod json;
mod kinship;
mod port;
mod setup;
mod sides;
mod source;
mod stop;
mod text;
mod trouble;
mod window;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use draughts_app::diff::verdict::Comparison;
use draughts_app::{Host, play};
use draughts_harness::Record;
use draughts_harness::diff::Outcome;
use draughts_port::Edition;

use super::Verdict;
use crate::console;
use crate::host::Desktop;
use crate::window::Display;
pub(super) use args::Args;
use campaign::Campaign;
use coverage::CoverageSummary;
use expect::Effect;
use finding::Finding;
use setup::Setup;
use source::Source;

/// All that there is to tell.
struct Report<'a> {
    setup: &'a Setup,
    source: &'a Source,
    outcome: &'a Outcome,
    finding: Option<Finding>,
    /// What the lines of `--expect` change, once all other changes are known to agree.
    effect: Option<Effect<'a>>,
    coverage: Option<CoverageSummary>,
}

pub(super) fn run(args: Args) -> Result<Verdict> {
    let display = args.window.then(Display::connect);
    let host = Desktop::new(&args.machine);
    let files = read_records(&args, &*host)?;
    let whole = Setup::new(&*host, &args)?;
    if let Some(path) = &args.save_failure {
        host.files.check_output(path).context("--save-failure")?;
    }
    let source = if let Some(display) = display {
        let record = game_to_watch(&args, files, &whole)?;
        Source::Window(window::show(display?, &args.view, &host, &whole, record)?)
    } else if files.is_empty() {
        Source::Campaign(Campaign::new(&args, &whole)?)
    } else {
        Source::Files(files)
    };
    let setup: Setup = expect::take_back(&args.expect, &whole, &source.editions())?;
    let save_games = |played: usize| match (&source, &args.save_games) {
        (Source::Campaign(campaign), Some(folder)) => campaign.save(&host.files, folder, played),
        _ => Ok(()),
    };
    save_games(0)?;

    stop::on_ctrl_c()?;
    let outcome: Outcome = source.play(&setup);
    if outcome.games > source.length() {
        save_games(outcome.games)?;
    }
    let keep = (args.save_failure.as_deref()).map(|path| (&host.files, path));
    trouble::check(&outcome, &source, &setup, keep)?;
    let mut finding = (outcome.failure.as_ref()).map(|it| Finding::of(it, &source, &setup));
    let saved = match (&mut finding, keep) {
        (Some(finding), Some((files, path))) => finding.save(files, path, &setup),
        _ => Ok(()),
    };
    let wants_effect = !args.expect.is_empty() && finding.is_none() && !outcome.stopped;
    let report = Report {
        setup: &setup,
        source: &source,
        outcome: &outcome,
        finding,
        effect: (wants_effect.then(|| Effect::of(&whole, &source))).transpose()?,
        coverage: (args.coverage)
            .then(|| CoverageSummary::of(setup.program(source.editions()[0]), &outcome.coverage)),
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

fn read_records(args: &Args, host: &dyn Host) -> Result<Vec<(PathBuf, Record)>> {
    let read = |path: &PathBuf| {
        let mut record = play::read_record(host, path)?;
        record.edition = args.edition.unwrap_or(record.edition);
        Ok((path.clone(), record))
    };
    args.records.iter().map(read).collect()
}

fn game_to_watch(args: &Args, mut files: Vec<(PathBuf, Record)>, setup: &Setup) -> Result<Record> {
    ensure!(
        files.len() <= 1,
        "--window shows one game, not {}",
        files.len()
    );
    if let Some((_, record)) = files.pop() {
        return Ok(record);
    }
    let seed = (args.seed).map_or_else(|| Ok(fastrand::u16(..)), u16::try_from);
    let seed = (seed.ok()).context("with --window, --seed is the ZX81's SEED, from 0 to 65535")?;
    let edition: Option<Edition> = args.edition.or(setup.usual_edition());
    Ok(Record::new(edition.unwrap_or_default(), seed))
}

impl Report<'_> {
    /// The editions that the port played.
    fn editions(&self) -> Vec<Edition> {
        let mut editions: Vec<Edition> = self.source.editions();
        if matches!(self.source, Source::Campaign(_))
            && self.outcome.games + self.outcome.positions <= 1
        {
            editions.truncate(1);
        }
        editions
    }

    /// What was compared, now that it is known what another port left out.
    fn comparison(&self) -> Comparison {
        self.setup.comparison.after(self.outcome)
    }

    fn verdict(&self) -> Verdict {
        match (&self.finding, self.outcome.stopped) {
            (Some(_), _) => Verdict::Found,
            (None, true) => Verdict::Interrupted,
            (None, false) => Verdict::Fine,
        }
    }
}
