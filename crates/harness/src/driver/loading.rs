//! Switches the machine on, and puts programs in it.

use zx81::tape::Image;
use zx81::{CLOCK_HZ, Key, Machine, Model, Rom, Stop};

use super::{Chord, Driver};
use crate::Fault;
use crate::sysvar::{self, CDFLAG, D_FILE, FRAMES, NXTLIN, SEED, high};

/// T-states for each step. The slowest, starting a TS1000, takes four seconds.
const PATIENCE: u64 = 60 * CLOCK_HZ;
/// An image that reached this far would overwrite the machine stack.
const STACK_BOTTOM: usize = 0x7FE0;

const FAST: Chord = Chord::shifted(Key::F);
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
            stillness: Default::default(),
            seed_after_rand: None,
            tracker: None,
        };
        driver.run_until(|driver| driver.waiting.is_some(), "show its cursor")?;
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
        if usize::from(Image::ORIGIN) + image.bytes().len() > STACK_BOTTOM {
            let size = image.bytes().len();
            return Err(Fault::Machine(format!(
                "its {size} bytes do not fit in 16K of RAM"
            )));
        }
        let saved_flags = image.bytes()[usize::from(CDFLAG - Image::ORIGIN)];
        if saved_flags & sysvar::SLOW == 0 {
            self.type_keys([FAST, Chord::NEWLINE]);
            self.run_until(Self::is_idle, "take the command FAST")?;
        }
        self.load(image)?;
        if image.autostart().is_none() {
            let no_line = sysvar::word(&self.machine, D_FILE);
            sysvar::set_word(&mut self.machine, NXTLIN, no_line);
            self.type_keys([RUN, Chord::NEWLINE]);
            self.run_until(|driver| driver.typist.is_done(), "take the command RUN")?;
        }
        Ok(())
    }

    /// LOAD replaces memory in the middle of a command, and the firmware carries on from what it
    /// finds there. This does the same at the last act of a RAND, which is easy to see.
    fn load(&mut self, image: &Image) -> Result<(), Fault> {
        self.type_keys([RAND, Chord::NEWLINE]);
        self.machine.watch(high(SEED), true);
        self.run_to_write(|_, address| address == high(SEED), "take the command RAND")?;
        self.machine
            .watch(high(SEED), self.seed_after_rand.is_some());
        for (address, &byte) in (Image::ORIGIN..).zip(image.bytes()) {
            if !sysvar::KEPT_BY_THE_DISPLAY.contains(&address) {
                self.machine.poke(address, byte);
            }
        }
        Ok(())
    }

    fn run_until(&mut self, done: fn(&Self) -> bool, task: &str) -> Result<(), Fault> {
        self.run_to_write(|driver, _| done(driver), task)
    }

    fn run_to_write(&mut self, done: impl Fn(&Self, u16) -> bool, task: &str) -> Result<(), Fault> {
        let end = self.machine.clock() + PATIENCE;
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
