//! Enumerates what a piece of the computer's can meet.
//!
//! A wrong term in a condition shows only where that term alone decides. So the cases of a check
//! are the ways in which all its terms are true, and those in which exactly one is false.

use draughts_port::{Cell, Edition};

use crate::diff::inputs::check::{Check, Goal, Term};
use crate::diff::inputs::grid::{self, DIRECTIONS, Subscript};
use crate::diff::inputs::kinds::Kinds;
use crate::diff::inputs::turn::Turn;

/// A check that the computer must get as far as, and what must be on the board when it does.
#[derive(Clone, Debug)]
pub(super) struct Case {
    pub(super) check: Check,
    /// The piece on Z comes first.
    pub(super) cells: Vec<Term>,
    /// Whether the check succeeds, so that the computer makes this move.
    pub(super) is_move: bool,
}

impl Case {
    /// Every case. A few cannot happen, such as an unsafe step with no room for an enemy.
    pub(super) fn all(edition: Edition) -> Vec<Self> {
        use Goal::*;
        let mut cases = Vec::new();
        for check in [Jump, NextJump, Shield, SafeStep, AnyStep]
            .into_iter()
            .flat_map(Check::all)
        {
            cases.extend(neighbours(check, edition));
            cases.extend(rivals(check, edition));
        }
        cases.extend(crownings(edition));
        cases
    }

    pub(super) fn is_met_in(&self, turn: &Turn) -> bool {
        turn.board_at(self.check).is_some_and(|board| {
            (self.cells.iter()).all(|&(place, kinds)| kinds.has(board.at(place)))
        })
    }

    /// Whether it has an enemy beside the piece, in the same row.
    pub(super) fn has_enemy_beside(&self) -> bool {
        let is_beside = |place: Subscript| place.abs_diff(self.check.place) == 1;
        let is_enemy = |kinds: Kinds| kinds.iter().all(Cell::is_human);
        (self.cells.iter()).any(|&(place, kinds)| is_beside(place) && is_enemy(kinds))
    }

    pub(super) fn is_further_jump(&self) -> bool {
        self.check.goal == Goal::NextJump
    }

    /// The ways to ask for this on the board that a turn starts with. For a further jump, the piece
    /// has yet to land: it comes by a jump that is there already, or by up to `jumps` new ones.
    pub(super) fn setups(&self, jumps: usize) -> Vec<Vec<Term>> {
        if !self.is_further_jump() {
            return vec![self.cells.clone()];
        }
        let mut waiting = self.cells.clone();
        waiting[0].1 = Kinds::EMPTY;
        let mut setups = vec![waiting];
        let mut routes = vec![self.cells.clone()];
        for _ in 0..jumps {
            routes = routes.iter().flat_map(|it| one_jump_earlier(it)).collect();
            setups.extend_from_slice(&routes);
        }
        setups
    }
}

/// Each way in which the piece that comes first in `cells` can have jumped to where it is.
fn one_jump_earlier(cells: &[Term]) -> impl Iterator<Item = Vec<Term>> {
    let (landing, piece) = cells[0];
    let ways = DIRECTIONS.into_iter();
    ways.filter(move |way| grid::is_square(landing - 2 * way))
        .map(move |way| {
            let jump = [
                (landing - 2 * way, piece & Kinds::movers(way)),
                (landing - way, Kinds::HUMAN),
                (landing, Kinds::EMPTY),
            ];
            // A king can go round in a ring, and land where it began.
            let others = cells[1..].iter().copied();
            let others = others.filter(|&term| term != (landing - 2 * way, Kinds::EMPTY));
            jump.into_iter().chain(others).collect()
        })
}

/// What can stand on a cell when a check is made. Men on their far row have been crowned by then,
/// except for one that has just jumped there.
fn kinds_at(place: Subscript, check: Check) -> impl Iterator<Item = Cell> {
    let has_jumped = check.goal == Goal::NextJump && place == check.place;
    let possible = Kinds::possible_at(place).iter();
    possible.filter(move |&cell| match has_jumped {
        true => cell.is_computer(),
        false => grid::crowned(place, cell) == cell,
    })
}

/// Each kind of piece with each kind of neighbour.
fn neighbours(check: Check, edition: Edition) -> Vec<Case> {
    let terms: Vec<Term> = check.terms(edition).collect();
    let plain = Case {
        check,
        cells: terms.clone(),
        is_move: true,
    };
    let vary = |cases: Vec<Case>, index: usize| -> Vec<Case> {
        let (place, wanted) = terms[index];
        let with = |case: &Case, cell| {
            let mut case = case.clone();
            case.cells[index].1 = Kinds::only(cell);
            let misses = usize::from(!case.is_move) + usize::from(!wanted.has(cell));
            case.is_move = misses == 0;
            (misses <= 1).then_some(case)
        };
        let each = |case| kinds_at(place, check).filter_map(move |cell| with(case, cell));
        cases.iter().flat_map(each).collect()
    };
    let every_way = |group: &&[usize]| group.iter().copied().fold(vec![plain.clone()], vary);
    // A turn has room for one move, so terms are varied together only where the listing weighs
    // them together. A further jump is found by the same lines as a first one.
    let groups: &[&[usize]] = match check.goal {
        Goal::Jump => &[&[0, 1, 2]],
        Goal::NextJump => &[&[0], &[1], &[2]],
        Goal::Shield => &[&[0, 1], &[0, 2], &[0, 3], &[1, 2, 3]],
        Goal::SafeStep => &[&[0, 1], &[2], &[3], &[4]],
        Goal::AnyStep => &[&[0], &[1]],
    };
    let mut cases: Vec<Case> = groups.iter().flat_map(every_way).collect();
    if check.goal == Goal::SafeStep {
        // A turn has room for many refusals, so each kind of piece is refused for each reason.
        let groups: [&[usize]; 3] = [&[0, 2], &[0, 3], &[0, 4]];
        cases.extend(groups.iter().flat_map(every_way).filter(|it| !it.is_move));
        // An enemy on the side that the test does not look at must make no difference.
        let unwatched = check.place - check.watched_side(edition);
        for enemy in kinds_at(unwatched, check).filter(|cell| cell.is_human()) {
            let mut case = plain.clone();
            case.cells.push((unwatched, Kinds::only(enemy)));
            cases.push(case);
        }
    }
    cases.retain(|case| can_all_hold(&case.cells));
    cases
}

/// Whether one board can have all that these terms ask for.
fn can_all_hold(cells: &[Term]) -> bool {
    cells.iter().all(|&(place, _)| {
        let asked = cells.iter().filter(|term| term.0 == place);
        let left = asked.fold(Kinds::possible_at(place), |left, term| left & term.1);
        left.first().is_some()
    })
}

/// A move that is chosen although a later one is open too: each other direction of the same piece,
/// the next move of this kind in the scan, and a move of the next kind.
fn rivals(check: Check, edition: Edition) -> Vec<Case> {
    let together = |rival: Check| {
        let cells: Vec<Term> = check.terms(edition).chain(rival.terms(edition)).collect();
        can_all_hold(&cells).then_some(cells)
    };
    let later = Check::all(check.goal).skip_while(|&other| other != check);
    let (same_piece, others): (Vec<_>, Vec<_>) =
        later.skip(1).partition(|other| other.place == check.place);
    let mut patterns: Vec<Vec<Term>> = same_piece.into_iter().filter_map(together).collect();
    if matches!(check.goal, Goal::Jump | Goal::Shield) {
        patterns.extend(others.into_iter().find_map(together));
    }
    if check.goal == Goal::Jump {
        patterns.extend(Check::all(Goal::Shield).find_map(together));
    }

    let mut cases = Vec::new();
    for mut cells in patterns {
        let asked = cells.iter().filter(|term| term.0 == check.place);
        let pieces = asked.fold(Kinds::COMPUTER, |left, term| left & term.1);
        // The rest of the pattern must not ask for the piece too: it may have yet to land there.
        cells.retain(|term| term.0 != check.place);
        for piece in kinds_at(check.place, check).filter(|&cell| pieces.has(cell)) {
            cases.push(Case {
                check,
                cells: [&[(check.place, Kinds::only(piece))], &cells[..]].concat(),
                is_move: true,
            });
        }
    }
    cases
}

/// Lines 2005 and 2030: a man on each square of its far row. The computer's may jump back at once,
/// and stays a man if another piece jumps before the scan reaches it.
fn crownings(edition: Edition) -> Vec<Case> {
    let mut cases = Vec::new();
    let is_crowned = |place, man| grid::crowned(place, man) != man;
    for check in Check::all(Goal::Jump) {
        let mut men = [Cell::HumanMan, Cell::ComputerMan].into_iter();
        let Some(man) = men.find(|&man| is_crowned(check.place, man)) else {
            continue;
        };
        let mut add = |cells, is_move| {
            cases.push(Case {
                check,
                cells,
                is_move,
            });
        };
        let standing = (check.place, Kinds::only(man));
        if check.direction < 0 || man.is_human() || !grid::is_square(check.ahead(2)) {
            add(vec![standing], false);
            continue;
        }
        let jump: Vec<Term> = ([standing].into_iter())
            .chain(check.terms(edition).skip(1))
            .collect();
        let later = (check.place + 1..).take_while(|&place| is_crowned(place, man));
        for place in later {
            add([&jump[..], &[(place, standing.1)]].concat(), true);
        }
        add(jump, true);
    }
    cases
}
