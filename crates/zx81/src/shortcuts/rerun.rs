//! Frames that nobody sees. With the television off, all that matters of a picture, or of a margin
//! spent in HALT, is the state in which it leaves the machine. That is the same frame after frame.
//!
//! So the stretch from its third [`Beat`] to its last is stepped through once and taken down: how
//! it began, what it read, and how it ended. When the same beginning comes round again and memory
//! would read the same, the ending is simply put in place. Of a character, only the fact that it
//! is one can reach the CPU, so the text may change freely.

use super::witness::{Footprint, Witness};
use crate::board::{Beat, Board, is_character, step};
use crate::model::LINE;
use crate::ula::Beam;
use crate::z80::Z80;

/// A picture needs one for each depth of the stack at which BASIC happens to be interrupted.
const MOST_RERUNS: usize = 128;
/// By this beat a display routine has replaced what the interrupted program left in BC, DE and HL.
const SETTLING: u64 = 3;
/// No stretch is longer than a frame.
const LONGEST: u64 = 310 * LINE;

/// The stretches that have been taken down, for each kind of [`Beat`].
#[derive(Clone, Default)]
pub(crate) struct Reruns([Shelf; 2]);

#[derive(Clone, Default)]
struct Shelf {
    /// The oldest come first.
    known: Vec<Rerun>,
    last_beat: u64,
    beats_in_a_row: u64,
}

impl Reruns {
    /// Reruns or takes down what follows a beat, if it is the one with which stretches begin.
    #[inline]
    pub(super) fn after(&mut self, beat: Beat, cpu: &mut Z80, board: &mut Board, end: u64) {
        let shelf = &mut self.0[beat as usize];
        if board.clock - shelf.last_beat > 2 * LINE {
            shelf.beats_in_a_row = 0;
        }
        shelf.beats_in_a_row += 1;
        if shelf.beats_in_a_row == SETTLING
            && board.clock + 2 * LONGEST < end
            && board.ula.only_counts_lines()
        {
            shelf.rerun_or_take_down(beat, cpu, board);
            // In FAST mode the original draws its margins and its text as three pictures on end.
            shelf.beats_in_a_row = 0;
        }
        shelf.last_beat = board.clock;
    }
}

impl Shelf {
    fn rerun_or_take_down(&mut self, beat: Beat, cpu: &mut Z80, board: &mut Board) {
        let start = State::at(beat, cpu, board);
        // The stack pointer tells most of them apart, and is quick to compare.
        let matches = |it: &Rerun| it.start.cpu.sp == cpu.sp && it.start == start;
        if let Some(index) = self.known.iter().rposition(matches) {
            if self.known[index].footprint.fits(&board.memory) {
                return self.known[index].apply(beat, cpu, board);
            }
            self.known.remove(index);
        } else if self.known.len() == MOST_RERUNS {
            self.known.remove(0);
        }
        self.known.extend(Rerun::take_down(beat, cpu, board));
    }
}

/// All that a stretch depends on or changes, apart from memory.
#[derive(Clone, Copy, PartialEq)]
struct State {
    cpu: Z80,
    beam: Beam,
}

impl State {
    /// During a picture the spare registers hold whatever the interrupted program left in them. So
    /// they are left out, and its stretch must end before it uses one.
    fn at(beat: Beat, cpu: &Z80, board: &Board) -> Self {
        Self {
            cpu: match beat {
                Beat::Picture => cpu.with_spares_of(&Z80::default()),
                Beat::Margin => *cpu,
            },
            beam: board.ula.beam(board.clock),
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
    fn apply(&self, beat: Beat, cpu: &mut Z80, board: &mut Board) {
        self.footprint.stamp(&mut board.memory);
        *cpu = match beat {
            Beat::Picture => self.finish.cpu.with_spares_of(cpu),
            Beat::Margin => self.finish.cpu,
        };
        board.clock += self.t_states;
        board.ula.set_beam(board.clock, self.finish.beam);
    }

    /// Steps until the CPU does what a rerun could not, and keeps what led up to the last beat.
    fn take_down(beat: Beat, cpu: &mut Z80, board: &mut Board) -> Option<Self> {
        let (start, began) = (State::at(beat, cpu, board), board.clock);
        let mut witness = Witness::of(board);
        let mut kept = None;
        while witness.board.clock < began + LONGEST
            && !(beat == Beat::Picture && reaches_for_spares(cpu, witness.board))
        {
            let taken = step(cpu, &mut witness);
            let board = &*witness.board;
            if witness.used_a_port || board.tripped.is_some() {
                break;
            }
            if taken == Some(beat) {
                kept = Some((
                    State::at(beat, cpu, board),
                    board.clock,
                    witness.accesses.len(),
                ));
            }
        }
        let (finish, ended, accesses) = kept?;
        Some(Self {
            start,
            finish,
            t_states: ended - began,
            footprint: Footprint::of(&witness.accesses[..accesses]),
        })
    }
}

fn reaches_for_spares(cpu: &Z80, board: &Board) -> bool {
    let next = board.memory.read(cpu.pc);
    Z80::may_use_spares(next) && !is_character(cpu.pc, next)
}
