//! A listing in a machine's memory, about to run.

use std::sync::{Arc, OnceLock};

use zx81::tape::{Image, Line, Lines};
use zx81::{Model, Rom};

use super::EmulatorEngine;
use super::starting_position::StartingPosition;
use crate::basic::keyword;
use crate::driver::{Driver, statement};
use crate::{Fault, Record};

/// A machine with a listing just about to run, from which any number of games can start.
#[derive(Clone, Debug)]
pub struct LoadedListing {
    driver: Driver,
    source: Arc<Source>,
    /// A snapshot where the player is asked for the first move, made when it is first wanted.
    first_move: Arc<OnceLock<Option<EmulatorEngine>>>,
}

/// What was loaded, and into what.
#[derive(Debug)]
struct Source {
    rom: Rom,
    model: Model,
    image: Image,
    /// Whether the image was given, and not made here from a program.
    is_tape: bool,
}

impl LoadedListing {
    /// Boots a machine and loads a tokenised program.
    ///
    /// A program that saves itself starts as its tape would, at the line after its SAVE. Any other
    /// is started by RUN.
    ///
    /// # Errors
    ///
    /// If the program does not fit, or the ROM does not behave as a ZX81's.
    pub fn new(rom: &Rom, model: Model, program: &[u8]) -> Result<Self, Fault> {
        Self::load(rom, model, self_starting(program)?, false)
    }

    /// Boots a machine and loads a tape's image, which starts where its autostart says, with its
    /// variables and its screen.
    ///
    /// # Errors
    ///
    /// As [`Self::new`].
    pub fn from_image(rom: &Rom, model: Model, image: &Image) -> Result<Self, Fault> {
        Self::load(rom, model, image.clone(), true)
    }

    fn load(rom: &Rom, model: Model, image: Image, is_tape: bool) -> Result<Self, Fault> {
        let mut driver = Driver::boot(rom, model)?;
        driver.start(&image)?;
        let source = Arc::new(Source {
            rom: rom.clone(),
            model,
            image,
            is_tape,
        });
        Ok(Self::on(driver, source))
    }

    fn on(driver: Driver, source: Arc<Source>) -> Self {
        Self {
            driver,
            source,
            first_move: Arc::default(),
        }
    }

    /// The same listing on a machine that has yet to load it, as its owner did: the K cursor,
    /// `LOAD ""` typed by hand, and the tape's signal, at about 25 seconds a kilobyte. It then
    /// starts itself, and gives the same events.
    ///
    /// # Errors
    ///
    /// If its tape would not start itself.
    pub fn on_cassette(&self) -> Result<Self, Fault> {
        if self.autostart().is_none() {
            return Err(Fault::Machine("its tape would not start itself".into()));
        }
        let source = Arc::clone(&self.source);
        let mut driver = Driver::boot(&source.rom, source.model)?;
        driver.load_by_hand(&source.image);
        Ok(Self::on(driver, source))
    }

    /// A new game, in which the first RAND that reads the frame counter will leave `seed` in SEED.
    pub fn start(&self, seed: u16) -> EmulatorEngine {
        EmulatorEngine::from_driver(self.driver.clone(), seed)
    }

    /// A new game with a record's seed, board and score. The answers are not given to it.
    ///
    /// The board and the score are written into A(), S and T when the first INPUT waits.
    pub fn start_record(&self, record: &Record) -> EmulatorEngine {
        let mut engine = self.start(record.seed);
        engine.start_from(StartingPosition::of(record));
        engine
    }

    /// The same game after its first answer, from a snapshot, if that is `Y` and the listing allows
    /// it. The next event is the question that follows, and the screen shows the usual board until
    /// the program draws it again.
    pub(crate) fn start_at_first_move(&self, record: &Record) -> Option<EmulatorEngine> {
        const ANY_SEED: u16 = 1982;
        record.answers.first().filter(|it| it.as_str() == "Y")?;
        let take_snapshot = || self.start(ANY_SEED).at_first_move(ANY_SEED);
        let mut engine = self.first_move.get_or_init(take_snapshot).clone()?;
        engine.set_seed(record.seed);
        engine.start_from(StartingPosition::of(record));
        Some(engine)
    }

    pub(crate) fn model(&self) -> Model {
        self.source.model
    }

    /// The tokenised program.
    pub fn program(&self) -> &[u8] {
        self.source.image.program()
    }

    pub(crate) fn autostart(&self) -> Option<u16> {
        self.source.image.autostart()
    }

    /// Loads another program in the same way. If this one came from a tape, the other gets its
    /// variables and its screen, and starts at `autostart` or the first line after.
    pub(crate) fn with_program(
        &self,
        program: &[u8],
        autostart: Option<u16>,
    ) -> Result<Self, Fault> {
        let Source {
            rom,
            model,
            image,
            is_tape,
        } = &*self.source;
        if *is_tape {
            Self::load(rom, *model, spliced(image, program, autostart)?, true)
        } else {
            Self::new(rom, *model, program)
        }
    }
}

/// The image that a program's own SAVE would make, but for its variables.
fn self_starting(program: &[u8]) -> Result<Image, Fault> {
    let saves = |line: &Line| statement::holds(line, &[keyword::SAVE]);
    let after_save = Lines::of(program).skip_while(|line| !saves(line)).nth(1);
    Image::from_program(program, after_save.map(|line| line.number())).map_err(unloadable)
}

/// An image with another program in it, and all that lay above the program moved to suit.
fn spliced(image: &Image, program: &[u8], autostart: Option<u16>) -> Result<Image, Fault> {
    use crate::sysvar::{D_FILE, DF_CC, E_LINE, NXTLIN, PROGRAM, STKBOT, STKEND, VARS};

    let mut bytes = image.bytes().to_vec();
    // A tape may end before its program would begin.
    bytes.resize(bytes.len().max(Image::PROGRAM), 0);
    let old = Image::PROGRAM..Image::PROGRAM + image.program().len();
    let growth = program.len().wrapping_sub(old.len()) as u16;
    bytes.splice(old, program.iter().copied());
    let mut adjust = |variable: u16, change: &dyn Fn(u16) -> u16| {
        let word = &mut bytes[usize::from(variable - Image::ORIGIN)..][..2];
        word.copy_from_slice(&change(u16::from_le_bytes([word[0], word[1]])).to_le_bytes());
    };
    for pointer in [D_FILE, DF_CC, VARS, E_LINE, STKBOT, STKEND] {
        adjust(pointer, &|address| address.wrapping_add(growth));
    }
    let first = Lines::of(program).find(|it| autostart.is_some_and(|line| it.number() >= line));
    let first = first.map_or(program.len(), |line| line.offset());
    adjust(NXTLIN, &|_| PROGRAM.wrapping_add(first as u16));
    Image::parse(&bytes).map_err(unloadable)
}

fn unloadable(error: zx81::tape::Error) -> Fault {
    Fault::Machine(error.to_string())
}
