//! A tab of the browser, as the app's host.

use std::cell::RefCell;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use draughts_app::firmware::{Computer, Firmware};
use draughts_app::host::{Assets, Host, Searcher, Store};
use zx81::Model;

use crate::ASSETS;
use crate::browser::Browser;
use crate::searcher::WorkerSearcher;
use crate::store::{Files, ROM};

pub(crate) struct Tab {
    pub(crate) browser: Browser,
    pub(crate) files: Files,
    /// Only those about a file that is being opened are shown. The rest are in the status line.
    pub(crate) notes: RefCell<Vec<String>>,
}

impl Tab {
    pub(crate) fn new(browser: Browser) -> Self {
        Self {
            files: Files::new(browser.clone()),
            notes: RefCell::default(),
            browser,
        }
    }
}

impl Host for Tab {
    fn assets(&self) -> &'static Assets {
        &ASSETS
    }

    fn computer(&self) -> Result<Computer> {
        let firmware = match self.files.content(Path::new(ROM)) {
            Some(_) => Firmware::read(self, Path::new(ROM))?,
            None => Firmware::built_in(self)?,
        };
        let model = Model::Ts1000;
        Ok(Computer { firmware, model })
    }

    fn seed(&self) -> u64 {
        self.browser.random()
    }

    fn now(&self) -> Duration {
        Duration::from_secs_f64(self.browser.milliseconds() / 1000.0)
    }

    fn today(&self) -> Option<(i16, i8, i8)> {
        let [year, month, day] = self.browser.today().try_into().ok()?;
        Some((year, month as i8, day as i8))
    }

    fn store(&self) -> &dyn Store {
        &self.files
    }

    fn searcher(&self) -> Box<dyn Searcher> {
        Box::new(WorkerSearcher::new(self.browser.clone()))
    }

    fn note(&self, message: &str) {
        self.notes.borrow_mut().push(message.into());
    }
}
