//! Finds a player's game by beam search on the port. The computer's replies follow from the seed,
//! so a player can try a move and take it back.

use draughts_port::{Answer, Edition, Prompt, Square};
use rustc_hash::FxHashSet;

use super::moves;
use super::player::{Conduct, Effort, Player};
use super::situation::{Situation, Tally};
use super::survey::Surveyed;
use crate::Record;
use crate::diff::dice::Dice;
use crate::diff::rules::{Move, typed};

pub(super) struct Search<'a> {
    pub(super) player: Player,
    pub(super) effort: Effort,
    pub(super) edition: Edition,
    pub(super) tally: &'a Tally,
    pub(super) random: &'a mut Dice,
}

/// A line of play.
#[derive(Clone)]
pub(super) struct Line {
    pub(super) record: Record,
    pub(super) met: FxHashSet<Situation>,
    position: Position,
}

#[derive(Clone)]
struct Position {
    surveyed: Surveyed,
    /// The piece that is in the middle of a lawful capture.
    jumper: Option<Square>,
    /// The worth of all that was met on the way here.
    worth: f32,
    merit: f32,
}

/// One more move, which is made into a [`Line`] only if it is among the best.
struct Trial<'a> {
    after: &'a Line,
    answers: Vec<Answer>,
    news: Vec<Situation>,
    position: Position,
}

impl Search<'_> {
    pub(super) fn run(&mut self) -> Line {
        let effort = self.effort;
        let starts: Vec<Line> = (0..effort.tries).map(|_| self.blank()).collect();
        let trials = starts.iter().map(|start| self.open(start)).collect();
        let mut lines = best(trials, effort.lines);
        let mut ended: Option<Line> = None;
        for _ in 0..effort.moves {
            let mut trials = Vec::new();
            for line in &lines {
                for chosen in self.think_of_moves(&line.position, effort.tries) {
                    trials.push(self.try_move(line, chosen));
                }
            }
            let (over, going): (Vec<_>, Vec<_>) = trials.into_iter().partition(Trial::is_over);
            ended = best(over, 1).into_iter().chain(ended).max_by(Line::rank);
            if going.is_empty() {
                break;
            }
            lines = best(going, effort.lines);
            let has_won = |ended: &Line| ended.rank(&lines[0]).is_gt();
            if self.player.goal().is_some() && ended.as_ref().is_some_and(has_won) {
                break;
            }
        }
        let lines = lines.into_iter().chain(ended);
        lines.max_by(Line::rank).expect("a line is always kept")
    }

    fn blank(&mut self) -> Line {
        let seed = match self.random.u8(..100) {
            0 => 0,
            1 => u16::MAX,
            _ => self.random.u16(..),
        };
        Line {
            record: Record::new(self.edition, seed),
            met: FxHashSet::default(),
            position: Position {
                surveyed: Surveyed::new(self.edition, seed),
                jumper: None,
                worth: 0.0,
                merit: 0.0,
            },
        }
    }

    fn open<'a>(&mut self, blank: &'a Line) -> Trial<'a> {
        let mut trial = Trial::after(blank);
        trial.answer(self.reply());
        self.judge(trial)
    }

    fn reply(&mut self) -> Answer {
        match self.player.conduct() {
            Conduct::Lawless(_) if self.random.u8(..4) == 0 => moves::any_reply(self.random),
            _ => typed(if self.random.bool() { "Y" } else { "N" }),
        }
    }

    fn think_of_moves(&mut self, position: &Position, tries: usize) -> Vec<Move> {
        let board = position.surveyed.game().board();
        let conduct = self.player.conduct();
        if let Conduct::Lawless(_) = conduct {
            return (0..tries)
                .map(|_| Move::lawless(board, self.random))
                .collect();
        }
        let mut moves = Move::permitted(board, position.jumper, conduct == Conduct::Lawful);
        self.random.shuffle(&mut moves);
        moves.truncate(tries);
        moves
    }

    fn try_move<'a>(&mut self, line: &'a Line, chosen: Move) -> Trial<'a> {
        let conduct = self.player.conduct();
        let mut trial = Trial::after(line);
        for square in [chosen.from, chosen.to] {
            trial.answer(match conduct {
                Conduct::Lawless(percent) if self.random.u8(..100) < percent => {
                    moves::garbled(square, self.random)
                }
                _ => typed(square),
            });
        }
        trial.position.jumper = None;
        let game = trial.position.surveyed.game();
        if game.prompt() == Some(Prompt::JumpAgain) {
            let reply = match conduct {
                Conduct::Lawless(_) => self.reply(),
                Conduct::Lawful if chosen.must_go_on(game.board()).is_some() => {
                    trial.position.jumper = Some(chosen.to);
                    typed("Y")
                }
                Conduct::Lawful | Conduct::Dodging => typed("N"),
            };
            trial.answer(reply);
        }
        self.judge(trial)
    }

    fn judge<'a>(&self, mut trial: Trial<'a>) -> Trial<'a> {
        let mut fresh = FxHashSet::default();
        let met = &trial.after.met;
        trial
            .news
            .retain(|it| !met.contains(it) && fresh.insert(*it));
        let position = &mut trial.position;
        position.worth += trial
            .news
            .iter()
            .map(|&it| self.tally.worth(it))
            .sum::<f32>();
        let progress = self.player.progress(position.surveyed.game());
        position.merit = position.worth + progress;
        trial
    }
}

fn best(mut trials: Vec<Trial>, count: usize) -> Vec<Line> {
    let mut order: Vec<&mut Trial> = trials.iter_mut().collect();
    order.sort_by(|a, b| b.position.merit.total_cmp(&a.position.merit));
    // The same move, thought of twice, would crowd out the others.
    order.dedup_by(|a, b| std::ptr::eq(a.after, b.after) && a.answers == b.answers);
    order.iter().take(count).map(|trial| trial.keep()).collect()
}

impl Line {
    fn rank(&self, other: &Self) -> std::cmp::Ordering {
        self.position.merit.total_cmp(&other.position.merit)
    }
}

impl<'a> Trial<'a> {
    fn after(line: &'a Line) -> Self {
        Self {
            after: line,
            answers: Vec::new(),
            news: Vec::with_capacity(128),
            position: line.position.clone(),
        }
    }

    fn answer(&mut self, answer: Answer) {
        self.position.surveyed.answer(&answer, &mut self.news);
        self.answers.push(answer);
    }

    fn is_over(&self) -> bool {
        self.position.surveyed.game().prompt().is_none()
    }

    fn keep(&self) -> Line {
        let (mut record, mut met) = (self.after.record.clone(), self.after.met.clone());
        record.answers.extend_from_slice(&self.answers);
        met.extend(&self.news);
        Line {
            record,
            met,
            position: self.position.clone(),
        }
    }
}
