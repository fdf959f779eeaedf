//! How the television, the keyboard and the Inside panel share a scene's area.

use super::keyboard::Keyboard;
use super::{Input, Rect, Viewport};

/// In heights of a line of text: the narrowest that the panel is of use, and the widest.
const PANEL_WIDTH: (f32, f32) = (21.0, 44.0);

pub(crate) struct Desk {
    pub(crate) television: Rect,
    pub(crate) keyboard: Option<Keyboard>,
    pub(crate) panel: Option<Rect>,
}

impl Desk {
    pub(crate) fn new(viewport: &Viewport, with_keyboard: bool, with_panel: bool) -> Self {
        let (area, text_size) = (viewport.area, viewport.text_size());
        let is_upright = area.height > area.width;
        let (mut rest, panel) = match (with_panel, is_upright) {
            (false, _) => (area, Rect::default()),
            (true, true) => area.split_top((area.width * 0.75).min(area.height * 0.45)),
            (true, false) => {
                let width = (area.width / text_size / 2.0).clamp(PANEL_WIDTH.0, PANEL_WIDTH.1);
                area.split_left((area.width - width * text_size).max(area.width / 3.0))
            }
        };
        let keyboard = with_keyboard.then(|| {
            let keys;
            (rest, keys) = if rest.width > 2.2 * rest.height {
                // A phone on its side has no height to share.
                rest.split_left(rest.width * 0.42)
            } else {
                let spare = rest.height - rest.width * 0.78;
                let least = (rest.width * 0.29).min(rest.height * 0.38);
                rest.split_top(rest.height - spare.min(rest.width * 0.6).max(least))
            };
            Keyboard::new(keys)
        });
        Self {
            television: rest,
            keyboard,
            panel: with_panel.then_some(panel),
        }
    }

    /// The drawn key that an input presses.
    pub(crate) fn key_under(&self, input: Input) -> Option<zx81::Key> {
        match input {
            Input::Press(at) => self.keyboard.as_ref()?.key_at(at),
            _ => None,
        }
    }
}
