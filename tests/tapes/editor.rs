//! The tokeniser against the original ROM's own editor, on lines typed at its keyboard.

use draughts_harness::basic::{Dialect, tokenise};
use draughts_harness::driver::{Chord, Signal};
use zx81::tape::{Image, Tape};

use super::generate::{Generator, as_text};
use super::typist::{chords, run_until_idle, stored, switched_on};
use super::{hex, program};

/// Asserts the same verdict and the same bytes for each line, and returns how many were taken.
fn compare(lines: impl Iterator<Item = Vec<String>>) -> usize {
    let fresh = switched_on();
    let (mut taken, mut differences) = (0, Vec::new());
    for words in lines {
        let text = as_text(&words);
        let theirs = stored(&fresh, &words).map(|bytes| hex(&bytes));
        let ours = tokenise(&text, Some(Dialect::Bracket)).map(|it| hex(it.bytes()));
        taken += usize::from(theirs.is_some());
        if ours.as_ref().ok() != theirs.as_ref() {
            let ours = ours.map_err(|errors| errors.to_string());
            differences.push(format!("{text}\n  ROM:  {theirs:?}\n  ours: {ours:?}"));
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
    println!("the editor took {taken} lines");
    taken
}

#[test]
#[ignore = "needs the original ROM"]
fn literals_are_stored_as_the_editor_stores_them() {
    let mut generator = Generator::seeded(1);
    let taken = compare((0..4000).map(|_| vec!["PRINT".into(), generator.literal()]));
    assert!((3000..4000).contains(&taken));
}

#[test]
#[ignore = "needs the original ROM"]
fn literals_at_the_edges_are_stored_as_the_editor_stores_them() {
    let edges = "1.7014118E38 1.70141183E38 1.70141184E38 1.7014119E38 17E37 .00001E43 0E99 \
        2.9E-39 2.94E-39 3E-39 1.4E-39 1.5E-39 1E-39 1E-40 1E-127 1E-128 1E-255 1E-256 0E127 0E128 \
        0E255 0E256 0E65535 0E65536 1E-65535 1E-65536 1E00000002 4294967295 4294967297 8589934591 \
        .99999999999 . .E1 1.E1 0. 1E 1E+ 1E- 1E+-1 1E1.5 1E1E1 1.2.3 1..";
    let lines = edges
        .split_whitespace()
        .map(|it| vec!["PRINT".into(), it.into()]);
    assert!(compare(lines) > 20);
}

#[test]
#[ignore = "needs the original ROM"]
fn sound_lines_are_stored_as_the_editor_stores_them() {
    let mut generator = Generator::seeded(2);
    assert!(compare((0..2000).map(|_| generator.sound_statement())) > 1800);
}

#[test]
#[ignore = "needs the original ROM"]
fn doubtful_lines_get_the_editors_verdict() {
    let mut generator = Generator::seeded(3);
    let taken = compare((0..6000).map(|_| generator.doubtful_statement()));
    assert!((300..3000).contains(&taken));
}

#[test]
#[ignore = "needs the original ROM"]
fn typed_spaces_are_kept_as_the_editor_keeps_them() {
    let fresh = switched_on();
    for (keys, text) in [
        ("LET|MY NAME=1 000", "1 LET MY NAME=1 000"),
        ("PRINT|1 +2  ", r"1 PRINT 1\{0}+2\{0}\{0}"),
        ("PRINT| A $ (1 )", r"1 PRINT \{0}A\{0}$\{0}(1\{0})"),
        ("REM| TWO", "1 REM  TWO"),
    ] {
        let words: Vec<String> = keys.split('|').map(String::from).collect();
        assert_eq!(stored(&fresh, &words), Some(program(text)), "{text}");
    }
}

#[test]
#[ignore = "needs the original ROM"]
fn the_largest_program_loads_from_tape_and_runs() {
    let print = "2 PRINT \"OK\"";
    let filler = Image::MAX_PROGRAM - program(print).len() - program("1 REM").len();
    let largest = program(&format!("1 REM {}\n{print}", "X".repeat(filler)));
    let tape = Tape::new(&[], Image::from_program(&largest, None).unwrap());

    let mut driver = switched_on();
    driver.type_keys([chords("LOAD"), chords("\"\"\n")].concat());
    while driver.run(5 * zx81::CLOCK_HZ).is_some() {}
    let pulses = tape.pulses();
    driver.machine_mut().play_tape(&pulses);
    driver.run(pulses.iter().copied().map(u64::from).sum());
    run_until_idle(&mut driver, 60);
    driver.type_keys([chords("RUN")[0], Chord::NEWLINE]);
    run_until_idle(&mut driver, 60);
    let Some(Signal::Report(report)) = driver.waiting() else {
        panic!("no report");
    };
    assert_eq!((report.code, report.line), ('0', 2));
}
