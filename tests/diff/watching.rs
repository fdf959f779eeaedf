//! What a viewer is built on: the lockstep, the step by line, and the variables.

use std::time::Duration;

use draughts_harness::diff::{Name, State};
use draughts_harness::driver::{Driver, Value};
use draughts_harness::{Engine, Keystroke, Progress, Record, View};
use draughts_port::Edition;
use zx81::Rom;

use super::{builtin, listing_of, load, original, plan};

const TICK: Duration = Duration::from_millis(100);

#[test]
fn a_watched_game_takes_keys_and_meets_the_same_difference() {
    let text = listing_of(Edition::Original).replace("LET B(U)=45", "LET B(U)=44");
    let mut plan = plan(&builtin());
    plan.listing = Some((Name::default(), load(&builtin(), &text)));
    let mut watched = plan.start(&Record::new(Edition::Original, 1234));
    // `<` rubs out, and has nothing to rub out the first time.
    let mut keys = "<Y\nF4<3\nE4\n".chars();
    while watched.difference().is_none() {
        let key = (watched.state() == State::Asking).then(|| keys.next().unwrap());
        watched.press(match key {
            Some('\n') => Keystroke::Enter,
            Some('<') => Keystroke::Rubout,
            key => Keystroke::Character(key.unwrap_or('Q')),
        });
        watched.run_for(TICK);
    }
    assert_eq!(
        watched.played().to_string(),
        "edition: original\nseed: 1234\n\nY\nF3 E4\n"
    );
    let summary = watched.difference().unwrap().summary(["port", "emulator"]);
    assert!(
        summary.starts_with("Event 5, at line 7007, differs in: a. A(44) at E6"),
        "{summary}"
    );
    assert!(
        matches!(watched.views(), [View::Text(port), View::Text(emulator)] if port == emulator)
    );
}

const EVERY_KIND: &str = "\
10 LET TOTAL2=-1.5
20 DIM A(2,3)
30 LET A(2,1)=7
40 FOR A=3 TO 1 STEP -2
50 LET B$=\"AB\"
60 NEXT A
70 DIM C$(2)
80 STOP
";

fn steps_by_line_and_lists_the_variables(rom: &Rom) {
    let mut engine = load(rom, EVERY_KIND).start(0);
    let mut lines = Vec::new();
    while let Some(Progress::Line(line)) = engine.run_to_line(100 * TICK).unwrap() {
        lines.push(line);
    }
    assert_eq!(lines, [10, 20, 30, 40, 50, 60, 50, 60, 70, 80]);

    let variables = engine.driver().variables().into_iter();
    let (names, values): (Vec<_>, Vec<_>) = variables.map(|it| (it.name, it.value)).unzip();
    assert_eq!(names, ["TOTAL2", "A", "A", "B$", "C$"]);
    let expected = [
        Value::Number(-1.5),
        Value::Numbers {
            dimensions: vec![2, 3],
            elements: vec![0.0, 0.0, 0.0, 7.0, 0.0, 0.0],
        },
        Value::Loop {
            value: -1.0,
            limit: 1.0,
            step: -2.0,
            line: 41,
        },
        Value::String(vec![38, 39]),
        Value::Characters {
            dimensions: vec![2],
            codes: vec![0, 0],
        },
    ];
    assert_eq!(values, expected);
}

#[test]
fn the_built_in_firmware_can_be_followed_by_line() {
    steps_by_line_and_lists_the_variables(&builtin());
}

#[test]
#[ignore = "needs the original ROM in DRAUGHTS_ROM"]
fn the_original_rom_can_be_followed_by_line() {
    steps_by_line_and_lists_the_variables(&original());
}

#[test]
fn damaged_variables_are_read_as_far_as_they_make_sense() {
    const VARS: u16 = 0x4010;
    let mut engine = load(&builtin(), EVERY_KIND).start(0);
    engine.next_event().unwrap();
    let sound: &Driver = engine.driver();
    let start = u16::from_le_bytes([VARS, VARS + 1].map(|it| sound.machine().peek(it)));
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..2000 {
        let mut driver = sound.clone();
        // The first variable fills eleven bytes.
        let spared = random.bool();
        for _ in 0..3 {
            let address = if spared {
                start + random.u16(11..90)
            } else {
                VARS + random.u16(..6)
            };
            driver.machine_mut().poke(address, random.u8(..));
        }
        let variables = driver.variables();
        assert!(!spared || variables[0] == sound.variables()[0]);
    }
}
