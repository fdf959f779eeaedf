//! Chooses a move, by searching deeper and deeper until the budget is spent.

pub(crate) mod network;
pub(crate) mod score;
mod table;
mod tree;

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use web_time::Instant;

use self::network::Evaluator;
use self::score::{PROVEN, WIN};
use self::table::Table;
use self::tree::{MAX_PLY, Node, Tree};
use crate::game::Game;
use crate::kings;
use crate::moves::Move;

/// The share of the budget past which another iteration would seldom get far enough to matter.
const LAST_START: f64 = 0.75;

/// What a search found.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Analysis {
    /// The move to play.
    pub best: Move,
    /// Its worth to the side that plays it. A man is about 100.
    pub score: i32,
    /// The last iteration finished, in plies; 0 for a forced move that was not searched.
    pub depth: u32,
    /// The positions visited.
    pub nodes: u64,
}

impl Analysis {
    fn unsearched(best: Move) -> Self {
        Self {
            best,
            score: 0,
            depth: 0,
            nodes: 0,
        }
    }

    /// The plies to the end of the game, if the search saw it. The sign of the score says who wins.
    pub fn plies_to_end(&self) -> Option<u32> {
        (self.score.abs() > PROVEN).then(|| WIN.abs_diff(self.score.abs()))
    }
}

/// The search, with what it remembers from one move to the next.
pub struct Engine {
    table: Table,
    evaluator: Evaluator,
}

impl Engine {
    /// An engine whose table suits searches of about this length. It never exceeds 64 MiB.
    pub fn new(time_a_move: Duration) -> Self {
        // A table larger than a search can fill would only cost it page faults and cache misses.
        let bytes = (time_a_move.as_millis().clamp(1, 2048) as usize) << 15;
        Self::with_weights(bytes, include_bytes!("weights.bin"))
    }

    pub(crate) fn with_weights(table_bytes: usize, weights: &[u8]) -> Self {
        Self {
            table: Table::new(table_bytes),
            evaluator: Evaluator::new(weights),
        }
    }

    /// Searches for at most `time`. There is no move if the game is over.
    pub fn search_for(&mut self, game: &Game, time: Duration) -> Option<Analysis> {
        self.search(game, clock(time, &AtomicBool::new(false)))
    }

    /// Searches on any budget. There is no move if the game is over.
    ///
    /// `spent` is called often, with the number of positions visited. It returns the share of the
    /// budget that has gone, and the search stops by the time that is 1.
    ///
    /// ```
    /// use draughts_checkers::{Engine, Game};
    ///
    /// let game = Game::new("W:W32,28,23,19:B20,11,9,5".parse()?);
    /// let mut engine = Engine::new(std::time::Duration::from_millis(10));
    /// let found = engine.search(&game, |nodes| nodes as f64 / 50_000.0).unwrap();
    /// assert_eq!(found.best.to_string(), "28-24");
    /// # Ok::<(), draughts_checkers::FenError>(())
    /// ```
    pub fn search(&mut self, game: &Game, spent: impl FnMut(u64) -> f64) -> Option<Analysis> {
        match game.position().legal_moves()[..] {
            [best] if game.outcome().is_none() => Some(Analysis::unsearched(best)),
            _ => self.assess(game, spent),
        }
    }

    /// As [`search`](Self::search), but a forced move is searched too, to learn how the game stands.
    pub fn assess(&mut self, game: &Game, mut spent: impl FnMut(u64) -> f64) -> Option<Analysis> {
        if game.outcome().is_some() {
            return None;
        }
        let mut moves = game.position().legal_moves();
        let mut found = Analysis::unsearched(moves[0]);
        let solved = kings::verdict(game.position()).is_some();
        let root = Node::root(game);
        let mut tree = Tree::new(game, &mut self.table, &mut self.evaluator, &mut spent);
        for depth in 1..MAX_PLY {
            deepen(&mut tree, &root, &mut moves, depth, &mut found.score);
            if tree.stopped {
                break;
            }
            found.depth = depth as u32;
            let end_in_sight = found
                .plies_to_end()
                .is_some_and(|plies| plies < found.depth);
            if solved || end_in_sight || tree.spent() >= LAST_START {
                break;
            }
        }
        Some(Analysis {
            best: moves[0],
            nodes: tree.nodes,
            ..found
        })
    }

    /// Every legal move with its score at a fixed depth, for players that do not always pick the best.
    pub(crate) fn score_moves(&mut self, game: &Game, depth: i32) -> Vec<(Move, i32)> {
        let root = Node::root(game);
        let mut unlimited = |_| 0.0;
        let mut tree = Tree::new(game, &mut self.table, &mut self.evaluator, &mut unlimited);
        let moves = game.position().legal_moves().into_iter();
        moves
            .map(|it| (it, -tree.search(&root.after(it), -WIN, WIN, depth - 1)))
            .collect()
    }
}

/// A budget of `time` from now, which `hurry` cuts short.
pub(crate) fn clock(time: Duration, hurry: &AtomicBool) -> impl Fn(u64) -> f64 {
    let start = Instant::now();
    move |_| {
        let elapsed = start.elapsed();
        if elapsed >= time || hurry.load(Ordering::Relaxed) {
            1.0
        } else {
            elapsed.div_duration_f64(time)
        }
    }
}

/// One iteration: in a narrow window round the last score, widened until the new one falls inside.
fn deepen(tree: &mut Tree, root: &Node, moves: &mut [Move], depth: i32, score: &mut i32) {
    let mut width = if depth < 4 { 2 * WIN } else { 10 };
    let (mut alpha, mut beta) = (*score - width, *score + width);
    loop {
        let best = search_root(tree, root, moves, alpha.max(-WIN), beta.min(WIN), depth);
        if best > alpha.max(-WIN) {
            *score = best;
        }
        width *= 3;
        match best {
            _ if tree.stopped => return,
            _ if best <= alpha => alpha = best - width,
            _ if best >= beta => beta = best + width,
            _ => return,
        }
    }
}

/// Brings each move that proves better to the front, so that a search cut short still counts.
fn search_root(
    tree: &mut Tree,
    root: &Node,
    moves: &mut [Move],
    mut alpha: i32,
    beta: i32,
    depth: i32,
) -> i32 {
    let mut best = -WIN;
    for tried in 0..moves.len() {
        let child = root.after(moves[tried]);
        let score = if tried == 0 {
            -tree.search(&child, -beta, -alpha, depth - 1)
        } else {
            tree.challenge(
                &child,
                alpha,
                beta,
                depth - 1,
                tree::reduction(depth, tried, true),
            )
        };
        if tree.stopped {
            break;
        }
        best = best.max(score);
        if score > alpha {
            alpha = score;
            moves[..=tried].rotate_right(1);
        }
        if score >= beta {
            break;
        }
    }
    best
}
