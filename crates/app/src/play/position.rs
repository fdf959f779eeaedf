//! The game after the answers so far, and the moves that the rules allow in it.
//!
//! The program applies no rules to the player. We apply them only to moves made by pointer.

use std::ops::Range;

use draughts_harness::{Record, Screen, rules};
use draughts_port::{Answer, Board, Decision, Edition, Game, Moment, Prompt, Quirk, Score, Square};

/// The rows of the screen that hold the score and the board.
pub(super) const BOARD_ROWS: Range<usize> = 2..14;

#[derive(Clone)]
pub(crate) struct Position {
    edition: Edition,
    game: Game,
    /// Whether the record gives a board of its own.
    is_set_up: bool,
    /// The answer to the latest question of which square to move from.
    from: Answer,
    turn: Turn,
    /// The computer's move, if it has made one since the player's.
    reply: Vec<Decision>,
    /// The latest answer, if the program took it for no although it was not N.
    taken_for_no: Option<Answer>,
}

/// How much of the player's turn has been used.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Turn {
    Fresh,
    /// A piece has jumped to here, and may only jump on.
    Jumped(Square),
    /// The program took the move for a jump, and the rules do not.
    Spent,
}

impl Position {
    pub(crate) fn start(record: &Record) -> Self {
        Self {
            edition: record.edition,
            game: record.new_game(),
            is_set_up: record.board.is_some(),
            from: Answer::default(),
            turn: Turn::Fresh,
            reply: Vec::new(),
            taken_for_no: None,
        }
    }

    /// The position after all of a record's answers.
    pub(crate) fn at_end_of(record: &Record) -> Self {
        let mut position = Self::start(record);
        record
            .answers
            .iter()
            .for_each(|answer| position.answer(answer));
        position
    }

    pub(crate) fn answer(&mut self, answer: &Answer) {
        let asked = self.prompt();
        self.game.answer(answer);
        // The reply stays on show through the first half of the next move.
        if asked != Some(Prompt::From) {
            let moments = self.game.moments();
            self.reply = moments
                .filter_map(|moment| moment.decision.clone())
                .collect();
        }
        let is_unclear = asked == Some(Prompt::JumpAgain) && !["Y", "N"].contains(&answer.as_str());
        self.taken_for_no = is_unclear.then(|| answer.clone());
        match (asked, self.prompt()) {
            (Some(Prompt::From), _) => self.from = answer.clone(),
            (Some(Prompt::To), Some(Prompt::JumpAgain)) => {
                let is_irregular = |moment: &Moment| {
                    [Quirk::Unchecked, Quirk::C4To]
                        .iter()
                        .any(|&quirk| moment.quirks.contains(quirk))
                };
                let landing = self
                    .decode(answer)
                    .filter(|_| !self.game.moments().any(is_irregular));
                self.turn = landing.map_or(Turn::Spent, Turn::Jumped);
            }
            (Some(Prompt::JumpAgain), _) if answer.as_str() == "Y" => {}
            _ => self.turn = Turn::Fresh,
        }
    }

    /// The square that the program takes an answer for.
    fn decode(&self, answer: &Answer) -> Option<Square> {
        answer.decode(self.edition).place?.square()
    }

    /// The question that the next answer will answer, unless the game is over.
    pub(crate) fn prompt(&self) -> Option<Prompt> {
        self.game.prompt()
    }

    pub(crate) fn board(&self) -> &Board {
        self.game.board()
    }

    pub(crate) fn score(&self) -> Score {
        self.game.score()
    }

    /// The question or the stop that the game has come to.
    pub(crate) fn moment(&self) -> Option<&Moment> {
        self.game.moments().next_back()
    }

    pub(crate) fn reply(&self) -> &[Decision] {
        &self.reply
    }

    pub(crate) fn taken_for_no(&self) -> Option<&Answer> {
        self.taken_for_no.as_ref()
    }

    /// The half of a move that has been typed, while the program asks for the rest.
    pub(crate) fn typed_from(&self) -> Option<&Answer> {
        (self.prompt() == Some(Prompt::To)).then_some(&self.from)
    }

    /// The only piece that may move now, if it is no longer a matter of choice.
    pub(crate) fn committed_piece(&self) -> Option<Square> {
        match (self.typed_from(), self.turn) {
            (Some(typed), _) => self.decode(typed),
            (None, Turn::Jumped(square)) => Some(square),
            (None, _) => None,
        }
    }

    pub(crate) fn is_mid_turn(&self) -> bool {
        self.turn != Turn::Fresh
    }

    /// Where the piece on a square may step or jump to now. A capture is never forced.
    pub(crate) fn landings(&self, from: Square) -> Vec<Square> {
        let mut landings = rules::landings(self.board(), from);
        landings.retain(|to| match self.turn {
            _ if matches!(self.prompt(), None | Some(Prompt::FirstMove)) => false,
            Turn::Fresh => true,
            Turn::Jumped(jumper) => jumper == from && from.row().abs_diff(to.row()) == 2,
            Turn::Spent => false,
        });
        landings
    }

    pub(crate) fn has_a_legal_move(&self) -> bool {
        Square::all().any(|square| !self.landings(square).is_empty())
    }

    /// Whether the player has lost by having no legal move. The program does not notice this.
    pub(crate) fn is_lost(&self) -> bool {
        self.prompt() == Some(Prompt::From) && !self.is_mid_turn() && !self.has_a_legal_move()
    }

    /// What must be typed now to make a move.
    fn answers_for(&self, from: Square, to: Square) -> Vec<Answer> {
        let all = ["Y".into(), from.to_string(), to.to_string()];
        let given = match self.prompt() {
            Some(Prompt::JumpAgain) => 0,
            Some(Prompt::From) => 1,
            _ => 2,
        };
        all[given..]
            .iter()
            .filter_map(|text| text.parse().ok())
            .collect()
    }

    /// The same, and the N that ends the turn after a capture with no further jump.
    pub(crate) fn answers_for_click(&self, from: Square, to: Square) -> Vec<Answer> {
        let (mut answers, mut after) = (self.answers_for(from, to), self.clone());
        answers.iter().for_each(|answer| after.answer(answer));
        if after.prompt() == Some(Prompt::JumpAgain) && !after.has_a_legal_move() {
            answers.extend("N".parse().ok());
        }
        answers
    }

    /// A set-up board and its score, while the first question hides them.
    pub(crate) fn preview(&self) -> Option<Screen> {
        let is_hidden = self.is_set_up && self.prompt() == Some(Prompt::FirstMove);
        let mut game = is_hidden.then(|| self.game.clone())?;
        game.answer(&"Y".parse().ok()?);
        let mut rows = *game.moments().next_back()?.screen.rows();
        rows[BOARD_ROWS.end..].fill(Default::default());
        Some(Screen(rows))
    }

    /// The board as a move would leave it, before the computer's reply.
    pub(crate) fn board_after(&self, from: Square, to: Square) -> Option<Board> {
        let mut game = self.game.clone();
        self.answers_for(from, to)
            .iter()
            .for_each(|answer| game.answer(answer));
        game.moments().next().map(|moment| moment.board.clone())
    }

    /// Where line 1180 sends a square, if that is not the square itself.
    pub(crate) fn slip(&self, square: Square) -> Option<Square> {
        self.decode(&square.to_string().parse().ok()?)
            .filter(|&taken| taken != square)
    }
}
