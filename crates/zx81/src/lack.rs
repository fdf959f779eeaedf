//! What a program asks of the machine that the machine does not have.
//!
//! Firmware that stands in for the original ROM may say how far it does so, in a map. Its image
//! then holds `MAP1` at 0x3FF9, and after that the address of two lists of words, each ended by
//! 0xFFFF: the addresses that programs may jump to, and the start and end of each stretch that
//! holds the original's data. Code above the ROM is taken to be the program's.
//!
//! Such firmware reports a difference in RAM by reading the address with code that runs in the ROM's
//! echo, from 0x8000. RAMTOP's address stands for [`Lack::Room`].

use std::ops::Range;
use std::sync::Arc;

use crate::Rom;

const ROM_SIZE: usize = 0x4000;
const SIGNATURE: &[u8] = b"MAP1";
const SIGNATURE_AT: usize = 0x3FF9;
const END_OF_LIST: u16 = 0xFFFF;
/// Where the original repeats, and add-ons put RAM.
const SECOND_8K: Range<u16> = 0x2000..0x4000;
const ROM_ECHO: Range<u16> = 0x8000..0xC000;
const RAM_START: u16 = 0x4000;
const RAMTOP: u16 = 0x4004;
const GLYPH_TABLE_SIZE: u16 = 512;

/// Something that a program has done which may not work on this machine, and the address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lack {
    /// It called a routine of the original ROM that this firmware does not have.
    Routine(u16),
    /// It read a byte of the ROM that is not the original's in this firmware. Many programs do
    /// so and never use the value.
    Data(u16),
    /// It drew with glyphs from a part of the ROM that is not the original's in this firmware.
    Glyphs(u16),
    /// It wrote to 8-16K, where there is no RAM.
    LowRam(u16),
    /// It used PEEK or POKE where the original and this firmware keep different working values.
    Scratch(u16),
    /// Memory was so nearly full that report 4 may have come where the original's does not.
    Room,
}

/// What programs may do with a byte of the ROM.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Mapping {
    is_entry: bool,
    is_original: bool,
}

/// The first address that was missed in each 8K of the ROM.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct FirstMisses([Option<u16>; 2]);

impl FirstMisses {
    #[inline(always)]
    fn add(&mut self, address: u16) {
        self.0[usize::from(address >= SECOND_8K.start)].get_or_insert(address);
    }
}

/// The first lack of each kind.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Seen {
    routines: FirstMisses,
    glyphs: FirstMisses,
    data: FirstMisses,
    low_ram: Option<u16>,
    scratch: Option<u16>,
    room: bool,
}

/// Nothing here makes a call, which would cost the CPU's inner loop its registers.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Lacks {
    mappings: Arc<[Mapping; ROM_SIZE]>,
    has_map: bool,
    pub(crate) seen: Seen,
}

impl Lacks {
    pub(crate) fn new(rom: &Rom) -> Self {
        let unmapped = Mapping {
            is_entry: true,
            is_original: true,
        };
        let map = read_map(rom.bytes());
        Self {
            has_map: map.is_some(),
            mappings: Arc::new(map.unwrap_or([unmapped; ROM_SIZE])),
            seen: Seen::default(),
        }
    }

    pub(crate) fn list(&self) -> Vec<Lack> {
        let seen = self.seen;
        // A program that writes to 8-16K wants what it wrote there, and not the original's bytes.
        let first =
            |FirstMisses([low, high]): FirstMisses| low.or(high.filter(|_| seen.low_ram.is_none()));
        let lacks = [
            seen.low_ram.map(Lack::LowRam),
            first(seen.routines).map(Lack::Routine),
            first(seen.glyphs).map(Lack::Glyphs),
            first(seen.data).map(Lack::Data),
            seen.scratch.map(Lack::Scratch),
            seen.room.then_some(Lack::Room),
        ];
        lacks.into_iter().flatten().collect()
    }

    #[inline(always)]
    pub(crate) fn notice_jump(&mut self, from: u16, to: u16) {
        if from >= SECOND_8K.end && self.mapping(to).is_some_and(|byte| !byte.is_entry) {
            self.seen.routines.add(to);
        }
    }

    #[inline(always)]
    pub(crate) fn notice_read(&mut self, from: u16, address: u16) {
        if from >= SECOND_8K.end && self.is_not_original(address) {
            self.seen.data.add(address);
        } else if ROM_ECHO.contains(&from) && self.has_map {
            match address {
                ..RAM_START => {}
                RAMTOP => self.seen.room = true,
                _ => _ = self.seen.scratch.get_or_insert(address),
            }
        }
    }

    /// Takes the refresh address of a character's fetch.
    #[inline]
    pub(crate) fn notice_glyph(&mut self, refresh: u16) {
        let table = refresh & !(GLYPH_TABLE_SIZE - 1);
        if self.is_not_original(table) || self.is_not_original(table + (GLYPH_TABLE_SIZE - 1)) {
            self.seen.glyphs.add(table);
        }
    }

    #[inline(always)]
    pub(crate) fn notice_write_to_rom(&mut self, address: u16) {
        if SECOND_8K.contains(&address) {
            self.seen.low_ram.get_or_insert(address);
        }
    }

    #[inline(always)]
    fn is_not_original(&self, address: u16) -> bool {
        self.mapping(address).is_some_and(|byte| !byte.is_original)
    }

    #[inline(always)]
    fn mapping(&self, address: u16) -> Option<&Mapping> {
        self.mappings.get(usize::from(address))
    }
}

fn read_map(rom: &[u8]) -> Option<[Mapping; ROM_SIZE]> {
    let pointer = rom.get(SIGNATURE_AT..)?.strip_prefix(SIGNATURE)?;
    let start = usize::from(u16::from_le_bytes(*pointer.first_chunk()?));
    let (words, _) = rom.get(start..)?.as_chunks();
    let mut words = words.iter().copied().map(u16::from_le_bytes);
    let mut list = || {
        let listed = words.by_ref().take_while(|&word| word != END_OF_LIST);
        Vec::from_iter(listed.map(usize::from))
    };
    let mut mappings = [Mapping::default(); ROM_SIZE];
    for entry in list() {
        mappings.get_mut(entry)?.is_entry = true;
    }
    for stretch in list().chunks_exact(2) {
        for mapping in mappings.get_mut(stretch[0]..stretch[1])? {
            mapping.is_original = true;
        }
    }
    Some(mappings)
}
