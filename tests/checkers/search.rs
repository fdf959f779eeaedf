//! The search and the levels. Budgets are counted in positions, so nothing here depends on a clock.

use std::collections::BTreeSet;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use draughts_checkers::{Analysis, Engine, Game, Level, Opponent, Outcome, Side};

use super::{START, played, position};

/// A fresh engine that knows only the position, as each `checkers best` is.
fn best(game: &Game, nodes: u32) -> Option<Analysis> {
    let alone = Game::new(*game.position());
    Engine::new(Duration::from_millis(8))
        .search(&alone, |visited| visited as f64 / f64::from(nodes))
}

fn play_out(mut game: Game, nodes: u32) -> Option<Outcome> {
    while game.outcome().is_none() {
        game.play(best(&game, nodes).unwrap().best).unwrap();
    }
    game.outcome()
}

fn choice(level: Level, fen: &str, seed: u64) -> String {
    let chosen = Opponent::new(level, seed).choose(&played(fen, ""), &AtomicBool::new(false));
    chosen.unwrap().to_string()
}

#[test]
fn a_forced_move_or_a_finished_game_is_not_searched() {
    assert_eq!(best(&played("B:W19:B15", ""), 1000).unwrap().nodes, 0);
    assert_eq!(best(&played("B:W19:B15", "15x24"), 1000), None);
}

#[test]
fn the_search_stops_at_its_budget_or_when_hurried() {
    let nodes = best(&played(START, ""), 100_000).unwrap().nodes;
    assert!((75_000..102_000).contains(&nodes), "{nodes}");

    let mut patient = Opponent::with_time(Level::Hard, 0, Duration::MAX);
    assert!(
        patient
            .choose(&played(START, "11-15 23-19"), &AtomicBool::new(true))
            .is_some()
    );
}

#[test]
fn kings_in_the_double_corners_are_driven_out_before_the_draw() {
    for fen in [
        "B:WK1:BK29,K30",
        "W:WK32:BK4,K3",
        "B:WK1,K32:BK29,K30,K4",
        "B:WK1,K5:BK29,K30,K4",
        "W:WK5,K28:BK14,K15,K19",
    ] {
        assert_eq!(
            play_out(played(fen, ""), 1000),
            Some(Outcome::Won(Side::Black)),
            "{fen}"
        );
    }
}

#[test]
fn endings_that_are_won_on_paper_are_won_in_that_many_plies() {
    let mut random = fastrand::Rng::with_seed(1981);
    let mut squares: Vec<u8> = (1..=32).collect();
    let mut won = 0;
    for _ in 0..300 {
        random.shuffle(&mut squares);
        let [a, b, c, d, e] = squares[..5] else {
            unreachable!()
        };
        for fen in [
            format!("B:WK{a}:BK{b},K{c}"),
            format!("B:WK{a},K{b}:BK{c},K{d},K{e}"),
        ] {
            let mut game = Game::new(position(&fen));
            let Some(plies) = best(&game, 1)
                .filter(|it| it.score > 0)
                .and_then(|it| it.plies_to_end())
            else {
                continue;
            };
            while let Some(found) = best(&game, 1) {
                game.play(found.best).unwrap();
            }
            assert_eq!(
                (game.outcome(), game.moves().len()),
                (Some(Outcome::Won(Side::Black)), plies as usize),
                "{fen}"
            );
            won += 1;
        }
    }
    assert!(won > 400, "{won}");
}

#[test]
fn an_extra_man_is_crowned_and_then_wins() {
    for fen in [
        "B:WK32:B1,2",
        "B:WK1,K32:BK14,K15,4",
        "B:W29,30:B1,2,3",
        "B:WK1,K32:BK29,K30,K4,K3",
    ] {
        assert_eq!(
            play_out(played(fen, ""), 30_000),
            Some(Outcome::Won(Side::Black)),
            "{fen}"
        );
    }
}

#[test]
fn a_win_that_has_been_seen_is_not_lost_sight_of() {
    let mut game = played("B:W13,K15:B12,21,K14", "");
    let mut engines = [(); 2].map(|()| Engine::new(Duration::from_millis(8)));
    let mut in_sight = Vec::new();
    while let Some(found) =
        engines[game.moves().len() % 2].search(&game, |visited| visited as f64 / 30_000.0)
    {
        if game.position().turn() == Side::Black && found.depth > 0 {
            in_sight.push(found.plies_to_end().is_some());
        }
        game.play(found.best).unwrap();
    }
    assert_eq!(game.outcome(), Some(Outcome::Won(Side::Black)));
    assert!(in_sight.is_sorted(), "{in_sight:?}");
}

#[test]
fn the_1980s_level_takes_the_capture_that_its_scan_meets_first() {
    assert_eq!(choice(Level::Eighties, "B:W14,16,22:BK10,12", 0), "12x19");
    assert_eq!(choice(Level::Eighties, "W:WK23,21:B19,17,11", 0), "21x14");
    assert_eq!(choice(Level::Eighties, "B:W14,15,22,23:B10", 0), "10x17x26");
}

#[test]
fn the_1980s_level_shields_and_otherwise_avoids_plain_danger() {
    for seed in 0..20 {
        // Red's 17 threatens 14 and cannot be taken, so Black fills the square behind.
        assert_eq!(choice(Level::Eighties, "B:W17,21:B4,7,14", seed), "7-10");
        assert_eq!(choice(Level::Eighties, "B:W18:B4,10", seed), "4-8");
    }
}

#[test]
fn a_forced_move_is_assessed_like_any_other() {
    let mut engine = Engine::new(Duration::from_millis(8));
    let found = engine
        .assess(&played("B:W19,28:B15", ""), |nodes| nodes as f64 / 1000.0)
        .unwrap();
    assert_eq!((found.score < 0, found.plies_to_end()), (true, Some(2)));
}

#[test]
fn hard_varies_its_opening_as_either_side_and_gives_nothing_away() {
    let choices = |moves| -> BTreeSet<_> {
        let game = played(START, moves);
        let choice = |seed| {
            let mut hard = Opponent::with_time(Level::Hard, seed, Duration::from_millis(8));
            hard.choose_within(&game, |_| 0.0).unwrap().to_string()
        };
        (0..12).map(choice).collect()
    };
    assert!(choices("").len() >= 3);
    assert!(choices("11-15").len() >= 3);
    assert!(!choices("9-14").contains("21-17"));
}

#[test]
fn each_level_beats_the_one_below() {
    for pair in Level::ALL.windows(2) {
        let mut half_points = 0;
        for (seed, side) in (0..8).zip([Side::Black, Side::White].into_iter().cycle()) {
            let [mut weaker, mut stronger] = [pair[0], pair[1]]
                .map(|level| Opponent::with_time(level, seed, Duration::from_millis(8)));
            let mut game = Game::default();
            while game.outcome().is_none() {
                let mover = if game.position().turn() == side {
                    &mut stronger
                } else {
                    &mut weaker
                };
                let chosen = mover.choose_within(&game, |nodes| nodes as f64 / 20_000.0);
                game.play(chosen.unwrap()).unwrap();
            }
            half_points += 2 * u32::from(game.outcome() == Some(Outcome::Won(side)));
            half_points += u32::from(game.outcome() == Some(Outcome::Drawn));
        }
        assert!(half_points >= 12, "{pair:?}: {half_points} of 16");
    }
}
