//! What a stretch of time reads and writes in RAM, and the bus that logs it.

use std::borrow::{Borrow, BorrowMut};
use std::collections::BTreeMap;
use std::ops::Range;

use crate::board::{Board, is_character};
use crate::memory::{Memory, RAM};
use crate::z80::Bus;

pub(super) struct LoggingBus<'a> {
    pub(super) board: &'a mut Board,
    pub(super) accesses: Vec<(u16, Access)>,
    pub(super) used_a_port: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Access {
    Read(u8),
    Character,
    Write(u8),
}

/// What a stretch of time needed of RAM, and what it did to it.
#[derive(Clone)]
pub(super) struct Footprint {
    /// The bytes that were read before the stretch had written to them.
    reads: Vec<(u16, u8)>,
    /// The runs, as offsets into RAM, that were fetched as characters.
    characters: Vec<Range<usize>>,
    writes: Vec<(u16, u8)>,
}

impl Footprint {
    pub(super) fn of(accesses: &[(u16, Access)]) -> Self {
        let (mut reads, mut writes) = (BTreeMap::new(), BTreeMap::new());
        let mut characters: Vec<Range<usize>> = Vec::new();
        for &(address, access) in accesses {
            let offset = usize::from(address) - RAM;
            match (access, characters.last_mut()) {
                (Access::Write(byte), _) => _ = writes.insert(address, byte),
                _ if writes.contains_key(&address) => {}
                (Access::Read(byte), _) => _ = reads.insert(address, byte),
                // A row is fetched eight times over, from left to right.
                (Access::Character, Some(run)) if (run.start..=run.end).contains(&offset) => {
                    run.end = run.end.max(offset + 1);
                }
                (Access::Character, _) => characters.push(offset..offset + 1),
            }
        }
        Self {
            reads: reads.into_iter().collect(),
            characters,
            writes: writes.into_iter().collect(),
        }
    }

    /// Whether the stretch would go the same way in this memory, and trip no watch.
    pub(super) fn fits(&self, memory: &Memory) -> bool {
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

    pub(super) fn stamp(&self, memory: &mut Memory) {
        for &(address, byte) in &self.writes {
            memory.write(address, byte);
        }
    }
}

impl<'a> LoggingBus<'a> {
    pub(super) fn of(board: &'a mut Board) -> Self {
        Self {
            board,
            accesses: Vec::new(),
            used_a_port: false,
        }
    }

    fn note(&mut self, address: u16, access: Access) {
        if usize::from(address) & RAM != 0 {
            self.accesses.push((address & 0x7FFF, access));
        }
    }
}

impl Bus for LoggingBus<'_> {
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

    fn notice_jump(&mut self, pc: u16, target: u16) {
        self.board.notice_jump(pc, target);
    }

    fn notice_read(&mut self, pc: u16, address: u16) {
        self.board.notice_read(pc, address);
    }
}

impl Borrow<Board> for LoggingBus<'_> {
    fn borrow(&self) -> &Board {
        self.board
    }
}

impl BorrowMut<Board> for LoggingBus<'_> {
    fn borrow_mut(&mut self) -> &mut Board {
        self.board
    }
}
