//! Shorter games of any moves: cuts of a game, and random changes to it.

use std::iter;

use draughts_port::{Answer, Prompt};
use rustc_hash::FxHashSet;

use super::{MOVES_TO_SEARCH, size};
use crate::Record;
use crate::diff::dice::Dice;
use crate::diff::games::{Situation, Surveyed, any_move};
use crate::diff::rules::typed;

/// A game is cut into no more pieces than this.
const MOST_PIECES: usize = 32;

/// A record, parted into the pieces that can be taken out whole.
#[derive(Clone)]
pub(super) struct Script {
    /// The headers, and the answer to the first question.
    start: Record,
    /// From, to, and whether to jump again. The last move may lack the end of that.
    moves: Vec<Vec<Answer>>,
}

impl Script {
    pub(super) fn of(record: &Record) -> Option<Self> {
        let (first, rest) = record.answers.split_first()?;
        let mut start = record.without_answers();
        start.answers.push(first.clone());
        let mut game = record.new_game();
        game.answer(first);
        let mut moves: Vec<Vec<Answer>> = Vec::new();
        for answer in rest {
            match moves.last_mut() {
                Some(last) if game.prompt() != Some(Prompt::From) => last.push(answer.clone()),
                _ => moves.push(vec![answer.clone()]),
            }
            game.answer(answer);
        }
        Some(Self { start, moves })
    }

    /// Plays the script. `watch` sees the game so far after each answer, and what that led to.
    fn play(&self, mut watch: impl FnMut(&Record, &[Situation])) -> Record {
        let mut record = Record::new(self.start.edition, self.start.seed);
        let mut game = Surveyed::new(record.edition, record.seed);
        let mut give = |game: &mut Surveyed, answer: &Answer| {
            if game.game().prompt().is_some() {
                let mut notes = Vec::new();
                game.answer(answer, &mut notes);
                record.answers.push(answer.clone());
                watch(&record, &notes);
            }
        };
        give(&mut game, &self.start.answers[0]);
        // A move with an unknown square may be a jump in one game and a step in another.
        let asks_again = |game: &Surveyed| game.game().prompt() == Some(Prompt::JumpAgain);
        for answers in &self.moves {
            if asks_again(&game) {
                give(&mut game, &typed("N"));
            }
            for (count, answer) in answers.iter().enumerate() {
                if count < 2 || asks_again(&game) {
                    give(&mut game, answer);
                }
            }
        }
        record
    }

    pub(super) fn record(&self) -> Record {
        self.play(|_, _| {})
    }

    /// The script with its last few moves alone, with a stretch left out, or with plainer answers.
    pub(super) fn cuts(&self) -> impl Iterator<Item = Record> {
        let count = self.moves.len();
        let without = move |from: usize, length: usize| {
            let mut cut = self.clone();
            cut.moves.drain(from..count.min(from + length));
            cut
        };
        let endings = (1..count.min(4)).map(move |kept| without(0, count - kept));
        let stretches = iter::successors(Some(count / 2), |length| Some(length / 2))
            .take_while(move |&length| length > count / MOST_PIECES)
            .flat_map(move |length| (0..count - 1).step_by(length).map(move |at| (at, length)))
            .map(move |(at, length)| without(at, length.min(count - 1 - at)));
        endings
            .chain(stretches)
            .chain([self.plain()])
            .map(|cut| cut.record())
    }

    /// The same game, without the characters that the program takes no notice of.
    fn plain(&self) -> Self {
        let reply = |answer: &Answer| typed(if answer.as_str() == "Y" { "Y" } else { "N" });
        let mut plain = self.clone();
        plain.start.answers[0] = reply(&self.start.answers[0]);
        for (count, answer) in plain
            .moves
            .iter_mut()
            .flat_map(|it| it.iter_mut().enumerate())
        {
            *answer = match count {
                0 | 1 => typed(answer.as_str().chars().take(2).collect::<String>()),
                _ => reply(answer),
            };
        }
        plain
    }

    /// The situations that the last move met, and no move before it.
    pub(super) fn suspects(&self) -> Vec<Situation> {
        let last_move = self.record().answers.len() - self.moves.last().map_or(1, Vec::len);
        let (mut met, mut suspects) = (FxHashSet::default(), Vec::new());
        self.play(|so_far, notes| {
            for &situation in notes {
                if met.insert(situation) && so_far.answers.len() > last_move {
                    suspects.push(situation);
                }
            }
        });
        suspects
    }

    /// For each suspect, the shortest game that random changes to this one can make meet it.
    pub(super) fn short_ways_to_its_end(&self) -> Vec<Record> {
        let suspects = self.suspects();
        let mut shortest = vec![self.record(); suspects.len()];
        let mut random = Dice::with_seed(0);
        let mut moves_left = MOVES_TO_SEARCH;
        while let Some(mut script) = random.choice(&shortest).and_then(Self::of)
            && let Some(left) = moves_left.checked_sub(script.moves.len() + 1)
        {
            moves_left = left;
            script.vary(&mut random);
            script.play(|so_far, notes| {
                for (suspect, shortest) in suspects.iter().zip(&mut shortest) {
                    // Taking one that is no shorter lets the search drift out of a dead end.
                    if so_far.answers.len() <= shortest.answers.len()
                        && notes.contains(suspect)
                        && size(so_far) <= size(shortest)
                    {
                        shortest.clone_from(so_far);
                    }
                }
            });
        }
        shortest
    }

    fn vary(&mut self, random: &mut Dice) {
        for _ in 0..random.usize(1..4) {
            let at = random.usize(0..self.moves.len().max(1));
            match random.u8(..8) {
                0 | 1 => self.start.seed = random.u16(..),
                2 => self.start.answers[0] = typed(if random.bool() { "Y" } else { "N" }),
                _ if self.moves.is_empty() => {}
                3 | 4 => self.moves[at] = any_move(random),
                5 => drop(self.moves.drain(at..random.usize(at..self.moves.len()))),
                _ => drop(self.moves.remove(at)),
            }
        }
    }
}
