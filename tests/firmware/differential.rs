//! Made-up programs and sessions must go the same way on both firmwares, step by step.

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::ops::Range;

use draughts_harness::driver::Driver;
use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use serde::{Deserialize, Serialize};
use zx81::Model;

use super::case::{Case, Changes};
use super::programs::{probing_program, program};
use super::{builtin, original, paced, recording, seeds, sessions::session};
use crate::support::repo;

/// The ZX81 seconds that a step may take. One that takes longer ends its case.
const PATIENCE: u64 = 60;

/// A case, and how it went on the original ROM.
#[derive(Serialize, Deserialize)]
struct Recording {
    #[serde(flatten)]
    case: Case,
    steps: Vec<Changes>,
}

impl Recording {
    fn of(case: Case, original: &Driver) -> Self {
        let steps = case.observe(original, PATIENCE);
        Self { case, steps }
    }

    fn difference(mut self, builtin: &Driver) -> Option<String> {
        self.case.typing.truncate(self.steps.len().checked_sub(1)?);
        let ours = self.case.observe(builtin, PATIENCE);
        let at = (0..self.steps.len()).find(|&at| ours.get(at) != Some(&self.steps[at]))?;
        let (theirs, ours) = (&self.steps[at], ours.get(at).cloned().unwrap_or_default());
        let only = |these: &Changes, those: &Changes| -> Changes {
            let alone = these.iter().filter(|line| !those.contains(line));
            alone.cloned().collect()
        };
        Some(format!(
            "{}typing {:?}\noriginal {:?}\nbuilt-in {:?}\n",
            self.case.listing,
            &self.case.typing[..at],
            only(theirs, &ours),
            only(&ours, theirs),
        ))
    }
}

/// With the original at hand, a case that differs is cut down before it is shown.
fn assert_all_match(
    recordings: impl Iterator<Item = Recording>,
    builtin: &Driver,
    at_least: usize,
    original: Option<&Driver>,
) {
    let (mut cases, mut steps, mut failures) = (0, 0, 0);
    for recording in recordings {
        cases += usize::from(!recording.steps.is_empty());
        steps += recording.steps.len();
        let case = recording.case.clone();
        let Some(mut difference) = recording.difference(builtin) else {
            continue;
        };
        if let Some(original) = original {
            let compare = |case: &Case| Recording::of(case.clone(), original).difference(builtin);
            difference = compare(&case.shrunk(|case| compare(case).is_some())).unwrap();
        }
        eprintln!("{difference}");
        failures += 1;
        assert!(failures < 10, "and perhaps more");
    }
    eprintln!("{cases} cases, {steps} steps");
    assert_eq!(failures, 0, "cases that differ");
    assert!(cases >= at_least, "only {cases} cases ran");
}

fn path(name: &str) -> std::path::PathBuf {
    recording::path(&format!("{name}.jsonl.gz"))
}

fn recorded(name: &str) -> impl Iterator<Item = Recording> {
    let lines = BufReader::new(GzDecoder::new(File::open(path(name)).unwrap())).lines();
    lines.map(|line| serde_json::from_str(&line.unwrap()).unwrap())
}

fn compare_afresh(make: fn(u64) -> Case, seeds: Range<u64>) {
    let original = original(Model::Zx81);
    let most = seeds.clone().count() * 9 / 10;
    let recordings = seeds.map(|seed| Recording::of(make(seed), &original));
    assert_all_match(recordings, &builtin(Model::Zx81), most, Some(&original));
}

/// The corners that chance would not find, from `corners.txt`.
fn corners() -> Vec<Case> {
    let text = std::fs::read_to_string(repo("tests/firmware/corners.txt")).unwrap();
    let case = |paragraph: &str| {
        let mut case = Case::default();
        for line in paragraph.lines().filter(|line| !line.starts_with('#')) {
            match line.strip_prefix("> ") {
                Some(keys) => case.typing.push(keys.replace('~', "\n").replace('_', " ")),
                None => case.listing += &format!("{line}\n"),
            }
        }
        case
    };
    text.split("\n\n").skip(1).map(case).collect()
}

const RECORDED_PROGRAMS: u64 = 600;
const RECORDED_PROBES: u64 = 200;
const RECORDED_SESSIONS: u64 = 60;

#[test]
fn programs_go_as_recorded() {
    assert_all_match(
        recorded("programs"),
        &builtin(Model::Zx81),
        RECORDED_PROGRAMS as usize * 9 / 10,
        None,
    );
}

#[test]
fn programs_see_the_recorded_system_variables() {
    for boot in [builtin, paced] {
        let most = RECORDED_PROBES as usize * 9 / 10;
        assert_all_match(recorded("probes"), &boot(Model::Zx81), most, None);
    }
}

#[test]
fn sessions_go_as_recorded() {
    assert_all_match(
        recorded("sessions"),
        &builtin(Model::Zx81),
        RECORDED_SESSIONS as usize,
        None,
    );
}

#[test]
fn corners_go_as_recorded() {
    assert_all_match(
        recorded("corners"),
        &builtin(Model::Zx81),
        corners().len(),
        None,
    );
}

/// With pace kept there is no cache, and the arithmetic takes the long way.
#[test]
fn keeping_pace_changes_nothing_but_the_time() {
    let cases = recorded("programs").take(100).chain(recorded("corners"));
    assert_all_match(cases, &paced(Model::Zx81), 140, None);
}

#[test]
#[ignore = "needs the original ROM"]
fn fresh_programs_go_as_on_the_original() {
    compare_afresh(program, seeds(1000..4000));
    compare_afresh(probing_program, seeds(4000..6000));
}

#[test]
#[ignore = "needs the original ROM"]
fn fresh_sessions_go_as_on_the_original() {
    compare_afresh(session, seeds(1000..1300));
}

/// With `FIRMWARE_RECORD=1` this writes the recordings instead.
#[test]
#[ignore = "needs the original ROM"]
fn recordings_are_what_the_original_does() {
    let original = original(Model::Zx81);
    let sets: [(_, Vec<_>); 4] = [
        ("corners", corners()),
        ("programs", (0..RECORDED_PROGRAMS).map(program).collect()),
        (
            "probes",
            (0..RECORDED_PROBES).map(probing_program).collect(),
        ),
        ("sessions", (0..RECORDED_SESSIONS).map(session).collect()),
    ];
    let json = |recording| serde_json::to_string::<Recording>(&recording).unwrap();
    for (name, cases) in sets {
        let fresh = cases
            .into_iter()
            .map(|case| json(Recording::of(case, &original)));
        if recording::is_wanted() {
            let mut file = GzEncoder::new(File::create(path(name)).unwrap(), Compression::best());
            fresh.for_each(|line| writeln!(file, "{line}").unwrap());
            file.finish().unwrap();
        } else {
            assert!(fresh.eq(recorded(name).map(json)), "{name} is out of date");
        }
    }
}

#[test]
#[ignore = "needs the original ROM"]
fn corners_go_as_on_the_original() {
    let original = original(Model::Zx81);
    let recordings = corners()
        .into_iter()
        .map(|case| Recording::of(case, &original));
    assert_all_match(recordings, &builtin(Model::Zx81), corners().len(), None);
}
