//! Plays a game on MAME's `ts1000`, from its cassette and through its keyboard.

use std::fs;
use std::io::ErrorKind;
use std::process::Command;

use anyhow::{Context, Result};
use draughts_harness::Record;
use draughts_harness::driver::Chord;
use zx81::Rom;
use zx81::tape::Image;

use super::Timing;

/// Debian installs it outside root's PATH.
const PLACES: [&str; 2] = ["mame", "/usr/games/mame"];
const FLAGS: &str = "ts1000 -noreadconfig -rompath . -ramsize 16K -cass game.p -video none -sound none \
    -nothrottle -skip_gameinfo -seconds_to_run 3600 -autoboot_script game.lua";

/// A Lua list of the keys, by their place in the matrix, that type a text and NEWLINE.
fn keys(text: &str) -> String {
    let chords = text
        .chars()
        .filter_map(Chord::typing)
        .chain([Chord::NEWLINE]);
    list(chords.map(|chord| list(chord.keys().map(|key| (key as u8).to_string()))))
}

fn list(items: impl Iterator<Item = String>) -> String {
    format!("{{{}}}", items.collect::<Vec<_>>().join(","))
}

/// Gives `None` if MAME is not installed.
pub(super) fn play(rom: &Rom, program: &[u8], game: &Record) -> Result<Option<Timing>> {
    let folder = tempfile::tempdir()?;
    let script = format!(
        "load_command = {}\nseed = {}\nanswers = {}\n{}",
        keys("J\"\""),
        game.seed,
        list(game.answers.iter().map(|answer| keys(answer.as_str()))),
        include_str!("mame.lua")
    );
    fs::create_dir(folder.path().join("ts1000"))?;
    fs::write(folder.path().join("ts1000/zx81a.rom"), rom.bytes())?;
    fs::write(
        folder.path().join("game.p"),
        Image::from_program(program, Some(9420))?.bytes(),
    )?;
    fs::write(folder.path().join("game.lua"), script)?;

    for place in PLACES {
        let mut mame = Command::new(place);
        mame.args(FLAGS.split(' '))
            .current_dir(&folder)
            .env("SDL_VIDEODRIVER", "dummy");
        match mame.output() {
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            output => {
                let output = output?;
                let timing = timing(&String::from_utf8_lossy(&output.stdout));
                return timing
                    .map(Some)
                    .with_context(|| format!("MAME did not finish the game: {output:?}"));
            }
        }
    }
    Ok(None)
}

fn timing(output: &str) -> Option<Timing> {
    let mut figures = output
        .lines()
        .find_map(|line| line.strip_prefix("played "))?
        .split(' ');
    Some(Timing {
        zx81_seconds: figures.next()?.parse().ok()?,
        cpu_seconds: figures.next()?.parse().ok()?,
        last_seed: figures.next()?.parse().ok()?,
    })
}
