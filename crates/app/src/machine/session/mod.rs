//! The machine, with its tapes, its script and its notices.

mod tapes;

use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result};
use draughts_harness::driver::{Driver, Report, Signal};
use zx81::{CLOCK_HZ, Cassette, Lack};

pub(super) use self::tapes::State;
use super::deck::{Deck, Source};
use super::folder::UNSAVED;
use super::program::{Program, begin};
use super::script::Script;
use super::typed::{TypedLines, is_at_editor};
use super::words;
use crate::host::Host;
use crate::kind::Kind;
use crate::notice::Notice;
use crate::saving::{Saver, Subject};

/// So much time spent on tapes does not count against the time limit: one side of a C60.
const FREE_TAPE_TIME: u64 = 30 * 60 * CLOCK_HZ;
/// On leaving, a SAVE and queued keys are given this long to finish. No SAVE takes longer.
const FINISHING_TIME: u64 = 600 * CLOCK_HZ;
/// T-states between two looks at the machine while they do. No line is typed in less.
const GLANCE: u64 = CLOCK_HZ / 100;

/// The machine, and what it has been given to run.
pub struct Session {
    host: Rc<dyn Host>,
    program: Option<Program>,
    /// Where that program's file is stored.
    given: Saver,
    driver: Driver,
    /// What is left of the script.
    script: Script,
    fresh: (Driver, Script),
    /// The clock when the machine was last started.
    began: u64,
    /// T-states spent on tapes.
    tape_time: u64,
    deck: Deck,
    typed: TypedLines,
    /// What was loaded or saved last, since the machine was started.
    source: Option<Source>,
    /// Whether the editor has yet to be in charge since a tape was loaded.
    is_running_loaded: bool,
    /// Whether the user has been told that starting again would lose typed lines.
    was_warned: bool,
    /// The lacks that have been reported since the latest command.
    told: Vec<Lack>,
    /// The latest notice, unless a command has been given since.
    news: Option<Notice>,
    /// Every notice so far.
    log: Vec<Notice>,
    /// Whether the command that started the program is over.
    has_rested: bool,
}

impl Session {
    /// A machine that is about to run a program, if one is given, and that saves to a folder.
    pub fn new(
        host: &Rc<dyn Host>,
        program: Option<Program>,
        script: Script,
        save_to: Option<PathBuf>,
    ) -> Result<Self> {
        let computer = host.computer()?;
        let mut driver = computer.boot()?;
        let (mut note, mut given) = (None, Saver::new(Kind::Tape));
        if let Some(program) = &program {
            let name = &program.file.name;
            let cannot_run = || format!("cannot run {name} on the {}", computer.firmware);
            note =
                begin(&mut driver, &program.image, program.beginning).with_context(cannot_run)?;
            given = Saver::new(program.file.kind);
            given.open(host.store(), &program.file, Subject::Named(name.clone()));
        }
        if let Some(seed) = script.seed {
            driver.set_seed_after_rand(seed);
        }
        let deck = Deck::new(save_to, program.as_ref());
        let mut session = Self {
            host: Rc::clone(host),
            given,
            typed: TypedLines::new(&deck.folder),
            deck,
            has_rested: program.is_none(),
            program,
            fresh: (driver.clone(), script.clone()),
            began: driver.machine().clock(),
            driver,
            script,
            tape_time: 0,
            source: None,
            is_running_loaded: false,
            was_warned: false,
            told: Vec::new(),
            news: None,
            log: Vec::new(),
        };
        session.look_for_typing();
        session.tell(note);
        Ok(session)
    }

    /// The machine.
    pub fn driver(&self) -> &Driver {
        &self.driver
    }

    /// The machine, to press its keys or switch on its television.
    pub fn driver_mut(&mut self) -> &mut Driver {
        &mut self.driver
    }

    /// What is left of the script.
    pub fn script(&self) -> &Script {
        &self.script
    }

    /// Every notice so far, oldest first.
    pub fn log(&self) -> &[Notice] {
        &self.log
    }

    /// The name of the program's file.
    pub(super) fn title(&self) -> Option<String> {
        Some(self.program.as_ref()?.file.short_name())
    }

    pub(super) fn clock(&self) -> u64 {
        self.driver.machine().clock()
    }

    /// T-states until time is up.
    pub fn time_left(&self) -> u64 {
        let spent = self.clock() - self.began;
        let allowed =
            (self.script.seconds).map_or(u64::MAX, |seconds| (seconds * CLOCK_HZ as f64) as u64);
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

    /// What is not saved, what the program lacks, and the latest news.
    pub(super) fn notices(&self) -> Vec<Notice> {
        let savers = [&self.typed.saver, &self.deck.saver, &self.given];
        let mut notices = Vec::from_iter(savers.into_iter().flat_map(Saver::notices));
        notices.extend(
            self.told
                .iter()
                .find(|lack| !matches!(lack, Lack::Data(_)))
                .map(|&lack| words::lack(lack)),
        );
        notices.extend(self.news.clone().filter(|news| !notices.contains(news)));
        notices.extend(self.typed.displacement());
        notices
    }

    pub(super) fn has_unwritten_lines(&self) -> bool {
        self.typed.saver.cause_of_failure().is_some()
    }

    /// Goes back to the start. If that would lose typed lines, the first attempt is refused.
    pub(super) fn start_again(&mut self) -> Result<(), Notice> {
        self.restart(self.fresh.0.clone())?;
        (self.script, self.has_rested) = (self.fresh.1.clone(), self.program.is_none());
        self.deck.rewind();
        Ok(())
    }

    /// As [`Self::start_again`], with another program or none.
    pub(super) fn replace_with(&mut self, program: Option<Program>) -> Result<(), Notice> {
        self.restart(self.driver.clone())?;
        let folder = self.deck.folder.0.clone();
        let mut new = Self::new(&self.host, program, Script::default(), folder)?;
        new.news = new.news.or(self.news.take());
        std::mem::swap(&mut new.typed.saver, &mut self.typed.saver);
        std::mem::swap(&mut new.deck.saver, &mut self.deck.saver);
        *self = new;
        self.driver.machine_mut().set_television(true);
        Ok(())
    }

    fn restart(&mut self, driver: Driver) -> Result<(), Notice> {
        self.finish();
        if self.has_unwritten_lines() && !std::mem::replace(&mut self.was_warned, true) {
            return Err(
                "that would lose the lines that you typed; to go on anyway, choose it again".into(),
            );
        }
        (self.told, self.news) = (Vec::new(), self.whereabouts(self.typed.saver.path()));
        (self.source, self.is_running_loaded) = (None, false);
        (self.driver, self.tape_time, self.was_warned) = (driver, 0, false);
        self.began = self.clock();
        self.driver.machine_mut().set_television(true);
        self.typed.leave_program(&self.deck.folder);
        self.look_for_typing();
        Ok(())
    }

    /// Says where any typed lines are kept. Fails if they, or a SAVE, could not be written.
    pub fn close(&mut self) -> Result<Option<Notice>, Notice> {
        self.finish();
        // That is only a copy of what the user gave.
        let _ = self.given.close(self.host.store());
        let typed = self.typed.saver.close(self.host.store())?;
        self.deck.saver.close(self.host.store())?;
        Ok(self.whereabouts(typed.as_deref()))
    }

    /// Says that typed lines are in a file, and which LOAD takes that file, if any does.
    fn whereabouts(&self, lines: Option<&Path>) -> Option<Notice> {
        let mut note = format!("the lines that you typed are kept in {}", lines?.display());
        if self
            .deck
            .folder
            .latest_copy(self.host.store(), UNSAVED)
            .as_deref()
            == lines
        {
            note += "; LOAD \"UNSAVED\" brings them back";
        }
        Some(Notice::note(note))
    }

    /// Lets queued keys go in and a SAVE run to its end, and writes whatever has failed to be.
    fn finish(&mut self) {
        let end = self.clock() + FINISHING_TIME;
        self.driver.hold_keys(&[]);
        while self.clock() < end && is_at_editor(&self.driver) && !self.driver.is_idle() {
            self.advance(Driver::run, GLANCE);
        }
        while self.clock() < end && self.driver.is_saving() {
            self.advance(Driver::run, GLANCE);
        }
        // What still fails stays in the status line.
        let failure = self.deck.saver.failure().map(Notice::warning);
        self.news.take_if(|news| Some(&*news) == failure.as_ref());
        for saver in [&mut self.typed.saver, &mut self.deck.saver] {
            let _ = saver.close(self.host.store());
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
        self.look_for_typing();
        self.is_running_loaded &= !is_at_editor(&self.driver);
        if was_at_editor && (signal.is_some() || !is_at_editor(&self.driver)) {
            self.told.clear();
            self.news.take_if(|_| self.has_rested);
        }
        let report = match signal {
            Some(Signal::Report(report)) => Some(report),
            _ => None,
        };
        self.tell_lacks(report);
        if report.is_some_and(|report| report.code == '2') && self.is_running_from_goto() {
            self.tell(Some(words::missing_variable()));
        }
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

    fn look_for_typing(&mut self) {
        let had_file = self.typed.saver.has_begun();
        (self.typed).look(&self.driver, self.host.store(), &self.deck.folder);
        // Any news of where earlier lines are is now out of date.
        if !had_file && self.typed.displacement().is_some() {
            self.news = None;
        }
    }

    /// Whether what runs is still the program that the session itself began with a GOTO.
    fn is_running_from_goto(&self) -> bool {
        let began_so = self.program.as_ref().is_some_and(Program::starts_by_goto);
        began_so && !self.has_rested && !self.is_running_loaded
    }

    fn tell_lacks(&mut self, report: Option<Report>) {
        let refusal = report.filter(|report| report.needs_original_rom());
        let mut lacks = self.driver.machine().lacks();
        if refusal.is_some()
            && let [only] = &mut lacks[..]
        {
            *only = words::as_refused_call(*only);
        }
        for lack in lacks {
            if !self.told.contains(&lack) {
                self.told.push(lack);
                self.tell(Some(words::lack(lack)));
            }
        }
        self.tell(refusal.and_then(|report| words::unseen_call(report.line, &self.told)));
    }

    fn tell(&mut self, news: Option<Notice>) {
        if let Some(news) = news {
            self.log.push(news.clone());
            self.news = Some(news);
        }
    }
}
