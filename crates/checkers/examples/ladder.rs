//! Plays each level against the one below it, from varied openings with colours swapped.
//!
//! `ladder [GAMES [MILLISECONDS]]`: the games a match, and Hard's time a move.

use std::error::Error;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use draughts_checkers::{Game, IllegalMove, Level, Opponent, Outcome, Side};

const OPENING_PLIES: usize = 3;

fn main() -> Result<(), Box<dyn Error>> {
    let argument = |place, default| {
        std::env::args()
            .nth(place)
            .map_or(Ok(default), |it| it.parse())
    };
    let games = argument(1, 200)?;
    let time = Duration::from_millis(argument(2, 10)?);
    for pair in Level::ALL.windows(2) {
        let (weaker, stronger) = (pair[0], pair[1]);
        let (mut won, mut drawn, mut lost) = (0, 0, 0);
        for number in 0..games {
            let side = if number % 2 == 0 {
                Side::Black
            } else {
                Side::White
            };
            let players = [stronger, weaker].map(|level| Opponent::with_time(level, number, time));
            match play(opening(number / 2)?, side, players)? {
                Some(Outcome::Won(winner)) if winner == side => won += 1,
                Some(Outcome::Won(_)) => lost += 1,
                _ => drawn += 1,
            }
        }
        let score = f64::from(100 * won + 50 * drawn) / games as f64;
        println!(
            "{stronger:>6} against {weaker:<6}  won {won:>3}  drawn {drawn:>3}  lost {lost:>3}  {score:.1}%"
        );
    }
    Ok(())
}

fn opening(seed: u64) -> Result<Game, IllegalMove> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut game = Game::default();
    for _ in 0..OPENING_PLIES {
        let moves = game.position().legal_moves();
        game.play(moves[random.usize(..moves.len())])?;
    }
    Ok(game)
}

/// The first of the players takes `side`.
fn play(
    mut game: Game,
    side: Side,
    mut players: [Opponent; 2],
) -> Result<Option<Outcome>, IllegalMove> {
    let unhurried = AtomicBool::new(false);
    while let Some(chosen) =
        players[usize::from(game.position().turn() != side)].choose(&game, &unhurried)
    {
        game.play(chosen)?;
    }
    Ok(game.outcome())
}
