//! ROM and 16K of RAM. Neither looks at A15, so both repeat from 0x8000.

use crate::Rom;
use crate::lack::Lacks;

const SIZE: usize = 0x8000;
pub(crate) const RAM: usize = 0x4000;

/// What a write to an address does.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Cell {
    Ram,
    Rom,
    Watched,
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Memory {
    bytes: [u8; SIZE],
    cells: [Cell; SIZE],
    pub(crate) lacks: Lacks,
}

impl Memory {
    pub(crate) fn new(rom: &Rom) -> Self {
        let mut memory = Self {
            bytes: [0; SIZE],
            cells: [Cell::Ram; SIZE],
            lacks: Lacks::new(rom),
        };
        for copy in memory.bytes[..RAM].chunks_mut(rom.bytes().len()) {
            copy.copy_from_slice(rom.bytes());
        }
        memory.cells[..RAM].fill(Cell::Rom);
        memory
    }

    #[inline(always)]
    pub(crate) fn read(&self, address: u16) -> u8 {
        self.bytes[usize::from(address) % SIZE]
    }

    /// Says whether the address is watched.
    #[inline(always)]
    pub(crate) fn write(&mut self, address: u16, value: u8) -> bool {
        let at = usize::from(address) % SIZE;
        match self.cells[at] {
            Cell::Ram => {
                self.bytes[at] = value;
                false
            }
            Cell::Rom => {
                self.lacks.notice_write_to_rom(address);
                false
            }
            Cell::Watched => {
                self.bytes[at] = value;
                true
            }
        }
    }

    pub(crate) fn watch(&mut self, address: u16, watched: bool) {
        let cell = &mut self.cells[usize::from(address) % SIZE];
        if *cell != Cell::Rom {
            *cell = if watched { Cell::Watched } else { Cell::Ram };
        }
    }

    pub(crate) fn is_watched(&self, address: u16) -> bool {
        self.cells[usize::from(address) % SIZE] == Cell::Watched
    }

    pub(crate) fn ram(&self) -> &[u8] {
        &self.bytes[RAM..]
    }
}
