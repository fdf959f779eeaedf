//! What is left out of a comparison.

use crate::{Engine, Event, EventKind, Fault};

/// For each thing that can be left out, whether it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ignored {
    pub(super) screen: bool,
    pub(super) seed: bool,
    /// The BASIC line, and its number in a report on the screen.
    pub(super) line: bool,
    /// Every event that is a PAUSE.
    pub(super) pause: bool,
}

impl Ignored {
    /// What a trace calls them.
    pub const NAMES: [&str; 4] = ["screen", "seed", "line", "pause"];

    /// Those whose names pass a test.
    pub fn by_name(is_ignored: impl Fn(&str) -> bool) -> Self {
        let [screen, seed, line, pause] = Self::NAMES.map(is_ignored);
        Self {
            screen,
            seed,
            line,
            pause,
        }
    }

    /// The names of those that are left out.
    pub fn names(self) -> Vec<&'static str> {
        let all = Self::NAMES
            .into_iter()
            .zip([self.screen, self.seed, self.line, self.pause]);
        all.filter_map(|(name, is_ignored)| is_ignored.then_some(name))
            .collect()
    }

    pub(super) fn union(self, other: Self) -> Self {
        let both = [self.names(), other.names()].concat();
        Self::by_name(|name| both.contains(&name))
    }

    /// Whether events of this kind are passed over.
    pub(super) fn skips(self, kind: EventKind) -> bool {
        self.pause && kind == EventKind::Pause
    }

    /// The next event that is not passed over.
    pub(super) fn next_event_of(self, engine: &mut dyn Engine) -> Result<Event, Fault> {
        loop {
            let event = engine.next_event()?;
            if !self.skips(event.kind) {
                return Ok(event);
            }
        }
    }
}
