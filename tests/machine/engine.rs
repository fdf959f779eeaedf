//! The emulator as an engine, above all on listings that misbehave.

use std::time::Duration;

use draughts_harness::{EmulatorEngine, LoadedListing};
use draughts_harness::{Engine, EventKind, Fault, Keystroke, Number, Record, View, trace};
use zx81::{Cassette, Model, Rom};

use super::{draughts, program, text};

on_both_firmwares!(
    the_seed_is_set_by_the_first_rand_alone,
    a_listing_without_the_variables_still_gives_events,
    a_listing_that_never_rests_is_a_fault,
    an_answer_can_be_edited_as_it_is_typed,
    coverage_tells_lines_and_outcomes,
    a_wait_for_a_key_is_a_pause_and_gets_one,
    a_game_that_is_loaded_from_cassette_is_the_same_game,
);

fn engine(rom: &Rom, listing: &str) -> EmulatorEngine {
    LoadedListing::new(rom, Model::Ts1000, &program(listing))
        .unwrap()
        .start(1234)
}

fn the_seed_is_set_by_the_first_rand_alone(rom: &Rom) {
    let mut engine = engine(rom, "1 LET S=RND\n2 PAUSE 1\n3 RAND\n4 PAUSE 1\n5 RAND 7");
    assert_eq!(
        [(); 3].map(|()| engine.next_event().unwrap().seed),
        [74, 1234, 7]
    );
}

fn a_listing_without_the_variables_still_gives_events(rom: &Rom) {
    let mut engine = engine(rom, "1 LET T=-1/4\n2 INPUT N\n3 PRINT A(1)");
    let input = engine.next_event().unwrap();
    assert_eq!(
        (input.s, input.t, input.a),
        (None, Some(Number(-0.25)), None)
    );
    assert_eq!(engine.next_event(), Err(Fault::Idle));

    let mut refused = engine.clone();
    refused.answer(&"(".parse().unwrap());
    assert_eq!(refused.next_event(), Err(Fault::Idle));

    engine.answer(&"1".parse().unwrap());
    let stop = engine.next_event().unwrap();
    assert_eq!(
        (stop.kind, stop.report, stop.line),
        (EventKind::Stop, Some('2'), 3)
    );
    assert_eq!(engine.next_event(), Err(Fault::Idle));
}

fn a_listing_that_never_rests_is_a_fault(rom: &Rom) {
    let fault = |listing| engine(rom, listing).next_event().unwrap_err();
    assert!(matches!(
        fault("10 GOTO 10"),
        Fault::Runaway { line: 10, .. }
    ));
    assert_eq!(fault("10 NEW").to_string(), "the program reset the machine");
}

fn an_answer_can_be_edited_as_it_is_typed(rom: &Rom) {
    use Keystroke::{Character, Enter, Left, Right, Rubout};
    let mut engine = engine(rom, "1 INPUT A$\n2 PRINT A$");
    // The first Rubout and the second Right would leave the quotes, and the 9 comes too late.
    for key in [
        Rubout,
        Character('3'),
        Left,
        Character('X'),
        Rubout,
        Character('F'),
        Right,
        Right,
        Enter,
        Character('9'),
    ] {
        engine.press(key);
    }
    let events: Vec<_> = (0..200)
        .filter_map(|_| engine.run_for(Duration::from_millis(50)).unwrap())
        .collect();
    let screens: Vec<_> = events.iter().map(|event| text(&event.screen)).collect();
    assert_eq!(screens, [&["\"[L]\""][..], &["F3", "0/2"]]);
}

fn a_wait_for_a_key_is_a_pause_and_gets_one(rom: &Rom) {
    for wait in [
        "2 PAUSE 4E4",
        "2 IF INKEY$=\"\" THEN GOTO 2",
        "2 IF INKEY$<>\"\" THEN GOTO 2\n3 IF INKEY$=\"\" THEN GOTO 3\n4 IF INKEY$<>\"\" THEN GOTO 4",
        "2 LET K$=INKEY$\n3 IF K$<>\"G\" THEN GOTO 2",
        "2 LET N=0\n3 LET N=N+1\n4 IF INKEY$=\"\" THEN GOTO 3",
    ] {
        for speed in ["FAST", "SLOW"] {
            let mut engine = engine(rom, &format!("1 {speed}\n{wait}\n8 INPUT A$\n9 PRINT A$"));
            let events =
                Vec::from_iter(trace(&mut engine, &["OK".parse().unwrap()]).map(Result::unwrap));
            let kinds = Vec::from_iter(events.iter().map(|event| event.kind.to_string()));
            assert_eq!(kinds, ["pause", "input", "stop"], "{speed} {wait}");
            assert_eq!(text(&events[2].screen), ["OK", "0/9"], "{speed} {wait}");
        }
    }
    let mut pages = engine(rom, "1 PRINT 1\n2 PAUSE 4E4\n3 PRINT 2\n4 PAUSE 4E4");
    let lines = Vec::from_iter(trace(&mut pages, &[]).map(|event| event.unwrap().line));
    assert_eq!(lines, [2, 4, 4]);
    // A loop that only glances at the keyboard is at work.
    let mut engine = engine(
        rom,
        "1 FAST\n2 FOR I=1 TO 2000\n3 IF INKEY$<>\"\" THEN STOP\n4 NEXT I",
    );
    assert_eq!(engine.next_event().unwrap().report, Some('0'));
}

fn coverage_tells_lines_and_outcomes(rom: &Rom) {
    let listing = "1 FOR I=1 TO 2\n2 IF I=1 THEN NEXT I\n3 IF I=9 THEN PRINT \"THEN\"\n4 IF I THEN REM\n\
                   5 IF I THEN GOTO 7\n6 REM\n7 IF I THEN INPUT A$\n8 IF I THEN PAUSE 1\n9 IF I THEN STOP\n10 REM";
    let loaded = LoadedListing::new(rom, Model::Zx81, &program(listing)).unwrap();
    assert_eq!(loaded.start(1).coverage(), None);
    let mut engine = loaded.start(1);
    engine.track_coverage();
    engine.press(Keystroke::Enter);
    while engine.next_event().is_ok() {}

    let coverage = engine.coverage().unwrap();
    let lines =
        |holds: &dyn Fn(u16) -> bool| (0..=10).filter(|&line| holds(line)).collect::<Vec<_>>();
    assert_eq!(
        lines(&|line| coverage.started(line)),
        [1, 2, 3, 4, 5, 7, 8, 9]
    );
    assert_eq!(
        lines(&|line| coverage.every_if_went(line, true)),
        [1, 2, 4, 5, 7, 8, 9]
    );
    assert_eq!(
        lines(&|line| coverage.every_if_went(line, false)),
        [1, 2, 3]
    );
}

fn a_game_that_is_loaded_from_cassette_is_the_same_game(rom: &Rom) {
    let record: Record = "seed: 77\nY\nF3 E4\nG2 F3".parse().unwrap();
    let events = |mut engine: EmulatorEngine| -> Vec<_> {
        trace(&mut engine, &record.answers)
            .map(Result::unwrap)
            .collect()
    };
    let loaded = LoadedListing::new(rom, Model::Ts1000, &draughts()).unwrap();
    let mut engine = loaded.on_cassette().unwrap().start(record.seed);
    let mut seen = Vec::new();
    for _ in 0..60 {
        assert_eq!(engine.run_for(Duration::from_millis(100)), Ok(None));
        seen.push(text(&engine.driver().screen()).concat());
    }
    seen.dedup();
    assert_eq!(seen[0], "[K]");
    assert!(
        seen.iter().any(|row| row.ends_with("LOAD \"\"[L]")),
        "{seen:?}"
    );
    assert_eq!(engine.machine().cassette(), Cassette::Loading);
    assert!(matches!(engine.view(), View::Video(picture) if !picture.is_locked()));
    assert_eq!(events(engine), events(loaded.start(record.seed)));
}
