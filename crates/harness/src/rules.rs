//! The rules of draughts for the player's side, which the program itself does not enforce.

use draughts_port::{Answer, Board, Cell, Prompt, Square};

use crate::{Event, Number, Record};

/// A step, or a single jump.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Move {
    pub(crate) from: Square,
    pub(crate) to: Square,
}

impl Move {
    pub(crate) fn is_jump(self) -> bool {
        self.from.row().abs_diff(self.to.row()) == 2
    }

    /// The moves that are open to the player, or to the piece that is in the middle of a capture.
    /// Jumps are taken whenever there are any or, against the rules, only when there is no step.
    pub(crate) fn permitted(
        board: &Board,
        jumper: Option<Square>,
        must_capture: bool,
    ) -> Vec<Self> {
        let mut moves = Self::lawful(board);
        moves.retain(|open| jumper.is_none_or(|jumper| jumper == open.from));
        if moves.iter().any(|open| open.is_jump() == must_capture) {
            moves.retain(|open| open.is_jump() == must_capture);
        }
        moves
    }

    /// Where the piece has landed, if it can jump again. `board` is the one after this move.
    pub(crate) fn must_go_on(self, board: &Board) -> Option<Square> {
        let carries_on = |next: &Self| next.from == self.to && next.is_jump();
        Self::lawful(board)
            .iter()
            .any(carries_on)
            .then_some(self.to)
    }

    /// The steps and single jumps that the rules of draughts give the player's pieces.
    fn lawful(board: &Board) -> Vec<Self> {
        let mut moves = Vec::new();
        for from in Square::all() {
            let ways: &[isize] = match board.at(from) {
                Cell::HumanMan => &[-1],
                Cell::HumanKing => &[-1, 1],
                _ => &[],
            };
            for (down, across) in ways.iter().flat_map(|&down| [(down, -1), (down, 1)]) {
                let ahead = |steps: isize| {
                    Square::at(
                        from.row().checked_add_signed(steps * down)?,
                        from.column().checked_add_signed(steps * across)?,
                    )
                };
                let leaps = ahead(1).is_some_and(|next| board.at(next).is_computer());
                let landing = ahead(if leaps { 2 } else { 1 });
                let landing = landing.filter(|&to| board.at(to) == Cell::Empty);
                moves.extend(landing.map(|to| Self { from, to }));
            }
        }
        moves
    }
}

/// The squares that the player's piece on `from` can step or jump to, whatever other pieces must do.
pub fn landings(board: &Board, from: Square) -> Vec<Square> {
    let moves = Move::lawful(board).into_iter();
    let own = moves.filter(|open| open.from == from);
    own.map(|open| open.to).collect()
}

/// The player's steps and jumps as the port plays a record, unless one of them breaks the rules.
pub(crate) fn legal_moves(record: &Record) -> Option<Vec<Move>> {
    let (mut game, mut umpire) = (record.new_game(), Umpire::default());
    for answer in &record.answers {
        if game.prompt().is_some() {
            let taken = Number(game.score().human.into());
            umpire.look(Some(game.board().clone()), Some(taken));
            umpire.allows(answer).then_some(())?;
            game.answer(answer);
        }
    }
    Some(umpire.moves)
}

/// Judges each answer on the board that the player is looking at.
///
/// It goes by A() and T and not by line numbers, so that it can follow a changed listing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Umpire {
    /// `None` before the first question.
    asked: Option<Prompt>,
    board: Option<Board>,
    /// T.
    taken: Option<Number>,
    /// The legal moves of the piece that has been named.
    choices: Vec<Move>,
    /// The piece that must jump again.
    jumper: Option<Square>,
    moves: Vec<Move>,
}

impl Umpire {
    pub(crate) fn after_first_question() -> Self {
        Self {
            asked: Some(Prompt::FirstMove),
            ..Self::default()
        }
    }

    /// Notes the board and the score at an INPUT.
    pub(crate) fn see(&mut self, event: &Event) {
        self.look(event.a.as_deref().map(board_of), event.t);
    }

    fn look(&mut self, board: Option<Board>, taken: Option<Number>) {
        self.asked = Some(match self.asked {
            None => Prompt::FirstMove,
            Some(Prompt::From) => Prompt::To,
            Some(Prompt::To) if taken != self.taken => Prompt::JumpAgain,
            Some(_) => Prompt::From,
        });
        (self.board, self.taken) = (board, taken);
    }

    /// Whether the answer to the latest INPUT keeps the rules, compulsory captures included.
    pub(crate) fn allows(&mut self, answer: &Answer) -> bool {
        let names = |square: Square| square.to_string() == answer.as_str();
        match (self.asked, &self.board) {
            (None | Some(Prompt::FirstMove), _) => true,
            (_, None) => false,
            (Some(Prompt::From), Some(board)) => {
                self.choices = Move::permitted(board, self.jumper.take(), true);
                self.choices.retain(|choice| names(choice.from));
                !self.choices.is_empty()
            }
            (Some(Prompt::To), _) => {
                let chosen = self.choices.iter().find(|choice| names(choice.to));
                self.moves.extend(chosen);
                chosen.is_some()
            }
            (Some(Prompt::JumpAgain), Some(board)) => {
                self.jumper = self.moves.last().and_then(|jump| jump.must_go_on(board));
                self.jumper.is_some() == (answer.as_str() == "Y")
            }
        }
    }
}

/// The board in A().
pub(crate) fn board_of(cells: &[Number]) -> Board {
    Board::from_fn(|square| cell_of(cells.get(square.place().subscript() - 1).copied()))
}

/// A number that is no piece's code blocks its square, as a sentinel does.
pub(crate) fn cell_of(number: Option<Number>) -> Cell {
    use Cell::*;
    let mut kinds = [Empty, HumanMan, HumanKing, ComputerMan, ComputerKing].into_iter();
    let kind = kinds.find(|&kind| number == Some(Number((kind as u8).into())));
    kind.unwrap_or(Sentinel)
}
