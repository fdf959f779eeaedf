//! A move that has been made, and is still being shown on its way.

use std::time::Duration;

use draughts_checkers::{Game, Position, Square};

use super::board::{Board, Marks};
use crate::ui::Canvas;

const HOP: Duration = Duration::from_millis(180);

pub(super) struct Slide {
    before: Position,
    route: Vec<Square>,
    elapsed: Duration,
}

impl Slide {
    /// The move made after so many plies, if the game has got that far.
    pub(super) fn of(game: &Game, ply: usize) -> Option<Self> {
        game.moves().get(ply).map(|played| Self {
            before: game.positions()[ply],
            route: played.route(),
            elapsed: Duration::ZERO,
        })
    }

    /// The same slide a little later, unless the piece has arrived.
    pub(super) fn after(mut self, time: Duration) -> Option<Self> {
        self.elapsed += time;
        (self.elapsed < HOP * (self.route.len() as u32 - 1)).then_some(self)
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, board: Board) {
        let route = &self.route;
        let hops = self.elapsed.div_duration_f32(HOP);
        let done = (hops as usize).min(route.len() - 2);
        let at = board.between(route[done], route[done + 1], hops - done as f32);
        let marks = Marks {
            route: &route[..=done],
            lifted: Some((route[0], at)),
            ..Marks::default()
        };
        board.draw(canvas, &self.before, &marks);
    }
}
