//! Frames that nobody sees. With the television off, all that matters of a picture, or of a margin
//! spent in HALT, is the state in which it leaves the machine. That is the same frame after frame.
//!
//! So the stretch from its third [`LineInterrupt`] to its last is stepped through once and
//! recorded: how it began, what it read, and how it ended. When the same beginning comes round
//! again and memory would read the same, the ending is simply put in place. Of a character, only
//! the fact that it is one can reach the CPU, so the text may change freely.

use std::sync::{Arc, PoisonError, RwLock};

use super::footprint::{Footprint, LoggingBus};
use crate::board::{Board, LineInterrupt, is_character, step};
use crate::lack::Seen;
use crate::model::LINE;
use crate::ula::LineTiming;
use crate::z80::Z80;

/// A picture needs one for each depth of the stack at which BASIC happens to be interrupted.
const MOST_RERUNS: usize = 128;
/// By this interrupt a display routine has replaced what the program left in BC, DE and HL.
const SETTLING: u64 = 3;
/// No stretch is longer than a frame.
const LONGEST: u64 = 310 * LINE;

/// The stretches that have been recorded, for each kind of [`LineInterrupt`].
#[derive(Clone, Default)]
pub(crate) struct Reruns([RerunCache; 2]);

#[derive(Clone, Default)]
struct RerunCache {
    /// The oldest come first. Clones of a machine share them, so that games which start from one
    /// snapshot do not each record the same frames.
    known: Arc<RwLock<Vec<Rerun>>>,
    last_interrupt: u64,
    interrupts_in_a_row: u64,
}

impl Reruns {
    /// Reruns or records what follows an interrupt, if it is the one with which stretches begin.
    #[inline]
    pub(super) fn after(
        &mut self,
        interrupt: LineInterrupt,
        cpu: &mut Z80,
        board: &mut Board,
        end: u64,
    ) {
        let cache = &mut self.0[interrupt as usize];
        if board.clock - cache.last_interrupt > 2 * LINE {
            cache.interrupts_in_a_row = 0;
        }
        cache.interrupts_in_a_row += 1;
        if cache.interrupts_in_a_row == SETTLING && board.ula.only_counts_lines() {
            cache.rerun_or_record(interrupt, cpu, board, end);
            // In FAST mode the original draws its margins and its text as three pictures on end.
            cache.interrupts_in_a_row = 0;
        }
        cache.last_interrupt = board.clock;
    }
}

impl RerunCache {
    fn rerun_or_record(
        &self,
        interrupt: LineInterrupt,
        cpu: &mut Z80,
        board: &mut Board,
        end: u64,
    ) {
        let start = State::at(interrupt, cpu, board);
        // The stack pointer tells most of them apart, and is quick to compare.
        let begins_so = |rerun: &Rerun| rerun.start.cpu.sp == start.cpu.sp && rerun.start == start;
        let known = self.known.read().unwrap_or_else(PoisonError::into_inner);
        match known.iter().rfind(|rerun| begins_so(rerun)) {
            Some(rerun) if board.clock + rerun.t_states > end => return,
            Some(rerun) if rerun.footprint.fits(&board.memory) => {
                return rerun.apply(interrupt, cpu, board);
            }
            _ => drop(known),
        }
        if board.clock + 2 * LONGEST < end {
            let recorded = Rerun::record(interrupt, cpu, board);
            let mut known = self.known.write().unwrap_or_else(PoisonError::into_inner);
            known.retain(|rerun| !begins_so(rerun));
            if known.len() == MOST_RERUNS {
                known.remove(0);
            }
            known.extend(recorded);
        }
    }
}

/// All that a stretch depends on or changes, apart from memory.
#[derive(Clone, Copy, PartialEq)]
struct State {
    cpu: Z80,
    line_timing: LineTiming,
    lacks: Seen,
}

impl State {
    /// During a picture the spare registers hold whatever the interrupted program left in them. So
    /// they are left out, and its stretch must end before it uses one.
    fn at(interrupt: LineInterrupt, cpu: &Z80, board: &Board) -> Self {
        Self {
            cpu: match interrupt {
                LineInterrupt::Picture => cpu.with_spares_of(&Z80::default()),
                LineInterrupt::Margin => *cpu,
            },
            line_timing: board.ula.line_timing(board.clock),
            lacks: board.memory.lacks.seen,
        }
    }
}

#[derive(Clone)]
struct Rerun {
    start: State,
    finish: State,
    t_states: u64,
    footprint: Footprint,
}

impl Rerun {
    fn apply(&self, interrupt: LineInterrupt, cpu: &mut Z80, board: &mut Board) {
        self.footprint.stamp(&mut board.memory);
        board.memory.lacks.seen = self.finish.lacks;
        *cpu = match interrupt {
            LineInterrupt::Picture => self.finish.cpu.with_spares_of(cpu),
            LineInterrupt::Margin => self.finish.cpu,
        };
        board.clock += self.t_states;
        board
            .ula
            .set_line_timing(board.clock, self.finish.line_timing);
    }

    /// Steps until the CPU does what a rerun could not, and keeps all up to the last interrupt.
    fn record(interrupt: LineInterrupt, cpu: &mut Z80, board: &mut Board) -> Option<Self> {
        let (start, began) = (State::at(interrupt, cpu, board), board.clock);
        let mut logged = LoggingBus::of(board);
        let mut kept = None;
        while logged.board.clock < began + LONGEST
            && !(interrupt == LineInterrupt::Picture && reaches_for_spares(cpu, logged.board))
        {
            let taken = step(cpu, &mut logged);
            let board = &*logged.board;
            if logged.used_a_port || board.tripped.is_some() {
                break;
            }
            if taken == Some(interrupt) {
                kept = Some((
                    State::at(interrupt, cpu, board),
                    board.clock,
                    logged.accesses.len(),
                ));
            }
        }
        let (finish, ended, accesses) = kept?;
        Some(Self {
            start,
            finish,
            t_states: ended - began,
            footprint: Footprint::of(&logged.accesses[..accesses]),
        })
    }
}

fn reaches_for_spares(cpu: &Z80, board: &Board) -> bool {
    let next = board.memory.read(cpu.pc);
    Z80::may_use_spares(next) && !is_character(cpu.pc, next)
}
