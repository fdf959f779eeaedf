//! `draughts replay`: a game record to its last screen, or to its trace.

use std::path::PathBuf;

use anyhow::{Context, Result};
use draughts_app::play::{self, Engines};
use draughts_app::{Host, ui};
use draughts_harness::{EventKind, trace};

use super::Verdict;
use crate::host::Desktop;
use crate::load::EngineArgs;
use crate::{console, screenshot};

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
    let host = Desktop::new(&args.engine.machine);
    let record = play::read_record(&*host, &args.game)?;
    let engines = match args.engine.engines(&*host)? {
        Engines::Emulator(computer, listing) => {
            Engines::Emulator(computer.without_waiting()?, listing)
        }
        Engines::Port => Engines::Port,
    };
    if let Some(path) = &args.png {
        host.files.check_output(path)?;
    }
    let mut engine = engines.start(host.assets(), &record)?;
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
        screenshot::save(
            &host.files,
            path,
            &ui::picture_of(engine.view(), host.assets().glyphs()),
        )?;
    }
    if let Some(event) = last.filter(|_| !args.json) {
        console::show_screen(&event.screen.0)?;
    }
    if asked < record.answers.len() {
        console::note(format_args!(
            "the program stopped after {asked} of the record's {} answers",
            record.answers.len()
        ));
    }
    Ok(Verdict::Fine)
}
