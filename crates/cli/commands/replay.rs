//! `draughts replay`: a game record to its last screen or its trace, with the reasons if asked.

use std::path::PathBuf;

use anyhow::{Context, Result};
use draughts_app::play::{self, Engines};
use draughts_app::{Host, explanation, load, ui};
use draughts_harness::diff::ComputerMove;
use draughts_harness::driver::EmulatorEngine;
use draughts_harness::{Engine, Event, EventKind, Fault, PortEngine, Record};
use draughts_port::{Answer, Ending, Prompt, Wait};
use serde::Serialize;

use super::Verdict;
use crate::host::Desktop;
use crate::load::EngineArgs;
use crate::{console, screenshot};
use draughts_app::explanation::{Why, paragraph};

const PLAYER: &str = "You:      ";
const COMPUTER: &str = "Computer: ";

#[derive(clap::Args)]
pub(super) struct Args {
    /// A game record
    game: PathBuf,
    /// Print the trace instead: one JSON object an event
    #[arg(long)]
    json: bool,
    /// Say why the computer made each move
    #[arg(long)]
    explain: bool,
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
    let mut replay = Replay::start(&*host, &engines, &record)?;
    let mut answers = record.answers.iter();
    // The answers since the computer last moved.
    let mut typed = String::new();
    let last = loop {
        let cannot_replay = || format!("cannot replay {} ({engines})", args.game.display());
        let (event, why) = replay.next_event().with_context(cannot_replay)?;
        let why = why.filter(|_| args.explain);
        if args.json {
            console::say(serde_json::to_string(&Traced { event: &event, why })?)?;
        } else if let Some(why) = why {
            tell(&mut typed, &why.text(COMPUTER))?;
        } else if args.explain && replay.has_conceded() {
            let reason = paragraph(explanation::CONCESSION, COMPUTER.len());
            tell(
                &mut typed,
                &format!("{COMPUTER}no move (line 2440)\n{reason}"),
            )?;
        }
        match event.kind {
            EventKind::Pause => {}
            EventKind::Stop => break event,
            EventKind::Input => {
                let Some(answer) = answers.next() else {
                    break event;
                };
                typed += &Record::entry(Some(Prompt::To), answer);
                replay.answer(answer);
            }
        }
    };
    if let Some(path) = &args.png {
        let engine = replay.shown();
        engine.run_for(screenshot::EXPOSURE)?;
        let picture = ui::picture_of(engine.view(), host.assets().glyphs());
        screenshot::save(&host.files, path, &picture)?;
    }
    if !args.json {
        if args.explain {
            tell(&mut typed, "")?;
        }
        console::show_screen(&last.screen.0)?;
    }
    if answers.len() > 0 {
        console::note(format_args!(
            "the program stopped after {} of the record's {} answers",
            record.answers.len() - answers.len(),
            record.answers.len()
        ));
    }
    Ok(Verdict::Fine)
}

/// Prints what the player has typed, if anything, and then what came of it.
fn tell(typed: &mut String, reply: &str) -> Result<()> {
    if !typed.is_empty() {
        console::say(format_args!(
            "{PLAYER}{}",
            std::mem::take(typed).trim_start()
        ))?;
    }
    Ok(console::say(reply)?)
}

/// A line of the trace.
#[derive(Serialize)]
struct Traced<'a> {
    #[serde(flatten)]
    event: &'a Event,
    #[serde(skip_serializing_if = "Option::is_none")]
    why: Option<Why>,
}

/// A game on the emulator, if that was asked for, and on the port, which knows the reasons.
struct Replay {
    port: PortEngine,
    emulator: Option<EmulatorEngine>,
    /// Whether the port's reasons are those of the listing that runs.
    is_published: bool,
}

impl Replay {
    fn start(host: &dyn Host, engines: &Engines, record: &Record) -> Result<Self> {
        let listing = engines.load(host.assets(), record.edition)?;
        let is_published = match &listing {
            Some(listing) => listing.program() == load::edition(host.assets(), record.edition)?,
            None => true,
        };
        Ok(Self {
            port: PortEngine::new(record.edition, record.seed),
            emulator: listing.map(|it| it.start(record.seed)),
            is_published,
        })
    }

    fn next_event(&mut self) -> Result<(Event, Option<Why>), Fault> {
        let ports = self.port.next_event();
        let decision = self.port.moment().and_then(|it| it.decision.clone());
        let ports_move = decision.as_ref().map(ComputerMove::from);
        let (event, made) = match &mut self.emulator {
            Some(emulator) => {
                let (event, made) = emulator.next_event_and_move();
                // A tape may start the published program in some other way.
                self.is_published &= event == ports && made == ports_move;
                (event, made)
            }
            None => (ports, ports_move),
        };
        let decision = decision.filter(|_| self.is_published);
        Ok((event?, made.map(|made| Why { made, decision })))
    }

    fn answer(&mut self, answer: &Answer) {
        self.port.answer(answer);
        self.emulator.iter_mut().for_each(|it| it.answer(answer));
    }

    fn has_conceded(&self) -> bool {
        let wait = self.port.moment().map(|it| it.wait);
        self.is_published && wait == Some(Wait::Stop(Ending::Conceded))
    }

    fn shown(&mut self) -> &mut dyn Engine {
        match &mut self.emulator {
            Some(emulator) => emulator,
            None => &mut self.port,
        }
    }
}
