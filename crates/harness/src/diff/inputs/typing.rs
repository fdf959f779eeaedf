//! Turns moves into the answers of a record, and says how the program will read them.

use draughts_port::{Answer, Edition, Place, Prompt};

use crate::Record;
use crate::rules::Move;

pub(crate) fn typed(text: impl ToString) -> Answer {
    let answer = text.to_string().parse();
    answer.expect("players type only what a ZX81 can")
}

pub(crate) fn yes_or_no(is_yes: bool) -> Answer {
    typed(if is_yes { "Y" } else { "N" })
}

/// The record in which the player goes first and types these moves, each as "from" and "to".
/// Asked whether it can jump again, it says yes unless that was its last move.
pub(crate) fn played(mut record: Record, moves: impl IntoIterator<Item = [Answer; 2]>) -> Record {
    let mut game = record.new_game();
    let mut give = |answer: Answer| {
        game.prompt()?;
        game.answer(&answer);
        record.answers.push(answer);
        game.prompt()
    };
    give(yes_or_no(true));
    let mut moves = moves.into_iter().peekable();
    while let Some([from, to]) = moves.next() {
        give(from);
        if give(to) == Some(Prompt::JumpAgain) {
            give(yes_or_no(moves.peek().is_some()));
        }
    }
    record
}

impl Move {
    pub(crate) fn answers(self) -> [Answer; 2] {
        [self.from, self.to].map(typed)
    }

    /// Whether line 1180 takes one of its squares for another.
    pub(crate) fn is_misread(self, edition: Edition) -> bool {
        self.as_read(edition) != self
    }

    /// The move that the program makes of it.
    pub(super) fn as_read(self, edition: Edition) -> Self {
        let [from, to] = [self.from, self.to].map(|square| {
            let place = typed(square).decode(edition).place;
            place.and_then(Place::square).unwrap_or(square)
        });
        Self { from, to }
    }
}
