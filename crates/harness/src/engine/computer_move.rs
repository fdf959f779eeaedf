//! The computer's move as the port names it, and as the executed lines of a listing show it.

use std::fmt;
use std::sync::LazyLock;

use draughts_port::{Decision, Phase, Place};
use zx81::Machine;
use zx81::tape::Lines;

use super::EmulatorEngine;
use crate::basic::{self, Dialect};
use crate::driver::{line_begun, variables};
use crate::sysvar::{PPC, high};
use crate::{Event, Fault};

/// The line of each phase that puts the piece down.
const MOVING_LINES: [(Phase, &str); 4] = [
    (Phase::Opening, "9370 LET A(Z+Q)=C"),
    (Phase::Capture, "2125 LET A(Z+2*Q)=A(Z)"),
    (Phase::Shield, "2320 LET A(Q+X(D))=A(Q)"),
    (Phase::Random, "2460 LET A(Z+Q)=A(Z)"),
];

/// One step or jump. Its cells are plain numbers, since a changed listing may choose any.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ComputerMove {
    /// The part of the program that chose it.
    pub phase: Phase,
    /// The subscript of A() that the piece left.
    pub from: i32,
    /// The subscript that it reached.
    pub to: i32,
}

impl From<&Decision> for ComputerMove {
    fn from(decision: &Decision) -> Self {
        Self {
            phase: decision.phase(),
            from: decision.from.subscript() as i32,
            to: decision.to.subscript() as i32,
        }
    }
}

impl EmulatorEngine {
    /// As [`Engine::next_event`](crate::Engine::next_event), with the move that the computer made
    /// on the way, as the lines that ran show it.
    pub fn next_event_and_move(&mut self) -> (Result<Event, Fault>, Option<ComputerMove>) {
        self.driver_mut().machine_mut().watch(high(PPC), true);
        let (lines, mut made) = (MovingLines::of(self.driver().program()), None);
        let event = self.next_event_observed(|machine, written| {
            if let Some(line) = line_begun(machine, written) {
                made = lines.move_at(line, machine).or(made);
            }
        });
        (event, made)
    }
}

impl ComputerMove {
    /// Works out the subscripts that a phase's moving line is about to use.
    fn read(phase: Phase, machine: &Machine) -> Option<Self> {
        let number = |name| variables::number(machine, name);
        let q = number('Q')?;
        let (from, step) = match phase {
            Phase::Shield => {
                let direction = (number('D')? as usize).checked_sub(1)?;
                (q, *variables::array(machine, 'X')?.get(direction)?)
            }
            Phase::Capture => (number('Z')?, 2.0 * q),
            _ => (number('Z')?, q),
        };
        let [from, to] = [from, from + step].map(|subscript| subscript.round() as i32);
        Some(Self { phase, from, to })
    }
}

/// Such as `random, C6 to D5`.
impl fmt::Display for ComputerMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [from, to] = [self.from, self.to].map(|subscript| {
            let place = usize::try_from(subscript).ok().and_then(Place::new);
            place.map_or_else(|| format!("A({subscript})"), |place| place.to_string())
        });
        write!(f, "{}, {from} to {to}", self.phase)
    }
}

/// The numbers that the moving lines have in one program.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MovingLines([(Phase, u16); 4]);

impl MovingLines {
    /// A line is known by its statement, which survives a renumbering, or else by its number.
    pub(crate) fn of(program: &[u8]) -> Self {
        static STORED: LazyLock<[(Phase, basic::Program); 4]> = LazyLock::new(|| {
            MOVING_LINES.map(|(phase, text)| {
                let line = basic::tokenise(text, Some(Dialect::Bracket));
                (phase, line.expect("these lines are the listing's own"))
            })
        });
        Self(STORED.each_ref().map(|(phase, stored)| {
            let own = Lines::of(stored.bytes()).next().expect("it is one line");
            let same = Lines::of(program).find(|it| it.statement() == own.statement());
            (*phase, same.unwrap_or(own).number())
        }))
    }

    /// The move that is about to be made, if the line that begins is one of these.
    pub(crate) fn move_at(&self, line: u16, machine: &Machine) -> Option<ComputerMove> {
        let &(phase, _) = self.0.iter().find(|(_, number)| *number == line)?;
        ComputerMove::read(phase, machine)
    }
}
