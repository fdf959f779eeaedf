//! What has happened since the player last made a move.

use draughts_port::{Board, Cell, Decision, Moment, Quirk, Square};

#[derive(Clone, Default)]
pub(super) struct Turn {
    /// The bugs that have struck.
    quirks: Vec<Quirk>,
    /// The computer's reply: one step, or each jump of a chain.
    pub(super) reply: Vec<Decision>,
    /// The player's pieces before the move, and straight after it.
    pieces: (usize, Option<usize>),
}

impl Turn {
    /// Begins as the player moves on this board.
    pub(super) fn on(board: &Board) -> Self {
        Self {
            pieces: (pieces_on(board), None),
            ..Self::default()
        }
    }

    pub(super) fn follow(&mut self, moment: &Moment) {
        self.quirks.extend(moment.quirks.iter());
        self.reply.extend(moment.decision.clone());
        self.pieces
            .1
            .get_or_insert_with(|| pieces_on(&moment.board));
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
        self.pieces.1.is_some_and(|after| after < self.pieces.0)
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
