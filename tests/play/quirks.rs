//! Each kept bug, by what the player sees.

use draughts_harness::Record;
use draughts_harness::basic::character_text;
use draughts_port::Cell::{self, ComputerKing, ComputerMan, Empty, HumanKing, HumanMan, Sentinel};
use draughts_port::Edition::{self, Original, Repaired};
use draughts_port::{Ending, Game, Moment, Prompt, Quirk, Square, Wait};

use super::recorded_games;

fn play(edition: Edition, seed: u16, answers: &str) -> Game {
    let mut game = Game::new(edition, seed);
    Record::parse_answers(answers)
        .unwrap()
        .iter()
        .for_each(|answer| game.answer(answer));
    game
}

/// The first moment after the last answer: the player has moved, and the computer has not.
#[track_caller]
fn strike(quirk: Quirk, answers: &str) -> Moment {
    let moment = play(Original, 1, answers).moments().next().unwrap().clone();
    assert!(
        moment.quirks.contains(quirk),
        "{:?}",
        moment.quirks.iter().collect::<Vec<_>>()
    );
    moment
}

/// Every time that a quirk strikes in the recorded games: the moments before and after.
fn in_recordings(quirk: Quirk) -> Vec<(Moment, Moment)> {
    let mut found = Vec::new();
    for path in recorded_games() {
        let record: Record = std::fs::read_to_string(path).unwrap().parse().unwrap();
        let mut game = Game::new(record.edition, record.seed);
        let mut moments: Vec<Moment> = game.moments().cloned().collect();
        for answer in &record.answers {
            game.answer(answer);
            moments.extend(game.moments().cloned());
        }
        let struck = moments
            .windows(2)
            .filter(|pair| pair[1].quirks.contains(quirk));
        found.extend(struck.map(|pair| (pair[0].clone(), pair[1].clone())));
    }
    assert!(!found.is_empty(), "no recording has {quirk:?}");
    found
}

fn on(moment: &Moment, name: &str) -> Cell {
    moment.board.at(Square::all()
        .find(|square| square.to_string() == name)
        .unwrap())
}

fn last(game: &Game) -> &Moment {
    game.moments().last().unwrap()
}

#[test]
fn a_legal_move_is_no_quirk() {
    let game = play(Repaired, 1, "Y F3 E4");
    assert!(
        game.moments()
            .all(|moment| moment.quirks.iter().next().is_none())
    );
}

#[test]
fn error_3_stops_a_first_move_that_names_no_square() {
    assert_eq!(
        strike(Quirk::Error3, "Y F3 E3").wait,
        Wait::Stop(Ending::SubscriptWrong)
    );
}

#[test]
fn c4_to_lands_on_c8_unless_repaired() {
    let moment = strike(Quirk::C4To, "Y F3 C4");
    assert_eq!(
        (on(&moment, "C4"), on(&moment, "C8")),
        (ComputerMan, HumanMan)
    );
    let repaired = play(Repaired, 1, "Y F3 C4");
    assert_eq!(
        (on(last(&repaired), "C4"), on(last(&repaired), "C8")),
        (HumanMan, ComputerMan)
    );
    assert!(
        repaired
            .moments()
            .all(|moment| !moment.quirks.contains(Quirk::C4To))
    );
}

#[test]
fn c4_from_takes_what_is_on_c8() {
    let moment = strike(Quirk::C4From, "Y C4 D7");
    assert_eq!(
        ["C4", "C8", "D7"].map(|name| on(&moment, name)),
        [ComputerMan, Empty, ComputerMan]
    );
}

#[test]
fn stale_reuses_the_square_of_the_move_before() {
    let moment = strike(Quirk::Stale, "Y F7 E8 F1 ZZ");
    assert_eq!(
        ["F1", "E8"].map(|name| on(&moment, name)),
        [Empty, HumanMan]
    );
}

#[test]
fn alias_takes_ab_for_b1() {
    assert_eq!(on(&strike(Quirk::Alias, "Y F3 AB"), "B1"), HumanMan);
}

#[test]
fn self_move_deletes_the_piece() {
    assert_eq!(on(&strike(Quirk::SelfMove, "Y F3 F3"), "F3"), Empty);
}

#[test]
fn moves_enemy_is_obeyed() {
    assert_eq!(on(&strike(Quirk::MovesEnemy, "Y C2 D1"), "D1"), ComputerMan);
}

#[test]
fn unchecked_lets_a_man_go_backwards_onto_another() {
    let moment = strike(Quirk::Unchecked, "Y F3 G2");
    assert_eq!(
        ["F3", "G2"].map(|name| on(&moment, name)),
        [Empty, HumanMan]
    );
}

#[test]
fn half_midpoint_rounds_up() {
    // F3 is 39 and D3 is 52, so 45.5 becomes 46, which is E2.
    let moment = strike(Quirk::HalfMidpoint, "Y F1 E2 F3 D3");
    assert_eq!(on(&moment, "E2"), Empty);
}

#[test]
fn ghost_square_opens_a_sentinel() {
    // H1 is 27 and E8 is 43; between them, 35 is off the board.
    assert_eq!(
        strike(Quirk::GhostSquare, "Y H1 E8").board.cells()[35 - 1],
        Empty
    );
    assert_eq!(
        last(&play(Original, 1, "Y")).board.cells()[35 - 1],
        Sentinel
    );
}

#[test]
fn ghost_move_takes_a_computer_piece_out_of_sight_or_back() {
    let in_sight = |moment: &Moment| {
        Square::all()
            .filter(|&square| moment.board.at(square).is_computer())
            .count()
    };
    let moves = in_recordings(Quirk::GhostMove);
    assert!(
        moves
            .iter()
            .any(|(before, after)| in_sight(after) < in_sight(before))
    );
    assert!(
        moves
            .iter()
            .any(|(before, after)| in_sight(after) > in_sight(before))
    );
}

#[test]
fn only_y_agrees() {
    strike(Quirk::OnlyY, "YES");
    assert_ne!(
        play(Original, 1, "YES").board(),
        play(Original, 1, "Y").board()
    );
    assert_eq!(
        play(Original, 1, "YES").board(),
        play(Original, 1, "N").board()
    );
}

#[test]
fn jumping_again_earns_a_move_of_any_piece() {
    let game = play(Original, 1, "Y F3 D5 Y");
    assert_eq!(
        (game.prompt(), game.moments().len()),
        (Some(Prompt::From), 1)
    );
}

#[test]
fn block_backwards_moves_a_man_up_the_board() {
    let men = |moment: &Moment| -> usize {
        let cells = moment.board.cells().iter().enumerate();
        cells
            .filter(|(_, cell)| cell.is_computer())
            .map(|(index, _)| index)
            .sum()
    };
    for (before, after) in in_recordings(Quirk::BlockBackwards) {
        assert!([6, 7].contains(&(men(&after) - men(&before))));
    }
}

#[test]
fn wrong_neighbour_steps_beside_an_enemy_unless_repaired() {
    // The player clears B7 and B5, and puts men on E2 and C6. From C4, both steps are now unsafe.
    let reply = |edition, seed| play(edition, seed, "Y D5 B7 Y D7 B5 Y H1 E2 Y G2 C6 N");
    let steps_to_d5 = |game: &Game| on(last(game), "D5") == ComputerMan;
    let careless = (0..100)
        .map(|seed| reply(Original, seed * 600))
        .find(steps_to_d5)
        .unwrap();
    assert!(
        careless
            .moments()
            .any(|moment| moment.quirks.contains(Quirk::WrongNeighbour))
    );
    assert!(!(0..100).any(|seed| steps_to_d5(&reply(Repaired, seed * 600))));
}

#[test]
fn late_crown_waits_for_the_computers_scan() {
    let game = play(Original, 1, "Y F3 A2 Y");
    assert_eq!(on(&strike(Quirk::LateCrown, "Y F3 A2"), "A2"), HumanMan);
    assert_eq!(on(last(&game), "A2"), HumanMan);
    assert_eq!(on(last(&play(Original, 1, "Y F3 A2 N")), "A2"), HumanKing);

    let kings = |moment: &Moment| {
        moment
            .board
            .cells()
            .iter()
            .filter(|&&cell| cell == ComputerKing)
            .count()
    };
    let uncrowned = |moment: &Moment| moment.board.cells()[23..27].contains(&ComputerMan);
    assert!(
        in_recordings(Quirk::LateCrown)
            .iter()
            .any(|(before, after)| uncrowned(after) && kings(after) == kings(before))
    );
}

#[test]
fn letter_score_shows_ten_as_a() {
    let game = play(Original, 1, &format!("Y {}F3 D5", "F3 D5 Y ".repeat(9)));
    assert!(last(&game).quirks.contains(Quirk::LetterScore));
    assert_eq!(
        (
            game.score().human,
            &*character_text(last(&game).screen.rows()[2][24])
        ),
        (10, "[A]")
    );
}
