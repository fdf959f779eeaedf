//! Builds a move from squares, whether they come one click at a time or typed all at once.

use draughts_checkers::{Move, Position, Square};

use crate::notice::Notice;

/// The route so far, which is always the start of a legal move.
#[derive(Default)]
pub(super) struct Picker {
    route: Vec<Square>,
}

impl Picker {
    pub(super) fn route(&self) -> &[Square] {
        &self.route
    }

    pub(super) fn clear(&mut self) {
        self.route.clear();
    }

    /// Takes back the last landing, or puts the piece down.
    pub(super) fn back(&mut self) {
        self.route.pop();
    }

    /// Adds squares to the route, or starts afresh if they begin on one of the mover's pieces.
    /// Gives the move once there is exactly one. If several fit, the error is a note that asks which.
    pub(super) fn pick(
        &mut self,
        position: &Position,
        squares: &[Square],
    ) -> Result<Option<Move>, Notice> {
        let Some(&first) = squares.first() else {
            return Ok(None);
        };
        let continued = [&self.route, squares].concat();
        let is_own = position
            .piece_at(first)
            .is_some_and(|piece| piece.side == position.turn());
        let route = if position.objection(&continued).is_none() {
            continued
        } else if self.route.last() == Some(&first) && self.route.len() > 1 {
            [&self.route, &squares[1..]].concat()
        } else if is_own || squares.len() > 1 && position.objection(squares).is_none() {
            squares.to_vec()
        } else {
            continued
        };

        let objection = position.objection(&route);
        if objection.is_none() && !position.next_squares(&route).is_empty() {
            self.route = route;
            return Ok(None);
        }
        match (&position.moves_named(&route)[..], objection) {
            (&[only], _) => {
                self.clear();
                Ok(Some(only))
            }
            ([], Some(objection)) => Err(Notice::error(objection)),
            (several, _) => {
                self.route = vec![route[0]];
                let routes: Vec<_> = several.iter().map(Move::to_string).collect();
                Err(Notice::note(format!("Which way: {}?", routes.join(" or "))))
            }
        }
    }
}

/// The squares in a typed move: `11-15`, `11 15` and `10x17x26` all do.
pub(super) fn squares_in(typed: &str) -> Result<Vec<Square>, Notice> {
    let names = typed.split(|c: char| c.is_whitespace() || "-xX,:".contains(c));
    let names = names.filter(|name| !name.is_empty());
    names
        .map(|name| name.parse().map_err(Notice::error))
        .collect()
}
