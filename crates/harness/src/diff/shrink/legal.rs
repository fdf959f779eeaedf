//! Games in which the player keeps the rules, as the board shows them.

use draughts_port::{Answer, Edition, Prompt};
use rustc_hash::FxHashMap;

use super::MOVES_TO_SEARCH;
use crate::Record;
use crate::diff::dice::Dice;
use crate::diff::games::{Situation, Surveyed};
use crate::diff::rules::{Move, moves_of, typed};

/// The most moves in a game that is made up here.
const LONGEST: usize = 40;
const GAMES_AT_RANDOM: usize = 12;

/// Whole games of the same edition, for when there is no clue.
pub(super) fn at_random(like: &Record) -> Vec<Record> {
    let mut dice = Dice::with_seed(0);
    let game = |_| Plan::any(&mut dice).play(like.edition, LONGEST, &mut dice, |_, _, _| {});
    (0..GAMES_AT_RANDOM).map(game).collect()
}

/// For each situation, the shortest game that random play finds to meet it, if it finds any.
/// `known` is a game that meets them all.
pub(super) fn short_ways_to(wanted: &[Situation], known: &Record) -> Vec<Record> {
    let indexes: FxHashMap<Situation, usize> = wanted.iter().copied().zip(0..).collect();
    let known_plan = moves_of(known).map(|moves| Plan::of(known, &moves));
    let mut shortest = vec![known_plan.map(|plan| (plan, known.clone())); wanted.len()];
    let mut dice = Dice::with_seed(0);
    let mut moves_left = MOVES_TO_SEARCH;
    // The budget counts moves, so long games use most of it.
    while let (Some(aim), 1..) = (dice.choice(&shortest), moves_left) {
        let (plan, limit) = match aim {
            Some((plan, _)) => (plan.varied(&mut dice), plan.moves.len()),
            None => (Plan::any(&mut dice), LONGEST),
        };
        moves_left -= 1;
        plan.play(known.edition, limit, &mut dice, |so_far, moves, notes| {
            moves_left = moves_left.saturating_sub(1);
            for &index in notes.iter().filter_map(|it| indexes.get(it)) {
                // Taking one that is no shorter lets the search drift out of a dead end.
                let best = &mut shortest[index];
                if best
                    .as_ref()
                    .is_none_or(|(_, it)| so_far.answers.len() <= it.answers.len())
                {
                    *best = Some((Plan::of(so_far, moves), so_far.clone()));
                }
            }
        });
    }
    shortest.into_iter().flatten().map(|(_, it)| it).collect()
}

/// What the player means to do. Where that would break the rules, it moves at random.
#[derive(Clone)]
struct Plan {
    seed: u16,
    moves_first: bool,
    moves: Vec<Move>,
}

impl Plan {
    fn any(dice: &mut Dice) -> Self {
        Self {
            seed: dice.u16(..),
            moves_first: dice.bool(),
            moves: Vec::new(),
        }
    }

    fn of(record: &Record, moves: &[Move]) -> Self {
        Self {
            seed: record.seed,
            moves_first: record.answers.first().is_some_and(|it| it.as_str() == "Y"),
            moves: moves.to_vec(),
        }
    }

    fn varied(&self, dice: &mut Dice) -> Self {
        let mut plan = self.clone();
        let at = dice.usize(0..plan.moves.len().max(1));
        match dice.u8(..8) {
            0 => plan = Self::any(dice),
            1 => plan.moves_first = !plan.moves_first,
            2 | 3 => plan.seed = dice.u16(..),
            4 => plan.moves.truncate(at),
            _ if plan.moves.is_empty() => {}
            _ => drop(plan.moves.remove(at)),
        }
        plan
    }

    /// Plays up to `limit` moves. After each, `watch` sees the game so far and what the move met.
    fn play(
        mut self,
        edition: Edition,
        limit: usize,
        dice: &mut Dice,
        mut watch: impl FnMut(&Record, &[Move], &[Situation]),
    ) -> Record {
        let mut playing = Playing {
            game: Surveyed::new(edition, self.seed),
            record: Record::new(edition, self.seed),
            notes: Vec::new(),
        };
        let reply = |yes| typed(if yes { "Y" } else { "N" });
        playing.give(reply(self.moves_first));
        let (mut made, mut jumper) = (Vec::new(), None);
        loop {
            watch(&playing.record, &made, &playing.notes);
            playing.notes.clear();
            let game = playing.game.game();
            let choices = Move::permitted(game.board(), jumper.take(), true);
            let planned = self.moves.iter().position(|it| choices.contains(it));
            let chosen = planned.map(|at| self.moves.remove(at));
            let chosen = chosen.or_else(|| dice.choice(&choices).copied());
            let Some(chosen) = chosen.filter(|_| made.len() < limit && game.prompt().is_some())
            else {
                return playing.record;
            };
            made.push(chosen);
            playing.give(typed(chosen.from));
            playing.give(typed(chosen.to));
            if playing.game.game().prompt() == Some(Prompt::JumpAgain) {
                jumper = chosen.must_go_on(playing.game.game().board());
                playing.give(reply(jumper.is_some()));
            }
        }
    }
}

/// A game under way.
struct Playing {
    game: Surveyed,
    record: Record,
    notes: Vec<Situation>,
}

impl Playing {
    fn give(&mut self, answer: Answer) {
        self.game.answer(&answer, &mut self.notes);
        self.record.answers.push(answer);
    }
}
