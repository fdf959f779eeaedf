//! Suggests shorter games, of legal moves or of any.
//!
//! Taking a move out changes every reply after it, so most cuts lose the difference, and trying
//! one on the emulator is expensive. But the cause is likely to be a situation that the game met for
//! the first time in its last move. So the port also searches for short games that meet each of those.

use draughts_port::{Answer, Prompt};
use rustc_hash::{FxHashMap, FxHashSet};

use super::search::smaller_sets;
use crate::Record;
use crate::diff::inputs::{Dice, Situation, Surveyed, any_move, named_square, typed, yes_or_no};
use crate::rules::{Move, legal_moves};

/// What the port may spend on each round of candidates.
const MOVES_TO_SEARCH: usize = 10_000;
/// The most moves in a game that is made up here.
const LONGEST: usize = 40;
const GAMES_AT_RANDOM: usize = 12;
const MOST_CUTS: usize = 100;

/// Legal games first, then fewer answers, then fewer keys, and `Y` or `N` before any other reply.
pub(super) fn rank(record: &Record, is_legal: bool) -> [usize; 4] {
    let keys = |answer: &Answer| match answer.as_str() {
        "Y" | "N" => 0,
        text => text.chars().count().max(2),
    };
    let (answers, keys) = (record.answers.len(), record.answers.iter().map(keys).sum());
    [(!is_legal).into(), answers, keys, 0]
}

pub(super) fn any_candidates(record: &Record) -> Vec<Record> {
    candidates(record, false)
}

pub(super) fn legal_candidates(record: &Record) -> Vec<Record> {
    candidates(record, true)
}

fn candidates(record: &Record, is_legal: bool) -> Vec<Record> {
    let suggest = |script: Script| [script.cuts(), script.short_ways(record, is_legal)].concat();
    let mut records = Script::of(record).map_or_else(Vec::new, suggest);
    records.retain(|record| !is_legal || legal_moves(record).is_some());
    records
}

/// Whole games, for when there is no clue.
pub(super) fn legal_at_random(like: &Record) -> Vec<Record> {
    let mut dice = Dice::with_seed(0);
    let game = |_| Script::any(like, &mut dice).play_legally(LONGEST, &mut dice, |_, _| {});
    (0..GAMES_AT_RANDOM).map(game).collect()
}

/// A record, parted into the pieces that can be taken out whole.
#[derive(Clone)]
struct Script {
    headers: Record,
    first_answer: Answer,
    /// From, to, and whether to jump again. The last move may lack the end of that.
    moves: Vec<Vec<Answer>>,
}

/// A game on the port. `watch` sees it after each answer, with what that answer led to.
struct Playing<W> {
    game: Surveyed,
    record: Record,
    watch: W,
}

impl<W: FnMut(&Record, &[Situation])> Playing<W> {
    fn give(&mut self, answer: &Answer) {
        if self.game.game().prompt().is_some() {
            let mut notes = Vec::new();
            self.game.answer(answer, &mut notes);
            self.record.answers.push(answer.clone());
            (self.watch)(&self.record, &notes);
        }
    }

    fn asks_again(&self) -> bool {
        self.game.game().prompt() == Some(Prompt::JumpAgain)
    }
}

impl Script {
    fn of(record: &Record) -> Option<Self> {
        let (first_answer, rest) = record.answers.split_first()?;
        let (mut game, mut moves) = (record.new_game(), Vec::<Vec<Answer>>::new());
        game.answer(first_answer);
        for answer in rest {
            match moves.last_mut() {
                Some(last) if game.prompt() != Some(Prompt::From) => last.push(answer.clone()),
                _ => moves.push(vec![answer.clone()]),
            }
            game.answer(answer);
        }
        Some(Self {
            headers: record.without_answers(),
            first_answer: first_answer.clone(),
            moves,
        })
    }

    fn any(like: &Record, dice: &mut Dice) -> Self {
        Self {
            headers: Record::new(like.edition, dice.u16(..)),
            first_answer: yes_or_no(dice.bool()),
            moves: Vec::new(),
        }
    }

    fn start<W: FnMut(&Record, &[Situation])>(&self, watch: W) -> Playing<W> {
        let mut playing = Playing {
            game: Surveyed::new(&self.headers),
            record: self.headers.clone(),
            watch,
        };
        playing.give(&self.first_answer);
        playing
    }

    fn play(&self, watch: impl FnMut(&Record, &[Situation])) -> Record {
        let mut playing = self.start(watch);
        // A move with an unknown square may be a jump in one game and a step in another.
        for answers in &self.moves {
            if playing.asks_again() {
                playing.give(&yes_or_no(false));
            }
            for (count, answer) in answers.iter().enumerate() {
                if count < 2 || playing.asks_again() {
                    playing.give(answer);
                }
            }
        }
        playing.record
    }

    /// Makes up to `limit` legal moves: the script's where it can, and otherwise any.
    fn play_legally(
        &self,
        limit: usize,
        dice: &mut Dice,
        watch: impl FnMut(&Record, &[Situation]),
    ) -> Record {
        let as_move = |answers: &Vec<Answer>| {
            let (from, to) = (named_square(&answers[0])?, named_square(answers.get(1)?)?);
            Some(Move { from, to })
        };
        let mut planned = Vec::from_iter(self.moves.iter().filter_map(as_move));
        let (mut playing, mut jumper) = (self.start(watch), None);
        for _ in 0..limit {
            let choices = Move::permitted(playing.game.game().board(), jumper.take(), true);
            let at = planned.iter().position(|it| choices.contains(it));
            let chosen = at.map(|at| planned.remove(at));
            let Some(chosen) = chosen.or_else(|| dice.choice(&choices).copied()) else {
                break;
            };
            playing.give(&typed(chosen.from));
            playing.give(&typed(chosen.to));
            if playing.asks_again() {
                jumper = chosen.must_go_on(playing.game.game().board());
                playing.give(&yes_or_no(jumper.is_some()));
            }
        }
        playing.record
    }

    /// The game with plainer answers, and with some of the moves before its last left out.
    fn cuts(&self) -> Vec<Record> {
        let (earlier, last) = self.moves.split_at(self.moves.len().saturating_sub(1));
        let with = |kept: Vec<Vec<Answer>>| Self {
            moves: [&kept, last].concat(),
            ..self.clone()
        };
        let affordable = MOST_CUTS.min(MOVES_TO_SEARCH / self.moves.len().max(1));
        let cuts = smaller_sets(earlier).into_iter().take(affordable).map(with);
        cuts.chain([self.plain()])
            .map(|cut| cut.play(|_, _| {}))
            .collect()
    }

    /// The same game, without the characters that the program takes no notice of.
    fn plain(&self) -> Self {
        let reply = |answer: &Answer| yes_or_no(answer.as_str() == "Y");
        let mut plain = self.clone();
        plain.first_answer = reply(&self.first_answer);
        for answers in &mut plain.moves {
            for (count, answer) in answers.iter_mut().enumerate() {
                *answer = match count {
                    0 | 1 => typed(format!("{answer:.2}")),
                    _ => reply(answer),
                };
            }
        }
        plain
    }

    /// For each situation that the last move of `record` met for the first time, the shortest game
    /// that random changes to this one can make meet it.
    fn short_ways(&self, record: &Record, is_legal: bool) -> Vec<Record> {
        let last_move = record.answers.len() - self.moves.last().map_or(1, Vec::len);
        let (mut met, mut suspects) = (FxHashSet::default(), FxHashMap::default());
        self.play(|so_far, notes| {
            for &situation in notes {
                if met.insert(situation) && so_far.answers.len() > last_move {
                    suspects.insert(situation, suspects.len());
                }
            }
        });
        let known = (!is_legal || legal_moves(record).is_some()).then(|| record.clone());
        let mut shortest = vec![known; suspects.len()];
        let (mut dice, mut answers_left) = (Dice::with_seed(0), 2 * MOVES_TO_SEARCH);
        while let (Some(aim), 1..) = (dice.choice(&shortest), answers_left) {
            let aim = aim.as_ref().and_then(Self::of);
            let limit = aim.as_ref().map_or(LONGEST, |aim| aim.moves.len());
            let script = match aim {
                Some(aim) => aim.varied(&mut dice),
                None => Self::any(record, &mut dice),
            };
            let watch = |so_far: &Record, notes: &[Situation]| {
                answers_left = answers_left.saturating_sub(1);
                for &index in notes.iter().filter_map(|situation| suspects.get(situation)) {
                    // Taking one that is no shorter lets the search drift out of a dead end.
                    let is_no_longer = |best: &Record| rank(so_far, true) <= rank(best, true);
                    if shortest[index].as_ref().is_none_or(is_no_longer) {
                        shortest[index] = Some(so_far.clone());
                    }
                }
            };
            match is_legal {
                true => script.play_legally(limit, &mut dice, watch),
                false => script.play(watch),
            };
        }
        shortest.into_iter().flatten().collect()
    }

    fn varied(mut self, dice: &mut Dice) -> Self {
        for _ in 0..dice.usize(1..4) {
            let at = dice.usize(0..self.moves.len().max(1));
            match dice.u8(..9) {
                0 | 1 => self.headers.seed = dice.u16(..),
                2 => self.first_answer = yes_or_no(dice.bool()),
                _ if self.moves.is_empty() => {}
                3 | 4 => self.moves[at] = any_move(dice),
                5 => drop(self.moves.drain(at..dice.usize(at..self.moves.len()))),
                6 => self.moves.truncate(at),
                _ => drop(self.moves.remove(at)),
            }
        }
        self
    }
}
