//! The firmware takes the original's time, unless its waiting is switched off.

use std::ops::Range;

use draughts_harness::LoadedListing;
use draughts_harness::basic::tokenise;
use draughts_harness::driver::Driver;
use draughts_harness::{Event, Record, trace};
use zx81::{CLOCK_HZ, Machine, Model, Rom, Stop};

use super::case::{comes_to_rest, remark, start, text};
use super::loops::{FIRST_LINE, LAST_LINE, timed_loop};
use super::{edition_3, original, paced, paced_rom, recording, seeds, unpaced_rom};
use crate::support::repo;

const RECORDED_LOOPS: Range<u64> = 0..96;
const RECORDED_GAMES: [&str; 4] = ["original-03", "original-07", "original-10", "original-14"];
const PPC: u16 = 16391;
/// A spare system variable.
const BELL: u16 = 0x407B;
/// How tapes enter their machine code. What follows the call must cost nothing before it.
const ENTERING_LINES: [&str; 7] = [
    "RAND USR 16514",
    "GOTO USR 16514",
    "PRINT USR 16514",
    "LET A=USR 16514",
    "IF USR 16514 THEN STOP",
    "RAND USR VAL \"16514\"",
    "RAND USR 16514+SIN 1*EXP 2+ATN 3",
];

/// What was timed, and the frames that it took.
type Timing = (String, f64);

fn frames(t_states: u64, model: Model) -> f64 {
    t_states as f64 / model.frame() as f64
}

fn clock_at_line(machine: &mut Machine, line: u16) -> Option<u64> {
    machine.watch(PPC + 1, true);
    let end = machine.clock() + 300 * CLOCK_HZ;
    while let Stop::Wrote(at) = machine.run(end.saturating_sub(machine.clock())) {
        if at == PPC + 1 && [machine.peek(PPC), machine.peek(at)] == line.to_le_bytes() {
            return Some(machine.clock());
        }
    }
    None
}

/// The seeds take each kind of loop through both modes on both machines.
fn time_loops(boot: fn(Model) -> Driver, seeds: Range<u64>) -> Vec<Timing> {
    let machines = [Model::Zx81, Model::Ts1000].map(boot);
    let time = |seed: u64| {
        let mode = ["FAST", "SLOW"][seed as usize / 8 % 2];
        let mut driver = machines[seed as usize / 16 % 2].clone();
        let (kind, listing) = timed_loop(seed, mode);
        start(&mut driver, &listing);
        let machine = driver.machine_mut();
        let [began, ended] = [FIRST_LINE, LAST_LINE]
            .map(|line| clock_at_line(machine, line).unwrap_or_else(|| panic!("{listing}")));
        let model = machine.model();
        let name = format!("{seed} {kind} {mode} {model:?}");
        (name, frames(ended - began, model))
    };
    seeds.map(time).collect()
}

/// From the start of each of [`ENTERING_LINES`] to its machine code, in hundredths of a frame.
fn time_entries(boot: fn(Model) -> Driver) -> Vec<Timing> {
    let booted = boot(Model::Zx81);
    // LD (BELL),A; JR $
    let code = remark(b"\x32\x7B\x40\x18\xFE");
    let time = |line: &str| {
        let mut driver = booted.clone();
        start(&mut driver, &format!("1 {code}\n2 FAST\n3 {line}"));
        let machine = driver.machine_mut();
        let began = clock_at_line(machine, 3).unwrap();
        machine.watch(BELL, true);
        assert!((0..100).any(|_| machine.run(CLOCK_HZ) == Stop::Wrote(BELL)));
        let hundredths = frames(100 * (machine.clock() - began), Model::Zx81);
        (line.into(), hundredths)
    };
    ENTERING_LINES.map(time).into()
}

fn play(rom: &Rom, game: &str) -> (Vec<Event>, f64) {
    let read = |path: &str| std::fs::read_to_string(repo(path)).unwrap();
    let record: Record = read(&format!("tests/games/{game}.game")).parse().unwrap();
    let program = tokenise(&read("listings/draughts.bas"), None).unwrap();
    let model = Model::Ts1000;
    let mut engine = LoadedListing::new(rom, model, program.bytes())
        .unwrap()
        .start(record.seed);
    let began = engine.machine().clock();
    let events = trace(&mut engine, &record.answers).map(Result::unwrap);
    (
        events.collect(),
        frames(engine.machine().clock() - began, model),
    )
}

fn time_games(rom: &Rom) -> Vec<Timing> {
    let time = |game: &str| (game.into(), play(rom, game).1);
    RECORDED_GAMES.map(time).into()
}

fn recorded(name: &str) -> Vec<Timing> {
    let timing = |line: String| {
        let (name, frames) = line.split_once('\t').unwrap();
        (name.into(), frames.parse().unwrap())
    };
    recording::read(name).into_iter().map(timing).collect()
}

fn assert_within(tolerance: f64, ours: &[Timing], theirs: &[Timing]) {
    assert_eq!(ours.len(), theirs.len());
    let mut ratios: Vec<_> = (ours.iter().zip(theirs))
        .map(|((name, ours), (their_name, theirs))| {
            assert_eq!(name, their_name);
            (ours / theirs, name)
        })
        .collect();
    ratios.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (least, most) = (ratios[0], ratios[ratios.len() - 1]);
    eprintln!("of the original's time: from {least:.3?} to {most:.3?}");
    assert!(least.0 > 1.0 - tolerance && most.0 < 1.0 + tolerance);
}

#[test]
fn loops_take_the_recorded_time_to_within_6_percent() {
    let ours = time_loops(paced, RECORDED_LOOPS);
    assert_within(0.06, &ours, &recorded("loops.tsv"));
}

#[test]
fn draughts_takes_the_recorded_time_to_within_6_percent() {
    assert_within(0.06, &time_games(&paced_rom()), &recorded("games.tsv"));
}

/// A program that has just loaded may have to set up its display before the next frame begins.
#[test]
fn machine_code_is_entered_no_later_than_on_the_original() {
    let theirs = recorded("usr.tsv");
    assert_eq!(theirs.len(), ENTERING_LINES.len());
    for ((line, ours), (_, theirs)) in time_entries(paced).into_iter().zip(theirs) {
        assert!(ours <= theirs, "{line}: {ours} against {theirs}");
    }
}

#[test]
#[ignore = "takes several seconds, so it is left to .ci/run"]
fn slow_the_switch_saves_time_and_changes_no_event() {
    for game in RECORDED_GAMES {
        let [(waiting, slow), (hurrying, quick)] =
            [paced_rom(), unpaced_rom()].map(|rom| play(&rom, game));
        assert!(waiting.len() > 40 && waiting == hurrying, "{game}");
        eprintln!("{game}: {quick:.0} frames without waiting, and {slow:.0} with");
        assert!(quick < 0.6 * slow, "{game}");
    }
}

#[test]
fn a_program_that_times_itself_sees_the_originals_frames() {
    let mut driver = paced(Model::Zx81);
    start(
        &mut driver,
        "10 POKE 16437,255\n20 POKE 16436,255\n30 FOR I=1 TO 100\n40 PRINT AT 0,0;I\n50 NEXT I\n\
         60 PRINT 65535-PEEK 16436-256*PEEK 16437",
    );
    assert!(comes_to_rest(&mut driver, 100));
    let frames: u32 = text(&driver.screen().0[1]).parse().unwrap();
    assert!(frames.abs_diff(2400) < 120, "{frames}");
}

#[test]
#[ignore = "needs the original ROM"]
fn fresh_loops_take_the_originals_time_to_within_6_percent() {
    let [ours, theirs] = [paced, original].map(|boot| time_loops(boot, seeds(1000..3000)));
    assert_within(0.06, &ours, &theirs);
}

#[test]
#[ignore = "needs the original ROM"]
fn the_recorded_times_are_the_originals() {
    for (name, timings) in [
        ("loops.tsv", time_loops(original, RECORDED_LOOPS)),
        ("games.tsv", time_games(&edition_3())),
        ("usr.tsv", time_entries(original)),
    ] {
        let line = |(name, frames): &Timing| format!("{name}\t{frames:.2}");
        recording::check_or_renew(name, &Vec::from_iter(timings.iter().map(line)));
    }
}
