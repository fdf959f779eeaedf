//! The display of Windows or macOS, which is always there.

use anyhow::Result;

use super::location::Location;

pub(crate) struct Display;

impl Display {
    pub(crate) fn connect() -> Result<Self> {
        Ok(Self)
    }

    /// The main screen, in the units in which a window is sized.
    #[cfg(windows)]
    pub(super) fn size(&self) -> (u32, u32) {
        use winsafe::{GetSystemMetrics, co::SM};
        let length = |metric: SM| GetSystemMetrics(metric).unsigned_abs();
        (length(SM::CXSCREEN), length(SM::CYSCREEN))
    }

    #[cfg(target_os = "macos")]
    pub(super) fn size(&self) -> (u32, u32) {
        use objc2_core_graphics::{CGDisplayBounds, CGMainDisplayID};
        let points = CGDisplayBounds(CGMainDisplayID()).size;
        (points.width as u32, points.height as u32)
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

/// Whether Alt was down at the time of the key event that is being handled.
#[cfg(windows)]
pub(super) fn is_alt_down() -> bool {
    winsafe::GetKeyState(winsafe::co::VK::MENU).0
}

/// Whether Shift, Control, Option or Command is down now, whichever window has the focus.
#[cfg(target_os = "macos")]
pub(super) fn is_a_modifier_down() -> bool {
    use objc2_core_graphics::{CGEventFlags as Flags, CGEventSource, CGEventSourceStateID};
    CGEventSource::flags_state(CGEventSourceStateID::CombinedSessionState).intersects(
        Flags::MaskShift | Flags::MaskControl | Flags::MaskAlternate | Flags::MaskCommand,
    )
}
