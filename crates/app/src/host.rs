//! What the app needs from the world outside it.

use std::time::Duration;

use anyhow::{Result, bail};

use crate::assets::Assets;
use crate::document::Document;
use crate::firmware::{Computer, Firmware};
use crate::notice::Remedy;
use crate::search::Searcher;
use crate::store::{Date, Store};
use crate::ui::Key;

/// A desktop, a browser or a test.
pub trait Host {
    /// The files that are built into the program.
    fn assets(&self) -> &'static Assets;

    /// The machine that the user has chosen to emulate.
    fn computer(&self) -> Result<Computer>;

    /// Uses a ROM from now on, and stores it. If storing fails, it is still used for this visit.
    fn install(&self, _firmware: Firmware) -> Result<()> {
        bail!("a ROM cannot be installed from here")
    }

    /// A new random number.
    fn seed(&self) -> u64;

    /// The time since any fixed moment. It only limits a burst of work: games are timed by ticks.
    fn now(&self) -> Duration;

    /// The date where the user is, if the host knows it.
    fn today(&self) -> Option<Date> {
        None
    }

    /// Where games and settings are kept.
    fn store(&self) -> &dyn Store;

    /// A new searcher, which works away from the thread that draws.
    fn searcher(&self) -> Box<dyn Searcher>;

    /// How to apply a remedy on this host, as a clause, if there is a way.
    fn advice(&self, remedy: &Remedy) -> Option<String>;

    /// Whether the host passes a key on. Controls and help name only those that it does.
    fn has_key(&self, _key: Key) -> bool {
        true
    }

    /// Gives the user a copy of a tape that SAVE has made, and says whether it did.
    fn download(&self, _document: &Document) -> bool {
        false
    }
}
