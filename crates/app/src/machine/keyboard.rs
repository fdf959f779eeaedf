//! The ZX81's keyboard, as typed on a PC's.
//!
//! The editor takes a key every few frames and a game wants to know what is down now. So a key is
//! queued for the editor, unless a program that reads the keyboard is running.

use std::collections::VecDeque;
use std::mem;

use draughts_harness::driver::{Chord, Driver, Signal};
use zx81::{CLOCK_HZ, Key as Zx};

use crate::ui::keyboard::Finger;
use crate::ui::{Input, Key};

/// However short a tap, a running program gets this long to see it.
const TAP: u64 = CLOCK_HZ / 10;
/// The pause after a tap, so that two of one key are seen as two.
const GAP: u64 = CLOCK_HZ / 12;
/// BREAK is looked at between lines, and one line can take seconds.
const LONGEST_BREAK: u64 = 10 * CLOCK_HZ;

const SPACE: Chord = Chord::plain(Zx::Space);
const EDIT: Chord = Chord::shifted(Zx::Digit1);
const STOP: Chord = Chord::shifted(Zx::A);

#[derive(Clone, Default)]
pub(super) struct Keyboard {
    pub(super) finger: Finger,
    /// Keys for the running program that it has yet to be shown.
    taps: VecDeque<Chord>,
    /// The key being shown to it, or a gap, and the clock at which that ends.
    tap: Option<(Option<Chord>, u64)>,
    /// Keys that were struck for the running program and are still down on the PC.
    held: Vec<Chord>,
    /// Whether the PC's Shift is down.
    is_shift_down: bool,
    /// The bottom row as it was when BREAK went down, and the clock at which to give up.
    breaking: Option<([u8; 32], u64)>,
}

impl Keyboard {
    pub(super) fn strike(&mut self, input: Input, driver: &mut Driver) {
        match chord_for(input, driver.is_listening()) {
            Some(chord) if mem::take(&mut self.finger.shifted) => {
                self.give(chord.keys().last().map_or(chord, Chord::shifted), driver);
            }
            Some(chord) => self.give(chord, driver),
            None => self.finger.follow(input),
        }
    }

    /// Presses a drawn key.
    pub(super) fn touch(&mut self, key: Zx, driver: &mut Driver) {
        if let Some(chord) = self.finger.press(key) {
            self.give(chord, driver);
        }
    }

    fn give(&mut self, chord: Chord, driver: &mut Driver) {
        if driver.is_listening() {
            // A key that is already down is only being repeated by the PC.
            if !self.held.contains(&chord) {
                self.held.push(chord);
                self.taps.push_back(chord);
            }
        } else if chord == SPACE && driver.waiting().is_none() && !driver.is_typing() {
            // As on the real keyboard, unless it is part of an answer typed ahead.
            self.interrupt(driver);
        } else {
            driver.type_keys([chord]);
        }
    }

    /// BREAK.
    pub(super) fn interrupt(&mut self, driver: &mut Driver) {
        driver.stop_typing();
        self.taps.clear();
        match driver.waiting() {
            // An INPUT does not look at BREAK. EDIT clears its line, quotes and all.
            Some(Signal::Input) => driver.type_keys([EDIT, STOP, Chord::NEWLINE]),
            Some(_) => {}
            None => {
                self.breaking = Some((
                    driver.screen().0[23],
                    driver.machine().clock() + LONGEST_BREAK,
                ))
            }
        }
    }

    /// Takes the keys that are physically down.
    pub(super) fn hold(&mut self, down: &[Input]) {
        self.is_shift_down = down.contains(&Input::Key(Key::Shift));
        self.held.retain(|&held| {
            let is_down = |&input: &Input| chord_for(input, true) == Some(held);
            self.finger.down == Some(held) || down.iter().any(is_down)
        });
    }

    /// Sets the key matrix for the next frame.
    pub(super) fn press(&mut self, driver: &mut Driver) {
        let now = driver.machine().clock();
        if !driver.is_listening() {
            // The program has gone on to ask for something, and these were typed ahead for it.
            driver.type_keys(self.taps.drain(..));
            self.held.clear();
        }
        self.tap = match self.tap {
            Some((_, until)) if now < until => self.tap,
            Some((Some(last), _)) if self.taps.front().is_none_or(|&next| next == last) => {
                Some((None, now + GAP))
            }
            _ => self.taps.pop_front().map(|chord| (Some(chord), now + TAP)),
        };
        // A report or an INPUT's cursor changes the bottom row.
        self.breaking
            .take_if(|(row, until)| now >= *until || *row != driver.screen().0[23]);

        // INKEY$ ignores two keys at once, so fast typing must not overlap them.
        let held = self.held.iter().copied().filter(|_| self.taps.is_empty());
        let chords = held.chain(self.tap.and_then(|(chord, _)| chord));
        let chords = chords.chain(self.breaking.map(|_| SPACE));
        let mut keys: Vec<Zx> = chords.flat_map(Chord::keys).collect();
        // With another key, the PC's Shift has already chosen the symbol, and so the chord.
        if keys.is_empty() && (self.is_shift_down || self.finger.shifted) && driver.is_listening() {
            keys.push(Zx::Shift);
        }
        driver.hold_keys(&keys);
    }
}

/// The arrows are printed on 5 to 8. The editor wants SHIFT with them, and games do not.
fn chord_for(input: Input, live: bool) -> Option<Chord> {
    let arrow = if live { Chord::plain } else { Chord::shifted };
    Some(match input {
        Input::Character(character) => Chord::typing(character)?,
        Input::Key(Key::Enter) => Chord::NEWLINE,
        Input::Key(Key::Backspace | Key::Delete) => Chord::RUBOUT,
        Input::Key(Key::Left) => arrow(Zx::Digit5),
        Input::Key(Key::Down) => arrow(Zx::Digit6),
        Input::Key(Key::Up) => arrow(Zx::Digit7),
        Input::Key(Key::Right) => arrow(Zx::Digit8),
        _ => return None,
    })
}
