//! The situations that a campaign sets out to meet.
//!
//! A slip in one term of a condition shows only where that term alone decides. So most situations
//! are a condition's hits, and its near misses: the cases in which all terms but one hold.

use draughts_port::{Cell, Edition, Ending, Prompt, Quirk, Square};
use rustc_hash::FxHashMap;

use crate::diff::inputs::check::Goal;
use crate::diff::inputs::grid::{self, Direction, Subscript};

/// The keys just outside those of A1 to H8.
pub(super) const BELOW_KEYS: u16 = 408;
pub(super) const ABOVE_KEYS: u16 = 487;

/// Something that can happen in a game. Two are the same only if the listing treats them alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Situation {
    /// One of the two ends of SEED's range.
    ExtremeSeed(u16),
    /// Lines 9350-9360: the cell that the computer's first move filled, and the one it left.
    Opening(Subscript, Subscript),
    /// Lines 7310 and 9330.
    Reply(Prompt, ReplyKind),
    /// Lines 1090-1400: a square was named in a move that changed the board.
    Named(Square),
    /// The same, by the end of the move and the edition.
    NamedAs(Square, Prompt, Edition),
    /// An answer that names no square: its key of lines 1060-1070, clamped to just outside the table.
    UnknownKey(u16),
    /// Line 1000: the first character of a destination: `K`, or `A` or `Z` for all on either side.
    Initial(char),
    /// Line 7310: the player jumped again, and whether line 1000 then took it for the first move.
    Resumed {
        after_k: bool,
    },
    /// Lines 9210-9220: how many characters an answer had, up to 3.
    Length(Prompt, usize),
    /// How many rows of the input line an answer filled.
    Rows(usize),
    /// Lines 1450-1460: how far a move went, up to 15 cells, and whether it passed over anything.
    Span(i8, bool),
    /// Lines 2005 and 2030: a piece that the computer's turn began with, or that its scan passed.
    Stands(Subscript, Cell),
    /// Lines 8010-8020: a cell, the next one and the one beyond.
    Leap([Cell; 3], Option<Direction>, Goal),
    /// Line 8030: the direction taken, and another that would have captured too.
    Fork(Direction, Direction),
    /// Lines 2250-2290: the cell ahead, the one to shield, the one behind and the one behind that.
    Threat([Cell; 4], Direction),
    /// Line 2280: a piece lacks a shield, and a king stands so many steps ahead of it, not two behind.
    StrayKing(i8),
    /// Lines 2440-2450: what was drawn last before the computer gave up.
    LastLot(Cell),
    /// Lines 2380-2410: what was drawn, whether it would go forwards, and what lies that way.
    Step(Goal, Cell, bool, Cell),
    /// Line 2406: the player's only piece near a step, and where it stands from the stepper.
    Lurker(Edition, Direction, i8, Cell),
    /// Lines 2373-2436: the piece that moved was drawn first, or was the last one left.
    Lot(Goal, usize),
    /// What the computer did, with what, and which way.
    Played(Goal, Cell, Direction),
    /// What the computer did, and where.
    PlayedFrom(Goal, Subscript),
    ComputerScore(u8),
    HumanScore(u8),
    Ending(Ending),
    Quirk(Quirk),
}

/// How an answer compares with `Y`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ReplyKind {
    Empty,
    No,
    Before,
    Yes,
    BeginsWithY,
    After,
}

impl Situation {
    /// How much it is worth to meet this for the first time. What a whole line hangs on comes
    /// before what one term does, and that before the same thing in another place.
    fn importance(self) -> u32 {
        match self {
            Self::Ending(_) => 60,
            Self::Named(_) | Self::UnknownKey(BELOW_KEYS | ABOVE_KEYS) => 12,
            Self::Reply(Prompt::FirstMove, ReplyKind::Yes) => 12,
            Self::Threat([_, Cell::ComputerMan, Cell::Empty, Cell::ComputerKing], ..=-6 | 6..) => 8,
            Self::StrayKing(_)
            | Self::LastLot(Cell::Sentinel)
            | Self::Length(..)
            | Self::Initial('K' | 'Z') => 8,
            // Line 2280 is about kings alone, and line 2270 keeps it from a man that is ahead.
            Self::Threat([Cell::HumanMan, ..], ..0) => 2,
            Self::Threat([.., Cell::ComputerKing], _) | Self::Threat([Cell::HumanKing, ..], _) => 6,
            Self::Played(..) | Self::Opening(..) | Self::Lurker(..) => 8,
            Self::Stands(place, cell) if grid::is_ghost(place) && cell != Cell::Empty => 8,
            Self::PlayedFrom(_, 24 | 72) | Self::Span(-8..=-7 | 7..=8, true) => 8,
            Self::Stands(24..=27, Cell::ComputerMan) | Self::Stands(69..=72, Cell::HumanMan) => 8,
            Self::Reply(..) | Self::Quirk(_) | Self::Fork(..) | Self::Lot(..) => 4,
            Self::Step(..) | Self::Leap(_, None, _) => 3,
            Self::Threat(..) | Self::Leap(..) | Self::NamedAs(..) | Self::UnknownKey(_) => 2,
            _ => 1,
        }
    }
}

/// In how many games each situation has been met.
#[derive(Clone, Debug, Default)]
pub(super) struct Seen(FxHashMap<Situation, u32>);

impl Seen {
    /// What it is worth to meet a situation once more. It falls fast, so that the rarest lead.
    pub(super) fn worth(&self, situation: Situation) -> f32 {
        let met = self.0.get(&situation).map_or(0.0, |&games| games as f32);
        situation.importance() as f32 / ((1.0 + met) * (1.0 + met))
    }

    pub(super) fn add(&mut self, game: impl IntoIterator<Item = Situation>) {
        for situation in game {
            let games = self.0.entry(situation).or_default();
            *games = games.saturating_add(1);
        }
    }
}
