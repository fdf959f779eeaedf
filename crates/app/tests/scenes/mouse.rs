//! The 1980s game by mouse.

use draughts_app::ui::{Key, Point};
use draughts_harness::Record;
use draughts_port::{Game, Prompt, Quirk, Square};

use crate::support::{Person, cell, square};

const OPENED: &str = "seed: 1234\nY";
const LANDING: u32 = 0x5BE37D;
const SLIP: u32 = 0xFF4A36;
const REPLY: u32 = 0x35A7FF;

fn record(person: &Person) -> Record {
    person.host.text("my.game").parse().unwrap()
}

fn answers(person: &Person) -> String {
    let answers: Vec<_> = record(person)
        .answers
        .iter()
        .map(ToString::to_string)
        .collect();
    answers.join(" ")
}

fn clicks(person: &mut Person, squares: &str) {
    squares
        .split(' ')
        .for_each(|name| person.click(square(name)));
}

#[test]
fn a_piece_is_picked_up_put_down_and_changed_with_no_answer_given() {
    let mut person = Person::resumes(OPENED);
    clicks(&mut person, "F3");
    person.reads("Move from F3 to E2 or E4.");
    assert_eq!(
        ["E2", "E4"].map(|it| person.looks().at(square(it))),
        [LANDING; 2]
    );
    clicks(&mut person, "F3");
    assert!(person.looks().all(LANDING).is_empty());
    clicks(&mut person, "F3 F5 D5");
    person.reads("The piece on F5 cannot go to D5.");
    clicks(&mut person, "G2");
    person.reads("G2 has nowhere to go");
    clicks(&mut person, "F1");
    person.press(Key::Escape);
    assert!(!person.app.is_quitting());
    clicks(&mut person, "E2 C2");
    assert_eq!(answers(&person), "Y");
    person.press(Key::Escape);
    assert!(person.app.is_quitting());
}

#[test]
fn a_drag_moves_and_the_reply_is_named_and_marked() {
    let mut person = Person::resumes("seed: 1234");
    person.click(cell(11, 10));
    person.wait_for("Your move");
    person.drag(square("F3"), Point::new(-40.0, 9000.0));
    person.drag(square("F3"), square("E4"));
    person.press(Key::Enter);
    assert_eq!(answers(&person), "Y F3 E4");
    person.wait_for("The computer played C8-D7. Your move");
    person.wait(1.0);
    let marked = person.looks().all(REPLY);
    let is_marked = |name| {
        marked
            .iter()
            .any(|it| (it.x - square(name).x).hypot(it.y - square(name).y) < 16.0)
    };
    assert!(is_marked("C8") && is_marked("D7") && !is_marked("C2"));
}

#[test]
fn a_move_to_c4_is_marked_beforehand_and_explained_afterwards() {
    let mut person = Person::resumes(OPENED);
    person.types("c4");
    person.reads("Line 1180 takes C4 for C8");

    let (record, position) = with_a_step_to_c4();
    let mut person = Person::resumes(&record.to_string());
    clicks(&mut person, &position.to_string());
    person.reads("Line 1180 takes C4 for C8: this piece would land on C8");
    assert_eq!(person.looks().at(square("C4")), SLIP);
    clicks(&mut person, "C4");
    person.wait_for("Your move went to C8");
    assert!(!person.app.status().prompt.is_empty());
}

/// The first recorded position in which a man may step to C4.
fn with_a_step_to_c4() -> (Record, Square) {
    let c4 = Square::at(2, 3).unwrap();
    recorded_positions()
        .find_map(|(record, game)| {
            let from = [2, 4]
                .into_iter()
                .filter_map(|column| Square::at(3, column));
            let from = from
                .into_iter()
                .find(|&it| game.board().at(it).is_human())?;
            let is_open = game.board().at(c4) == draughts_port::Cell::Empty;
            (is_open && game.prompt() == Some(Prompt::From)).then_some((record, from))
        })
        .unwrap()
}

/// Every position of the recorded games of the original edition.
fn recorded_positions() -> impl Iterator<Item = (Record, Game)> {
    (1..=20).flat_map(|number| {
        let path = format!(
            "{}/../../tests/games/original-{number:02}.game",
            env!("CARGO_MANIFEST_DIR")
        );
        let whole: Record = std::fs::read_to_string(path).unwrap().parse().unwrap();
        let (mut record, mut game) = (
            Record::new(whole.edition, whole.seed),
            Game::new(whole.edition, whole.seed),
        );
        whole.answers.into_iter().map(move |answer| {
            game.answer(&answer);
            record.answers.push(answer);
            (record.clone(), game.clone())
        })
    })
}

#[test]
fn clicking_the_next_landing_jumps_on() {
    let at_the_question =
        recorded_positions().filter(|(_, game)| game.prompt() == Some(Prompt::JumpAgain));
    let mut person = at_the_question
        .map(|(record, _)| Person::resumes(&record.to_string()))
        .find(|it| it.says().contains("to jump on"))
        .unwrap();
    let (before, says) = (answers(&person), person.says());
    let (from, to) = (
        &before[before.len() - 2..],
        &says.split_once("Choose ").unwrap().1[..2],
    );
    clicks(&mut person, to);
    assert_eq!(answers(&person), format!("{before} Y {from} {to} N"));
    person.press(Key::Control('Z'));
    assert_eq!(answers(&person), before);
}

fn set_up(board: &str, answers: &str) -> Person {
    Person::resumes(&format!("seed: 1\nboard: {board}\n{answers}"))
}

#[test]
fn a_capture_ends_the_turn_unless_there_is_a_further_jump() {
    let mut person = set_up("O.../..../..O./..../.O../.X../..../....", "Y");
    clicks(&mut person, "F3 D5");
    person.wait_for("Choose B7 to jump on");
    clicks(&mut person, "B7");
    assert_eq!(answers(&person), "Y F3 D5 Y D5 B7 N");
    person.wait_for("The computer played");
    person.press(Key::Control('Z'));
    assert_eq!(answers(&person), "Y F3 D5");
}

#[test]
fn a_click_that_slips_across_a_corner_is_not_a_drag() {
    let mut person = Person::resumes(OPENED);
    let Point { x, y } = square("F3");
    person.drag(
        Point::new(x + 11.0, y - 11.0),
        Point::new(x + 14.0, y - 14.0),
    );
    assert_eq!(answers(&person), "Y");
    person.reads("Move from F3");
}

#[test]
fn a_piece_on_c4_is_not_picked_up_in_place_of_the_one_on_c8() {
    let mut person = set_up("O.../..../.X.X/..../..../..../..../....", "Y");
    clicks(&mut person, "C4");
    person.reads("line 1180 takes C4 for C8");
    assert!(person.looks().all(LANDING).is_empty());
    clicks(&mut person, "B3");
    assert_eq!(answers(&person), "Y");
}

#[test]
fn a_set_up_board_is_shown_at_once_and_a_pass_is_not_a_fault() {
    let board = "..../K.../..../.X../..../..../..../....";
    let mut person = set_up(board, "");
    person.reads("Do you want the first move?");
    let before = person.app.screen_text();
    // Where the Y of the hidden question would be.
    person.click(cell(11, 10));
    assert_eq!(answers(&person), "");
    person.uses("Yes");
    person.wait_for("Your move");
    assert!(before.contains('X') && person.app.screen_text().starts_with(before.trim_end()));
    set_up(board, "Y E2 E2").reads("left the board as it was");
}

#[test]
fn a_slip_that_costs_a_piece_says_how_to_undo_and_leaves_the_prompt() {
    let mut person = Person::resumes(OPENED);
    person.types("f3\nf3\n");
    person.wait_for("That cost you a piece. Undo takes the move back.");
    assert!(person.app.status().prompt.contains("Your move"));
}

#[test]
fn random_clicks_finish_games_and_make_only_legal_moves() {
    let squares: Vec<String> = Square::all().map(|it| it.to_string()).collect();
    for seed in 0..6 {
        let mut random = fastrand::Rng::with_seed(seed);
        let edition = ["original", "repaired"][seed as usize % 2];
        let mut person = Person::resumes(&format!("edition: {edition}\nseed: {seed}\nN"));
        while !person.says().contains(" win") {
            let [from, to] = [(); 2].map(|()| square(random.choice(&squares).unwrap()));
            match random.u8(..40) {
                0 => person.click(cell(15, 27)),
                1 => person.click(cell(15, 22)),
                2..10 => person.drag(from, to),
                _ => person.click(from),
            }
        }
        let record = record(&person);
        let mut game = Game::new(record.edition, record.seed);
        for answer in &record.answers {
            game.answer(answer);
            let struck = |quirk| game.moments().any(|it| it.quirks.contains(quirk));
            assert!(struck(Quirk::C4To) || !struck(Quirk::Unchecked), "{record}");
        }
    }
}

#[test]
fn a_phone_is_zoomed_and_its_squares_are_large() {
    let mut person = Person::resumes(OPENED);
    person.resize((360, 420));
    person.types("f3\n");
    person.wait(1.0);
    let dots = person.looks().all(LANDING);
    let (left, right) = (dots[0], dots[dots.len() - 1]);
    assert!(
        right.x - left.x > 48.0,
        "two squares span {left:?} to {right:?}"
    );
    person.click(right);
    assert_eq!(answers(&person), "Y F3 E4");
}
