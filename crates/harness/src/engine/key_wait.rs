//! Gives a key to a program that waits for one without an INPUT, as a title page does.

use std::mem;

use zx81::tape::Lines;
use zx81::{CLOCK_HZ, Machine};

use crate::Screen;
use crate::basic::keyword::{INKEY, INPUT, PAUSE};
use crate::driver::{Chord, Driver, Signal, is_running, line_begun, statement, variables};
use crate::sysvar::{PPC, high};

/// The keys to try, one after another, until the program goes on. Space would be BREAK.
const KEYS: &str = "\nYSP1ABCDEFGHIJKLMNOQRTUVWXZ234567890";
/// A loop that reads the keyboard while it changes variables may be at work, or may only be
/// animating a title. After this many looks it is taken to be waiting.
const LONGEST_WORK: u32 = 100;

/// Looks about once a ZX81 second for a loop on INKEY$, or a PAUSE that only a key will end.
#[derive(Clone, Debug)]
pub(super) struct KeyWait {
    polling_lines: Vec<u16>,
    /// The clock at which to look next.
    next_look: u64,
    /// Whether one of `polling_lines` has run since the last look.
    has_polled: bool,
    /// The variables at the last look, if the program wanted a key then.
    variables: Option<Vec<u8>>,
    /// Since the last event: how many looks found that, and how many keys were tried.
    looks: u32,
    keys_tried: usize,
    is_key_down: bool,
    /// What was showing when the last of those keys was tried.
    screen: Option<Screen>,
}

impl KeyWait {
    pub(super) fn new(driver: &Driver) -> Self {
        let polling = Lines::of(driver.program()).filter(|line| statement::holds(line, &[INKEY]));
        Self {
            polling_lines: polling.map(|line| line.number()).collect(),
            next_look: 0,
            has_polled: false,
            variables: None,
            looks: 0,
            keys_tried: 0,
            is_key_down: false,
            screen: None,
        }
    }

    /// As [`Driver::run_observed`]. The start of a wait for a key is signalled as a pause.
    pub(super) fn run(
        &mut self,
        driver: &mut Driver,
        t_states: u64,
        mut observer: impl FnMut(&mut Machine, u16),
    ) -> Option<Signal> {
        if self.is_key_down || !self.polling_lines.is_empty() {
            driver.machine_mut().watch(high(PPC), true);
        }
        let signal = driver.run_observed(t_states, |machine, written| {
            observer(machine, written);
            let line = line_begun(machine, written)?;
            self.has_polled |= self.polling_lines.contains(&line);
            // The key must not be typed into the next INPUT, or end the next PAUSE.
            if self.is_key_down
                && [INPUT, PAUSE]
                    .iter()
                    .any(|&keyword| is_running(machine, keyword))
            {
                self.release(machine);
            }
            None
        });
        if signal.is_some() {
            (self.variables, self.looks, self.keys_tried) = (None, 0, 0);
            return signal;
        }
        self.look(driver)
    }

    fn look(&mut self, driver: &mut Driver) -> Option<Signal> {
        if driver.machine().clock() < self.next_look {
            return None;
        }
        self.next_look = driver.machine().clock() + CLOCK_HZ / 2;
        self.release(driver.machine_mut());
        let wants_key = mem::take(&mut self.has_polled) || driver.is_in_endless_pause();
        let now = (wants_key && driver.waiting().is_none())
            .then(|| variables::area(driver.machine()).to_vec());
        let before = mem::replace(&mut self.variables, now);
        self.variables.as_ref()?;
        self.looks += 1;
        // The key is up at every other look, for a program that waits for that.
        if before.is_none() || (before != self.variables && self.looks < LONGEST_WORK) {
            return None;
        }
        let key = Chord::typing(KEYS.chars().nth(self.keys_tried % KEYS.len())?)?;
        driver.machine_mut().hold_keys(&Vec::from_iter(key.keys()));
        (self.is_key_down, self.variables) = (true, None);
        self.keys_tried += 1;
        // On the same screen it is the same wait, for another key.
        let before = self.screen.replace(driver.screen());
        (self.keys_tried == 1 || before != self.screen).then_some(Signal::Pause)
    }

    fn release(&mut self, machine: &mut Machine) {
        if mem::take(&mut self.is_key_down) {
            machine.hold_keys(&[]);
        }
    }
}
