//! The machine, with its tapes, its script and what there is to tell of it.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, anyhow};
use draughts_harness::basic::Dialect;
use draughts_harness::driver::{Driver, Signal};
use zx81::tape::{Format, Image, Lines};
use zx81::{CLOCK_HZ, Cassette, Lack};

use super::deck::{Deck, Served};
use super::script::Script;
use super::typed::{TypedLines, is_at_editor};
use super::words;
use crate::host::Host;
use crate::{load, text};

/// So much time spent on tapes does not count against the time limit: one side of a C60.
const FREE_TAPE_TIME: u64 = 30 * 60 * CLOCK_HZ;
/// On leaving, a SAVE and queued keys are given this long to finish. No SAVE takes longer.
const FINISHING_TIME: u64 = 600 * CLOCK_HZ;
/// T-states between two looks at the machine while they do. No line is typed in less.
const GLANCE: u64 = CLOCK_HZ / 100;

/// Which program to run, and how to begin it.
pub struct Program<'a> {
    /// A listing or a tape.
    pub path: &'a Path,
    /// How a listing is written, if the user has said.
    pub dialect: Option<Dialect>,
    /// Which program of a tape, if the user has said.
    pub number: Option<NonZeroUsize>,
    /// How to begin, if the user has said.
    pub beginning: Option<Beginning>,
}

/// A way to begin other than the program's own.
#[derive(Clone, Copy)]
pub enum Beginning {
    /// As GOTO this line would.
    Line(u16),
    /// Not at all.
    Stopped,
}

/// The machine, and what it has been given to run.
pub struct Session {
    host: Rc<dyn Host>,
    /// The file that it came from, if any.
    pub(super) name: Option<String>,
    /// The machine.
    pub driver: Driver,
    /// What is left of the script.
    pub script: Script,
    fresh: (Driver, Script),
    /// T-states spent on tapes.
    tape_time: u64,
    deck: Deck,
    typed: TypedLines,
    /// The lacks that have been told of since the latest command.
    told: Vec<Lack>,
    /// What was told last, unless a command has been given since.
    news: Option<String>,
    /// Whether the command that started the program is over.
    has_rested: bool,
}

impl Session {
    /// A machine at its K cursor.
    pub fn empty(host: &Rc<dyn Host>) -> Result<Self> {
        Self::new(host, None, Script::default(), None)
    }

    /// A machine that is about to run a program, if one is given, and that saves to a folder.
    pub fn new(
        host: &Rc<dyn Host>,
        program: Option<&Program>,
        script: Script,
        save_to: Option<PathBuf>,
    ) -> Result<Self> {
        let read = |it: &Program| load::program(&**host, it.path, it.dialect, it.number);
        let tape = program.map(read).transpose()?;
        let computer = host.computer()?;
        let mut driver = Driver::boot(&computer.firmware.rom, computer.model)
            .with_context(|| format!("cannot start {}", computer.firmware.origin()))?;
        let mut deck = Deck::new(save_to);
        let mut note = None;
        if let Some((program, tape)) = program.zip(tape) {
            let (file, firmware) = (program.path.display(), &computer.firmware);
            note = begin(&mut driver, tape.image(), program.beginning)
                .with_context(|| format!("cannot run {file} on the {firmware}"))?;
            if Format::of_path(program.path).is_some() {
                deck.insert(program.path, program.number.map_or(1, NonZeroUsize::get));
            }
        }
        if let Some(seed) = script.seed {
            driver.set_seed_after_rand(seed);
        }
        let name = program.and_then(|it| it.path.file_name());
        let mut session = Self {
            host: Rc::clone(host),
            name: name.map(|name| name.display().to_string()),
            fresh: (driver.clone(), script.clone()),
            driver,
            script,
            tape_time: 0,
            deck,
            typed: TypedLines::default(),
            told: Vec::new(),
            news: None,
            has_rested: program.is_none(),
        };
        session.typed.look(&session.driver);
        session.tell(note);
        Ok(session)
    }

    pub(super) fn clock(&self) -> u64 {
        self.driver.machine().clock()
    }

    /// T-states until time is up.
    pub fn time_left(&self) -> u64 {
        let spent = self.clock() - self.fresh.0.machine().clock();
        let allowed = self
            .script
            .seconds
            .map_or(u64::MAX, |it| (it * CLOCK_HZ as f64) as u64);
        allowed.saturating_sub(spent - self.tape_time.min(FREE_TAPE_TIME))
    }

    /// Runs for `t_states`, or until the next signal or the time limit.
    pub fn run(&mut self, t_states: u64) {
        self.advance(Driver::run, t_states.min(self.time_left()));
    }

    /// As [`Self::run`], but stops as a BASIC line begins, and says whether one did.
    pub(super) fn run_to_line(&mut self, t_states: u64) -> bool {
        let signal = self.advance(Driver::run_to_line, t_states.min(self.time_left()));
        matches!(signal, Some(Signal::Line(_)))
    }

    /// The latest news, after any word of what the program lacks, which matters for longer.
    pub(super) fn news(&self) -> Option<String> {
        let lack = self.told.first().map(|&it| words::lack(it));
        let latest = self.news.as_ref().filter(|&it| Some(it) != lack.as_ref());
        let both = lack
            .iter()
            .chain(latest)
            .map(|it| text::sentence(&anyhow!("{it}")));
        both.reduce(|first, second| format!("{first} {second}"))
    }

    /// Goes back to the start, unless that would lose typed lines.
    pub(super) fn start_again(&mut self) {
        self.finish();
        (self.told, self.news, self.has_rested) = (Vec::new(), None, self.name.is_none());
        match self.typed.keep(&*self.host, &self.deck.folder) {
            Ok(kept) => self.tell(kept),
            Err(error) => return self.tell(Some(format!("{error:#}"))),
        }
        (self.driver, self.script) = self.fresh.clone();
        self.driver.machine_mut().set_television(true);
        self.tape_time = 0;
        self.deck.rewind();
        self.typed.interrupt();
        self.typed.look(&self.driver);
    }

    /// Keeps any typed lines. Fails if they, or a SAVE, could not be written.
    pub fn close(&mut self) -> Result<()> {
        self.finish();
        let kept = self.typed.keep(&*self.host, &self.deck.folder)?;
        self.tell(kept);
        self.deck.close()
    }

    /// Lets the keys that were struck go in, and a SAVE that has begun run to its end.
    fn finish(&mut self) {
        let end = self.clock() + FINISHING_TIME;
        self.driver.hold_keys(&[]);
        while self.clock() < end && is_at_editor(&self.driver) && !self.driver.is_idle() {
            self.advance(Driver::run, GLANCE);
        }
        while self.clock() < end && self.driver.is_saving() {
            self.advance(Driver::run, GLANCE);
        }
    }

    fn advance(
        &mut self,
        run: fn(&mut Driver, u64) -> Option<Signal>,
        t_states: u64,
    ) -> Option<Signal> {
        let (began, was_at_editor) = (self.clock(), is_at_editor(&self.driver));
        let signal = run(&mut self.driver, t_states);
        if signal.is_some() {
            self.typed.interrupt();
        }
        self.typed.look(&self.driver);
        if was_at_editor && (signal.is_some() || !is_at_editor(&self.driver)) {
            self.told.clear();
            self.news.take_if(|_| self.has_rested);
        }
        self.tell_lacks(signal);
        if let Some(Signal::Report(_) | Signal::Prompt) = signal {
            self.has_rested = true;
            self.driver.machine_mut().forget_lacks();
        }
        if signal == Some(Signal::Input) {
            self.script.answer(&mut self.driver);
        }
        self.serve_tapes();
        if self.driver.is_saving() || self.driver.machine().cassette() == Cassette::Loading {
            self.tape_time += self.clock() - began;
        }
        signal
    }

    fn serve_tapes(&mut self) {
        while let Some(served) = self.deck.serve(&*self.host, &mut self.driver) {
            let news = match served {
                Served::Saved(news) => {
                    self.typed.mark_saved();
                    news
                }
                Served::Playing(news) => match self.typed.keep(&*self.host, &self.deck.folder) {
                    Ok(None) => news,
                    Ok(Some(kept)) => format!("{news}, and {kept}"),
                    Err(error) => format!("{news}, and {error:#}"),
                },
                Served::Failed(news) => news,
            };
            self.tell(Some(news));
        }
    }

    fn tell_lacks(&mut self, signal: Option<Signal>) {
        for lack in self.driver.machine().lacks() {
            if !self.told.contains(&lack) {
                self.told.push(lack);
                self.tell(Some(words::lack(lack)));
            }
        }
        if let Some(Signal::Report(report)) = signal
            && report.needs_original_rom()
            && !self.told.iter().any(words::explains_report)
        {
            self.tell(Some(words::lost_call(report.line)));
        }
    }

    fn tell(&mut self, news: Option<String>) {
        if let Some(news) = news {
            self.host.note(&news);
            self.news = Some(news);
        }
    }
}

/// Starts an image, and gives a note if that was not in the way that the user might expect.
fn begin(
    driver: &mut Driver,
    image: &Image,
    beginning: Option<Beginning>,
) -> Result<Option<String>> {
    match beginning {
        Some(Beginning::Line(line)) => driver.start_at(image, line)?,
        Some(Beginning::Stopped) => driver.load(image)?,
        None if image.autostart().is_none() && !image.variables().is_empty() => {
            let line = Lines::of(image.program())
                .next()
                .map_or(1, |it| it.number().min(1));
            driver.start_at(image, line)?;
            return Ok(Some(format!(
                "the tape has saved variables, which RUN would clear, so it is started by \
                 GOTO {line}; --start chooses another line"
            )));
        }
        None => driver.start(image)?,
    }
    Ok(None)
}
