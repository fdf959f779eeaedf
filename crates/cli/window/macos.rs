//! What minifb does not tell, or gets wrong, on macOS.

use objc2::MainThreadMarker;
use objc2_app_kit::{NSApplication, NSEvent, NSWindow};
use objc2_core_graphics::CGEventType as Event;
use objc2_core_graphics::{CGDisplayBounds, CGMainDisplayID};
use objc2_core_graphics::{CGEventFlags as Flags, CGEventSource, CGEventSourceStateID};

const SESSION: CGEventSourceStateID = CGEventSourceStateID::CombinedSessionState;
/// A press that was held for more seconds than this began elsewhere, or minifb would have seen it.
const LONGEST_TAP: f64 = 0.25;

pub(super) fn screen_size() -> (u32, u32) {
    let points = CGDisplayBounds(CGMainDisplayID()).size;
    (points.width as u32, points.height as u32)
}

/// Whether Shift, Control, Option or Command is down now, whichever window has the focus.
pub(crate) fn is_a_modifier_down() -> bool {
    let modifiers =
        Flags::MaskShift | Flags::MaskControl | Flags::MaskAlternate | Flags::MaskCommand;
    CGEventSource::flags_state(SESSION).intersects(modifiers)
}

/// minifb's Quit, the last item of its menu, ends the process with status 0 before anything is saved
/// or reported. Without that item, Cmd-Q arrives as a key.
pub(super) fn remove_quit_from_menu() {
    let bar =
        MainThreadMarker::new().and_then(|main| NSApplication::sharedApplication(main).mainMenu());
    if let Some(menu) = bar.and_then(|bar| bar.itemAtIndex(0)?.submenu()) {
        menu.removeItemAtIndex(menu.numberOfItems() - 1);
    }
}

/// Tap-to-click sends a press and a release together, so minifb's button never seems to move. The
/// system counts every release, in any window.
#[derive(Default)]
pub(super) struct Taps {
    releases: Option<u32>,
}

impl Taps {
    /// How many quick clicks our window has had.
    pub(super) fn since_last_call(&mut self) -> usize {
        let now = CGEventSource::counter_for_event_type(SESSION, Event::LeftMouseUp);
        let before = self.releases.replace(now).unwrap_or(now);
        let ago = |event| CGEventSource::seconds_since_last_event_type(SESSION, event);
        let was_a_tap = now > before
            && ago(Event::LeftMouseDown) - ago(Event::LeftMouseUp) < LONGEST_TAP
            && MainThreadMarker::new().is_some_and(is_pointer_on_our_window);
        if was_a_tap {
            (now - before) as usize
        } else {
            0
        }
    }
}

fn is_pointer_on_our_window(main: MainThreadMarker) -> bool {
    let app = NSApplication::sharedApplication(main);
    let pointer = NSEvent::mouseLocation();
    let topmost = NSWindow::windowNumberAtPoint_belowWindowWithWindowNumber(pointer, 0, main);
    app.keyWindow()
        .is_some_and(|ours| ours.windowNumber() == topmost)
}
