//! The rules of saving, which hold after any actions in any scene, in two windows on one store that
//! is sometimes full and whose files are sometimes edited.
//!
//! `PROPTEST_CASES` sets the number of cases.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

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

/// The last is a listing, and the rest are games.
const DOCUMENTS: [(&str, &str); 8] = [
    ("a.game", "# mine\r\nseed: 9\r\nY # first\r\nF3 E4\r\n"),
    (
        "last.game",
        "seed: 2\nboard: O.../..../..../.O../.X../..../..../X...\nscore: 3-11\nY\n",
    ),
    (
        "won.game",
        "seed: 2\nboard: O.../..../..../.O../.X../..../..../X...\nscore: 3-11\nY\nE4 C2\n",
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
    (
        "ours.pdn",
        "[Event \"ZX81 Draughts\"]\n[Date \"1983.07.04\"]\n[Black \"Human\"]\n[White \"Computer (easy)\"]\n\
         [Result \"*\"]\n[GameType \"21\"]\n\n1. 10-14 24-20 *\n",
    ),
    ("it.bas", "30 PRINT 1"),
];
const NOTE: &str = "my own note";

#[derive(Clone, Copy, Debug)]
enum Step {
    /// One of the controls on offer, other than those that lead between the scenes.
    Use(Index),
    Undo,
    Go(Place),
    /// One of the lines that make sense in the scene on show.
    Type(Index),
    Drop(&'static str, &'static str),
    Paste(&'static str),
    Link(&'static str),
    OpenStored(Index),
    Back,
    Reload,
    OtherWindow,
    /// Another program adds a comment to the file on show.
    Edit,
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
        10 => any::<Index>().prop_map(Step::Type),
        2 => Just(Step::Undo),
        4 => select(places.to_vec()).prop_map(Step::Go),
        1 => select(&DOCUMENTS[..]).prop_map(|(name, text)| Step::Drop(name, text)),
        1 => select(&DOCUMENTS[..]).prop_map(|(_, text)| Step::Paste(text)),
        2 => select(&DOCUMENTS[..7]).prop_map(|(_, text)| Step::Link(text)),
        1 => any::<Index>().prop_map(Step::OpenStored),
        2 => Just(Step::Back),
        1 => Just(Step::Reload),
        2 => Just(Step::OtherWindow),
        1 => Just(Step::Edit),
        2 => prop::bool::weighted(0.3).prop_map(Step::SetFull),
    ]
}

struct Window {
    person: Person,
    /// The states that the browser's Back leads to.
    history: Vec<String>,
    /// Whether someone else has changed the store since this window was loaded.
    is_behind: bool,
}

impl Window {
    fn new(person: Person) -> Self {
        let mut window = Self {
            person,
            history: Vec::new(),
            is_behind: false,
        };
        window.person.resize((160, 120));
        settle(&mut window.person);
        window
    }

    /// Takes a step, and gives the action if it was a control's.
    fn take(&mut self, step: Step) -> Option<Action> {
        let (host, person) = (self.person.host.clone(), &mut self.person);
        let host = &*host;
        match step {
            Step::Use(index) => {
                let mut actions =
                    Vec::from_iter(person.controls().iter().map(|control| control.action));
                // The tapes take too long, and the rest only change the picture.
                use Action::{Go, Keyboard, LoadDraughts, LoadFromTape, Look, Zoom};
                actions.retain(|action| {
                    !matches!(
                        action,
                        Go(_) | Keyboard | LoadDraughts | LoadFromTape | Look | Zoom
                    )
                });
                person.app.act(*index.get(&actions));
                return Some(*index.get(&actions));
            }
            Step::Undo => {
                person.app.act(Action::Undo);
                return Some(Action::Undo);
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
            Step::Drop(name, text) => drop(person.drops(name, text)),
            Step::Paste(text) => drop(person.app.open(Document::pasted(text))),
            Step::Link(text) => {
                self.history.push(person.app.state());
                let fragment = link::write(&Document::pasted(text).unwrap())?;
                person.app.open(link::read(&fragment).map(Option::unwrap));
            }
            Step::OpenStored(index) => {
                let rows = stored::list(host).ok().filter(|rows| !rows.is_empty())?;
                person
                    .app
                    .open(Document::read(host, &index.get(&rows).path));
            }
            Step::Back | Step::Reload => {
                let back = matches!(step, Step::Back)
                    .then(|| self.history.pop())
                    .flatten();
                let (state, files) = (back.unwrap_or_else(|| person.app.state()), host.files());
                person.app.restore(&state).unwrap();
                assert_eq!(host.files(), files, "coming back wrote a file");
                assert_shows_its_file(person);
                self.is_behind = false;
            }
            Step::Edit => {
                let file = Document::read(host, person.app.file()?).ok()?;
                let edited = match file.kind {
                    Kind::Record => format!("# {NOTE}\n{}", file.text()),
                    Kind::Pdn => format!("[Annotator \"{NOTE}\"]\n{}", file.text()),
                    _ => return None,
                };
                host.write(&file.name, edited);
                self.is_behind = true;
            }
            Step::SetFull(is_full) => host.is_full.set(is_full),
            Step::OtherWindow => {}
        }
        None
    }
}

/// Waits until nothing is moving, and puts away what is not meant to outlast a reload.
fn settle(person: &mut Person) {
    person.held = vec![Input::Key(Key::Tab)];
    let is_busy = |person: &Person| match person.app.scene::<MachineScene>() {
        Some(scene) if person.app.place() == Place::Machine => {
            !scene.session().driver().is_idle() && !person.says().contains("Paused at")
        }
        _ => {
            let said = person.says();
            [
                "thinking",
                "working",
                "is moving",
                "Setting up",
                "is playing",
                "Looking",
                "considering",
            ]
            .iter()
            .any(|words| said.contains(words))
        }
    };
    let mut still = 0;
    for _ in 0..2000 {
        person.tick_slowly();
        still = if is_busy(person) { 0 } else { still + 1 };
        if still == 2 {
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

/// What is on show, or in a file, with everything left out that does not decide it.
#[derive(Clone, Debug, PartialEq)]
enum Content {
    /// How it starts, and then each answer or move.
    Game(Vec<String>),
    Program(Vec<u8>),
}

impl Content {
    fn of(file: &Document) -> Vec<Self> {
        let game = |start: String, moves: Vec<String>| Self::Game([vec![start], moves].concat());
        match file.kind {
            Kind::Record => Vec::from_iter(file.text().parse().map(|record: Record| {
                let answers = record.answers.iter().map(ToString::to_string);
                game(record.without_answers().to_string(), answers.collect())
            })),
            Kind::Pdn => Vec::from_iter(pdn::read(&file.text()).flatten().map(|record| {
                let moves = record.game().moves().iter().map(ToString::to_string);
                let result = record.result().map(|result| format!("{result:?}"));
                game(
                    record.game().positions()[0].to_string(),
                    moves.chain(result).collect(),
                )
            })),
            _ => Vec::from_iter(
                Image::parse(&file.bytes).map(|image| Self::Program(image.program().into())),
            ),
        }
    }

    fn on_show(person: &Person) -> Self {
        match (person.app.document(), person.app.scene::<MachineScene>()) {
            (Some(game), _) => Self::of(&game).remove(0),
            (None, machine) => Self::Program(machine.unwrap().session().driver().program().into()),
        }
    }

    fn begins_with(&self, start: &Self) -> bool {
        match (self, start) {
            (Self::Game(whole), Self::Game(start)) => whole.starts_with(start),
            _ => self == start,
        }
    }
}

fn file_on_show(person: &Person) -> Option<Document> {
    Document::read(&*person.host, person.app.file()?).ok()
}

/// A game that has just come back is its file as that is now, unless the user is looking back.
fn assert_shows_its_file(person: &Person) {
    let Some(file) = file_on_show(person).filter(|file| file.kind == Kind::Record) else {
        return;
    };
    let (said, shown, stored) = (
        person.says(),
        Content::on_show(person),
        &Content::of(&file)[0],
    );
    if said.contains("stays whole") {
        assert!(stored.begins_with(&shown));
    } else if !said.contains("not saved") {
        assert_eq!(&shown, stored, "{} is shown as it once was", file.name);
    }
}

fn assert_comes_back_the_same(person: &Person) {
    let host = person.host.copy();
    let mut restored = Person::visits(&host);
    assert_eq!(restored.app.restore(&person.app.state()), Some(Vec::new()));
    restored.resize((160, 120));
    settle(&mut restored);
    assert_eq!(host.files(), person.host.files(), "a reload wrote a file");
    assert_eq!(restored.app.title(), person.app.title());
    assert_eq!(Content::on_show(&restored), Content::on_show(person));
    assert_eq!(
        restored.says().contains("not saved"),
        person.says().contains("not saved")
    );
    // A ZX81 comes back with only its program, and a paused emulator runs on.
    let can_step = person
        .controls()
        .iter()
        .any(|control| control.action == Action::Step);
    if person.app.place() != Place::Machine && !can_step {
        assert_eq!(restored.app.status().prompt, person.app.status().prompt);
        assert_eq!(restored.app.controls(), person.app.controls());
        assert_eq!(restored.app.screen_text(), person.app.screen_text());
    }
}

/// Each stored game, and whether it is finished.
fn games(host: &TestHost) -> BTreeMap<PathBuf, (Document, bool)> {
    let rows = stored::list(host).unwrap();
    let is_finished = |path: &Path| {
        let results = [" won", "you lost", "drawn", "an error"];
        (rows.iter()).any(|row| {
            row.path == path && results.iter().any(|result| row.details.ends_with(result))
        })
    };
    let files = host
        .files()
        .into_iter()
        .map(|(path, _)| (Document::read(host, &path).unwrap(), path));
    let games = files.filter(|(file, _)| matches!(file.kind, Kind::Record | Kind::Pdn));
    games
        .map(|(file, path)| (path.clone(), (file, is_finished(&path))))
        .collect()
}

/// What may have happened to a stored game in one step.
fn assert_is_not_damaged(old: &Document, new: &Document, was_finished: bool, may_be_shorter: bool) {
    if old == new {
        return;
    }
    let (name, before, after) = (&old.name, &Content::of(old)[0], &Content::of(new)[0]);
    assert!(!was_finished, "{name} was finished, and has changed");
    assert!(
        new.text().matches(NOTE).count() >= old.text().matches(NOTE).count(),
        "{name} has lost a note"
    );
    assert!(
        may_be_shorter || after.begins_with(before),
        "{name} has lost a move"
    );
    assert!(
        may_be_shorter || after != before,
        "{name} has been relabelled with no move"
    );
}

fn follow(steps: &[Step]) {
    let host = TestHost::new();
    host.is_hurried.set(true);
    let mut person = Person::arrives(&host);
    person.app.set_look(Look::Crisp);
    let (mut window, mut other) = (Window::new(person), None);
    // After a failed save, any step may be the one that makes it good.
    let mut has_been_full = false;
    for (done, &step) in steps.iter().enumerate() {
        if let Step::OtherWindow = step {
            let next = other.unwrap_or_else(|| Window::new(Person::visits(&host)));
            other = Some(std::mem::replace(&mut window, next));
        }
        let (games_before, files) = (games(&host), host.files());
        let (before, place) = (Content::on_show(&window.person), window.person.app.place());
        let settings = host.bytes("data/settings.txt");
        let action = window.take(step);
        let person = &mut window.person;
        let is_opening = matches!(step, Step::Drop(..) | Step::Paste(_) | Step::Link(_))
            && person.app.place() != Place::Machine;
        let has_opened = is_opening
            && person
                .app
                .status()
                .choices
                .iter()
                .any(|choice| choice.label.starts_with("Back to my"));
        settle(person);
        has_been_full |= host.is_full.get();

        let (games_after, shown, said) = (games(&host), Content::on_show(person), person.says());
        for (path, (old, was_finished)) in
            games_before.iter().filter(|_| !matches!(step, Step::Edit))
        {
            let may_be_shorter = has_been_full || action == Some(Action::Undo);
            assert_is_not_damaged(old, &games_after[path].0, *was_finished, may_be_shorter);
        }
        use Action::{
            Answer, Back, Forward, Hint, NextLevel, NextRecord, OfferDraw, PreviousRecord, Resign,
            SwapSides, TurnBoard, TwoPlayers,
        };
        let is_looking = matches!(
            action,
            Some(Back | Hint | NextLevel | NextRecord | PreviousRecord | TurnBoard)
        );
        if (is_looking || is_opening) && !has_been_full {
            let is_own = |path: &&PathBuf| is_looking || path.starts_with("data/games");
            let [old, new] = [&games_before, &games_after]
                .map(|games| Vec::from_iter(games.iter().filter(|(path, _)| is_own(path))));
            assert_eq!(old, new, "looking or opening changed the user's games");
        }
        if !matches!(action, Some(NextLevel | SwapSides | TwoPlayers)) {
            assert_eq!(
                host.bytes("data/settings.txt"),
                settings,
                "the settings have changed"
            );
        }
        let is_a_move = matches!(step, Step::Type(_))
            || matches!(
                action,
                Some(Answer(_) | OfferDraw | Resign(_) | SwapSides | Forward)
            );
        let has_moved = is_a_move
            && shown != before
            && shown != Content::Program(Vec::new())
            && place == person.app.place();
        if (has_moved || has_opened || (said.contains("is stored") && !window.is_behind))
            && !said.contains("not saved")
        {
            let stored = file_on_show(person).map_or(Vec::new(), |file| Content::of(&file));
            let holds_it = |file: &Content| {
                if has_moved {
                    *file == shown
                } else {
                    file.begins_with(&shown)
                }
            };
            assert!(
                stored.iter().any(holds_it),
                "{shown:?} is not stored: {said}"
            );
        }

        if let Some(other) = other.as_mut().filter(|_| host.files() != files) {
            other.is_behind = true;
        }
        // This is by far the slowest check.
        if !window.is_behind && (steps.len() - done) % 5 == 1 {
            assert_comes_back_the_same(&window.person);
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: std::env::var("PROPTEST_CASES").map_or(20, |cases| cases.parse().unwrap()),
        rng_seed: RngSeed::Fixed(1981),
        failure_persistence: None,
        max_shrink_iters: 100,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_store_is_the_only_truth(steps in prop::collection::vec(step(), 1..30)) {
        follow(&steps);
    }
}
