//! The computer's thinking, on a thread of its own so that the window stays alive.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};

use draughts_checkers::{Game, Level, Move, Opponent};

pub(super) struct Thinker {
    level: Level,
    /// Kept between moves for what it remembers; away on the thread while it thinks.
    resting: Option<Opponent>,
    thinking: Option<JoinHandle<(Opponent, Option<Move>)>>,
    hurry: Arc<AtomicBool>,
}

impl Thinker {
    pub(super) fn new(level: Level) -> Self {
        Self {
            level,
            resting: None,
            thinking: None,
            hurry: Arc::default(),
        }
    }

    /// Starts on a game, unless it already has.
    pub(super) fn think(&mut self, game: &Game) {
        if self.thinking.is_none() {
            let mut opponent = self
                .resting
                .take()
                .unwrap_or_else(|| Opponent::new(self.level, fastrand::u64(..)));
            let (game, hurry) = (game.clone(), self.hurry.clone());
            self.thinking = Some(thread::spawn(move || {
                let chosen = opponent.choose(&game, &hurry);
                (opponent, chosen)
            }));
        }
    }

    pub(super) fn is_ready(&self) -> bool {
        self.thinking.as_ref().is_some_and(JoinHandle::is_finished)
    }

    /// Waits for the move being thought about.
    pub(super) fn answer(&mut self) -> Option<Move> {
        let (opponent, chosen) = self.thinking.take()?.join().ok()?;
        self.resting = Some(opponent);
        chosen
    }

    pub(super) fn cancel(&mut self) {
        self.hurry.store(true, Ordering::Relaxed);
        self.answer();
        self.hurry.store(false, Ordering::Relaxed);
    }
}

impl Drop for Thinker {
    fn drop(&mut self) {
        self.cancel();
    }
}
