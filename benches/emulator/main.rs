//! ZX81 seconds for each second of one core: `cargo bench --bench emulator`.
//!
//! With `DRAUGHTS_ROM` it times that ROM too, and MAME on the same ROM if MAME is installed.

mod mame;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use cpu_time::ThreadTime;
use draughts_harness::LoadedListing;
use draughts_harness::basic::tokenise;
use draughts_harness::{Record, trace};
use draughts_port::Edition;
use zx81::{CLOCK_HZ, Model, Rom};

/// How often MAME and the emulator each take a turn, so that both meet the same load on the computer.
const TURNS: usize = 3;
/// CPU seconds for which the emulator repeats its game in a turn. MAME needs more to play it once.
const SHORTEST_TURN: f64 = 4.0;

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

    fn add(&mut self, later: &Self) {
        self.zx81_seconds += later.zx81_seconds;
        self.cpu_seconds += later.cpu_seconds;
        self.last_seed = later.last_seed;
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
        if path
            .extension()
            .is_some_and(|extension| extension == "game")
        {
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

    compare_with_mame(&original)
}

/// MAME runs its TS1000 at 50 Hz, and would need a quarter of an hour for all the games.
fn compare_with_mame(original: &Rom) -> Result<()> {
    let game = record(Path::new("tests/screen/midgame.game"))?;
    let (mut all_ours, mut all_theirs) = (Timing::default(), Timing::default());
    for _ in 0..TURNS {
        let Some(theirs) = mame::play(original, &program(game.edition)?, &game)? else {
            println!("Install MAME to time it too.");
            return Ok(());
        };
        theirs.print("MAME, original ROM, midgame.game, 50 Hz");
        let mut ours = Timing::default();
        // Each time is on a new machine, which has recorded no frames yet.
        while ours.cpu_seconds < SHORTEST_TURN {
            ours.add(&play(original, Model::Zx81, std::slice::from_ref(&game))?);
        }
        ours.print("this emulator, the same, repeated");
        ensure!(
            theirs.last_seed == ours.last_seed,
            "MAME played a different game"
        );
        all_ours.add(&ours);
        all_theirs.add(&theirs);
    }
    let (ours, theirs) = (all_ours.speed(), all_theirs.speed());
    println!(
        "{ours:.0} against {theirs:.1} is {:.1} times MAME.",
        ours / theirs
    );
    Ok(())
}
