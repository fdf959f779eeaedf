//! What the diff says lies behind a difference.

use draughts_harness::Record;
use draughts_port::{Game, Quirk};
use serde_json::{Value, json};

use super::{changed, difference, different, renumbered, run, user_with};

const OPENING: &str = "seed: 1234\nY\nF3 E4\nF1 E2\n";
const HARMLESS: [(&str, &str); 3] = [
    ("5 REM DRAUGHTS-16K", "5 REM CHECKERS"),
    ("LET N=N-1", "LET N=-1+N"),
    ("9005 LET Y=0\n", ""),
];
/// Either half alone stops the program.
const RENAMING: [(&str, &str); 2] = [("INPUT Y$", "INPUT V$"), ("IF Y$=", "IF V$=")];
const WRONG_CELL: (&str, &str) = ("LET B(U)=45", "LET B(U)=44");

fn in_the_opening(listing: String, flags: &str) -> Value {
    let user = user_with(listing);
    user.write("opening.game", OPENING);
    difference(&user, &format!("opening.game{flags}"))
}

#[test]
fn the_culprit_is_found_among_harmless_changes_and_a_renaming() {
    let edits = [&HARMLESS[..], &RENAMING, &[WRONG_CELL]].concat();
    let found = in_the_opening(changed(&edits), "");
    assert_eq!(
        found["changed_lines"],
        json!([5, 1260, 2433, 9005, 9310, 9330])
    );
    assert_eq!(found["culprits"], json!([1260]));
    assert_eq!(found["culprits_cut_short"], false);
}

#[test]
fn changes_that_only_matter_together_are_blamed_together() {
    let pair = [("9005 LET Y=0", "9005 LET Y=1"), ("LET S=0", "LET S=Y")];
    let found = in_the_opening(changed(&[&HARMLESS[..2], &pair].concat()), "");
    assert_eq!(found["culprits"], json!([9005, 9180]));
}

#[test]
fn a_deleted_line_can_be_the_culprit() {
    let edits = [&HARMLESS[..], &[("2470 LET A(Z)=B\n", "")]].concat();
    assert_eq!(
        in_the_opening(changed(&edits), "")["culprits"],
        json!([2470])
    );
}

#[test]
fn a_renumbering_hides_neither_the_culprit_nor_the_move() {
    let listing = renumbered(&changed(&[("LET Z=I(Y)", "LET Z=I(N+1-Y)"), HARMLESS[2]]));
    let number = |text| {
        let line = listing.lines().find(|line| line.contains(text)).unwrap();
        line.split(' ').next().unwrap().parse::<u16>().unwrap()
    };
    let found = in_the_opening(listing.clone(), " --ignore line");
    assert_eq!(found["culprits"], json!([number("I(N+1-Y)")]));
    assert_eq!(found["moves"]["emulator"]["phase"], "random");
}

#[test]
fn each_value_has_its_last_writer_and_each_side_its_move() {
    let user = user_with(changed(&[("LET Z=57+", "LET Z=59+0*RND+0*")]));
    user.write("opening.game", "seed: 1234\nN\n");
    let found = difference(&user, "opening.game");
    let (port, emulator) = (&found["moves"]["port"], &found["moves"]["emulator"]);
    assert_eq!([&port["phase"], &emulator["phase"]], ["opening"; 2]);
    let writer = |name: String| {
        let mut values = found["values"].as_array().unwrap().iter();
        let value = values.find(|it| it["name"].as_str().unwrap().starts_with(&name));
        value.unwrap_or_else(|| panic!("no {name} in {found}"))["written_by"].clone()
    };
    assert_eq!(writer(format!("A({})", emulator["from"])), 9380);
    assert_eq!(writer(format!("A({})", port["from"])), 9130);
    assert_eq!(writer("SEED".into()), 9360);
}

#[test]
fn a_line_that_writes_what_was_there_already_is_still_the_writer() {
    let found = in_the_opening(changed(&[("1440 LET A(B(1))=B", "1440 LET A(B(1))=H")]), "");
    assert_eq!(found["values"][0]["written_by"], 1440);
    let found = in_the_opening(changed(&[("CHR$ A(45)", "CHR$ A(44)")]), "");
    assert_eq!(found["cells_written_by"], json!([7150]));
}

#[test]
#[ignore = "needs the original ROM in DRAUGHTS_ROM"]
fn the_original_rom_gives_the_same_cause() {
    let rom = format!(" --rom {}", crate::support::original_rom().display());
    for edit in [
        WRONG_CELL,
        ("CHR$ A(45)", "CHR$ A(44)"),
        ("LET Z=I(Y)", "LET Z=I(N+1-Y)"),
    ] {
        let [ours, theirs] =
            ["", &rom].map(|flags| in_the_opening(changed(&[edit, HARMLESS[0]]), flags));
        for field in ["culprits", "values", "cells_written_by", "moves"] {
            assert_eq!(ours[field], theirs[field], "{edit:?}");
        }
    }
}

#[test]
fn a_shrunk_game_keeps_the_rules_if_it_can() {
    // No man can reach or leave H1 in fewer than three moves.
    let user = user_with(changed(&[("LET B(U)=27", "LET B(U)=26")]));
    user.write("wild.game", "seed: 1\nY\nH1 A6\n");
    let found = difference(&user, "wild.game");
    assert_eq!(found["legal"], true);
    let record: Record = found["record"].as_str().unwrap().parse().unwrap();
    let mut game = Game::new(record.edition, record.seed);
    for answer in &record.answers {
        game.answer(answer);
        assert!(
            game.moments()
                .all(|it| !it.quirks.contains(Quirk::Unchecked)),
            "{record}"
        );
    }
    assert!(record.answers.len() < 12, "{record}");
}

#[test]
#[ignore = "takes several seconds, so it is left to .ci/run"]
fn slow_it_says_when_no_legal_game_differs() {
    let user = user_with(changed(&[("1420 LET MOVE=0", "1420 LET MOVE=B$=C$")]));
    user.write("wild.game", "seed: 1\nY\nH1 H1\n");
    let text = different(run(&user, "diff wild.game --listing changed.bas"));
    assert!(text.contains("No game of legal moves was found"), "{text}");
}
