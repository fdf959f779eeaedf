//! The flags that end a diff's work early.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::Instant;

use anyhow::{Context, Result};

/// Ends the games, and the search for a shorter one.
pub(super) static PLAYING: AtomicBool = AtomicBool::new(false);
/// Ends the search for the culprits.
pub(super) static BLAMING: AtomicBool = AtomicBool::new(false);

/// The first Ctrl-C asks for the result so far. The second does not wait for it.
pub(super) fn on_ctrl_c() -> Result<()> {
    let mut asked = false;
    let handler = move || {
        if std::mem::replace(&mut asked, true) {
            std::process::exit(130);
        }
        PLAYING.store(true, Relaxed);
        BLAMING.store(true, Relaxed);
    };
    ctrlc::set_handler(handler).context("cannot catch Ctrl-C")
}

pub(super) fn at(deadline: Instant, flag: &'static AtomicBool) {
    thread::spawn(move || {
        thread::sleep(deadline.saturating_duration_since(Instant::now()));
        flag.store(true, Relaxed);
    });
}
