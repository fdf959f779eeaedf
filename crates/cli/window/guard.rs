//! Keeps the exit status honest when a library ends the process.

use std::cell::Cell;

use crate::console;

/// Runs the window. Xlib calls `exit(1)` when its connection breaks, and the macOS Dock's Quit
/// calls `exit(0)`. A script would take either for a verdict, so a thread-local's destructor, which
/// `exit` runs, changes the status to 2.
pub(super) fn guarded<T>(work: impl FnOnce() -> T) -> T {
    struct Guard(Cell<bool>);
    impl Drop for Guard {
        fn drop(&mut self) {
            if self.0.get() {
                console::error("the display has gone away, or the system closed the window");
                signal_hook::low_level::exit(2);
            }
        }
    }
    thread_local!(static GUARD: Guard = const { Guard(Cell::new(false)) });
    GUARD.with(|guard| guard.0.set(true));
    let result = work();
    GUARD.with(|guard| guard.0.set(false));
    result
}
