//! The desktop, as the app's host.

use std::cell::OnceCell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::Result;
use draughts_app::assets::Assets;
use draughts_app::firmware::Computer;
use draughts_app::search::Searcher;
use draughts_app::store::{Date, Store};
use draughts_app::{Host, Remedy};

use crate::console;
use crate::load::MachineArgs;
use crate::searcher::ThreadSearcher;
use crate::store::Files;

/// Built into the binary, so that it runs from anywhere.
static ASSETS: Assets = Assets {
    firmware: include_bytes!("../../roms/builtin.rom"),
    original: include_str!("../../listings/draughts.bas"),
    repaired: include_str!("../../listings/draughts-repaired.bas"),
    tape: include_bytes!("../../listings/draughts.p"),
};

pub(crate) struct Desktop {
    pub(crate) files: Files,
    machine: MachineArgs,
    /// Read when it is first wanted, so that a bad ROM does not keep anyone from the port.
    computer: OnceCell<Computer>,
    started: Instant,
}

impl Desktop {
    pub(crate) fn new(machine: &MachineArgs) -> Rc<Self> {
        Rc::new(Self {
            files: Files::default(),
            machine: machine.clone(),
            computer: OnceCell::new(),
            started: Instant::now(),
        })
    }

    /// The handle that sessions keep.
    pub(crate) fn shared(self: &Rc<Self>) -> Rc<dyn Host> {
        self.clone()
    }
}

impl Host for Desktop {
    fn assets(&self) -> &'static Assets {
        &ASSETS
    }

    fn computer(&self) -> Result<Computer> {
        let computer = self.computer.get().cloned();
        let computer = computer.map_or_else(|| self.machine.computer(self), Ok)?;
        Ok(self.computer.get_or_init(|| computer).clone())
    }

    fn seed(&self) -> u64 {
        fastrand::u64(..)
    }

    fn now(&self) -> Duration {
        self.started.elapsed()
    }

    fn today(&self) -> Option<Date> {
        let now = jiff::Zoned::now();
        Some((now.year(), now.month(), now.day()))
    }

    fn store(&self) -> &dyn Store {
        &self.files
    }

    fn searcher(&self) -> Box<dyn Searcher> {
        Box::new(ThreadSearcher::default())
    }

    fn advice(&self, remedy: &Remedy) -> Option<String> {
        console::advice(remedy)
    }
}
