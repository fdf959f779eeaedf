//! Public tapes, run on both firmwares with no key pressed.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use draughts_harness::driver::{Driver, Signal};
use zx81::tape::{Format, Image};
use zx81::{CLOCK_HZ, Lack, Model, Picture};

use super::{original, paced};

const SECONDS: u64 = 15;

fn files_under(path: &Path) -> Vec<PathBuf> {
    let Ok(entries) = std::fs::read_dir(path) else {
        return vec![path.into()];
    };
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths.iter().flat_map(|path| files_under(path)).collect()
}

/// Each different program on the tapes in a folder.
fn programs(folder: &Path) -> Vec<(String, Image)> {
    let mut seen = HashSet::new();
    let mut programs = Vec::new();
    for path in files_under(folder) {
        let Some(format) = Format::of_path(&path).filter(|&it| it != Format::Wav) else {
            continue;
        };
        let tapes = format.read(&std::fs::read(&path).unwrap());
        for (number, tape) in (1..).zip(tapes.iter().flatten()) {
            if seen.insert(tape.image().bytes().to_vec()) {
                programs.push((
                    format!("{} #{number}", path.display()),
                    tape.image().clone(),
                ));
            }
        }
    }
    programs
}

struct Outcome {
    /// The picture, if it has stopped changing and is not blank.
    settled: Option<Picture>,
    needs_original: bool,
    lacks: Vec<Lack>,
}

fn outcome(booted: &Driver, image: &Image) -> Option<Outcome> {
    let mut driver = booted.clone();
    if image.autostart().is_none() && !image.variables().is_empty() {
        driver.start_at(image, 1).ok()?;
    } else {
        driver.start(image).ok()?;
    }
    let mut needs_original = false;
    let mut run = |driver: &mut Driver, t_states: u64| {
        let end = driver.machine().clock() + t_states;
        while let Some(signal) = driver.run(end.saturating_sub(driver.machine().clock())) {
            needs_original |= matches!(signal, Signal::Report(it) if it.needs_original_rom());
        }
        driver.machine().picture()
    };
    run(&mut driver, (SECONDS - 3) * CLOCK_HZ);
    driver.machine_mut().set_television(true);
    let picture = run(&mut driver, CLOCK_HZ / 2);
    let is_still = (0..7).all(|_| run(&mut driver, CLOCK_HZ * 5 / 14) == picture);
    Some(Outcome {
        settled: (is_still && picture != Picture::blank()).then_some(picture),
        needs_original,
        lacks: driver.machine().lacks(),
    })
}

/// Whether a program writes to 8-16K or calls it. A write counts only on the original, since a
/// program that crashes on our firmware may write anywhere.
fn is_for_an_add_on(theirs: &Outcome, ours: &Outcome) -> bool {
    let is_high = |lack: &Lack| matches!(lack, Lack::Routine(0x2000..) | Lack::Data(0x2000..));
    matches!(theirs.lacks[..], [Lack::LowRam(_), ..])
        || ours.needs_original && ours.lacks.iter().any(is_high)
}

#[test]
#[ignore = "needs the original ROM, and folders of tapes in FIRMWARE_TAPES"]
fn real_tapes_give_the_originals_picture() {
    let folders = std::env::var_os("FIRMWARE_TAPES").expect("point FIRMWARE_TAPES at some tapes");
    std::env::split_paths(&folders).for_each(|folder| compare_folder(&folder));
}

fn compare_folder(folder: &Path) {
    let machines = [original, paced].map(|boot| boot(Model::Zx81));
    let (mut all, mut plain, mut settled, mut same, mut refused) = (0, 0, 0, 0, 0);
    for (name, image) in programs(folder) {
        let [Some(theirs), Some(ours)] = machines.each_ref().map(|it| outcome(it, &image)) else {
            continue;
        };
        all += 1;
        if is_for_an_add_on(&theirs, &ours) {
            continue;
        }
        let differs = theirs.settled.is_some() && theirs.settled != ours.settled;
        plain += 1;
        settled += usize::from(theirs.settled.is_some());
        same += usize::from(theirs.settled.is_some() && !differs);
        refused += usize::from(ours.needs_original);
        if differs || ours.needs_original {
            let fault = if differs { "differs" } else { "report R" };
            eprintln!("{fault} {:04X?}: {name}", ours.lacks);
        }
    }
    eprintln!(
        "{}: {all} programs, {plain} for a plain 16K machine; {refused} of those end in report R; \
         {same} of the {settled} that reach a still screen give the original's picture",
        folder.display()
    );
    assert!(settled > 0 && same * 5 >= settled * 4);
    assert!(refused * 10 < plain);
}
