//! ROM images, known by checksum.

use std::fmt;
use std::sync::Arc;

/// A ROM image of a size that fits the machine.
#[derive(Clone, PartialEq, Eq)]
pub struct Rom {
    bytes: Arc<[u8]>,
}

/// Which ROM an image is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RomKind {
    /// Sinclair's first edition.
    Edition1,
    /// Sinclair's second edition.
    Edition2,
    /// Sinclair's third edition, which is also the TS1000's.
    Edition3,
    /// The Timex Sinclair 1500's.
    Ts1500,
    /// None of the originals.
    Unknown,
}

/// Why some bytes are not a ROM image.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a ROM image has 8192 or 16384 bytes, but this has {0}")]
pub struct RomError(usize);

impl Rom {
    /// Takes an image of 8 or 16 KiB.
    pub fn new(bytes: &[u8]) -> Result<Self, RomError> {
        match bytes.len() {
            0x2000 | 0x4000 => Ok(Self {
                bytes: bytes.into(),
            }),
            size => Err(RomError(size)),
        }
    }

    /// The image.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The image's CRC-32, as ROM catalogues give it.
    pub fn crc32(&self) -> u32 {
        crc32fast::hash(&self.bytes)
    }

    /// Which ROM this is. A 16 KiB dump that holds an original twice counts as that original.
    pub fn kind(&self) -> RomKind {
        let (first, second) = self.bytes.split_at(0x2000);
        if !second.is_empty() && first != second {
            return RomKind::Unknown;
        }
        match crc32fast::hash(first) {
            0xFCBB_D617 => RomKind::Edition1,
            0x522C_37B8 => RomKind::Edition2,
            0x4B1D_D6EB => RomKind::Edition3,
            0x7DD1_9C48 => RomKind::Ts1500,
            _ => RomKind::Unknown,
        }
    }
}

impl fmt::Debug for Rom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rom({}, CRC-32 {:08x})", self.kind(), self.crc32())
    }
}

impl fmt::Display for RomKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Edition1 => "ZX81 ROM, edition 1",
            Self::Edition2 => "ZX81 ROM, edition 2",
            Self::Edition3 => "ZX81 ROM, edition 3",
            Self::Ts1500 => "TS1500 ROM",
            Self::Unknown => "unknown ROM",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_two_sizes_fit() {
        for size in [0, 4096, 8191, 8193, 32768] {
            assert_eq!(Rom::new(&vec![0; size]), Err(RomError(size)));
        }
        for size in [8192, 16384] {
            assert_eq!(Rom::new(&vec![0; size]).unwrap().kind(), RomKind::Unknown);
        }
    }
}
