//! Switches the machine on, and puts programs in it.

use std::iter;

use zx81::tape::{Image, Tape};
use zx81::{CLOCK_HZ, Cassette, Key, Machine, Model, Rom, Stop};

use super::{Chord, Driver, inspect};
use crate::Fault;
use crate::basic::charset::NEWLINE;
use crate::basic::keyword;
use crate::sysvar::{self, CDFLAG, E_LINE, FRAMES, NXTLIN, PROGRAM, SEED, high};

/// T-states for each step. The slowest, starting a TS1000, takes four seconds.
const PATIENCE: u64 = 60 * CLOCK_HZ;
/// T-states in which 16K of nothing but ones would load.
const LONGEST_TAPE: u64 = 600 * CLOCK_HZ;
/// T-states with no frame and no new line, after which a statement is not merely being passed over.
const LONGEST_QUIET: u64 = CLOCK_HZ / 5;
/// For NXTLIN: the address of a byte that is too large to begin a line, whatever else the tape holds.
const NO_LINE: u16 = high(E_LINE);
/// An image that reached this far would overwrite the machine stack.
const STACK_BOTTOM: usize = 0x7FE0;

const FAST: Chord = Chord::shifted(Key::F);
const GOTO: Chord = Chord::plain(Key::G);
const QUOTE: Chord = Chord::shifted(Key::P);
const LOAD_ANY: [Chord; 3] = [Chord::plain(Key::J), QUOTE, QUOTE];
const RAND: Chord = Chord::plain(Key::T);
const RUN: Chord = Chord::plain(Key::R);

impl Driver {
    /// Switches a machine on, with its television off, and waits for the cursor.
    ///
    /// # Errors
    ///
    /// If the cursor never comes.
    pub fn boot(rom: &Rom, model: Model) -> Result<Self, Fault> {
        let mut machine = Machine::new(rom, model);
        machine.set_television(false);
        machine.watch(high(FRAMES), true);
        machine.watch(high(NXTLIN), true);
        let mut driver = Self {
            machine,
            typist: Default::default(),
            waiting: None,
            frames: 0,
            last_notice: 0,
            stillness: Default::default(),
            seed_after_rand: None,
            tracker: None,
        };
        driver.run_until(|driver| driver.waiting.is_some(), "show its cursor")?;
        // The TS1500's ROM tries 8-16K as it starts, which is no program's doing.
        driver.machine.forget_lacks();
        Ok(driver)
    }

    /// Loads an image at once, and starts it by its autostart line or else by typing RUN.
    ///
    /// The machine must be at its cursor or a report. When this returns, no line has yet run.
    ///
    /// # Errors
    ///
    /// If the image does not fit in 16K, or the firmware takes no commands.
    pub fn start(&mut self, image: &Image) -> Result<(), Fault> {
        if image.autostart().is_some() {
            self.put_in_memory(image)
        } else {
            self.start_by_run(image)
        }
    }

    /// As [`Self::start`], but by typing RUN even if the tape would start itself.
    ///
    /// # Errors
    ///
    /// As [`Self::start`].
    pub fn start_by_run(&mut self, image: &Image) -> Result<(), Fault> {
        self.load(image)?;
        self.command([RUN], "take the command RUN")
    }

    /// As [`Self::start`], but by typing GOTO `line`, which keeps the saved variables.
    ///
    /// # Errors
    ///
    /// As [`Self::start`].
    pub fn start_at(&mut self, image: &Image, line: u16) -> Result<(), Fault> {
        self.load(image)?;
        let number = line.to_string();
        let digits = number.chars().filter_map(Chord::typing);
        self.command(iter::once(GOTO).chain(digits), "take the command GOTO")
    }

    /// As [`Self::start`], but the program is not started, even if its tape would start itself.
    ///
    /// # Errors
    ///
    /// As [`Self::start`].
    pub fn load(&mut self, image: &Image) -> Result<(), Fault> {
        self.put_in_memory(image)?;
        sysvar::set_word(&mut self.machine, NXTLIN, NO_LINE);
        Ok(())
    }

    /// Has [`Self::run`] type `LOAD ""` at a pace that can be watched, and play the image.
    pub(crate) fn load_by_hand(&mut self, image: &Image) {
        self.machine.cue_tape(&Tape::new(&[], image.clone()));
        let keys = LOAD_ANY.into_iter().chain([Chord::NEWLINE]);
        self.typist.queue_slowly(keys, self.machine.clock());
    }

    /// Whether a SAVE is under way, counting the five seconds of silence with which it begins.
    pub fn is_saving(&self) -> bool {
        let is_silent = self.machine.clock() - self.last_notice > LONGEST_QUIET;
        match self.machine.cassette() {
            Cassette::Idle => is_silent && inspect::is_obeying(&self.machine, keyword::SAVE),
            other => other == Cassette::Saving,
        }
    }

    fn put_in_memory(&mut self, image: &Image) -> Result<(), Fault> {
        if usize::from(Image::ORIGIN) + image.bytes().len() > STACK_BOTTOM {
            let size = image.bytes().len();
            return Err(Fault::Machine(format!(
                "it has {size} bytes, and needs more than 16K of RAM"
            )));
        }
        if is_ordinary(image) {
            self.poke_in(image)
        } else {
            self.play_in(image)
        }
    }

    /// Leaves it to LOAD, and stops as the last byte goes in.
    fn play_in(&mut self, image: &Image) -> Result<(), Fault> {
        self.machine.cue_tape(&Tape::new(&[], image.clone()));
        self.command(LOAD_ANY, "take the command LOAD")?;
        let is_loading = |driver: &Self| driver.machine.cassette() == Cassette::Loading;
        self.run_until(is_loading, "load the tape")?;
        let last = Image::ORIGIN + (image.bytes().len() - 1) as u16;
        self.machine.watch(last, true);
        let loaded = self.run_to_write(LONGEST_TAPE, |_, at| at == last, "load the tape");
        self.machine.watch(last, false);
        loaded
    }

    /// LOAD replaces memory in the middle of a command, and the firmware carries on from what it
    /// finds there. This does the same at the last act of a RAND, which is easy to see.
    fn poke_in(&mut self, image: &Image) -> Result<(), Fault> {
        if image.bytes()[usize::from(CDFLAG - Image::ORIGIN)] & sysvar::SLOW == 0 {
            self.type_keys([FAST, Chord::NEWLINE]);
            self.run_until(Self::is_idle, "take the command FAST")?;
        }
        self.type_keys([RAND, Chord::NEWLINE]);
        self.machine.watch(high(SEED), true);
        self.run_to_write(PATIENCE, |_, at| at == high(SEED), "take the command RAND")?;
        self.machine
            .watch(high(SEED), self.seed_after_rand.is_some());
        for (address, &byte) in (Image::ORIGIN..).zip(image.bytes()) {
            if !sysvar::KEPT_BY_THE_DISPLAY.contains(&address) {
                self.machine.poke(address, byte);
            }
        }
        Ok(())
    }

    /// Types a command, and returns as its NEWLINE is taken.
    fn command(&mut self, keys: impl IntoIterator<Item = Chord>, task: &str) -> Result<(), Fault> {
        self.type_keys(keys.into_iter().chain([Chord::NEWLINE]));
        self.run_until(|driver| driver.typist.is_done(), task)
    }

    fn run_until(&mut self, done: fn(&Self) -> bool, task: &str) -> Result<(), Fault> {
        self.run_to_write(PATIENCE, |driver, _| done(driver), task)
    }

    fn run_to_write(
        &mut self,
        patience: u64,
        done: impl Fn(&Self, u16) -> bool,
        task: &str,
    ) -> Result<(), Fault> {
        let end = self.machine.clock() + patience;
        while let Stop::Wrote(address) = self.machine.run(end.saturating_sub(self.machine.clock()))
        {
            self.notice(address);
            if done(self, address) {
                return Ok(());
            }
        }
        Err(Fault::Machine(format!(
            "the ROM did not {task}, as a ZX81's does"
        )))
    }
}

/// Whether an image can go into memory under a running picture. Some machine-code tapes have no
/// display file until they make one, or keep their first line among the system variables.
fn is_ordinary(image: &Image) -> bool {
    let next_line = &image.bytes()[usize::from(NXTLIN - Image::ORIGIN)..];
    let rows = image.screen().iter().filter(|&&code| code == NEWLINE);
    image.screen().first() == Some(&NEWLINE)
        && rows.count() > 24
        && (image.autostart().is_none()
            || u16::from_le_bytes([next_line[0], next_line[1]]) >= PROGRAM)
}
