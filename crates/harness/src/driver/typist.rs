//! The fingers on the keyboard.

use std::collections::VecDeque;

use zx81::{CLOCK_HZ, Key, Machine};

use super::Chord;
use crate::sysvar::CDFLAG;

/// A key that the firmware has not found after this many frames is let go all the same.
const LONGEST_PRESS: u8 = 8;
/// T-states from key to key for someone who hunts for each.
const HUNTING: u64 = CLOCK_HZ * 7 / 10;

#[derive(Clone, Debug, Default)]
pub(super) struct Typist {
    /// Each key, and the clock before which it is not pressed.
    queue: VecDeque<(Chord, u64)>,
    /// The key being typed, and the frames for which it has been down.
    pressed: Option<(Chord, u8)>,
    held: Vec<Key>,
    /// The clock when a key from the queue last went down.
    pub(super) last_press: u64,
    /// Whether the last key was NEWLINE, and no line has been run since.
    pub(super) ended_a_line: bool,
}

impl Typist {
    pub(super) fn queue(&mut self, chords: impl IntoIterator<Item = Chord>) {
        self.queue
            .extend(chords.into_iter().map(|chord| (chord, 0)));
    }

    /// Queues keys at a pace that can be watched, after a look at the cursor.
    pub(super) fn queue_slowly(&mut self, chords: impl IntoIterator<Item = Chord>, now: u64) {
        let times = (2..).map(|count| now + count * HUNTING);
        self.queue.extend(chords.into_iter().zip(times));
    }

    pub(super) fn forget(&mut self) {
        self.queue.clear();
    }

    pub(super) fn is_done(&self) -> bool {
        self.queue.is_empty() && self.pressed.is_none()
    }

    pub(super) fn hold(&mut self, keys: &[Key], machine: &mut Machine) {
        keys.clone_into(&mut self.held);
        self.touch(machine);
    }

    /// Says whether a key went down.
    pub(super) fn press_next(&mut self, machine: &mut Machine) -> bool {
        let is_due = |&(_, due): &(Chord, u64)| due <= machine.clock();
        if self.pressed.is_some() || !self.queue.front().is_some_and(is_due) {
            return false;
        }
        self.pressed = self.queue.pop_front().map(|(chord, _)| (chord, 0));
        self.ended_a_line = self.pressed == Some((Chord::NEWLINE, 0));
        self.last_press = machine.clock();
        self.touch(machine);
        true
    }

    pub(super) fn count_frame(&mut self, machine: &mut Machine) {
        match &mut self.pressed {
            Some((_, LONGEST_PRESS)) => self.let_go(machine),
            Some((_, frames)) => *frames += 1,
            None => {}
        }
    }

    pub(super) fn let_go(&mut self, machine: &mut Machine) {
        self.pressed = None;
        self.touch(machine);
    }

    fn touch(&self, machine: &mut Machine) {
        let typed = self.pressed.iter().flat_map(|(chord, _)| chord.keys());
        let down: Vec<Key> = typed.chain(self.held.iter().copied()).collect();
        machine.hold_keys(&down);
        // That is where the firmware says that it has found the key.
        machine.watch(CDFLAG, self.pressed.is_some());
    }
}
