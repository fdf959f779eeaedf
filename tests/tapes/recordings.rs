//! The tokeniser against bytes that the original ROM's editor stored.

use sha2::{Digest, Sha256};

use zx81::tape::Image;

use super::{fixture, hex, program, saved_draughts};
use crate::support::{User, repo};

#[test]
fn both_editions_have_the_recorded_hashes() {
    let hash = |path| hex(&Sha256::digest(program(&fixture(path))));
    assert_eq!(
        hash("listings/draughts.bas"),
        "c627d761068091059a8f358c64473e11a1d70379bd1a87acaf2b759455ffce84"
    );
    assert_eq!(
        hash("listings/draughts-repaired.bas"),
        "a929aed7ac2e576b96b5d036d0f01cef56081d0b926775631e8a383e2d08e09a"
    );
}

#[test]
fn the_small_programs_have_the_recorded_bytes() {
    let mut checked = 0;
    for entry in std::fs::read_dir(repo("tests/basic")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().unwrap() == "json" {
            let read = |path| std::fs::read_to_string(path).unwrap();
            let ours = hex(&program(&read(path.with_extension("bas"))));
            let recording: serde_json::Value = serde_json::from_str(&read(path)).unwrap();
            assert_eq!(recording["program"], ours);
            checked += 1;
        }
    }
    assert!(checked >= 14);
}

#[test]
fn literals_have_the_recorded_values() {
    let table = fixture("tests/basic/literals.tsv");
    assert_eq!(table.lines().count(), 250);
    for row in table.lines() {
        let (literal, stored) = row.split_once('\t').unwrap();
        let ours = hex(&program(&format!("1 PRINT {literal}")));
        assert!(ours.ends_with(&format!("7e{stored}76")), "{row}: {ours}");
    }
}

#[test]
fn the_tape_of_draughts_is_what_line_9410_saves() {
    let user = User::new();
    let listing = repo("listings/draughts.bas").display().to_string();
    user.run(&["run", &listing, "--headless", "--start", "9400"])
        .success();
    let saved = std::fs::read(user.path("data/tapes/10294.p")).unwrap();
    let [saved, ours] = [saved, saved_draughts()].map(|file| Image::parse(&file).unwrap());
    // The system variables also hold the frame counter, and what was last typed.
    assert_eq!(
        saved.bytes()[Image::PROGRAM..],
        ours.bytes()[Image::PROGRAM..]
    );
    assert_eq!(saved.program(), ours.program());
    assert_eq!([saved.autostart(), ours.autostart()], [Some(9420); 2]);
}
