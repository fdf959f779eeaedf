//! The computer's part in a session: its moves, its hints and its answer to the offer of a draw.

use anyhow::{Context, Result, ensure};
use draughts_checkers::{Game, Move, Outcome, Side, Square};

use super::{COMPUTERS_TURN, Phase, SLOW_PLIES, Session};
use crate::checkers::pairing::Seat;
use crate::checkers::search::{Question, Reply};
use crate::checkers::thinker::Purpose;

/// A score within this of zero, where a man is about 100, is an edge too small to speak of.
const LEVEL: i32 = 20;

/// What the computer has said of the position on show.
pub(in crate::checkers) enum Remark {
    Hint(Move, Standing),
    TooSoonToDraw,
    AheadSoNoDraw,
}

/// How a game stands, and for whom.
#[derive(Clone, Copy)]
pub(in crate::checkers) enum Standing {
    Level,
    Edge(Side),
    Ahead(Side),
    Winning(Side),
    /// Whatever the defence, in so many of its moves.
    Wins(Side, usize),
}

impl Standing {
    fn of(reply: &Reply, game: &Game) -> Self {
        let turn = game.position().turn();
        let leader = if reply.score > 0 {
            turn
        } else {
            turn.opponent()
        };
        match (reply.plies_to_end.map(|it| it as usize), reply.score.abs()) {
            // The solved endings do not know how near the draw by rule is.
            (Some(plies), _) if plies + game.quiet_plies() > Game::DRAW_PLIES => {
                Self::Ahead(leader)
            }
            (Some(plies), _) => Self::Wins(leader, plies.div_ceil(2)),
            (_, ..=LEVEL) => Self::Level,
            (_, ..60) => Self::Edge(leader),
            (_, ..150) => Self::Ahead(leader),
            _ => Self::Winning(leader),
        }
    }
}

impl Session {
    pub(in crate::checkers) fn remark(&self) -> Option<&Remark> {
        self.remark.as_ref()
    }

    pub(in crate::checkers) fn dismiss_remark(&mut self) {
        self.remark = None;
    }

    /// What the computer is thinking about, if anything.
    pub(in crate::checkers) fn thinking(&self) -> Option<Purpose> {
        self.thinker.purpose()
    }

    /// Asks for the best move in the position on show.
    pub(in crate::checkers) fn ask_hint(&mut self) -> Result<()> {
        ensure!(self.phase() != Phase::Computer, COMPUTERS_TURN);
        ensure!(
            self.shown().outcome().is_none(),
            "the game is over; step back for a hint"
        );
        self.ask(Purpose::Hint);
        Ok(())
    }

    /// Two players agree at once. The computer considers it only once the game has slowed.
    pub(in crate::checkers) fn offer_draw(&mut self) -> Result<()> {
        self.ensure_humans_turn()?;
        self.interrupt();
        let mut pieces = Square::all().filter_map(|it| self.game.position().piece_at(it));
        if self.pairing.seat == Seat::Both {
            self.conclude(Outcome::Drawn);
        } else if self.game.quiet_plies() >= SLOW_PLIES || pieces.all(|it| it.king) {
            self.ask(Purpose::DrawOffer);
        } else {
            self.remark = Some(Remark::TooSoonToDraw);
        }
        Ok(())
    }

    fn ask(&mut self, purpose: Purpose) {
        let level = (purpose == Purpose::Move).then_some(self.pairing.level);
        let question = Question::new(level, self.host.seed(), &self.shown());
        self.thinker.ask(purpose, question);
    }

    /// Sets the computer thinking if it is its turn, and says whether it has an answer of any kind.
    pub(in crate::checkers) fn answer_is_ready(&mut self) -> bool {
        if self.phase() == Phase::Computer && self.thinking() != Some(Purpose::Move) {
            self.remark = None;
            self.ask(Purpose::Move);
        }
        self.thinker.is_ready()
    }

    /// Waits for whatever the computer has to think about, and acts on its answer.
    pub(in crate::checkers) fn take_answer(&mut self) -> Result<()> {
        self.answer_is_ready();
        let Some((purpose, reply)) = self.thinker.answer() else {
            return Ok(());
        };
        let chosen = reply
            .chosen(&self.shown())
            .context("the computer found no move")?;
        match purpose {
            Purpose::Move => self.play(chosen)?,
            Purpose::Hint => {
                self.remark = Some(Remark::Hint(chosen, Standing::of(&reply, &self.shown())))
            }
            Purpose::DrawOffer if reply.score >= -LEVEL => self.conclude(Outcome::Drawn),
            Purpose::DrawOffer => self.remark = Some(Remark::AheadSoNoDraw),
        }
        Ok(())
    }
}
