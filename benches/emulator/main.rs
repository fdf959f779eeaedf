//! ZX81 seconds for each second of one core: `cargo bench --bench emulator`.
//!
//! With `DRAUGHTS_ROM` it times that ROM too, and MAME on the same ROM if MAME is installed.

mod mame;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use cpu_time::ThreadTime;
use draughts_harness::basic::tokenise;
use draughts_harness::driver::LoadedListing;
use draughts_harness::{Record, trace};
use draughts_port::Edition;
use zx81::{CLOCK_HZ, Model, Rom};

/// What playing some games took, and where the last one ended.
#[derive(Default)]
struct Timing {
    zx81_seconds: f64,
    cpu_seconds: f64,
    last_seed: u16,
}

impl Timing {
    fn speed(&self) -> f64 {
        self.zx81_seconds / self.cpu_seconds
    }

    fn print(&self, label: &str) {
        let Self {
            zx81_seconds,
            cpu_seconds,
            ..
        } = self;
        println!(
            "{label:<46}{zx81_seconds:>8.0}{cpu_seconds:>8.2}{:>8.0}",
            self.speed()
        );
    }
}

fn program(edition: Edition) -> Result<Vec<u8>> {
    let text = match edition {
        Edition::Original => include_str!("../../listings/draughts.bas"),
        _ => include_str!("../../listings/draughts-repaired.bas"),
    };
    let program = tokenise(text, None)
        .ok()
        .context("the listing has errors")?;
    Ok(program.bytes().to_vec())
}

fn record(path: &Path) -> Result<Record> {
    Ok(fs::read_to_string(path)?.parse()?)
}

/// Times games from RUN to their last event, typing included.
fn play(rom: &Rom, model: Model, games: &[Record]) -> Result<Timing> {
    let mut timing = Timing::default();
    for game in games {
        let mut engine = LoadedListing::new(rom, model, &program(game.edition)?)?.start(game.seed);
        let (clock, began) = (engine.machine().clock(), ThreadTime::now());
        for event in trace(&mut engine, &game.answers) {
            timing.last_seed = event?.seed;
        }
        timing.cpu_seconds += began.elapsed().as_secs_f64();
        timing.zx81_seconds += (engine.machine().clock() - clock) as f64 / CLOCK_HZ as f64;
    }
    Ok(timing)
}

fn main() -> Result<()> {
    let mut games = Vec::new();
    for entry in fs::read_dir("tests/games")? {
        let path = entry?.path();
        if path.extension().is_some_and(|it| it == "game") {
            games.push(record(&path)?);
        }
    }
    let all = format!("{} recorded games, 60 Hz", games.len());
    println!("{:<46}{:>8}{:>8}{:>8}", "", "ZX81 s", "CPU s", "speed");
    let built_in = Rom::new(include_bytes!("../../roms/builtin.rom"))?;
    play(&built_in, Model::Ts1000, &games)?.print(&format!("built-in firmware, {all}"));

    let Some(path) = std::env::var_os("DRAUGHTS_ROM") else {
        println!("Set DRAUGHTS_ROM to time the original ROM, and MAME.");
        return Ok(());
    };
    let original = Rom::new(&fs::read(path).context("cannot read DRAUGHTS_ROM")?)?;
    play(&original, Model::Ts1000, &games)?.print(&format!("original ROM, {all}"));

    // MAME runs its TS1000 at 50 Hz, and would need a quarter of an hour for all the games.
    let game = record(Path::new("tests/screen/midgame.game"))?;
    let ours = play(&original, Model::Zx81, std::slice::from_ref(&game))?;
    ours.print("original ROM, midgame.game, 50 Hz");
    match mame::play(&original, &program(game.edition)?, &game)? {
        Some(theirs) => {
            anyhow::ensure!(
                theirs.last_seed == ours.last_seed,
                "MAME played a different game"
            );
            theirs.print("MAME, the same ROM and game");
            println!("That is {:.0} times MAME.", ours.speed() / theirs.speed());
        }
        None => println!("Install MAME to time it too."),
    }
    Ok(())
}
