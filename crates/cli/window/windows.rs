//! What minifb does not tell on Windows.

use winsafe::co::{SM, VK};

pub(super) fn screen_size() -> (u32, u32) {
    let length = |metric| winsafe::GetSystemMetrics(metric).unsigned_abs();
    (length(SM::CXSCREEN), length(SM::CYSCREEN))
}

/// Whether Alt was down at the time of the key event that is being handled.
pub(crate) fn is_alt_down() -> bool {
    winsafe::GetKeyState(VK::MENU).0
}
