//! Pictures that nobody sees. With the television off, all that matters of a picture is the state
//! in which it leaves the machine, and that is the same frame after frame.
//!
//! So the stretch from a picture's third INT to its last is stepped through once and taken down:
//! how it began, what it read, and how it ended. When the same beginning comes round again and
//! memory would read the same, the ending is simply put in place. Of a character, only the fact
//! that it is one can reach the CPU, so the text may change freely.

use std::borrow::{Borrow, BorrowMut};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use crate::board::{Board, is_character, step};
use crate::memory::{Memory, RAM};
use crate::model::LINE;
use crate::ula::Beam;
use crate::z80::{Bus, Z80};

/// There is one for each depth of the stack at which BASIC happens to be interrupted.
const MOST_RERUNS: usize = 128;
/// By this INT a display routine has overwritten what the interrupted program left in BC, DE and HL.
const SETTLING: u64 = 3;
/// No stretch is longer than a frame.
const LONGEST: u64 = 310 * LINE;

/// The stretches that have been taken down.
#[derive(Clone, Default)]
pub(crate) struct Reruns {
    known: Vec<Rerun>,
    last_interrupt: u64,
    /// How many INTs have come close together, as a picture's do.
    in_a_row: u64,
}

impl Reruns {
    /// Reruns the rest of the picture, or takes it down, if the INT just taken was its third.
    #[inline]
    pub(super) fn after_interrupt(&mut self, cpu: &mut Z80, board: &mut Board, end: u64) {
        let follows_on = board.clock - self.last_interrupt <= 2 * LINE;
        self.in_a_row = if follows_on { self.in_a_row + 1 } else { 1 };
        if self.in_a_row == SETTLING && board.clock + LONGEST < end && board.ula.only_counts_lines()
        {
            self.rerun_or_learn(cpu, board);
            // In FAST mode the margins and the text are three pictures, one after another.
            self.in_a_row = 0;
        }
        self.last_interrupt = board.clock;
    }

    fn rerun_or_learn(&mut self, cpu: &mut Z80, board: &mut Board) {
        let start = State::of(cpu, board);
        // The stack pointer tells most of them apart, and is quick to compare.
        let matches = |it: &Rerun| it.start.cpu.sp == cpu.sp && it.start == start;
        if let Some(index) = self.known.iter().position(matches) {
            if self.known[index].holds_for(&board.memory) {
                return self.known[index].apply(cpu, board);
            }
            self.known.swap_remove(index);
        }
        if self.known.len() == MOST_RERUNS {
            self.known.clear();
        }
        self.known.extend(Rerun::take_down(cpu, board));
    }
}

/// All that a stretch depends on or changes, apart from memory.
#[derive(Clone, Copy, PartialEq)]
struct State {
    /// Without its spare registers, which hold whatever the interrupted program left in them.
    cpu: Z80,
    beam: Beam,
}

impl State {
    fn of(cpu: &Z80, board: &Board) -> Self {
        Self {
            cpu: cpu.with_spares_of(&Z80::default()),
            beam: board.ula.beam(board.clock),
        }
    }
}

#[derive(Clone)]
struct Rerun {
    start: State,
    finish: State,
    t_states: u64,
    /// The bytes of RAM that were read before the stretch had written to them.
    reads: Vec<(u16, u8)>,
    /// The runs of RAM, as offsets, that were fetched as characters.
    characters: Vec<Range<usize>>,
    writes: Vec<(u16, u8)>,
}

impl Rerun {
    fn holds_for(&self, memory: &Memory) -> bool {
        let bits = |run: &Range<usize>| memory.ram()[run.clone()].iter().fold(0, |a, b| a | b);
        self.characters
            .iter()
            .all(|run| is_character(0x8000, bits(run)))
            && self
                .reads
                .iter()
                .all(|&(address, byte)| memory.read(address) == byte)
            && !self
                .writes
                .iter()
                .any(|&(address, _)| memory.is_watched(address))
    }

    fn apply(&self, cpu: &mut Z80, board: &mut Board) {
        for &(address, byte) in &self.writes {
            board.memory.write(address, byte);
        }
        *cpu = self.finish.cpu.with_spares_of(cpu);
        board.clock += self.t_states;
        board.ula.set_beam(board.clock, self.finish.beam);
    }

    /// Steps until the CPU does something that a rerun could not, and keeps what came before the
    /// last INT.
    fn take_down(cpu: &mut Z80, board: &mut Board) -> Option<Self> {
        let (start, began) = (State::of(cpu, board), board.clock);
        let mut witness = Witness {
            board,
            accesses: Vec::new(),
            used_a_port: false,
        };
        let mut kept = None;
        while witness.board.clock < began + LONGEST && !witness.sees_the_end(cpu) {
            if step(cpu, &mut witness) && witness.board.tripped.is_none() {
                let board = &*witness.board;
                kept = Some((State::of(cpu, board), board.clock, witness.accesses.len()));
            }
        }
        let (finish, ended, accesses) = kept?;
        let mut rerun = Self {
            start,
            finish,
            t_states: ended - began,
            reads: Vec::new(),
            characters: Vec::new(),
            writes: Vec::new(),
        };
        rerun.summarise(&witness.accesses[..accesses]);
        Some(rerun)
    }

    fn summarise(&mut self, accesses: &[(u16, Access)]) {
        let (mut reads, mut writes) = (BTreeMap::new(), BTreeMap::new());
        let mut characters = BTreeSet::new();
        for &(address, access) in accesses {
            match access {
                Access::Write(byte) => drop(writes.insert(address, byte)),
                _ if writes.contains_key(&address) => {}
                Access::Read(byte) => drop(reads.insert(address, byte)),
                Access::Character => drop(characters.insert(usize::from(address) - RAM)),
            }
        }
        self.reads.extend(reads);
        self.writes.extend(writes);
        for offset in characters {
            match self.characters.last_mut() {
                Some(run) if run.end == offset => run.end += 1,
                _ => self.characters.push(offset..offset + 1),
            }
        }
    }
}

#[derive(Clone, Copy)]
enum Access {
    Read(u8),
    Character,
    Write(u8),
}

/// The board, with someone noting each use of RAM.
struct Witness<'a> {
    board: &'a mut Board,
    accesses: Vec<(u16, Access)>,
    used_a_port: bool,
}

impl Witness<'_> {
    fn note(&mut self, address: u16, access: Access) {
        if usize::from(address) & RAM != 0 {
            self.accesses.push((address & 0x7FFF, access));
        }
    }

    fn sees_the_end(&self, cpu: &Z80) -> bool {
        let next = self.board.memory.read(cpu.pc);
        let uses_spares = Z80::may_use_spares(next) && !is_character(cpu.pc, next);
        self.used_a_port || self.board.tripped.is_some() || uses_spares
    }
}

impl Bus for Witness<'_> {
    fn fetch(&mut self, address: u16, refresh: u16) -> u8 {
        match self.board.memory.read(address) {
            byte if is_character(address, byte) => self.note(address, Access::Character),
            byte => self.note(address, Access::Read(byte)),
        }
        self.board.fetch(address, refresh)
    }

    fn read(&mut self, address: u16) -> u8 {
        let byte = self.board.read(address);
        self.note(address, Access::Read(byte));
        byte
    }

    fn write(&mut self, address: u16, value: u8) {
        self.note(address, Access::Write(value));
        self.board.write(address, value);
    }

    fn input(&mut self, port: u16) -> u8 {
        self.used_a_port = true;
        self.board.input(port)
    }

    fn output(&mut self, port: u16, value: u8) {
        self.used_a_port = true;
        self.board.output(port, value);
    }

    fn acknowledge(&mut self) -> u8 {
        self.board.acknowledge()
    }

    fn doze(&mut self, refresh: u16) {
        self.board.doze(refresh);
    }

    fn idle(&mut self, t_states: u8) {
        self.board.idle(t_states);
    }
}

impl Borrow<Board> for Witness<'_> {
    fn borrow(&self) -> &Board {
        self.board
    }
}

impl BorrowMut<Board> for Witness<'_> {
    fn borrow_mut(&mut self) -> &mut Board {
        self.board
    }
}
