//! The generated players: what each allows itself, and what it is after.

use std::fmt;

use draughts_port::{Cell, Ending, Game, Wait};

use super::set_piece::SET_PIECES;
use crate::diff::inputs::check::{Check, Goal};
use crate::diff::inputs::grid::{self, Grid, SCAN};

/// Who gave the answers of a generated game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    /// Keeps the rules, captures included, and moves at random.
    Legal,
    /// Moves by the rules, but never captures while it has a step.
    Dodger,
    /// Keeps the rules, and looks ahead for kings and a win.
    Champion,
    /// Keeps the rules, and looks ahead to hem the computer in until it concedes.
    Besieger,
    /// Types aliases, junk, nothing at all and illegal moves, at random.
    Wild,
    /// Moves anything anywhere, in search of what the campaign has seen least of.
    Explorer,
    /// An explorer who first makes kings of both sides' men.
    Kingmaker,
    /// An explorer who takes the computer's moves away, so that it takes risks and then concedes.
    Vandal,
    /// An explorer who feeds all its pieces to the computer.
    Martyr,
    /// An explorer who opens the invisible squares, and lures the computer onto them.
    Ghost,
    /// Plays a short set piece, with a seed at which the computer plays its part.
    Actor,
    /// Keeps the rules, and keeps the game going, so that whatever a listing counts can overflow.
    Survivor,
}

/// How many games come before the survivor's.
pub(crate) const LONG_GAME: usize = 20;
/// The player's steps and jumps in that game. Even after double jumps, each side has 300 turns.
pub(super) const LONG_GAME_MOVES: usize = 320;

/// Which moves a player will consider.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Conduct {
    Lawful,
    Dodging,
    /// Any move; so many answers in a hundred are garbled.
    Lawless(u8),
}

/// How hard a player thinks, and for how long it plays.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    /// How many lines of play it keeps in mind.
    pub(super) lines: usize,
    /// How many moves it tries in each.
    pub(super) tries: usize,
    /// The most moves in its game.
    pub(super) moves: usize,
}

impl Effort {
    /// For when little is left to find. Games are made one at a time, each knowing of those before
    /// it, so full effort would keep a computer with many cores waiting.
    pub(super) fn relaxed(self) -> Self {
        Self {
            tries: self.tries.min(12),
            lines: self.lines.min(3),
            ..self
        }
    }
}

impl Player {
    /// Who plays the game that has `index` games before it.
    pub(super) fn of_game(index: usize, is_legal: bool) -> Self {
        use Player::*;
        // Those who find the most come first, and then the actor plays each set piece.
        const FIRST: [Player; 6] = [Explorer, Kingmaker, Vandal, Martyr, Kingmaker, Explorer];
        // Then round and round. The number is odd, so that each plays both editions.
        const ROTA: [Player; 21] = [
            Wild, Kingmaker, Legal, Vandal, Champion, Ghost, Wild, Dodger, Explorer, Besieger,
            Wild, Kingmaker, Actor, Martyr, Wild, Explorer, Vandal, Ghost, Wild, Kingmaker, Actor,
        ];
        match index.checked_sub(FIRST.len() + SET_PIECES.len()) {
            _ if index == LONG_GAME => Survivor,
            _ if is_legal => [Champion, Legal, Besieger][index % 3],
            None => FIRST.get(index).copied().unwrap_or(Actor),
            Some(later) => ROTA[later % ROTA.len()],
        }
    }

    pub(super) fn conduct(self) -> Conduct {
        match self {
            Self::Legal | Self::Champion | Self::Besieger | Self::Survivor => Conduct::Lawful,
            Self::Dodger => Conduct::Dodging,
            Self::Wild => Conduct::Lawless(45),
            Self::Explorer => Conduct::Lawless(8),
            Self::Kingmaker | Self::Vandal | Self::Martyr | Self::Ghost | Self::Actor => {
                Conduct::Lawless(0)
            }
        }
    }

    pub(super) fn effort(self) -> Effort {
        let (lines, tries, moves) = match self {
            Self::Legal | Self::Dodger => (1, 1, 40),
            Self::Champion | Self::Besieger => (12, 12, 50),
            Self::Survivor => (6, 6, LONG_GAME_MOVES),
            Self::Wild => (1, 2, 8),
            Self::Explorer | Self::Kingmaker | Self::Actor => (4, 40, 14),
            Self::Vandal | Self::Martyr => (4, 40, 20),
            Self::Ghost => (6, 40, 14),
        };
        Effort {
            lines,
            tries,
            moves,
        }
    }

    /// How well a game is going for this player, on the scale of [`super::situation::Seen::worth`]
    /// when a situation is new.
    pub(super) fn progress(self, game: &Game) -> f32 {
        let grid = Grid::of(game.board());
        let count = |cell| grid.count(|it| it == cell) as f32;
        let (theirs, ours) = (grid.count(Cell::is_computer), grid.count(Cell::is_human));
        let (theirs, ours) = (theirs as f32, ours as f32);
        let steps = || {
            let steps = (SCAN.filter(|&place| grid.at(place).is_computer()))
                .flat_map(|place| Check::at(Goal::AnyStep, place));
            steps
                .filter(|step| step.only_miss(&grid) == Some(None))
                .count() as f32
        };
        let score = game.score();
        let ending = match game.moments().last().map(|moment| moment.wait) {
            Some(Wait::Stop(ending)) => Some(ending),
            _ => None,
        };
        let points = match self {
            Self::Legal | Self::Dodger | Self::Wild | Self::Explorer | Self::Actor => 0.0,
            Self::Champion => 40.0 * (ours - theirs) + 30.0 * count(Cell::HumanKing).min(2.0),
            Self::Besieger => 40.0 * (ours - theirs.max(2.0)) - 15.0 * steps(),
            Self::Survivor if ending.is_some() => f32::MIN,
            Self::Survivor => {
                200.0 * ours + 100.0 * count(Cell::HumanKing) + 50.0 * steps().min(4.0)
            }
            Self::Kingmaker => {
                let kings = count(Cell::HumanKing).min(3.0) + count(Cell::ComputerKing).min(3.0);
                12.0 * kings - 4.0 * count(Cell::ComputerMan).max(3.0)
            }
            Self::Vandal => -25.0 * theirs - 5.0 * steps(),
            Self::Martyr => {
                let taken = f32::from(score.computer);
                60.0 * taken + 200.0 * (taken + ours)
            }
            Self::Ghost => {
                let ghosts = SCAN.filter(|&place| grid::is_ghost(place));
                let haunting = ghosts.filter(|&place| grid.at(place).is_computer()).count();
                4.0 * haunting.min(2) as f32 + 4.0 * count(Cell::ComputerKing).min(2.0)
                    - 1.0 * count(Cell::ComputerMan).max(3.0)
            }
        };
        let has_won = ending.is_some() && ending == self.goal();
        points + if has_won { 1000.0 } else { 0.0 }
    }

    /// The ending that this player works for.
    pub(super) fn goal(self) -> Option<Ending> {
        match self {
            Self::Champion => Some(Ending::HumanWon),
            Self::Besieger | Self::Vandal => Some(Ending::Conceded),
            Self::Martyr => Some(Ending::ComputerWon),
            _ => None,
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}
