//! `replay --explain`, and `replay --listing`.

use serde_json::{Value, json};

use super::{json, run, user_who_changed};
use crate::support::{User, repo};

fn trace(user: &User, words: &str) -> Vec<Value> {
    run(user, &format!("replay {words} --json"))
        .success()
        .lines()
        .map(json)
        .collect()
}

fn user_with_game(name: &str) -> User {
    let user = User::new();
    user.write(
        "a.game",
        std::fs::read(repo("tests/games").join(name)).unwrap(),
    );
    user
}

#[test]
fn each_move_is_told_in_sentences() {
    let user = User::new();
    user.write(
        "a.game",
        "seed: 1234\nN\nF3 E4\nF5 E6\nG4 F3\nG6 F5\nF1 E2\n",
    );
    insta::assert_snapshot!(run(&user, "replay a.game --explain").success());
}

#[test]
fn a_pass_is_not_called_a_bug_but_a_deleted_piece_is() {
    let user = User::new();
    user.write("a.game", "seed: 1\nY\nE2 E2\nF3 F3");
    let text = run(&user, "replay a.game --explain").success();
    let (pass, deletion) = text.split_once("F3 F3").unwrap();
    assert!(
        pass.contains("left the board as it was") && !pass.contains("Bug:"),
        "{text}"
    );
    assert!(
        deletion.contains("SelfMove") && !deletion.contains("as it was"),
        "{text}"
    );
}

#[test]
fn each_bug_is_named_as_it_strikes() {
    let user = User::new();
    user.write("a.game", "seed: 1234\nYES\nF3 C4 Y\nK9 E4\nG2");
    let events = trace(&user, "a.game --explain");
    let quirks = Vec::from_iter(events.iter().filter_map(|event| event.get("quirks")));
    assert_eq!(quirks[0], &json!(["OnlyY"]));
    assert!(quirks[1].as_array().unwrap().contains(&json!("C4To")));
    let text = run(&user, "replay a.game --explain").success();
    insta::assert_snapshot!(text.split("\n\n").next().unwrap());
}

#[test]
fn a_position_is_explained_alike_on_both_engines() {
    let user = User::new();
    user.write(
        "a.game",
        "seed: 1\nboard: ..../..../O.../.X../..../..../..../X...\nY\nE2 E2",
    );
    let text = run(&user, "replay a.game --explain").success();
    assert!(text.contains("Computer: capture, C2 to E4"), "{text}");
    assert_eq!(
        run(&user, "replay a.game --explain --engine emulator").success(),
        text
    );
}

#[test]
fn why_comes_with_the_event_that_shows_the_move_and_changes_nothing_else() {
    let mut phases = std::collections::BTreeSet::new();
    for game in [
        "original-01.game",
        "original-02.game",
        "original-12.game",
        "repaired-01.game",
    ] {
        let user = user_with_game(game);
        let mut events = trace(&user, "a.game --explain");
        for at in 1..events.len() {
            events[at].as_object_mut().unwrap().remove("quirks");
            let Some(why) = events[at].as_object_mut().unwrap().remove("why") else {
                continue;
            };
            let cell = |event: usize, end: &str| {
                events[event]["a"][why[end].as_u64().unwrap() as usize - 1].clone()
            };
            assert_eq!(
                (cell(at - 1, "to"), cell(at, "from")),
                (json!(128), json!(128)),
                "{why}"
            );
            assert!([json!(176), json!(180)].contains(&cell(at, "to")), "{why}");
            phases.insert(why["phase"].as_str().unwrap().to_owned());
        }
        assert_eq!(events, trace(&user, "a.game"));
    }
    assert_eq!(
        Vec::from_iter(phases),
        ["capture", "opening", "random", "shield"]
    );
}

#[test]
fn the_emulator_gives_the_same_account() {
    let user = user_with_game("original-02.game");
    assert_eq!(
        trace(&user, "a.game --explain --engine emulator"),
        trace(&user, "a.game --explain")
    );
}

#[test]
fn a_changed_listing_is_explained_by_its_own_lines() {
    let user = user_who_changed("LET Z=57+INT (RND*3)", "LET Z=56+0*RND");
    user.write("a.game", "seed: 1234\nN\n");
    let events = trace(&user, "a.game --listing changed.bas --explain");
    let why = events.iter().find_map(|event| event.get("why")).unwrap();
    assert_eq!(
        (&why["phase"], &why["from"]),
        (&json!("opening"), &json!(56))
    );
    assert_eq!(why.get("text"), None);
}
