//! Builds one position that meets as many cases as will fit.

use draughts_port::{Cell, Edition};

use super::case::Case;
use super::player::PlayerMove;
use crate::diff::inputs::check::{Goal, Term};
use crate::diff::inputs::dice::Dice;
use crate::diff::inputs::grid::{Grid, Subscript};
use crate::diff::inputs::kinds::Kinds;
use crate::diff::inputs::turn::{Lots, Turn};

/// What each cell may still hold.
#[derive(Clone)]
struct Allowed([Kinds; 100]);

impl Allowed {
    fn at(&self, place: Subscript) -> Kinds {
        self.0[place as usize - 1]
    }

    fn fits(&self, &(place, kinds): &Term) -> bool {
        (self.at(place) & kinds).first().is_some()
    }

    fn and(&self, terms: &[Term]) -> Option<Self> {
        let mut narrowed = self.clone();
        for term @ &(place, kinds) in terms {
            narrowed.fits(term).then_some(())?;
            narrowed.0[place as usize - 1] = narrowed.at(place) & kinds;
        }
        Some(narrowed)
    }

    fn plainest(&self) -> Grid {
        Grid::new(self.0.map(|kinds| kinds.first().unwrap_or(Cell::Sentinel)))
    }
}

/// A position in the making: the board as the computer's turn begins.
#[derive(Clone)]
pub(super) struct Layout<'a> {
    allowed: Allowed,
    pub(super) turn: Turn,
    /// The cases that it was made for.
    pub(super) cases: Vec<&'a Case>,
    /// The move that leads to it.
    pub(super) player_move: Option<PlayerMove>,
}

impl<'a> Layout<'a> {
    pub(super) fn empty(edition: Edition) -> Self {
        let allowed = Allowed(std::array::from_fn(|index| {
            Kinds::possible_at(index as Subscript + 1)
        }));
        Self {
            turn: Turn::of(allowed.plainest(), edition, Lots::new(0)),
            allowed,
            cases: Vec::new(),
            player_move: None,
        }
    }

    /// Each way that a search finds to start a position with a case, those with few pieces first.
    pub(super) fn made_for(
        case: &'a Case,
        edition: Edition,
        dice: &mut Dice,
    ) -> impl Iterator<Item = Self> {
        /// How many to try, where the order of the random draws matters.
        const SEEDS: usize = 4;
        /// A piece may have to start far off, to come before its neighbours in the scan.
        const LONGEST_APPROACH: usize = 4;
        // A king takes an unsafe step in its last direction only if it is walled in on the other
        // three sides, by men that it cannot jump.
        let most_blockers = match case.check.goal {
            Goal::AnyStep => 7,
            _ => 4,
        };
        let mut empty = Self::empty(edition);
        empty.cases.push(case);
        let setups = case.setups(LONGEST_APPROACH);
        let starts: Vec<Allowed> = (setups.iter())
            .filter_map(|cells| empty.allowed.and(cells))
            .collect();
        let seeds = if case.check.goal >= Goal::SafeStep {
            SEEDS
        } else {
            1
        };
        (0..seeds * (most_blockers + 1)).flat_map(move |attempt| {
            let (empty, lots) = (empty.clone(), Lots::new(dice.u16(..)));
            let starts = starts.clone().into_iter();
            starts.filter_map(move |start| empty.settle(start, &lots, attempt / seeds))
        })
    }

    /// Whether a case is worth the cost of [`Self::with_case`].
    pub(super) fn has_room_for(&self, case: &Case) -> bool {
        let moves = || self.cases.iter().filter(|case| case.is_move);
        let is_taken = |chosen: &&Case| {
            chosen.check != case.check
                && (chosen.check.place == case.check.place || !case.is_further_jump())
        };
        // A piece that has yet to land is not on the board.
        let mut cells = case.cells[usize::from(case.is_further_jump())..].iter();
        cells.all(|term| self.allowed.fits(term))
            && !(case.is_move && moves().any(is_taken))
            && self.turn.board_at(case.check).is_some()
    }

    /// The same position with one more case, if all its cases can then still be met.
    pub(super) fn with_case(&self, case: &'a Case) -> Option<Self> {
        let mut more = self.clone();
        more.cases.push(case);
        case.setups(1).iter().find_map(|cells| more.with(cells))
    }

    /// The same position, reached by this move.
    pub(super) fn after(&self, player_move: PlayerMove) -> Option<Self> {
        let cells = player_move.cells_after();
        self.allowed.and(&cells)?;
        let mut reached = self.clone();
        reached.player_move = Some(player_move);
        reached.with(&cells)
    }

    fn with(&self, cells: &[Term]) -> Option<Self> {
        self.settle(self.allowed.and(cells)?, &self.turn.lots, 1)
    }

    /// Adds up to `blockers` men to spoil the moves that the computer would make too soon.
    fn settle(&self, allowed: Allowed, lots: &Lots, blockers: usize) -> Option<Self> {
        let turn = Turn::of(allowed.plainest(), self.turn.edition, lots.clone());
        if self.cases.iter().all(|case| case.is_met_in(&turn)) {
            let is_legal = (self.player_move).is_none_or(|made| made.can_lead_to(&turn.start));
            return is_legal.then(|| Self {
                allowed,
                turn,
                cases: self.cases.clone(),
                ..*self
            });
        }
        let fewer = blockers.checked_sub(1)?;
        for (place, kinds) in turn
            .moves
            .iter()
            .flat_map(|made| made.terms(self.turn.edition))
        {
            for man in [Cell::HumanMan, Cell::ComputerMan] {
                if !kinds.has(man)
                    && let Some(spoilt) = allowed.and(&[(place, Kinds::only(man))])
                    && let Some(settled) = self.settle(spoilt, lots, fewer)
                {
                    return Some(settled);
                }
            }
        }
        None
    }
}
