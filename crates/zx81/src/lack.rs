//! What a program asks of the machine that the machine does not have.
//!
//! Firmware that stands in for the original ROM may say how far it does so, in a map. Its image
//! then holds `MAP1` at 0x3FF9, and after that the address of two lists of words, each ended by
//! 0xFFFF: the addresses that programs may jump to, and the start and end of each stretch that
//! holds the original's data. Code above the ROM is taken to be the program's.

use std::mem::discriminant;
use std::ops::Range;
use std::sync::Arc;

use crate::Rom;

const SIGNATURE: &[u8] = b"MAP1";
const SIGNATURE_AT: usize = 0x3FF9;
const END_OF_LIST: u16 = 0xFFFF;
/// Where the original repeats, and add-ons put RAM.
const SECOND_8K: Range<u16> = 0x2000..0x4000;
const GLYPH_TABLE_SIZE: u16 = 512;

/// Something that a program has done which cannot work on this machine, and the address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lack {
    /// It called a routine of the original ROM that this firmware does not have.
    Routine(u16),
    /// It read a byte of the ROM that is not the original's in this firmware.
    Data(u16),
    /// It drew with glyphs from a part of the ROM that is not the original's in this firmware.
    Glyphs(u16),
    /// It wrote to 8-16K, where there is no RAM.
    LowRam(u16),
}

impl Lack {
    fn is_in_second_8k(self) -> bool {
        let (Self::Routine(at) | Self::Data(at) | Self::Glyphs(at) | Self::LowRam(at)) = self;
        SECOND_8K.contains(&at)
    }
}

#[derive(Debug, PartialEq, Eq)]
struct RomMap {
    entries: Vec<u16>,
    original_data: Vec<Range<u16>>,
}

impl RomMap {
    fn of(rom: &Rom) -> Option<Self> {
        let bytes = rom.bytes();
        let pointer = bytes.get(SIGNATURE_AT..)?.strip_prefix(SIGNATURE)?;
        let start = usize::from(u16::from_le_bytes(*pointer.first_chunk()?));
        let (words, _) = bytes.get(start..)?.as_chunks();
        let mut words = words.iter().copied().map(u16::from_le_bytes);
        let mut list = || Vec::from_iter(words.by_ref().take_while(|&it| it != END_OF_LIST));
        Some(Self {
            entries: list(),
            original_data: list().chunks_exact(2).map(|it| it[0]..it[1]).collect(),
        })
    }

    fn has_data(&self, first: u16, last: u16) -> bool {
        let covers = |data: &Range<u16>| data.contains(&first) && data.contains(&last);
        self.original_data.iter().any(covers)
    }
}

/// The first lack of each kind. None is ever forgotten, so a frame that is rerun has none to add.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Lacks {
    map: Option<Arc<RomMap>>,
    found: Vec<Lack>,
}

impl Lacks {
    pub(crate) fn new(rom: &Rom) -> Self {
        Self {
            map: RomMap::of(rom).map(Arc::new),
            found: Vec::new(),
        }
    }

    /// A program that writes to 8-16K wants what it wrote there, and not the original's bytes.
    pub(crate) fn list(&self) -> Vec<Lack> {
        let is_write = |lack: &Lack| matches!(lack, Lack::LowRam(_));
        let wants_ram = self.found.iter().any(is_write);
        let stands = |lack: &Lack| is_write(lack) || !(wants_ram && lack.is_in_second_8k());
        self.found.iter().copied().filter(stands).collect()
    }

    #[inline(always)]
    pub(crate) fn notice_jump(&mut self, from: u16, to: u16) {
        if from >= SECOND_8K.end && to < SECOND_8K.end {
            self.check(Lack::Routine(to));
        }
    }

    #[inline(always)]
    pub(crate) fn notice_read(&mut self, from: u16, address: u16) {
        if from >= SECOND_8K.end && address < SECOND_8K.end {
            self.check(Lack::Data(address));
        }
    }

    /// Takes the refresh address of a character's fetch.
    #[inline]
    pub(crate) fn notice_glyph(&mut self, refresh: u16) {
        if self.map.is_some() && refresh < SECOND_8K.end {
            self.check(Lack::Glyphs(refresh & !(GLYPH_TABLE_SIZE - 1)));
        }
    }

    #[cold]
    pub(crate) fn notice_write_to_rom(&mut self, address: u16) {
        self.check(Lack::LowRam(address));
    }

    #[cold]
    #[inline(never)]
    fn check(&mut self, lack: Lack) {
        let is_fine = match (lack, &self.map) {
            (Lack::LowRam(at), _) => !SECOND_8K.contains(&at),
            (_, None) => true,
            (Lack::Routine(at), Some(map)) => map.entries.contains(&at),
            (Lack::Data(at), Some(map)) => map.has_data(at, at),
            (Lack::Glyphs(at), Some(map)) => map.has_data(at, at + GLYPH_TABLE_SIZE - 1),
        };
        let kind = |lack: Lack| (discriminant(&lack), lack.is_in_second_8k());
        if !is_fine && !self.found.iter().any(|&found| kind(found) == kind(lack)) {
            self.found.push(lack);
        }
    }
}
