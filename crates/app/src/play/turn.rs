//! What has happened since the player last made a move.

use draughts_port::{Board, Cell, Decision, Moment, Quirk, Square};

#[derive(Clone, Default)]
pub(super) struct Turn {
    /// The bugs that have struck.
    quirks: Vec<Quirk>,
    /// The computer's reply: one step, or each jump of a chain.
    pub(super) reply: Vec<Decision>,
    /// The board before the player's move, and straight after it.
    before: Option<Board>,
    after: Option<Board>,
}

impl Turn {
    /// Begins as the player moves on this board.
    pub(super) fn on(board: &Board) -> Self {
        Self {
            before: Some(board.clone()),
            ..Self::default()
        }
    }

    pub(super) fn follow(&mut self, moment: &Moment) {
        self.quirks.extend(moment.quirks.iter());
        self.reply.extend(moment.decision.clone());
        self.after.get_or_insert_with(|| moment.board.clone());
    }

    /// The bugs that have struck and still matter on this board, most important first.
    pub(super) fn quirks(&self, now: &Moment) -> Vec<Quirk> {
        let waits_for_a_crown = |square: Square| {
            matches!(
                (square.row(), now.board.at(square)),
                (0, Cell::HumanMan) | (7, Cell::ComputerMan)
            )
        };
        let holds = |&quirk: &Quirk| {
            self.quirks.contains(&quirk)
                && (quirk != Quirk::LateCrown || Square::all().any(waits_for_a_crown))
        };
        Quirk::ALL.iter().copied().filter(holds).collect()
    }

    /// Whether the player's own move destroyed one of their pieces.
    pub(super) fn destroyed_a_piece(&self) -> bool {
        let boards = self.before.as_ref().zip(self.after.as_ref());
        boards.is_some_and(|(before, after)| pieces_on(after) < pieces_on(before))
    }

    /// Whether the player's move left the board as it was.
    pub(super) fn was_a_pass(&self) -> bool {
        self.before.is_some() && self.before == self.after
    }

    /// Whether the reply captured the piece on a square.
    pub(super) fn captured(&self, square: Square) -> bool {
        self.reply.iter().any(|decision| {
            matches!(decision.reason, draughts_port::Reason::Capture { taken, .. } if taken == square.place())
        })
    }
}

fn pieces_on(board: &Board) -> usize {
    Square::all()
        .filter(|&square| board.at(square).is_human())
        .count()
}
