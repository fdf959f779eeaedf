//! The display of Windows or macOS, which is always there and whose every key minifb names.

use anyhow::Result;

use super::keyboard::Location;

pub(crate) struct Display;

impl Display {
    pub(crate) fn connect() -> Result<Self> {
        Ok(Self)
    }

    /// minifb does not say, so this is the smallest screen in common use.
    pub(super) fn size(&self) -> (u32, u32) {
        (1280, 720)
    }

    pub(super) fn check(&self) -> Result<()> {
        Ok(())
    }

    pub(super) fn locate(&self, _typed: char) -> Option<Location> {
        None
    }

    pub(super) fn is_down(&self, _code: u8) -> bool {
        false
    }
}

pub(super) fn guarded<T>(work: impl FnOnce() -> T) -> T {
    work()
}
