//! A position, and the moves that the rules allow in it.

use crate::moves::Move;
use crate::square::Direction::{self, DownLeft, DownRight, UpLeft, UpRight};
use crate::square::{BOARD, Bits, Piece, Side, Square, ones, squares};

/// The pieces, and whose turn it is. It parses from and displays as FEN: `B:W18,K27:B10,11`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    /// The pieces of the side to move.
    pub(crate) own: Bits,
    pub(crate) other: Bits,
    pub(crate) kings: Bits,
    pub(crate) turn: Side,
}

impl Position {
    /// Twelve men a side, and Black to move.
    pub const START: Self = Self {
        own: BOARD & 0x1fff,
        other: BOARD & 0x1fff << 22,
        kings: 0,
        turn: Side::Black,
    };

    /// The side to move.
    pub const fn turn(&self) -> Side {
        self.turn
    }

    /// What stands on a square.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let side = [Side::Black, Side::White]
            .into_iter()
            .find(|&side| self.pieces(side) & square.bit() != 0)?;
        let king = self.kings & square.bit() != 0;
        Some(Piece { side, king })
    }

    /// How many pieces a side has.
    pub fn count(&self, side: Side) -> u32 {
        self.pieces(side).count_ones()
    }

    /// Every legal move. Two routes between the same squares are two moves.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        self.each_move(|it| moves.push(it));
        moves
    }

    /// Whether the side to move has a capture, and so must make one.
    pub fn must_capture(&self) -> bool {
        self.jumpers() != 0
    }

    pub(crate) fn pieces(&self, side: Side) -> Bits {
        if side == self.turn {
            self.own
        } else {
            self.other
        }
    }

    /// The position that a legal move leads to.
    #[inline(always)]
    pub(crate) fn after(&self, played: Move) -> Self {
        let (from, to) = (played.from().bit(), played.to().bit());
        let king = if self.kings & from != 0 {
            to
        } else {
            to & self.turn.crowning_row()
        };
        Self {
            own: self.other & !played.captured,
            other: self.own & !from | to,
            kings: self.kings & !(from | played.captured) | king,
            turn: self.turn.opponent(),
        }
    }

    /// The same pieces with the other side to move.
    #[inline(always)]
    pub(crate) fn passed(&self) -> Self {
        Self {
            own: self.other,
            other: self.own,
            kings: self.kings,
            turn: self.turn.opponent(),
        }
    }

    /// Whether a move captures or moves a man, and so restarts the count towards a draw.
    #[inline(always)]
    pub(crate) fn is_progress(&self, played: Move) -> bool {
        played.is_capture() || self.kings & played.from().bit() == 0
    }

    #[inline(always)]
    fn empty(&self) -> Bits {
        BOARD & !(self.own | self.other)
    }

    /// The mover's pieces that may face this way.
    #[inline(always)]
    pub(crate) fn facing(&self, direction: Direction) -> Bits {
        if direction.forward_for() == self.turn {
            self.own
        } else {
            self.own & self.kings
        }
    }

    /// The pieces that can step this way, if no capture is due.
    #[inline(always)]
    pub(crate) fn steppers(&self, direction: Direction) -> Bits {
        self.facing(direction) & direction.back(self.empty())
    }

    /// Whether any piece has an empty square to step to.
    #[inline(always)]
    pub(crate) fn can_step(&self) -> bool {
        Direction::ALL
            .iter()
            .fold(0, |all, &way| all | self.steppers(way))
            != 0
    }

    /// The squares from which a piece could jump this way.
    #[inline(always)]
    pub(crate) fn springboards(&self, direction: Direction) -> Bits {
        direction.back(self.other & direction.back(self.empty()))
    }

    /// The pieces that can capture.
    #[inline(always)]
    pub(crate) fn jumpers(&self) -> Bits {
        let jumping = |way| self.facing(way) & self.springboards(way);
        jumping(DownLeft) | jumping(DownRight) | jumping(UpRight) | jumping(UpLeft)
    }

    #[inline(always)]
    pub(crate) fn each_move(&self, visit: impl FnMut(Move)) {
        match self.jumpers() {
            0 => self.each_step(visit),
            jumpers => self.each_capture(jumpers, visit),
        }
    }

    #[inline(always)]
    pub(crate) fn each_step(&self, mut visit: impl FnMut(Move)) {
        let [down, up] = paired(|way| self.steppers(way));
        for bit in ones(down) {
            let from = bit % 32;
            visit(Move::step(
                Square::of_bit(from),
                Square::of_bit(from + 4 + bit / 32),
            ));
        }
        for bit in ones(up) {
            let from = bit % 32 + 4;
            visit(Move::step(
                Square::of_bit(from),
                Square::of_bit(from - 4 - bit / 32),
            ));
        }
    }

    #[inline(always)]
    pub(crate) fn each_capture(&self, jumpers: Bits, mut visit: impl FnMut(Move)) {
        for from in squares(jumpers) {
            let start = Move::step(from, from);
            self.jump_to_each(start, self.onward(start), &mut visit);
        }
    }

    /// Visits every way to finish a jump through one of these landings.
    #[inline(always)]
    fn jump_to_each(&self, so_far: Move, landings: Bits, visit: &mut impl FnMut(Move)) {
        for landing in squares(landings) {
            let longer = so_far.then_jump(landing);
            match self.onward(longer) {
                0 => visit(longer),
                landings => self.jump_on(longer, landings, visit),
            }
        }
    }

    /// The recursion, kept out of line so that a single jump needs no call.
    #[inline(never)]
    fn jump_on(self, so_far: Move, landings: Bits, visit: &mut impl FnMut(Move)) {
        self.jump_to_each(so_far, landings, visit);
    }

    /// Where a jumping piece can land next.
    ///
    /// A man is crowned only once the move is over, so on the far row it has nowhere to go on to.
    #[inline(always)]
    fn onward(&self, so_far: Move) -> Bits {
        let (start, at) = (so_far.from().bit(), so_far.to().bit());
        let as_king = if self.kings & start != 0 { at } else { 0 };
        let prey = self.other & !so_far.captured;
        let mut landings = 0;
        for way in Direction::ALL {
            let jumper = if way.forward_for() == self.turn {
                at
            } else {
                as_king
            };
            landings |= way.step(way.step(jumper) & prey);
        }
        landings & (self.empty() | start)
    }
}

/// The pieces that move in each direction, in two words: those going down, and those going up.
///
/// That halves the loops and the bit counts, which is where the time goes. Nothing moves down from
/// the last row or up from the first, so 31 bits are enough for a direction.
#[inline(always)]
pub(crate) fn paired(movers: impl Fn(Direction) -> Bits) -> [u64; 2] {
    [
        movers(DownLeft) | movers(DownRight) << 32,
        movers(UpRight) >> 4 | movers(UpLeft) << 28,
    ]
}
