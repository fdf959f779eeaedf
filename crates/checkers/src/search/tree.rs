//! The alpha-beta search below the root.

use super::network::Evaluator;
use super::score::{self, DRAW, PROVEN, WIN};
use super::table::{Bound, Entry, Key, Table};
use crate::game::Game;
use crate::kings;
use crate::moves::Move;
use crate::position::Position;

pub(super) const MAX_PLY: i32 = 120;

/// How often the budget is consulted: about every tenth of a millisecond.
const NODES_A_CHECK: u64 = 512;

/// A position, and how the search came to it.
#[derive(Clone, Copy)]
pub(super) struct Node {
    position: Position,
    ply: i32,
    quiet_plies: usize,
}

impl Node {
    pub(super) fn root(game: &Game) -> Self {
        Self {
            position: *game.position(),
            ply: 0,
            quiet_plies: game.quiet_plies(),
        }
    }

    #[inline(always)]
    pub(super) fn after(&self, played: Move) -> Self {
        Self {
            position: self.position.after(played),
            ply: self.ply + 1,
            quiet_plies: if self.position.is_progress(played) {
                0
            } else {
                self.quiet_plies + 1
            },
        }
    }
}

#[derive(Clone, Copy)]
struct Candidate {
    choice: Move,
    /// Its place in the order of generation.
    index: u8,
    promise: i32,
}

/// How well each move has done lately, by side, start and end.
type History = [[[i16; 35]; 35]; 2];

pub(super) struct Tree<'a> {
    table: &'a mut Table,
    evaluator: &'a mut Evaluator,
    spent: &'a mut dyn FnMut(u64) -> f64,
    history: History,
    /// The positions above the node in hand, back to the game's last capture or man's move.
    line: Vec<Key>,
    /// The moves of every node in the line, stacked.
    candidates: Vec<Candidate>,
    pub(super) nodes: u64,
    next_check: u64,
    /// Set once the budget has run out. Scores returned after that mean nothing.
    pub(super) stopped: bool,
}

impl<'a> Tree<'a> {
    pub(super) fn new(
        game: &Game,
        table: &'a mut Table,
        evaluator: &'a mut Evaluator,
        spent: &'a mut dyn FnMut(u64) -> f64,
    ) -> Self {
        let repeatable = &game.positions()[game.moves().len() - game.quiet_plies()..];
        table.age();
        Self {
            table,
            evaluator,
            spent,
            history: [[[0; 35]; 35]; 2],
            line: repeatable.iter().map(Key::of).collect(),
            candidates: Vec::with_capacity(256),
            nodes: 0,
            next_check: NODES_A_CHECK,
            stopped: false,
        }
    }

    /// The share of the budget that has gone.
    pub(super) fn spent(&mut self) -> f64 {
        (self.spent)(self.nodes)
    }

    /// The node's score if that is between `alpha` and `beta`, and otherwise a bound on it.
    pub(super) fn search(&mut self, node: &Node, alpha: i32, beta: i32, depth: i32) -> i32 {
        if depth <= 0 && node.quiet_plies < 4 || node.ply >= MAX_PLY {
            return self.settle(node, alpha, beta, true);
        }
        let key = Key::of(&node.position);
        if let Some(score) = self.known_score(node, key) {
            self.nodes += 1;
            return score;
        }
        if depth <= 0 {
            return self.settle(node, alpha, beta, true);
        }
        self.nodes += 1;
        if self.nodes >= self.next_check {
            self.next_check = self.nodes + NODES_A_CHECK;
            self.stopped |= self.spent() >= 1.0;
        }
        if self.stopped {
            return DRAW;
        }

        let principal = beta - alpha > 1;
        let entry = self.table.get(key);
        let proof = entry.filter(Entry::is_proof);
        if let Some(entry) = entry {
            let score = entry.score_at(node.ply);
            let decides = match entry.bound {
                Bound::AtLeast => score >= beta,
                Bound::AtMost => score <= alpha,
                Bound::Exact => !principal,
            };
            let deep_enough = i32::from(entry.depth) >= depth;
            let trusted = match proof {
                Some(_) => decides || deep_enough,
                None => decides && deep_enough && !principal,
            };
            if trusted {
                return score;
            }
        }
        if !principal
            && proof.is_none()
            && let Some(score) = self.cut_early(node, beta, depth)
        {
            return score;
        }

        let hint = match entry {
            // The shallow search that failed to cut may have left a move to try first.
            None if depth >= 3 => self.table.get(key),
            _ => entry,
        }
        .and_then(|it| it.best);
        let base = self.candidates.len();
        self.stack_moves(&node.position, hint);
        self.line.push(key);
        let (score, best) = self.search_moves(node, base, alpha, beta, depth);
        self.line.pop();
        self.candidates.truncate(base);

        let found = Entry {
            score: score::rebased(score, node.ply) as i16,
            depth: depth as u8,
            bound: match score {
                _ if score >= beta => Bound::AtLeast,
                _ if score <= alpha => Bound::AtMost,
                _ => Bound::Exact,
            },
            best: best.or(hint),
        };
        let kept = proof.map_or(found, |proof| proof.or_quicker(found));
        if !self.stopped {
            self.table.put(key, kept);
        }
        kept.score_at(node.ply)
    }

    /// The score of a node that is drawn by rule, solved, or a repetition.
    ///
    /// The rules do not draw a repetition, but a side that could win gains nothing by one.
    fn known_score(&self, node: &Node, key: Key) -> Option<i32> {
        let position = &node.position;
        if node.quiet_plies >= Game::DRAW_PLIES && (position.can_step() || position.must_capture())
        {
            return Some(DRAW);
        }
        if let Some(verdict) = kings::verdict(position) {
            return Some(score::of_verdict(verdict, node.ply));
        }
        let mut same_turn = self
            .line
            .iter()
            .rev()
            .take(node.quiet_plies)
            .skip(1)
            .step_by(2);
        same_turn.any(|&earlier| earlier == key).then_some(DRAW)
    }

    /// Gives up on a node when a much shallower search finds it well above `beta`.
    ///
    /// The margin grows with depth, so a sacrifice that this hides is found some iterations later.
    fn cut_early(&mut self, node: &Node, beta: i32, depth: i32) -> Option<i32> {
        if depth < 3 || beta.abs() > PROVEN - 2000 || node.position.must_capture() {
            return None;
        }
        let margin = 10 + 5 * depth;
        let score = self.search(node, beta + margin - 1, beta + margin, depth * 2 / 5);
        (score >= beta + margin).then(|| {
            if score > PROVEN {
                score
            } else {
                score - margin
            }
        })
    }

    fn stack_moves(&mut self, position: &Position, hint: Option<u8>) {
        let history = &self.history[position.turn as usize];
        let mut index = 0u8;
        position.each_move(|choice| {
            let promise = if hint == Some(index) {
                i32::MAX
            } else if choice.is_capture() {
                (2 * choice.captured.count_ones() + (choice.captured & position.kings).count_ones())
                    as i32
            } else {
                history[choice.from().index()][choice.to().index()].into()
            };
            self.candidates.push(Candidate {
                choice,
                index,
                promise,
            });
            index = index.saturating_add(1);
        });
    }

    /// Searches the moves stacked from `base`. Returns the score, and the move that beat `alpha`.
    fn search_moves(
        &mut self,
        node: &Node,
        base: usize,
        mut alpha: i32,
        beta: i32,
        depth: i32,
    ) -> (i32, Option<u8>) {
        let count = self.candidates.len() - base;
        let principal = beta - alpha > 1;
        // A forced move costs no depth, which is what lets the search see through a long shot.
        let next_depth = if count == 1 { depth } else { depth - 1 };
        let (mut best_score, mut best) = (score::lost_at(node.ply), None);
        for tried in 0..count {
            let Candidate { choice, index, .. } = self.most_promising(base + tried);
            let child = node.after(choice);
            let score = if tried == 0 {
                -self.search(&child, -beta, -alpha, next_depth)
            } else {
                let reduction = if choice.is_capture() {
                    0
                } else {
                    reduction(depth, tried, principal)
                };
                self.challenge(&child, alpha, beta, next_depth, reduction)
            };
            if self.stopped {
                break;
            }
            best_score = best_score.max(score);
            if score > alpha {
                (alpha, best) = (score, Some(index));
            }
            if score >= beta {
                if !choice.is_capture() {
                    self.learn_order(node, base, tried, depth);
                }
                break;
            }
        }
        (best_score, best)
    }

    /// Scores a move that is not expected to beat `alpha`: cheaply at first, and fully if it does.
    pub(super) fn challenge(
        &mut self,
        child: &Node,
        alpha: i32,
        beta: i32,
        depth: i32,
        reduction: i32,
    ) -> i32 {
        let mut score = -self.search(child, -alpha - 1, -alpha, depth - reduction);
        if score > alpha && reduction > 0 {
            score = -self.search(child, -alpha - 1, -alpha, depth);
        }
        if score > alpha && score < beta {
            score = -self.search(child, -beta, -alpha, depth);
        }
        score
    }

    /// Brings the best of the candidates from `first` onwards to `first`.
    fn most_promising(&mut self, first: usize) -> Candidate {
        let left = &mut self.candidates[first..];
        let best = (0..left.len())
            .max_by_key(|&it| left[it].promise)
            .unwrap_or(0);
        left.swap(0, best);
        left[0]
    }

    /// Promotes the move that refuted a node, and demotes those tried before it.
    fn learn_order(&mut self, node: &Node, base: usize, refutation: usize, depth: i32) {
        const LIMIT: i32 = 16_384;
        let bonus = (depth * 64).min(1024);
        let history = &mut self.history[node.position.turn as usize];
        for (tried, Candidate { choice, .. }) in
            self.candidates[base..=base + refutation].iter().enumerate()
        {
            let merit = &mut history[choice.from().index()][choice.to().index()];
            let change = if tried == refutation { bonus } else { -bonus };
            *merit += (change - i32::from(*merit) * bonus / LIMIT) as i16;
        }
    }

    /// Plays out the captures at the horizon, and evaluates the quiet position that is left.
    ///
    /// With `answer_threat`, a side that stands to be captured gets one move to show its way out.
    fn settle(&mut self, node: &Node, mut alpha: i32, beta: i32, answer_threat: bool) -> i32 {
        self.nodes += 1;
        let position = &node.position;
        let mut best = score::lost_at(node.ply);
        let jumpers = position.jumpers();
        if jumpers != 0 {
            position.each_capture(jumpers, |capture| {
                if best < beta {
                    best =
                        best.max(-self.settle(&node.after(capture), -beta, -alpha, answer_threat));
                    alpha = alpha.max(best);
                }
            });
            return best;
        }
        if !position.can_step() {
            return best;
        }
        if let Some(verdict) = kings::verdict(position) {
            return score::of_verdict(verdict, node.ply);
        }
        let standing = self.evaluate(node);
        let in_doubt = standing > alpha - 40 && standing < beta + 60;
        if !(answer_threat && in_doubt && position.passed().must_capture()) {
            return standing;
        }
        position.each_step(|step| {
            if best < beta {
                best = best.max(-self.settle(&node.after(step), -beta, -alpha, false));
                alpha = alpha.max(best);
            }
        });
        best
    }

    /// The evaluation, fading as the draw nears so that the side ahead gets on with it.
    ///
    /// Any progress since the root ends the fading. Were it to start again after a man's move, the
    /// best time for that move would always be the horizon, and it would never be played.
    fn evaluate(&mut self, node: &Node) -> i32 {
        let score = self
            .evaluator
            .score(&node.position)
            .clamp(-WIN / 2, WIN / 2);
        let quiet = node.quiet_plies.min(Game::DRAW_PLIES) as i32;
        if quiet < node.ply {
            return score;
        }
        score * (128 - quiet) / 128
    }
}

/// How many plies shallower to search a move that comes late in the order.
pub(super) fn reduction(depth: i32, tried: usize, principal: bool) -> i32 {
    match (depth, tried) {
        (..=1, _) => 0,
        _ if principal => i32::from(tried >= 3),
        (5.., 4..) => 2,
        _ => 1,
    }
}
