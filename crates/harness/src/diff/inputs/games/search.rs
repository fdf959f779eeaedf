//! Finds a player's game by beam search on the port. The computer's replies follow from the seed,
//! so a player can try a move and take it back.

use draughts_port::{Answer, Edition, Prompt, Square};
use rustc_hash::FxHashSet;

use super::moves;
use super::player::{Conduct, Effort, Player};
use super::situation::{Seen, Situation};
use super::survey::Surveyed;
use crate::Record;
use crate::diff::inputs::dice::Dice;
use crate::diff::inputs::typing::{typed, yes_or_no};
use crate::rules::Move;

pub(super) struct Beam<'a> {
    pub(super) player: Player,
    pub(super) effort: Effort,
    pub(super) edition: Edition,
    pub(super) seen: &'a Seen,
    pub(super) random: &'a mut Dice,
}

/// A line of play.
#[derive(Clone)]
pub(super) struct Variation {
    pub(super) record: Record,
    pub(super) met: FxHashSet<Situation>,
    standing: Standing,
}

/// Where a line of play has got to, and how good that is.
#[derive(Clone)]
struct Standing {
    surveyed: Surveyed,
    /// The piece that is in the middle of a lawful capture.
    jumper: Option<Square>,
    /// The worth of all that was met on the way here.
    worth: f32,
    merit: f32,
}

/// One more move, which is made into a [`Variation`] only if it is among the best.
struct Attempt<'a> {
    after: &'a Variation,
    answers: Vec<Answer>,
    news: Vec<Situation>,
    standing: Standing,
}

impl Beam<'_> {
    pub(super) fn run(&mut self) -> Variation {
        let effort = self.effort;
        let starts = Vec::from_iter((0..effort.tries).map(|_| self.blank()));
        let attempts = starts.iter().map(|start| self.open(start)).collect();
        let mut lines = best(attempts, effort.lines);
        let mut ended = None;
        for _ in 0..effort.moves {
            let mut attempts = Vec::new();
            for line in &lines {
                for chosen in self.think_of_moves(&line.standing, effort.tries) {
                    attempts.push(self.try_move(line, chosen));
                }
            }
            let (over, going): (Vec<_>, Vec<_>) = attempts.into_iter().partition(Attempt::is_over);
            ended = best(over, 1)
                .into_iter()
                .chain(ended)
                .max_by(Variation::rank);
            if going.is_empty() {
                break;
            }
            lines = best(going, effort.lines);
            let has_won = |ended: &Variation| ended.rank(&lines[0]).is_gt();
            if self.player.goal().is_some() && ended.as_ref().is_some_and(has_won) {
                break;
            }
        }
        let lines = lines.into_iter().chain(ended);
        lines
            .max_by(Variation::rank)
            .expect("a line is always kept")
    }

    fn blank(&mut self) -> Variation {
        let seed = match self.random.u8(..100) {
            0 => 0,
            1 => u16::MAX,
            _ => self.random.u16(..),
        };
        Variation {
            record: Record::new(self.edition, seed),
            met: FxHashSet::default(),
            standing: Standing {
                surveyed: Surveyed::new(&Record::new(self.edition, seed)),
                jumper: None,
                worth: 0.0,
                merit: 0.0,
            },
        }
    }

    fn open<'a>(&mut self, blank: &'a Variation) -> Attempt<'a> {
        let mut attempt = Attempt::after(blank);
        attempt.answer(self.reply());
        self.judge(attempt)
    }

    fn reply(&mut self) -> Answer {
        match self.player.conduct() {
            Conduct::Lawless(_) if self.random.u8(..4) == 0 => moves::any_reply(self.random),
            _ => yes_or_no(self.random.bool()),
        }
    }

    fn think_of_moves(&mut self, standing: &Standing, tries: usize) -> Vec<Move> {
        let board = standing.surveyed.game().board();
        let conduct = self.player.conduct();
        if let Conduct::Lawless(_) = conduct {
            return (0..tries)
                .map(|_| Move::lawless(board, self.random))
                .collect();
        }
        let mut moves = Move::permitted(board, standing.jumper, conduct == Conduct::Lawful);
        self.random.shuffle(&mut moves);
        moves.truncate(tries);
        moves
    }

    fn try_move<'a>(&mut self, line: &'a Variation, chosen: Move) -> Attempt<'a> {
        let conduct = self.player.conduct();
        let mut attempt = Attempt::after(line);
        for square in [chosen.from, chosen.to] {
            attempt.answer(match conduct {
                Conduct::Lawless(percent) if self.random.u8(..100) < percent => {
                    moves::garbled(square, self.random)
                }
                _ => typed(square),
            });
        }
        attempt.standing.jumper = None;
        let game = attempt.standing.surveyed.game();
        if game.prompt() == Some(Prompt::JumpAgain) {
            let reply = match conduct {
                Conduct::Lawless(_) => self.reply(),
                Conduct::Lawful if chosen.must_go_on(game.board()).is_some() => {
                    attempt.standing.jumper = Some(chosen.to);
                    typed("Y")
                }
                Conduct::Lawful | Conduct::Dodging => typed("N"),
            };
            attempt.answer(reply);
        }
        self.judge(attempt)
    }

    fn judge<'a>(&self, mut attempt: Attempt<'a>) -> Attempt<'a> {
        let mut fresh = FxHashSet::default();
        let met = &attempt.after.met;
        let (news, standing) = (&mut attempt.news, &mut attempt.standing);
        news.retain(|it| !met.contains(it) && fresh.insert(*it));
        standing.worth += news.iter().map(|&it| self.seen.worth(it)).sum::<f32>();
        let progress = self.player.progress(standing.surveyed.game());
        standing.merit = standing.worth + progress;
        attempt
    }
}

fn best(attempts: Vec<Attempt>, count: usize) -> Vec<Variation> {
    let mut order = Vec::from_iter(&attempts);
    order.sort_by(|a, b| b.standing.merit.total_cmp(&a.standing.merit));
    // The same move, thought of twice, would crowd out the others.
    order.dedup_by(|a, b| std::ptr::eq(a.after, b.after) && a.answers == b.answers);
    order
        .iter()
        .take(count)
        .map(|attempt| attempt.keep())
        .collect()
}

impl Variation {
    fn rank(&self, other: &Self) -> std::cmp::Ordering {
        self.standing.merit.total_cmp(&other.standing.merit)
    }
}

impl<'a> Attempt<'a> {
    fn after(line: &'a Variation) -> Self {
        Self {
            after: line,
            answers: Vec::new(),
            news: Vec::with_capacity(128),
            standing: line.standing.clone(),
        }
    }

    fn answer(&mut self, answer: Answer) {
        self.standing.surveyed.answer(&answer, &mut self.news);
        self.answers.push(answer);
    }

    fn is_over(&self) -> bool {
        self.standing.surveyed.game().prompt().is_none()
    }

    fn keep(&self) -> Variation {
        let (mut record, mut met) = (self.after.record.clone(), self.after.met.clone());
        record.answers.extend_from_slice(&self.answers);
        met.extend(&self.news);
        Variation {
            record,
            met,
            standing: self.standing.clone(),
        }
    }
}
