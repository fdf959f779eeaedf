//! The sizes of RAM for which a tape can be made.

/// How much RAM the machine has that is to load a tape.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ram {
    /// A ZX81 as it was sold.
    OneK,
    /// A TS1000 as it was sold.
    TwoK,
    /// Either, with a RAM pack.
    #[default]
    SixteenK,
}

impl Ram {
    /// Its size.
    pub const fn kilobytes(self) -> usize {
        match self {
            Self::OneK => 1,
            Self::TwoK => 2,
            Self::SixteenK => 16,
        }
    }

    /// RAMTOP: the address after the last.
    pub(super) const fn top(self) -> usize {
        0x4000 + 1024 * self.kilobytes()
    }
}
