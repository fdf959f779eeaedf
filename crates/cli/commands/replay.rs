//! `draughts replay`: a game record to its last screen, or to its trace.

use std::path::PathBuf;

use anyhow::{Context, Result};
use draughts_harness::{EventKind, trace};

use super::Verdict;
use crate::engines::EngineArgs;
use crate::{console, records, screenshot, text_screen};

#[derive(clap::Args)]
pub(super) struct Args {
    /// A game record
    game: PathBuf,
    /// Print the trace instead: one JSON object an event
    #[arg(long)]
    json: bool,
    /// Also save the last screen as an image
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    #[command(flatten)]
    engine: EngineArgs,
}

pub(super) fn run(args: Args) -> Result<Verdict> {
    let record = records::read(&args.game)?;
    let engines = args.engine.engines()?;
    let mut engine = engines.start(record.edition, record.seed)?;
    let mut asked = 0;
    let mut last = None;
    for event in trace(&mut *engine, &record.answers) {
        let event =
            event.with_context(|| format!("cannot replay {} ({engines})", args.game.display()))?;
        asked += usize::from(event.kind == EventKind::Input);
        if args.json {
            console::say(serde_json::to_string(&event)?)?;
        }
        last = Some(event);
    }
    if let Some(path) = &args.png {
        engine.run_for(screenshot::EXPOSURE)?;
        screenshot::save(path, &screenshot::picture(engine.view()))?;
    }
    if let Some(event) = last.filter(|_| !args.json) {
        console::say(text_screen::for_stdout(&event.screen.0))?;
    }
    if asked < record.answers.len() {
        console::note(format_args!(
            "the program stopped after {asked} of the record's {} answers",
            record.answers.len()
        ));
    }
    Ok(Verdict::Fine)
}
