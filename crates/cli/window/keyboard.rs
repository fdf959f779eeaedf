//! The keyboard, as one ordered stream in which no key is lost, and the keys that are held.
//!
//! minifb's polled key state drops quick keys, ignores the layout and sticks when the focus leaves.
//! So all comes from its callbacks: characters as the layout made them, and other keys by name.

use std::ops::RangeInclusive;
use std::sync::mpsc::{Receiver, Sender};

use draughts_app::ui::{Input, Key};
use minifb::{InputCallback, Key as Native};

use super::device::Location;
use super::display::Display;

/// macOS types its function and arrow keys as these.
const PRIVATE_USE: RangeInclusive<char> = '\u{E000}'..='\u{F8FF}';
/// Letters from here on are not Latin, and the ZX81 has nothing like them.
const OTHER_SCRIPTS: char = '\u{370}';
const MODIFIERS: [Native; 8] = {
    use Native::*;
    [
        LeftShift, RightShift, LeftCtrl, RightCtrl, LeftAlt, RightAlt, LeftSuper, RightSuper,
    ]
};

#[derive(Clone, Copy)]
pub(super) enum Event {
    Down(Native),
    Up(Native),
    Typed(char),
}

pub(super) struct Listener(pub(super) Sender<Event>);

impl Listener {
    fn send(&self, event: Event) {
        // The receiver goes only when the window does, and then no key matters.
        let _ = self.0.send(event);
    }

    fn send_key(&self, key: Native, is_down: bool) {
        self.send(if is_down {
            Event::Down(key)
        } else {
            Event::Up(key)
        });
    }
}

impl InputCallback for Listener {
    fn add_char(&mut self, code: u32) {
        if let Some(typed) = char::from_u32(code) {
            self.send(Event::Typed(typed));
        }
    }

    fn set_key_state(&mut self, key: Native, is_down: bool) {
        // On Windows minifb never reports Alt, so Alt-F4 would arrive as a plain F4.
        #[cfg(windows)]
        self.send_key(Native::LeftAlt, super::display::system::is_alt_down());
        self.send_key(key, is_down);
    }
}

/// A physical key.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Switch {
    Named(Native),
    /// One that minifb has no name for, and so says nothing of, by the display's own code.
    Coded(u8),
}

pub(super) struct Keyboard {
    events: Receiver<Event>,
    /// Each key that is down, and what it gave. Left and right modifiers come and go apart.
    down: Vec<(Switch, Option<Input>)>,
    /// The key that has just gone down, to which a character that follows belongs.
    striking: Option<Native>,
    had_focus: bool,
    is_mac: bool,
    asks_to_close: bool,
}

impl Keyboard {
    pub(super) fn new(events: Receiver<Event>) -> Self {
        Self {
            events,
            down: Vec::new(),
            striking: None,
            had_focus: false,
            is_mac: cfg!(target_os = "macos"),
            asks_to_close: false,
        }
    }

    /// What has been typed since the last call.
    pub(super) fn poll(&mut self, display: &Display, has_focus: bool) -> Vec<Input> {
        let events: Vec<Event> = self.events.try_iter().collect();
        let take = |event| self.take(event, |typed| display.locate(typed));
        let inputs: Vec<Input> = events.into_iter().filter_map(take).collect();
        // A key that is released in another window is never reported.
        if std::mem::replace(&mut self.had_focus, has_focus) && !has_focus {
            self.down.clear();
        }
        #[cfg(target_os = "macos")]
        if !super::display::system::is_a_modifier_down() {
            self.notice_no_modifier_is_down();
        }
        self.down.retain(
            |&(switch, _)| !matches!(switch, Switch::Coded(code) if !display.is_down(code)),
        );
        inputs
    }

    /// On macOS minifb does not report a loss of focus. After Cmd-Tab the only sign is a modifier
    /// that has come up unreported, and any other key may have done the same.
    #[cfg(any(target_os = "macos", test))]
    fn notice_no_modifier_is_down(&mut self) {
        if self.holds(&MODIFIERS) {
            self.down.clear();
        }
    }

    /// What the keys that are down have typed, and Shift.
    pub(super) fn held(&self) -> Vec<Input> {
        let typed = self.down.iter().filter_map(|&(_, input)| input);
        typed
            .chain(self.holds_shift().then_some(Input::Key(Key::Shift)))
            .collect()
    }

    /// Whether Alt-F4, which minifb keeps from Windows, or a Mac's Cmd-Q has been pressed.
    pub(super) fn asks_to_close(&self) -> bool {
        self.asks_to_close
    }

    fn holds(&self, keys: &[Native]) -> bool {
        self.down
            .iter()
            .any(|(switch, _)| matches!(switch, Switch::Named(key) if keys.contains(key)))
    }

    fn holds_shift(&self) -> bool {
        self.holds(&[Native::LeftShift, Native::RightShift])
    }

    fn holds_control(&self) -> bool {
        self.holds(&[Native::LeftCtrl, Native::RightCtrl])
    }

    fn holds_command(&self) -> bool {
        self.is_mac && self.holds(&[Native::LeftSuper, Native::RightSuper])
    }

    fn take(&mut self, event: Event, locate: impl Fn(char) -> Option<Location>) -> Option<Input> {
        let (switch, input) = match (event, self.striking.take()) {
            (Event::Up(key), _) => {
                self.down
                    .retain(|&(switch, _)| switch != Switch::Named(key));
                return None;
            }
            (Event::Down(key), _) => {
                self.striking = Some(key);
                (Some(Switch::Named(key)), self.named(key).map(Input::Key))
            }
            (Event::Typed(typed), Some(key))
                if !MODIFIERS.contains(&key) && key != Native::CapsLock =>
            {
                (
                    Some(Switch::Named(key)),
                    Some(self.typed(typed, letter_of(key))?),
                )
            }
            // The Linefeed key, which is how some tools type the end of a line.
            (Event::Typed('\n'), None) => (None, Some(Input::Key(Key::Enter))),
            (Event::Typed(typed), _) => {
                let location = locate(typed);
                let input = self.typed(typed, location.as_ref().and_then(|place| place.letter))?;
                (location.map(|place| Switch::Coded(place.code)), Some(input))
            }
        };
        self.asks_to_close |= self.holds_command() && input == Some(Input::Key(Key::Control('Q')));
        self.down.retain(|&(other, _)| Some(other) != switch);
        self.down.extend(switch.map(|switch| (switch, input)));
        input
    }

    fn named(&mut self, key: Native) -> Option<Key> {
        use Native::{F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12};
        Some(match key {
            F4 | Native::Tab if self.holds(&[Native::LeftAlt, Native::RightAlt]) => {
                self.asks_to_close |= key == F4;
                return None;
            }
            Native::Enter | Native::NumPadEnter => Key::Enter,
            Native::Backspace => Key::Backspace,
            Native::Delete => Key::Delete,
            Native::Left => Key::Left,
            Native::Right => Key::Right,
            Native::Up => Key::Up,
            Native::Down => Key::Down,
            Native::Home => Key::Home,
            Native::End => Key::End,
            Native::PageUp => Key::PageUp,
            Native::PageDown => Key::PageDown,
            Native::Tab if self.holds_shift() => Key::BackTab,
            Native::Tab => Key::Tab,
            Native::Escape => Key::Escape,
            // macOS types no control codes, so there they are made from the key's name.
            _ if self.is_mac && self.holds_control() => Key::Control(letter_of(key)?),
            _ => {
                let function_keys = [F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12];
                Key::F((1..).zip(function_keys).find(|&(_, named)| named == key)?.0)
            }
        })
    }

    /// `letter` is the Latin letter of the key, which stands in for one of another script.
    fn typed(&self, typed: char, letter: Option<char>) -> Option<Input> {
        let stand_in = letter.filter(|_| typed >= OTHER_SCRIPTS && !PRIVATE_USE.contains(&typed));
        Some(match stand_in.unwrap_or(typed) {
            // Tab, Enter and Backspace are control codes too, but they come by name.
            '\t' | '\r' | '\n' | '\x08' => return None,
            code @ '\x01'..='\x1A' => Input::Key(Key::Control(char::from(code as u8 + b'@'))),
            other if other.is_control() || PRIVATE_USE.contains(&other) => return None,
            letter if self.holds_command() || (stand_in.is_some() && self.holds_control()) => {
                Input::Key(Key::Control(letter.to_ascii_uppercase()))
            }
            character => Input::Character(character),
        })
    }
}

/// minifb calls the letter keys by their letters.
fn letter_of(key: Native) -> Option<char> {
    format!("{key:?}").parse().ok()
}

/// The events are those that minifb's source sends. Alt-F4 is tested in real windows.
#[cfg(test)]
mod tests {
    use super::Event::{Down, Typed, Up};
    use super::*;
    use Native::*;

    fn after(is_mac: bool, events: &[Event]) -> (Vec<Input>, Keyboard) {
        let mut keyboard = Keyboard {
            is_mac,
            ..Keyboard::new(std::sync::mpsc::channel().1)
        };
        let inputs = events
            .iter()
            .filter_map(|&event| keyboard.take(event, |_| None))
            .collect();
        (inputs, keyboard)
    }

    #[test]
    fn macos_undoes_with_left_control_or_command() {
        for events in [
            &[Down(LeftCtrl), Up(RightCtrl), Down(Z)][..],
            &[Down(LeftSuper), Up(RightSuper), Down(Z), Typed('z')],
        ] {
            assert_eq!(after(true, events).0, [Input::Key(Key::Control('Z'))]);
        }
    }

    #[test]
    fn macos_closes_with_command_q() {
        let q = [Down(Q), Typed('q')];
        assert!(!after(true, &q).1.asks_to_close());
        assert!(
            after(true, &[&[Down(LeftSuper)], &q[..]].concat())
                .1
                .asks_to_close()
        );
    }

    #[test]
    fn macos_holds_nothing_after_command_tab() {
        let (_, mut keyboard) = after(
            true,
            &[Down(A), Typed('a'), Down(LeftSuper), Up(RightSuper)],
        );
        keyboard.notice_no_modifier_is_down();
        assert_eq!(keyboard.held(), []);
        let inputs = [Down(Z), Typed('z')].map(|event| keyboard.take(event, |_| None));
        assert_eq!(inputs, [None, Some(Input::Character('z'))]);
        keyboard.notice_no_modifier_is_down();
        assert_eq!(keyboard.held(), [Input::Character('z')]);
    }

    #[test]
    fn a_key_is_held_as_what_it_typed() {
        let azerty_four = [Down(LeftShift), Down(Apostrophe), Typed('4')];
        assert_eq!(
            after(false, &azerty_four).1.held(),
            [Input::Character('4'), Input::Key(Key::Shift)]
        );
        let (inputs, russian) = after(false, &[Down(F), Typed('а'), Up(F)]);
        assert_eq!(
            (inputs, russian.held()),
            (vec![Input::Character('F')], vec![])
        );
    }
}
