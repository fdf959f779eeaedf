//! What holds for any answers at all.

use draughts_harness::Record;
use draughts_port::{Answer, Cell, Edition, Game, Square, Wait};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn answer() -> impl Strategy<Value = Answer> {
    let characters: Vec<char> = " £$:?()><=+-*/;,.0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
        .chars()
        .collect();
    let junk = |length| {
        prop::collection::vec(prop::sample::select(characters.clone()), length)
            .prop_map(String::from_iter)
    };
    prop_oneof![
        20 => prop::sample::select(Square::all().collect::<Vec<_>>()).prop_map(|square| square.to_string()),
        3 => Just("Y".to_owned()),
        3 => junk(0..=4),
        1 => junk(0..=Answer::MAX_LENGTH),
    ]
    .prop_map(|text| text.parse().unwrap())
}

fn record() -> impl Strategy<Value = Record> {
    let edition = prop::sample::select(vec![Edition::Original, Edition::Repaired]);
    (
        edition,
        any::<u16>(),
        prop::collection::vec(answer(), 0..200),
    )
        .prop_map(|(edition, seed, answers)| {
            let mut record = Record::new(edition, seed);
            record.answers = answers;
            record
        })
}

fn pieces(game: &Game) -> usize {
    game.board()
        .cells()
        .iter()
        .filter(|cell| cell.is_human() || cell.is_computer())
        .count()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        rng_seed: RngSeed::Fixed(1981),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_answer_soon_leads_to_a_question_or_the_stop(record in record()) {
        let mut game = Game::new(record.edition, record.seed);
        for answer in &record.answers {
            let before = pieces(&game);
            game.answer(answer);
            // A board for the player's move, one for each of twelve captures, and the question.
            prop_assert!(game.moments().len() <= 15);
            let mut waits = game.moments().rev().map(|moment| moment.wait);
            match (waits.next(), game.prompt()) {
                (Some(Wait::Input(asked)), Some(prompt)) => prop_assert_eq!(asked, prompt),
                (Some(Wait::Stop(_)), None) => {}
                other => prop_assert!(false, "ended on {other:?}"),
            }
            prop_assert!(waits.all(|wait| wait == Wait::Pause));
            prop_assert!(pieces(&game) <= before);
            let cells = game.board().cells();
            prop_assert!(cells[..23].iter().chain(&cells[72..]).all(|&cell| cell == Cell::Sentinel));
        }
    }

    #[test]
    fn a_record_reads_back_as_it_was_written(record in record()) {
        prop_assert_eq!(record.to_string().parse(), Ok(record));
    }

    #[test]
    fn an_error_points_into_the_text(
        parts in prop::collection::vec(prop::sample::select(vec!["seed", "edition", ":", "1", " ", "\n", "\"", "#", "£", "é"]), 0..20)
    ) {
        let text = parts.concat();
        if let Err(error) = text.parse::<Record>() {
            prop_assert!((1..=text.lines().count().max(1)).contains(&error.line));
        }
    }
}
