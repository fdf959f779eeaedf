//! The player's steps and jumps. Each position starts with one, after which the computer moves.

use draughts_port::{Board, Cell, Edition, Square};

use crate::diff::inputs::check::Term;
use crate::diff::inputs::grid::{self, Grid};
use crate::diff::inputs::kinds::Kinds;
use crate::rules::Move;

/// A legal move, with the pieces that take part in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct PlayerMove {
    pub(super) path: Move,
    piece: Cell,
    /// Where the piece that it jumps stands, and which kind that is.
    victim: Option<(Square, Cell)>,
}

impl PlayerMove {
    /// Each kind of piece, from each square, in each direction, over each kind of victim.
    pub(super) fn all() -> Vec<Self> {
        let mut moves = Vec::new();
        for from in Square::all() {
            let pieces = Kinds::HUMAN.iter();
            for piece in pieces.filter(|&piece| grid::crowned(grid::place(from), piece) == piece) {
                let alone = Board::from_fn(|at| if at == from { piece } else { Cell::Empty });
                for step in Move::permitted(&alone, None, true) {
                    let with = |path, victim| Self {
                        path,
                        piece,
                        victim,
                    };
                    moves.push(with(step, None));
                    for victim in Kinds::COMPUTER.iter() {
                        let mut board = alone.clone();
                        board[step.to.place()] = victim;
                        let jumps = Move::permitted(&board, None, true).into_iter();
                        let jumps = jumps.filter(|path| path.is_jump());
                        moves.extend(jumps.map(|path| with(path, Some((step.to, victim)))));
                    }
                }
            }
        }
        moves
    }

    /// What it leaves on the board.
    pub(super) fn cells_after(self) -> Vec<Term> {
        let emptied = [Some(self.path.from), self.victim.map(|(square, _)| square)];
        let emptied = emptied.into_iter().flatten().map(|at| (at, Cell::Empty));
        (emptied.chain([(self.path.to, self.piece)]))
            .map(|(square, cell)| (grid::place(square), Kinds::only(cell)))
            .collect()
    }

    /// Takes the move back.
    pub(super) fn undo(self, board: &mut Board) {
        board[self.path.to.place()] = Cell::Empty;
        board[self.path.from.place()] = self.piece;
        if let Some((square, victim)) = self.victim {
            board[square.place()] = victim;
        }
    }

    /// Puts its victim where the program will look for one too. Line 1180 can make that elsewhere.
    pub(super) fn add_stray_victim(self, board: &mut Board, edition: Edition) {
        let Move { from, to } = self.path.as_read(edition);
        let midpoint = Square::all().find(|&it| grid::place(it) == grid::midpoint(from, to));
        if let (Some((_, victim)), Some(square)) = (self.victim, midpoint)
            && grid::is_jump(from, to)
            && ![self.path.from, self.path.to].contains(&square)
        {
            board[square.place()] = victim;
        }
    }

    /// Whether it can be a whole legal turn that ends in this position.
    pub(super) fn can_lead_to(self, after: &Grid) -> bool {
        let mut board = after.board();
        if self.victim.is_some() {
            return self.path.must_go_on(&board).is_none();
        }
        self.undo(&mut board);
        Move::permitted(&board, None, true).contains(&self.path)
    }

    /// Whether the same piece can make this jump straight after another.
    pub(super) fn follows(self, first: Self) -> bool {
        let are_jumps = self.victim.is_some() && first.victim.is_some();
        let goes_on = self.path.from == first.path.to && self.path.to != first.path.from;
        are_jumps && goes_on && self.piece == first.piece
    }
}
