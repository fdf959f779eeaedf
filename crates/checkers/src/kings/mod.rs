//! Perfect play in endings of kings alone, up to three against two.
//!
//! Driving two kings out of the double corners takes more moves than a search can see, and the
//! draw rule leaves few to waste. So `build.rs` solves these endings outright.

mod index;

use crate::endings;
use crate::position::Position;

/// What best play leads to for the side to move, and after how many plies.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Verdict {
    Wins(u8),
    Loses(u8),
    Draws,
}

#[inline]
pub(crate) fn verdict(position: &Position) -> Option<Verdict> {
    let index = index::index(position)?;
    Some(match endings::bytes()?[index] {
        index::DRAWN => Verdict::Draws,
        entry if entry % 2 == 0 => Verdict::Wins(entry - 1),
        entry => Verdict::Loses(entry - 1),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Game;
    use crate::square::{Side, Square};

    #[test]
    fn no_win_is_too_long_for_the_draw_rule() {
        let longest = endings::bytes().unwrap().iter().max().unwrap() - 1;
        assert!(
            (40..Game::DRAW_PLIES).contains(&longest.into()),
            "{longest}"
        );
    }

    #[test]
    fn each_verdict_follows_from_those_a_move_later() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut squares: Vec<_> = Square::all().map(Square::bit).collect();
        for _ in 0..100_000 {
            random.shuffle(&mut squares);
            let own_count = random.usize(1..=3);
            let in_all = random.usize(own_count + 1..=(own_count + 3).min(5));
            let own = squares[..own_count].iter().sum();
            let other = squares[own_count..in_all].iter().sum();
            let position = Position {
                own,
                other,
                kings: own | other,
                turn: Side::Black,
            };
            let through = |it| match verdict(&position.after(it)).unwrap() {
                Verdict::Wins(plies) => Verdict::Loses(plies + 1),
                Verdict::Loses(plies) => Verdict::Wins(plies + 1),
                Verdict::Draws => Verdict::Draws,
            };
            let best = position
                .legal_moves()
                .into_iter()
                .map(through)
                .max_by_key(|it| match *it {
                    Verdict::Wins(plies) => 1000 - i32::from(plies),
                    Verdict::Loses(plies) => i32::from(plies) - 1000,
                    Verdict::Draws => 0,
                });
            assert_eq!(
                verdict(&position),
                best.or(Some(Verdict::Loses(0))),
                "{position}"
            );
        }
    }
}
