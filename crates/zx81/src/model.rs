//! The two machines, which differ in one resistor.

/// T-states in a second.
pub const CLOCK_HZ: u64 = 3_250_000;

/// T-states in a scan line.
pub(crate) const LINE: u64 = 207;

/// Which television standard the machine was built for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Model {
    /// The Timex Sinclair 1000: 60 frames a second.
    #[default]
    Ts1000,
    /// The Sinclair ZX81: 50 frames a second.
    Zx81,
}

impl Model {
    /// T-states in a standard frame. The firmware makes the frames, so real ones differ a little.
    pub fn frame(self) -> u64 {
        LINE * self.lines()
    }

    pub(crate) fn lines(self) -> u64 {
        match self {
            Self::Ts1000 => 262,
            Self::Zx81 => 310,
        }
    }

    /// Scan lines from the end of vertical sync to the first line of text.
    pub(crate) fn top_margin(self) -> u64 {
        match self {
            Self::Ts1000 => 32,
            Self::Zx81 => 56,
        }
    }
}
