//! Checkers in the window.

use draughts_app::Seat;
use draughts_app::checkers::{CheckersScene, Preferences, Session};
use draughts_app::ui::{Input, Key, Point, Rect};
use draughts_checkers::{Level, Square, pdn};

use crate::support::{Person, TestHost};

const SAVED: &str = "data/games/checkers.pdn";
const SECOND: &str = "data/games/checkers-2.pdn";
const START: &str = "B:W21-32:B1-12";
/// A phone, upright and on its side, less the controls.
const PHONES: [(u32, u32); 2] = [(360, 420), (430, 300)];

const GREEN: u32 = 0x4B7F5B;
const GOLD: u32 = 0xF2B93B;
const ARROW: u32 = 0x8FD8FF;
const PAPER: u32 = 0xF1E8D0;
const COMMENT: u32 = 0x1F4A30;

const EASY: Preferences = Preferences {
    level: Some(Level::Easy),
    side: None,
};
const BOTH: Preferences = Preferences {
    level: None,
    side: Some(Seat::Both),
};

fn begins(fen: &str, preferences: Preferences) -> Person {
    let host = TestHost::new();
    let session = Session::begin(&host.shared(), fen.parse().unwrap(), preferences);
    Person::new(&host, CheckersScene::new(session))
}

fn opens(text: &str) -> Person {
    let host = TestHost::new();
    host.write("a.pdn", text);
    let session = Session::open(
        &host.shared(),
        &host.document("a.pdn"),
        None,
        Preferences::default(),
        &mut Vec::new(),
    );
    Person::new(&host, CheckersScene::new(session.unwrap()))
}

/// The least rectangle that holds every pixel of a colour.
fn extent(person: &Person, colour: u32) -> Rect {
    let points = person.looks().all(colour);
    let span = |along: fn(&Point) -> f32| {
        let (least, most) = (points.iter().map(along))
            .fold((f32::MAX, 0.0_f32), |(a, b), it| (a.min(it), b.max(it)));
        (least, most - least + 1.0)
    };
    let ((x, width), (y, height)) = (span(|it| it.x), span(|it| it.y));
    Rect::new(x, y, width, height)
}

/// Where each square is, found by eye, with Black at the bottom.
fn squares(person: &Person) -> impl Fn(u8) -> Point + use<> {
    let board = extent(person, GREEN);
    move |number| {
        let square = Square::new(number).unwrap();
        let along = |place: u8| (7.5 - f32::from(place)) * board.width / 8.0;
        Point::new(
            board.x + along(square.column()),
            board.y + along(square.row()),
        )
    }
}

fn moves_in(person: &Person, file: &str) -> String {
    let text = person.host.text(file);
    let record = pdn::read(&text).next().unwrap().unwrap();
    let moves = record.game().moves().iter().map(ToString::to_string);
    moves.collect::<Vec<_>>().join(" ")
}

fn result(person: &Person) -> String {
    let text = person.host.text(SAVED);
    let record = pdn::read(&text).next().unwrap().unwrap();
    record.tag("Result").unwrap().into()
}

#[test]
fn a_king_is_tapped_round_a_circle_at_any_size() {
    for size in [(960, 720)].into_iter().chain(PHONES) {
        let mut person = begins("B:W14,15,22,23,29:BK10,4", EASY);
        person.resize(size);
        let at = squares(&person);
        assert!(
            at(1).x - at(2).x >= 64.0,
            "the squares are too small at {size:?}"
        );
        let ring = extent(&person, GOLD).centre();
        assert!((ring.x - at(10).x).hypot(ring.y - at(10).y) < 3.0);
        person.click(at(4));
        person.reads("Capturing is compulsory");
        for square in [10, 19, 26, 17, 10] {
            person.click(at(square));
        }
        person.wait_for("Red played");
        assert_eq!(moves_in(&person, SAVED), "10x19x26x17x10 29-25");
    }
}

#[test]
fn dragging_keys_typing_and_undo_all_make_and_unmake_moves() {
    let mut person = begins("B:W29:B4,12", EASY);
    let at = squares(&person);
    person.drag(at(12), at(16));
    person.wait_for("Red played");
    assert_eq!(moves_in(&person, SAVED), "12-16 29-25");

    person.uses("Undo");
    assert_eq!(moves_in(&person, SAVED), "");
    for key in [Key::Tab, Key::Down, Key::Enter, Key::Enter] {
        person.press(key);
    }
    assert_eq!(moves_in(&person, SAVED), "4-8");

    person.uses("Undo");
    person.types("4-9");
    person.press(Key::Backspace);
    person.types("8\n12-16\n");
    person.wait(2.0);
    assert!(moves_in(&person, SAVED).starts_with("4-8 29-25 12-16 25-2"));
}

#[test]
fn a_change_of_mind_or_a_slip_moves_nothing() {
    let mut person = begins(START, EASY);
    let at = squares(&person);
    person.click(at(11));
    person.click(at(9));
    person.reads("From 9 to 13 or 14.");
    person.click(at(9));
    person.reads("Your move");
    person.drag(at(11), Point::new(-50.0, 2000.0));
    person.click(at(17));
    person.reads("11 to 17 is not a diagonal step");
    person.press(Key::Escape);
    person.reads("Your move");
    assert!(!person.app.is_quitting() && person.host.bytes(SAVED).is_none());
}

#[test]
fn the_board_turns_with_no_change_of_sides() {
    let mut person = begins(START, EASY);
    let at = squares(&person);
    person.uses("Turn board");
    person.reads("as Black");
    person.drag(at(33 - 11), at(33 - 15));
    assert_eq!(moves_in(&person, SAVED), "11-15");
}

#[test]
fn a_hint_is_drawn_and_told_in_play_and_in_review() {
    let mut person = begins("B:W5:BK6", EASY);
    person.uses("Hint");
    person.reads("Looking for the best move.");
    person.wait_for("Hint: 6-1. Black can win in 1 move.");
    assert!(!person.looks().all(ARROW).is_empty());
    person.types("6-1\n");
    assert!(person.looks().all(ARROW).is_empty());

    let mut person = opens("[FEN \"B:W19,28:B15\"] 15x24 28x19 0-1");
    person.uses("Hint");
    person.wait_for("Hint: 15x24. Red can win in 1 move.");
    person.press(Key::Escape);
    assert!(person.looks().all(ARROW).is_empty() && !person.app.is_quitting());
}

#[test]
fn a_hint_that_is_overtaken_by_a_move_is_dropped() {
    let mut person = begins("B:WK1:BK32", BOTH);
    person.uses("Hint");
    person.types("32-28\n");
    person.wait(1.0);
    assert_eq!(
        person.app.status().prompt,
        "Black played 32-28. Red to move."
    );
}

#[test]
fn a_draw_is_accepted_only_when_the_game_has_slowed_and_the_computer_is_no_better() {
    let slowed = |fen| {
        let mut person = opens(&format!(
            "[FEN \"{fen}\"] {}",
            "32-28 1-5 28-32 5-1 ".repeat(3)
        ));
        person.press(Key::End);
        person.uses("Play from here");
        person
    };
    for (mut person, answer) in [
        (begins(START, EASY), "too soon"),
        (begins("B:WK1,K2:BK32", EASY), "it is ahead"),
        (begins("B:WK1:BK32", EASY), "drawn by agreement"),
        (begins("B:WK1:BK32,K31,K30,4", EASY), "too soon"),
        (slowed("B:WK1:BK32,K31,K30,4"), "drawn by agreement"),
    ] {
        person.uses("Draw");
        person.wait_for(answer);
    }
}

#[test]
fn a_resignation_is_saved_and_after_undo_play_goes_on_in_a_new_file() {
    let mut person = begins("B:W29:B12", EASY);
    person.types("12-16\n");
    person.uses("Resign");
    person.wait(1.0);
    person.reads("The computer wins: Black resigned.");
    assert_eq!(
        (result(&person), moves_in(&person, SAVED)),
        ("0-1".into(), "12-16".into())
    );

    let finished = person.host.text(SAVED);
    let mut later = opens(&finished);
    later.press(Key::End);
    for (person, old, new) in [(&mut person, SAVED, SECOND), (&mut later, "a.pdn", SAVED)] {
        person.press(Key::Control('Z'));
        assert_eq!(person.host.bytes(new), None);
        person.wait_for("Red played");
        assert_eq!(
            (person.host.text(old), moves_in(person, new)),
            (finished.clone(), "12-16 29-25".into())
        );
    }
}

#[test]
fn two_players_move_in_turn_undo_one_ply_and_resume_as_two() {
    let mut person = begins(START, EASY);
    person.uses("Two players");
    person.types("11-15\n23-19\n8-11\n");
    person.uses("Undo");
    person.wait(1.0);
    assert_eq!(moves_in(&person, SAVED), "11-15 23-19");
    assert_eq!(
        opens(&person.host.text(SAVED)).app.title(),
        "Checkers (two players)"
    );
    person.uses("Draw");
    assert_eq!(result(&person), "1/2-1/2");
}

#[test]
fn the_list_is_clicked_and_scrolled_by_wheel_or_finger() {
    let long = format!(
        "[FEN \"B:WK1:BK32\"] {} 1-1",
        "32-28 1-5 28-32 5-1 ".repeat(19)
    );
    for size in [(960, 720)].into_iter().chain(PHONES) {
        let mut person = opens(&long);
        person.resize(size);
        let list = extent(&person, PAPER);
        let (middle, red) = (list.centre(), list.x + 0.8 * list.width);
        let ply_under = |person: &mut Person| -> usize {
            person.click(Point::new(red, middle.y));
            let said = person.says();
            said.split("Ply ")
                .nth(1)
                .unwrap()
                .split(' ')
                .next()
                .unwrap()
                .parse()
                .unwrap()
        };
        let first = ply_under(&mut person);
        assert!(first > 0 && first % 2 == 0, "{first} at {size:?}");
        assert_eq!(ply_under(&mut person), first);
        person.app.input(Input::Wheel(middle, 3));
        assert_eq!(ply_under(&mut person), first + 6);
        person.drag(middle, Point::new(middle.x, middle.y + 500.0));
        person.reads(&format!("Ply {} of", first + 6));
        assert_eq!(ply_under(&mut person), first);
    }
}

#[test]
fn a_comment_comes_into_sight_with_its_move() {
    let shuffle = "32-28 1-5 28-32 5-1 ".repeat(19);
    let mut person = opens(&format!("[FEN \"B:WK1:BK32\"] {shuffle} {{WELL HELD}} 1-1"));
    let is_greenish = |it: &[u8; 4]| {
        it[..3]
            .iter()
            .zip(&COMMENT.to_be_bytes()[1..])
            .all(|(a, b)| a.abs_diff(*b) < 12)
    };
    let sees_comment = |person: &Person| {
        person
            .looks()
            .0
            .pixels()
            .iter()
            .filter(|it| is_greenish(it))
            .count()
            > 30
    };
    assert!(!sees_comment(&person));
    person.press(Key::End);
    assert!(sees_comment(&person) && person.app.screen_text().contains("WELL HELD"));
}

#[test]
fn after_a_try_at_a_problem_the_next_is_one_key_away() {
    let problems = "[FEN \"B:W29:B12\"] 1-0\n[FEN \"B:W33:B1\"] *\n[FEN \"W:W29:B4\"] 0-1";
    let mut person = opens(problems);
    person.uses("Play from here");
    person.types("12-16\n");
    person.wait_for("Red played");
    person.uses("Next record");
    person.reads("Record 3 of 3");
    person.uses("Play from here");
    person.reads("as Red");
    person.uses("Previous record");
    person.reads("Record 1 of 3");
    assert_eq!(
        (person.host.text("a.pdn"), moves_in(&person, SAVED)),
        (problems.into(), "12-16 29-25".into())
    );
}

#[test]
fn a_game_that_the_first_release_saved_opens_whole_and_goes_on_in_a_new_file() {
    let mut person = opens(
        "[Event \"ZX81 Draughts\"]\n[Black \"Computer (1980s)\"]\n[White \"Human\"]\n[Result \"*\"]\n\
         [GameType \"21\"]\n[FEN \"W:W18,29:B1,7,15\"]\n\n1... 18x11x2 2. 1-5 *\n",
    );
    person.types("29-25\n");
    assert_eq!(moves_in(&person, SAVED), "18x11x2 1-5 29-25");
    assert!(
        person
            .host
            .text(SAVED)
            .contains("[Black \"Computer (1980s)\"]")
    );
    assert_eq!(moves_in(&person, "a.pdn"), "18x11x2 1-5");
}

#[test]
fn a_record_that_may_be_misread_says_so() {
    opens("1. 11-15; 22-18 *").reads("the moves after ; were taken for a comment");
}

#[test]
fn any_size_of_window_can_be_drawn_and_clicked() {
    let mut person = opens("11-15 {a comment} 22-18 1-0");
    for size in [(1, 1), (9, 700), (700, 9), (60, 60), (200, 201)] {
        person.resize(size);
        person.click(Point::new(0.0, 0.0));
        person.drag(Point::new(4.0, 4.0), Point::new(50.0, 50.0));
        assert_eq!(person.looks().0.size(), size);
    }
}

#[test]
fn either_of_two_players_can_resign() {
    let mut person = begins(START, BOTH);
    person.uses("Red resigns");
    person.reads("Black wins: Red resigned.");
}

#[test]
fn a_search_that_fails_is_reported_and_can_be_tried_again() {
    let mut person = begins(START, EASY);
    person.host.search_fails.set(true);
    person.types("11-15\n");
    person.wait_for("could not choose a move");
    person.host.search_fails.set(false);
    person.uses("Try again");
    person.wait_for("Red played");
}

#[test]
fn a_record_names_a_level_only_while_that_level_has_a_move_in_it() {
    let mut person = begins("B:W29:B4,12", EASY);
    let names = |person: &Person, name: &str| {
        assert!(
            person
                .host
                .text(SAVED)
                .contains(&format!("[White \"{name}\"]")),
            "{name}"
        );
    };
    person.types("12-16\n");
    names(&person, "Computer");
    person.wait_for("Red played");
    let on_easy = person.host.text(SAVED);
    ["Level", "Two players", "Two players"]
        .into_iter()
        .for_each(|control| person.uses(control));
    assert_eq!(person.host.text(SAVED), on_easy);
    person.types("4-8\n");
    names(&person, "Computer (easy)");
    person.wait_for("Red played");
    names(&person, "Computer (medium)");
    let mut person = person.reloads();
    person.uses("Undo");
    assert_eq!(person.host.text(SAVED), on_easy);
    ["Level", "New game"]
        .into_iter()
        .for_each(|control| person.uses(control));
    assert_eq!(person.host.text(SAVED), on_easy);
}

#[test]
fn new_game_takes_the_chosen_level_and_side_whatever_has_been_looked_at() {
    let mut person = begins(START, EASY);
    ["Level", "Level"]
        .into_iter()
        .for_each(|control| person.uses(control));
    for text in [
        "[Black \"Computer (easy)\"] [White \"Human\"] 1. 11-15 *",
        "[Black \"Human\"] [White \"Human\"] 1. 11-15 *",
        "[FEN \"W:W29:B4\"] 29-25 0-1",
    ] {
        person.pastes(text);
        person.uses("New game");
        person.reads("Your move, as Black");
        assert_eq!(person.app.title(), "Checkers (hard)");
    }
}

#[test]
fn swapping_sides_at_one_problem_does_not_give_the_next_to_the_computer() {
    let mut person = opens("[FEN \"B:W29:B12\"] 1-0\n[FEN \"W:W29:B4\"] 0-1");
    for control in ["Swap sides", "Swap sides", "Next record", "Play from here"] {
        person.uses(control);
    }
    person.reads("Your move, as Red");
    person.types("29\n");
    person.uses("Hint");
    person.wait_for("Hint: 29-25");
}
