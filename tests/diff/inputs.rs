//! What the generated games and the sweep have the player do.

use std::collections::HashSet;

use draughts_harness::Record;
use draughts_harness::diff::{Games, Player, sweep};
use draughts_port::{Cell, Edition, Ending, Moment, Prompt, Quirk, Reason, Wait};
use sha2::{Digest, Sha256};

fn moments(record: &Record) -> Vec<Moment> {
    let mut game = record.new_game();
    let answer = |answer| {
        game.answer(answer);
        Vec::from_iter(game.moments().cloned())
    };
    record.answers.iter().flat_map(answer).collect()
}

fn ending(moment: &Moment) -> Option<Ending> {
    match moment.wait {
        Wait::Stop(ending) => Some(ending),
        _ => None,
    }
}

#[test]
fn a_seed_gives_the_games_that_it_always_has() {
    let games = Games::new(1, None, false).take(20);
    let text = String::from_iter(games.map(|(_, game)| game.to_string()));
    assert_eq!(
        format!("{:x}", Sha256::digest(text)),
        "6688993272a9800df11b1c3687427fa21bb104cda083c440c0b0d26a518c42bf"
    );
}

#[test]
fn the_default_games_of_any_seed_meet_every_bug_and_ending_and_one_is_long() {
    for (seed, is_legal) in [(0, false), (1982, false), (u64::MAX, false), (2, true)] {
        let games = Vec::from_iter(Games::new(seed, None, is_legal).take(21));
        let all = Vec::from_iter(games.iter().flat_map(|(_, record)| moments(record)));
        let quirks = HashSet::<_>::from_iter(all.iter().flat_map(|it| it.quirks.iter()));
        let endings = HashSet::<_>::from_iter(all.iter().filter_map(ending));
        assert!(
            is_legal || (quirks.len(), endings.len()) == (Quirk::ALL.len(), 4),
            "seed {seed}"
        );

        let long = moments(&games[20].1);
        // Line 1180 makes a legal move to or from C4 into another.
        let is_misread =
            |it: &Moment| it.quirks.contains(Quirk::C4To) || it.quirks.contains(Quirk::C4From);
        assert!(
            long.iter()
                .all(|it| is_misread(it) || !it.quirks.contains(Quirk::Unchecked))
        );
        let reasons = long
            .iter()
            .filter_map(|it| Some(&it.decision.as_ref()?.reason));
        let turns = reasons.filter(|it| !matches!(it, Reason::Capture { jump: 2.., .. }));
        assert!(turns.count() > 301, "seed {seed}");
    }
}

#[test]
fn the_lawful_players_keep_the_rules_and_the_strong_ones_win() {
    use Player::{Besieger, Champion, Dodger, Legal};
    let (mut has_crowned, mut endings) = (false, Vec::new());
    let games = Games::new(1, Some(Edition::Repaired), false).take(56);
    for (player, record) in games.filter(|it| matches!(it.0, Legal | Dodger | Champion | Besieger))
    {
        for moment in moments(&record) {
            assert!(!moment.quirks.contains(Quirk::Unchecked), "{record}");
            has_crowned |= moment.board.cells().contains(&Cell::HumanKing);
            endings.extend(ending(&moment).map(|ending| (player, ending)));
        }
    }
    assert!(has_crowned);
    assert!(endings.contains(&(Champion, Ending::HumanWon)));
    assert!(endings.contains(&(Besieger, Ending::Conceded)));
}

#[test]
fn the_sweep_gives_each_kind_of_answer_to_each_question() {
    let mut given = HashSet::new();
    for record in sweep(Some(Edition::Original), false) {
        let mut game = record.new_game();
        for (count, answer) in record.answers.iter().enumerate() {
            given.insert((game.prompt().unwrap(), count > 3, answer.to_string()));
            game.answer(answer);
        }
    }
    let ring = "9ABCDEFGHI"
        .chars()
        .flat_map(|row| (0..10).map(move |it| format!("{row}{it}")));
    for name in ring.chain(["", "A", "F3X"].map(String::from)) {
        for (end, is_later) in [Prompt::From, Prompt::To]
            .map(|it| [(it, false), (it, true)])
            .concat()
        {
            assert!(
                given.contains(&(end, is_later, name.clone())),
                "{name} {end:?}"
            );
        }
    }
    for reply in ["Y", "N", "", "YES", " Y", "X", "Z", &"Y".repeat(128)] {
        for question in [Prompt::FirstMove, Prompt::JumpAgain] {
            assert!(
                given.contains(&(question, false, reply.into())),
                "{reply} {question:?}"
            );
        }
    }
}
