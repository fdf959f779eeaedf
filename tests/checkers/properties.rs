//! What must hold in any position, and for any text.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use draughts_checkers::{Game, Level, Opponent, Piece, Position, Side, Square, pdn};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{game_in, position};

/// Any placing at all, including those that no game reaches.
fn any_position() -> impl Strategy<Value = Position> {
    (any::<bool>(), 5..16u8, any::<[u8; 32]>()).prop_map(|(black, sparseness, draws)| {
        let list = |man: u8| {
            let entry = |(square, draw): (u8, u8)| match (draw % sparseness).checked_sub(man)? {
                0 => Some(format!("{square},")),
                1 => Some(format!("K{square},")),
                _ => None,
            };
            (1..).zip(draws).filter_map(entry).collect::<String>()
        };
        position(&format!(
            "{}:W{}:B{}",
            if black { 'B' } else { 'W' },
            list(0),
            list(2)
        ))
    })
}

fn any_game() -> impl Strategy<Value = Game> {
    let start = prop_oneof![Just(Position::START), any_position()];
    (
        start,
        prop::collection::vec(any::<prop::sample::Index>(), 0..120),
    )
        .prop_map(|(start, choices)| {
            let mut game = Game::new(start);
            for choice in choices {
                if game.outcome().is_none() {
                    game.play(*choice.get(&game.position().legal_moves()))
                        .unwrap();
                }
            }
            game
        })
}

/// The rules again, by rows and columns, with no bitboards.
fn plain_routes(position: &Position) -> Vec<Vec<Square>> {
    let own = |square| {
        Some((
            square,
            position
                .piece_at(square)
                .filter(|it| it.side == position.turn())?,
        ))
    };
    let (mut steps, mut jumps) = (Vec::new(), Vec::new());
    for (from, piece) in Square::all().filter_map(own) {
        let free = diagonals(from, piece, 1)
            .into_iter()
            .flatten()
            .filter(|&to| position.piece_at(to).is_none());
        steps.extend(free.map(|to| vec![from, to]));
        plain_jumps(position, piece, vec![from], &[], &mut jumps);
    }
    if jumps.is_empty() { steps } else { jumps }
}

fn diagonals(from: Square, piece: Piece, distance: i8) -> [Option<Square>; 4] {
    [(1, 1), (1, -1), (-1, 1), (-1, -1)].map(|(down, right)| {
        let row = from.row().checked_add_signed(down * distance)?;
        let column = from.column().checked_add_signed(right * distance)?;
        Square::at(row, column).filter(|_| piece.king || (down == 1) == (piece.side == Side::Black))
    })
}

fn plain_jumps(
    position: &Position,
    piece: Piece,
    route: Vec<Square>,
    taken: &[Square],
    all: &mut Vec<Vec<Square>>,
) {
    let (at, before) = (route[route.len() - 1], all.len());
    for pair in diagonals(at, piece, 1)
        .into_iter()
        .zip(diagonals(at, piece, 2))
    {
        if let (Some(over), Some(to)) = pair
            && position
                .piece_at(over)
                .is_some_and(|it| it.side != piece.side)
            && !taken.contains(&over)
            && (position.piece_at(to).is_none() || to == route[0])
        {
            plain_jumps(
                position,
                piece,
                [&route[..], &[to]].concat(),
                &[taken, &[over]].concat(),
                all,
            );
        }
    }
    if all.len() == before && route.len() > 1 {
        all.push(route);
    }
}

fn plain_perft(position: Position, depth: u8) -> u64 {
    if depth == 0 {
        return 1;
    }
    let below = |it| {
        let mut game = Game::new(position);
        game.play(it).unwrap();
        plain_perft(*game.position(), depth - 1)
    };
    position.legal_moves().into_iter().map(below).sum()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 500,
        rng_seed: RngSeed::Fixed(1981),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_generator_agrees_with_a_plain_one(position in any_position()) {
        let mut routes: Vec<_> = position.legal_moves().iter().map(|it| it.route()).collect();
        let mut plain = plain_routes(&position);
        routes.sort();
        plain.sort();
        prop_assert_eq!(routes, plain);
    }

    #[test]
    fn perfts_short_cuts_count_what_is_played(position in any_position(), depth in 1..=4u8) {
        prop_assert_eq!(position.perft(depth), plain_perft(position, depth));
    }

    #[test]
    fn a_written_game_reads_back(game in any_game(), event in "[ -~]{0,20}") {
        let text = pdn::write(&game, &[("Event", &event)]);
        prop_assert_eq!(game_in(&text), game);
        let record = pdn::read(&text).next().unwrap().unwrap();
        prop_assert_eq!(record.tag("Event"), Some(&*event));
    }

    #[test]
    fn every_level_moves_legally_until_the_end(mut game in any_game(), level in prop::sample::select(Level::ALL)) {
        let mut opponent = Opponent::with_time(level, 1, Duration::ZERO);
        match opponent.choose(&game, &AtomicBool::new(false)) {
            Some(chosen) => prop_assert!(game.play(chosen).is_ok()),
            None => prop_assert!(game.outcome().is_some()),
        }
    }

    #[test]
    fn no_damage_reaches_the_next_record(junk in r#"([-x0-9 .()\[\]"/*$!?\\é\n]|11-15|\[FEN "|\[A "b"\]){0,40}"#) {
        let text = format!("{junk}\n11-15 *\n[Event \"next\"] 9-13 22-18 *");
        let last = pdn::read(&text).last().unwrap().unwrap();
        prop_assert_eq!((last.tag("Event"), last.plies()), (Some("next"), 2));
    }
}
