//! The computer player, at each of its levels.

use std::fmt;
use std::str::FromStr;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use fastrand::Rng;

use crate::eighties;
use crate::game::Game;
use crate::moves::Move;
use crate::position::Position;
use crate::search::score::PROVEN;
use crate::search::{Analysis, Engine, clock};

/// How deep Hard looks at its first move, and how far below the best a move may be and still be sound.
const OPENING_DEPTH: i32 = 8;
const OPENING_MARGIN: i32 = 12;

/// How well the computer plays. It parses from and displays as `1980s`, `easy`, `medium` or `hard`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
pub enum Level {
    /// The 1980s program's way of choosing, with legal moves only.
    Eighties,
    /// Looks one move ahead, and misjudges by most of a man.
    Easy,
    /// Looks two moves ahead for each side, and misjudges a little.
    #[default]
    Medium,
    /// The whole search, for a second a move.
    Hard,
}

impl Level {
    /// From the weakest to the strongest.
    pub const ALL: &[Self] = &[Self::Eighties, Self::Easy, Self::Medium, Self::Hard];
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Eighties => "1980s",
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        })
    }
}

/// Text that names no level.
#[derive(Clone, Copy, PartialEq, Eq, Debug, thiserror::Error)]
#[error("the levels are 1980s, easy, medium and hard")]
pub struct UnknownLevel;

impl FromStr for Level {
    type Err = UnknownLevel;

    fn from_str(name: &str) -> Result<Self, UnknownLevel> {
        let named = |level: &Self| level.to_string().eq_ignore_ascii_case(name);
        Self::ALL.iter().copied().find(named).ok_or(UnknownLevel)
    }
}

/// Chooses moves for either side.
pub struct Opponent {
    level: Level,
    time: Duration,
    engine: Engine,
    random: Rng,
}

impl Opponent {
    /// The seed decides the choices that are left to chance.
    pub fn new(level: Level, seed: u64) -> Self {
        Self::with_time(level, seed, Duration::from_secs(1))
    }

    /// An opponent that, at [`Level::Hard`], thinks for at most `time` a move.
    pub fn with_time(level: Level, seed: u64, time: Duration) -> Self {
        let time = if level == Level::Hard {
            time
        } else {
            Duration::ZERO
        };
        Self {
            level,
            time,
            engine: Engine::new(time),
            random: Rng::with_seed(seed),
        }
    }

    /// A legal move, unless the game is over. Setting `hurry` ends the thinking at once.
    pub fn choose(&mut self, game: &Game, hurry: &AtomicBool) -> Option<Move> {
        self.choose_within(game, clock(self.time, hurry))
    }

    /// As [`choose`](Self::choose), with Hard on any budget that [`Engine::search`] takes.
    pub fn choose_within(&mut self, game: &Game, spent: impl FnMut(u64) -> f64) -> Option<Move> {
        if game.outcome().is_some() {
            return None;
        }
        let opening = game.positions()[0] == Position::START && game.moves().len() < 2;
        match self.level {
            Level::Eighties => eighties::choose(game.position(), &mut self.random),
            Level::Easy => self.misjudging(game, 1, 70),
            Level::Medium => self.misjudging(game, 4, 15),
            Level::Hard if opening => self.any_sound_opening(game),
            Level::Hard => self.engine.search(game, spent).map(|found| found.best),
        }
    }

    /// The best move and how the game stands, unless it is over. Only Hard takes time over this.
    pub fn assess(&mut self, game: &Game, hurry: &AtomicBool) -> Option<Analysis> {
        self.engine.assess(game, clock(self.time, hurry))
    }

    /// Several first moves are about as good as each other, and nobody wants the same game twice.
    fn any_sound_opening(&mut self, game: &Game) -> Option<Move> {
        let mut scored = self.engine.score_moves(game, OPENING_DEPTH);
        let best = scored.iter().map(|&(_, score)| score).max()?;
        scored.retain(|&(_, score)| score >= best - OPENING_MARGIN);
        pick(&scored, &mut self.random).map(|(chosen, _)| chosen)
    }

    /// The best move at a fixed depth, with each score off by up to `error`. A win in sight is taken.
    fn misjudging(&mut self, game: &Game, depth: i32, error: i32) -> Option<Move> {
        let scored = self.engine.score_moves(game, depth).into_iter();
        let judged = |&(_, score): &(Move, i32)| {
            if score > PROVEN {
                score
            } else {
                score + self.random.i32(-error..=error)
            }
        };
        scored.max_by_key(judged).map(|(chosen, _)| chosen)
    }
}

/// One of the choices. `Rng::choice` draws a `usize`, so a seed would mean another move in a browser.
pub(crate) fn pick<T: Copy>(choices: &[T], random: &mut Rng) -> Option<T> {
    (!choices.is_empty()).then(|| choices[random.u64(..choices.len() as u64) as usize])
}
