//! The emulator against what was recorded from the original ROM.

use std::fs::{self, File};
use std::io;

use draughts_harness::driver::EmulatorEngine;
use draughts_harness::{Record, trace};
use flate2::read::GzDecoder;
use zx81::Model;

use super::{listing, original};
use crate::support::repo;

#[test]
#[ignore = "needs the original ROM in DRAUGHTS_ROM"]
fn the_original_rom_gives_every_recorded_trace_at_both_frame_rates() {
    let files = fs::read_dir(repo("tests/games"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let games: Vec<_> = files
        .filter(|path| path.extension().unwrap() == "game")
        .collect();
    assert!(games.len() >= 24);
    for path in games {
        let record: Record = fs::read_to_string(&path).unwrap().parse().unwrap();
        let recorded = File::open(path.with_extension("jsonl.gz")).unwrap();
        let recorded = io::read_to_string(GzDecoder::new(recorded)).unwrap();
        for model in [Model::Ts1000, Model::Zx81] {
            let program = listing(record.edition);
            let mut engine =
                EmulatorEngine::new(&original(), model, &program, record.seed).unwrap();
            let mut events = trace(&mut engine, &record.answers);
            for line in recorded.lines() {
                let event = serde_json::to_string(&events.next().unwrap().unwrap()).unwrap();
                assert_eq!(event, line, "{} on the {model:?}", path.display());
            }
            assert_eq!(events.next(), None);
        }
    }
}
