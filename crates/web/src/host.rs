//! A tab of the browser, as the app's host.

use std::cell::{Cell, RefCell};
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use draughts_app::assets::Assets;
use draughts_app::firmware::{Computer, Firmware};
use draughts_app::search::{Question, Reply, Searcher};
use draughts_app::store::{Date, ROM, Store};
use draughts_app::ui::Key;
use draughts_app::{Document, Host, Remedy};
use zx81::Model;

use crate::browser::Browser;
use crate::{ASSETS, json, keys};

pub(crate) struct Tab {
    pub(crate) browser: Browser,
    /// A ROM that the visitor has given, if it could not be stored.
    unstored_rom: RefCell<Option<Firmware>>,
    /// Whether a machine may be running on the stored ROM.
    uses_stored_rom: Cell<bool>,
}

impl Tab {
    pub(crate) fn new(browser: Browser) -> Self {
        Self {
            browser,
            unstored_rom: RefCell::default(),
            uses_stored_rom: Cell::new(false),
        }
    }

    /// Says, once, that the stored ROM has been deleted while it was in use.
    pub(crate) fn has_lost_its_rom(&self) -> bool {
        self.browser.content(Path::new(ROM)).is_none() && self.uses_stored_rom.take()
    }
}

impl Host for Tab {
    fn assets(&self) -> &'static Assets {
        &ASSETS
    }

    fn computer(&self) -> Result<Computer> {
        let (unstored, path) = (self.unstored_rom.borrow().clone(), Path::new(ROM));
        let firmware = match (unstored, self.browser.content(path)) {
            (Some(firmware), _) => firmware,
            (None, Some(image)) => {
                self.uses_stored_rom.set(true);
                Firmware::new(&ASSETS, path, &image)?
            }
            (None, None) => Firmware::built_in(&ASSETS)?,
        };
        let model = Model::Ts1000;
        Ok(Computer { firmware, model })
    }

    fn install(&self, firmware: Firmware) -> Result<()> {
        let stored = self.browser.write(Path::new(ROM), firmware.rom.bytes());
        self.unstored_rom
            .replace(stored.is_err().then_some(firmware));
        stored
    }

    fn seed(&self) -> u64 {
        self.browser.random()
    }

    fn now(&self) -> Duration {
        Duration::from_secs_f64(self.browser.milliseconds() / 1000.0)
    }

    fn today(&self) -> Option<Date> {
        self.browser.time_of(None).map(|(date, ..)| date)
    }

    fn store(&self) -> &dyn Store {
        &self.browser
    }

    fn searcher(&self) -> Box<dyn Searcher> {
        Box::new(WorkerSearcher {
            browser: self.browser.clone(),
            ticket: None,
        })
    }

    fn advice(&self, remedy: &Remedy) -> Option<String> {
        let advice = match (remedy, self.browser.is_touch_only()) {
            (Remedy::GiveOriginalRom, false) => "if you have a copy, drop it on this page",
            (Remedy::GiveOriginalRom, true) => "if you have a copy, use \"Open a file\" below",
            (Remedy::GiveListing, false) => "you can also paste a whole listing into this page",
            (Remedy::GiveListing, true) => "you can also use \"Paste a listing\" below",
            (Remedy::ChooseProgram, _) => "LOAD \"\" plays the next one",
            (Remedy::ChooseStart, _) => "to start at another line, use GOTO",
            (Remedy::StartByRun, _) => "try R (RUN) and then Enter",
            (Remedy::NameListing, _) => "only the desktop program can be given one",
            _ => return None,
        };
        Some(advice.into())
    }

    fn has_key(&self, key: Key) -> bool {
        keys::is_given(key) && !self.browser.is_touch_only()
    }

    fn download(&self, document: &Document) -> bool {
        self.browser.download(&document.name, &document.bytes);
        true
    }
}

/// The computer's thinking, in a worker so that the page stays responsive.
struct WorkerSearcher {
    browser: Browser,
    /// A worker cannot be interrupted, so the reply to a dropped question is never collected.
    ticket: Option<u32>,
}

impl Searcher for WorkerSearcher {
    fn ask(&mut self, question: Question) {
        self.ticket = Some(self.browser.ask(&json(&question)));
    }

    fn poll(&mut self) -> Option<Reply> {
        let reply = self.browser.reply(self.ticket?)?;
        self.ticket = None;
        Some(serde_json::from_str(&reply).unwrap_or_default())
    }

    fn cancel(&mut self) {
        self.ticket = None;
    }
}
