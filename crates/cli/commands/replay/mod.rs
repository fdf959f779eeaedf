//! `draughts replay`: a game record to its last screen, its trace or a film, with reasons if asked.

mod account;
mod film;
mod player;

use std::path::PathBuf;

use anyhow::{Context, Result};
use draughts_app::play::{self, Engines};
use draughts_app::{Host, ui};
use draughts_harness::{Event, EventKind};
use serde::Serialize;
use zx81::LOCKING_TIME;

use self::account::{Account, Remarks};
use self::film::Film;
use self::player::Player;
use super::Verdict;
use crate::host::Desktop;
use crate::load::EngineArgs;
use crate::output::{self, Output};
use crate::{console, screenshot};

#[derive(clap::Args)]
pub(super) struct Args {
    /// A game record
    game: PathBuf,
    /// Print the trace instead: one JSON object an event
    #[arg(long)]
    json: bool,
    /// Say why the computer made each move, and name each bug as it strikes
    #[arg(long)]
    explain: bool,
    /// Also save the last screen as an image
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Also save the whole game as a looping film
    #[arg(long, value_name = "FILE")]
    gif: Option<PathBuf>,
    #[command(flatten)]
    engine: EngineArgs,
}

/// A line of the trace.
#[derive(Serialize)]
struct Traced<'a> {
    #[serde(flatten)]
    event: &'a Event,
    #[serde(flatten)]
    remarks: &'a Remarks,
}

pub(super) fn run(args: Args) -> Result<Verdict> {
    let host = Desktop::new(&args.engine.machine);
    let record = play::read_record(&*host, &args.game)?;
    if !args.engine.is_explicit() {
        play::require_edition(&args.game.display().to_string(), &record)?;
    }
    let engines: Engines = match args.engine.engines(&*host)? {
        Engines::Emulator(computer, listing) => {
            Engines::Emulator(computer.without_waiting()?, listing)
        }
        Engines::Port => Engines::Port,
    };
    for path in args.png.iter().chain(&args.gif) {
        Output::Picture.check(&host.files, path)?;
    }
    if let (Some(png), Some(gif)) = (&args.png, &args.gif) {
        output::check_apart(png, gif)?;
    }
    let glyphs = host.assets().glyphs();
    let mut film: Option<Film> = args.gif.as_ref().map(|_| Film::new(glyphs)).transpose()?;
    let mut account: Option<Account> = (args.explain && !args.json).then(Account::default);
    let mut player = Player::start(&*host, &engines, &record)?;
    let mut answers = record.answers.iter();
    let last: Event = loop {
        let cannot_replay = || format!("cannot replay {} ({engines})", args.game.display());
        let (event, remarks) = player.next_event().with_context(cannot_replay)?;
        film.iter_mut().try_for_each(|film| film.add(&event))?;
        account
            .iter_mut()
            .try_for_each(|account| account.event(&remarks))?;
        if args.json {
            let remarks: &Remarks = if args.explain {
                &remarks
            } else {
                &Remarks::default()
            };
            console::say(serde_json::to_string(&Traced {
                event: &event,
                remarks,
            })?)?;
        }
        let answer = match event.kind {
            EventKind::Pause => continue,
            EventKind::Stop => None,
            EventKind::Input => answers.next(),
        };
        let Some(answer) = answer else { break event };
        account
            .iter_mut()
            .try_for_each(|account| account.answer(event.line, answer))?;
        player.answer(answer);
    };
    if let Some(path) = &args.png {
        let engine = player.engine();
        engine.run_for(LOCKING_TIME)?;
        screenshot::save(&host.files, path, &ui::picture_of(engine.view(), glyphs))?;
    }
    if let Some((path, film)) = args.gif.zip(film) {
        Output::Picture.write(&host.files, &path, &film.finish()?)?;
    }
    if let Some(mut account) = account {
        account.finish()?;
        console::say("")?;
    }
    if !args.json {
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
