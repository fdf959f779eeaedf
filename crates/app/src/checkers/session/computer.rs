//! The computer's part in a session: its moves, its hints and its answer to the offer of a draw.

use draughts_checkers::{Game, Move, Outcome, Side, Square};

use super::{COMPUTERS_TURN, Phase, SLOW_PLIES, Session};
use crate::action::Seat;
use crate::checkers::thinker::Purpose;
use crate::notice::{Notice, require};
use crate::search::{Question, Reply};

/// A score within this of zero, where a man is about 100, counts as level.
const LEVEL: i32 = 20;

/// What the computer has said about the position on show.
pub(in crate::checkers) enum Remark {
    Hint(Move, Standing),
    TooSoonToDraw,
    AheadSoNoDraw,
    /// Its search for a move failed. It does not search again until it is asked to.
    Failed,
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
        match (
            reply.plies_to_end.map(|plies| plies as usize),
            reply.score.abs(),
        ) {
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

    pub(in crate::checkers) fn has_failed(&self) -> bool {
        matches!(self.remark, Some(Remark::Failed))
    }

    /// What the computer is thinking about, if anything.
    pub(in crate::checkers) fn thinking(&self) -> Option<Purpose> {
        self.thinker.purpose()
    }

    /// Asks for the best move in the position on show.
    pub(super) fn ask_hint(&mut self) -> Result<(), Notice> {
        require(self.phase() != Phase::Computer, COMPUTERS_TURN)?;
        require(
            self.shown().outcome().is_none(),
            "the game is over; step back for a hint",
        )?;
        self.ask(Purpose::Hint);
        Ok(())
    }

    /// Two players agree at once. The computer considers it only once the game has slowed.
    pub(super) fn offer_draw(&mut self) -> Result<(), Notice> {
        self.require_humans_turn()?;
        self.interrupt();
        let position = *self.game().position();
        let mut pieces = Square::all().filter_map(|square| position.piece_at(square));
        if self.pairing.seat == Seat::Both {
            self.conclude(Outcome::Drawn);
        } else if self.game().quiet_plies() >= SLOW_PLIES || pieces.all(|piece| piece.king) {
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
        if self.phase() == Phase::Computer
            && self.thinking() != Some(Purpose::Move)
            && !self.has_failed()
        {
            self.remark = None;
            self.ask(Purpose::Move);
        }
        self.thinker.is_ready()
    }

    /// Waits for whatever the computer has to think about, and acts on its answer.
    pub(in crate::checkers) fn take_answer(&mut self) -> Result<(), Notice> {
        self.answer_is_ready();
        let Some((purpose, reply)) = self.thinker.answer() else {
            return Ok(());
        };
        let Some(chosen) = reply.chosen(&self.shown()) else {
            self.remark = (purpose == Purpose::Move).then_some(Remark::Failed);
            return Err("the computer's search failed".into());
        };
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
