//! The rules that hold after any actions in any scene, with a store that sometimes fails.
//!
//! `PROPTEST_CASES=200` makes a long run.

use std::collections::BTreeMap;
use std::path::PathBuf;

use draughts_app::machine::MachineScene;
use draughts_app::ui::{Input, Key, Point};
use draughts_app::{Action, Document, Kind, Look, Place, link, stored};
use draughts_checkers::pdn;
use draughts_harness::Record;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use zx81::tape::Image;

use crate::support::{Person, TestHost};

const DOCUMENTS: [(&str, &str); 6] = [
    ("a.game", "# mine\r\nseed: 9\r\nY # first\r\nF3 E4\r\n"),
    (
        "last.game",
        "seed: 2\nboard: O.../..../..../.O../.X../..../..../X...\nscore: 3-11\nY\n",
    ),
    ("problems.pdn", include_str!("../problems.pdn")),
    (
        "club.pdn",
        "[Black \"Ann\"]\n[White \"Bob\"]\n1. 11-15 {Usual.} 23-19 *",
    ),
    (
        "won.pdn",
        "[Black \"Human\"]\n[White \"Computer (easy)\"]\n[Result \"1-0\"]\n1. 11-15 23-19 *",
    ),
    ("it.bas", "10 PRINT 1"),
];

#[derive(Clone, Debug)]
enum Step {
    /// One of the controls on offer, other than those that lead between the scenes.
    Use(Index),
    Go(Place),
    /// One of the lines that make sense in the scene on show.
    Type(Index),
    Open(&'static str, &'static str),
    OpenStored(Index),
    FollowLinkToThis,
    Reload,
    SetFull(bool),
}

fn step() -> impl Strategy<Value = Step> {
    let places = [
        Place::Play,
        Place::Checkers,
        Place::Machine,
        Place::SideBySide,
    ];
    prop_oneof![
        9 => any::<Index>().prop_map(Step::Use),
        9 => any::<Index>().prop_map(Step::Type),
        2 => select(places.to_vec()).prop_map(Step::Go),
        2 => select(DOCUMENTS.to_vec()).prop_map(|(name, text)| Step::Open(name, text)),
        1 => any::<Index>().prop_map(Step::OpenStored),
        1 => Just(Step::FollowLinkToThis),
        1 => Just(Step::Reload),
        2 => any::<bool>().prop_map(Step::SetFull),
    ]
}

/// Takes a step, and gives the action if it was a control's.
fn take(person: &mut Person, step: &Step) -> Option<Action> {
    let host = person.host.clone();
    match *step {
        Step::Use(index) => {
            let mut actions = Vec::from_iter(person.controls().iter().map(|it| it.action));
            // The tape takes too long, and the look is a setting and no part of a scene.
            actions.retain(|it| {
                !matches!(
                    it,
                    Action::Go(_) | Action::LoadFromTape | Action::Look | Action::Zoom
                )
            });
            person.app.act(*index.get(&actions));
            return Some(*index.get(&actions));
        }
        Step::Go(place) => person.app.act(Action::Go(place)),
        Step::Type(index) => person.types(index.get::<&str>(match person.app.place() {
            Place::Checkers => &[
                "11-15\n", "9-13\n", "12-16\n", "22-18\n", "23-19\n", "27-24\n",
            ][..],
            Place::Machine => &[
                "10p2\n",
                "20p3\n",
                "10\n",
                "a\n",
                "s\"x\"\n",
                "j\"unsaved\"\n",
            ],
            _ => &[
                "y\n", "n\n", "f3\ne4\n", "f1\ne2\n", "f7\n", "e4\nc2\n", "zz\n",
            ],
        })),
        Step::Open(name, text) => drop(person.drops(name, text)),
        Step::OpenStored(index) if !host.files().is_empty() => {
            let files = host.files();
            person
                .app
                .open(Document::read(&*host, &index.get(&files).0));
        }
        Step::OpenStored(_) => {}
        Step::FollowLinkToThis => {
            let fragment = link::write(&person.app.document()?)?;
            person.app.open(link::read(&fragment).map(Option::unwrap));
        }
        Step::Reload => *person = person.reloads(),
        Step::SetFull(is_full) => host.is_full.set(is_full),
    }
    None
}

/// Waits until nothing is moving, and puts away what is not meant to outlast a reload.
fn settle(person: &mut Person) {
    person.held = vec![Input::Key(Key::Tab)];
    let is_busy = |person: &Person| match person.app.scene::<MachineScene>() {
        Some(scene) if person.app.place() == Place::Machine => {
            !scene.session().driver().is_idle() && !person.says().contains("Paused at")
        }
        _ => [
            "thinking",
            "working",
            "is moving",
            "Setting up",
            "is playing",
        ]
        .iter()
        .any(|it| person.says().contains(it)),
    };
    let mut still = 0;
    for _ in 0..2000 {
        still = if person.tick_slowly() || is_busy(person) {
            0
        } else {
            still + 1
        };
        if still == 4 {
            break;
        }
    }
    let place = person.app.place();
    person.app.act(if place == Place::Checkers {
        Action::Cancel
    } else {
        Action::Go(place)
    });
    person.app.input(Input::Release(Point::new(0.0, 0.0)));
}

fn program_in(person: &Person) -> Option<Vec<u8>> {
    let scene = person.app.scene::<MachineScene>()?;
    Some(scene.session().driver().program().into())
}

fn assert_comes_back_the_same(person: &Person) {
    let files = person.host.files();
    let mut restored = person.reloads();
    settle(&mut restored);
    assert_eq!(person.host.files(), files, "a reload wrote a file");
    assert_eq!(restored.app.title(), person.app.title());
    assert_eq!(restored.app.document(), person.app.document());
    assert_eq!(
        restored.says().contains("not saved"),
        person.says().contains("not saved")
    );
    // A ZX81 comes back with its program, and a paused emulator runs on.
    if person.app.place() == Place::Machine {
        return assert_eq!(program_in(&restored), program_in(person));
    }
    if !person.controls().iter().any(|it| it.action == Action::Step) {
        assert_eq!(restored.app.status(), person.app.status());
        assert_eq!(restored.controls(), person.controls());
        assert!(
            restored.looks().0.pixels() == person.looks().0.pixels(),
            "the pictures differ"
        );
    }
}

fn finished_games(host: &TestHost) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let games = stored::list(host).into_iter();
    let finished =
        games.filter(|it| it.details.contains("move") && !it.details.contains("unfinished"));
    finished
        .map(|it| (it.path.clone(), host.bytes(it.path)))
        .collect()
}

/// What a game comes to when it is replayed.
fn replayed(game: &Document) -> Option<String> {
    let text = game.text();
    Some(match game.kind {
        Kind::Record => text.parse::<Record>().ok()?.to_string(),
        Kind::Pdn => {
            let record = pdn::read(&text).next()?.ok()?;
            format!("{:?} {:?}", record.game().positions(), record.is_finished())
        }
        _ => return None,
    })
}

fn assert_is_stored_or_warned_of(person: &Person) {
    let (host, shown) = (&person.host, person.app.document());
    let is_stored = host.files().iter().any(|(path, bytes)| match &shown {
        Some(shown) => replayed(&host.document(path.to_str().unwrap())) == replayed(shown),
        None => {
            Image::parse(bytes).is_ok_and(|it| Some(it.program()) == program_in(person).as_deref())
        }
    });
    assert!(
        is_stored || person.says().contains("not saved"),
        "{}",
        person.says()
    );
}

fn follow(steps: &[Step]) {
    let mut person = Person::arrives(&TestHost::new());
    person.resize((320, 240));
    person.app.set_look(Look::Crisp);
    for step in steps {
        let (finished, files) = (finished_games(&person.host), person.host.files());
        let before = (person.app.document(), program_in(&person));
        let was_reviewing = person.says().contains("Ply ");
        let action = take(&mut person, step);
        settle(&mut person);

        // Undo straight after the end is how a slip, such as a resignation, is taken back.
        if action != Some(Action::Undo) {
            for (path, content) in finished {
                assert_eq!(person.host.bytes(&path), content, "{path:?} has changed");
            }
        }
        use Action::{
            Answer, Back, Hint, Inside, NextRecord, OfferDraw, PreviousRecord, Resign, TurnBoard,
            Undo,
        };
        if matches!(
            action,
            Some(Back | Hint | Inside | NextRecord | PreviousRecord | TurnBoard)
        ) {
            assert_eq!(person.host.files(), files, "looking wrote a file");
        }
        let is_a_move = matches!(step, Step::Type(_))
            || matches!(action, Some(Answer(_) | OfferDraw | Resign(_) | Undo));
        let has_changed = match person.app.place() {
            Place::Play | Place::Checkers => person.app.document() != before.0,
            Place::Machine => {
                program_in(&person).is_some_and(|now| !now.is_empty() && Some(now) != before.1)
            }
            Place::SideBySide => false,
        };
        if is_a_move && has_changed && !was_reviewing {
            assert_is_stored_or_warned_of(&person);
        }
        assert_comes_back_the_same(&person);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: std::env::var("PROPTEST_CASES").map_or(5, |cases| cases.parse().unwrap()),
        rng_seed: RngSeed::Fixed(1981),
        failure_persistence: None,
        max_shrink_iters: 60,
        ..ProptestConfig::default()
    })]

    #[test]
    fn what_is_on_show_is_what_is_kept(steps in prop::collection::vec(step(), 1..40)) {
        follow(&steps);
    }
}
