//! What the port says of its decisions, compared with what the listing does.

use std::collections::BTreeSet;
use std::time::Duration;

use draughts_harness::diff::{Games, Name, Plan, Runner};
use draughts_harness::{EmulatorEngine, Engine, EventKind, PortEngine, Progress, Record};
use draughts_port::{Answer, Decision, Edition, Game, PassedOver, Reason, Square};

use zx81::Model;

use super::{builtin, differs, json, listing_of, load, plan, unnamed};

/// A line that began, with Z and Q as it found them.
struct Begun {
    line: u16,
    z: usize,
    q: f64,
}

/// The lines that run up to the next event.
fn lines_to_event(emulator: &mut EmulatorEngine) -> (Vec<Begun>, EventKind) {
    let mut lines = Vec::new();
    loop {
        match emulator.run_to_line(Duration::from_secs(60)).unwrap() {
            Some(Progress::Line(line)) => {
                let [z, q] = ['Z', 'Q'].map(|it| emulator.driver().number(it).unwrap_or_default());
                lines.push(Begun {
                    line,
                    z: z as usize,
                    q,
                });
            }
            Some(Progress::Event(event)) => return (lines, event.kind),
            _ => {}
        }
    }
}

fn check(decision: &Decision, lines: &[Begun]) {
    let ran = |line| lines.iter().filter(move |it| it.line == line);
    for &line in decision.lines() {
        assert!(ran(line).count() > 0, "{line} of {decision:?}");
    }
    // Q is 0 until a line has found the move.
    let finder = lines
        .windows(2)
        .rfind(|pair| pair[0].q == 0.0 && pair[1].q != 0.0);
    assert!(
        decision.lines().contains(&finder.unwrap()[0].line),
        "{decision:?}"
    );
    match &decision.reason {
        Reason::Shield {
            shielded, threat, ..
        } => {
            let z = ran(2320).next().unwrap().z;
            let step = z as isize - decision.to.subscript() as isize;
            assert_eq!(shielded.subscript(), z);
            assert_eq!(Some(threat.subscript()), z.checked_add_signed(step));
        }
        Reason::Random {
            draws, passed_over, ..
        } => {
            assert_eq!(ran(2373).count(), usize::from(*draws));
            let told = passed_over.iter().map(|it| match it {
                PassedOver::Blocked { piece, .. } | PassedOver::Unsafe { piece, .. } => *piece,
                _ => unreachable!(),
            });
            let mut told: Vec<_> = told
                .chain([decision.from])
                .map(|it| it.subscript())
                .collect();
            let mut drawn: Vec<_> = ran(2390).map(|it| it.z).collect();
            told.dedup();
            drawn.dedup();
            assert_eq!(told, drawn);
        }
        _ => {}
    }
}

#[test]
#[ignore = "takes several seconds, so it is left to .ci/run"]
fn slow_the_deciding_lines_and_the_lots_are_those_that_ran() {
    let listing = load(&builtin(), &listing_of(Edition::Original));
    let (mut wanted, mut kinds) = (BTreeSet::new(), BTreeSet::new());
    let has_a_new_kind = |record: &Record| {
        let (mut game, known) = (Game::new(record.edition, record.seed), wanted.len());
        for answer in &record.answers {
            game.answer(answer);
            wanted.extend(
                game.moments()
                    .filter_map(|it| Some(it.decision.as_ref()?.lines())),
            );
        }
        wanted.len() > known
    };
    for record in Games::new(1, Some(Edition::Original), false)
        .take(15)
        .map(|(_, record)| record)
        .filter(has_a_new_kind)
    {
        let mut port = PortEngine::new(record.edition, record.seed);
        let mut emulator = listing.start(record.seed);
        let mut answers = record.answers.iter();
        while port.next_event().is_ok() {
            let (lines, kind) = lines_to_event(&mut emulator);
            if let Some(decision) = &port.moment().unwrap().decision {
                check(decision, &lines);
                kinds.insert(decision.lines());
            }
            if kind == EventKind::Input
                && let Some(answer) = answers.next()
            {
                port.answer(answer);
                emulator.answer(answer);
            }
        }
    }
    assert_eq!(kinds.len(), 7, "{kinds:?}");
}

#[test]
fn a_square_decodes_on_the_line_that_has_its_key() {
    for edition in [Edition::Original, Edition::Repaired] {
        let listing = listing_of(edition);
        for square in Square::all() {
            let it = square
                .to_string()
                .parse::<Answer>()
                .unwrap()
                .decode(edition);
            let (line, cell) = (it.line.unwrap(), it.place.unwrap().subscript());
            assert!(listing.contains(&format!("{line} IF Z(U)={} THEN LET B(U)={cell}\n", it.key)));
        }
    }
    let unknown = "£".parse::<Answer>().unwrap().decode(Edition::Original);
    assert_eq!(
        (&*unknown.name, unknown.key, unknown.line, unknown.place),
        ("£ ", 120, None, None)
    );
}

/// The port cannot be changed from here, so the listing is: it makes the same move by another path,
/// and is passed off as the published one.
#[test]
fn a_move_that_is_made_by_other_lines_is_a_difference() {
    let text = listing_of(Edition::Original).replace("9370 LET A(Z+Q)=C", "9371 LET A(Q+Z)=C");
    let mut as_changed = plan(&builtin());
    as_changed.listing = Some((Name::default(), load(&builtin(), &text)));
    as_changed.records = unnamed(["seed: 5\nN".parse().unwrap()]);
    let mut as_published = Plan::new(
        "ROM".into(),
        &builtin(),
        Model::Ts1000,
        [&text; 2].map(String::as_str),
    )
    .unwrap();
    as_published.records = as_changed.records.clone();
    assert!(!differs(as_changed));

    let mut runner = Runner::new(as_published, 1, Default::default()).unwrap();
    while !runner.step().unwrap().is_over {}
    let difference = &json(&runner.report().unwrap().json())["difference"];
    assert_eq!(difference["fields"], serde_json::json!(["why"]));
    let value = &difference["values"][0];
    assert_eq!(
        [&value["port"], &value["emulator"]],
        ["opening, C6 to D5", "none"]
    );
}
