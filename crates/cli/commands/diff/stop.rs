//! The flag that ends a diff's work early.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};

use anyhow::{Context, Result};

pub(super) static STOP: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// The first Ctrl-C asks for the result so far. The second does not wait for it.
pub(super) fn on_ctrl_c() -> Result<()> {
    let handler = || {
        if STOP.swap(true, Relaxed) {
            std::process::exit(130);
        }
    };
    ctrlc::set_handler(handler).context("cannot catch Ctrl-C")
}

/// Treats a request to end as Ctrl-C, so that there is time to end another port's processes.
pub(super) fn on_termination() -> Result<()> {
    #[cfg(unix)]
    for signal in [signal_hook::consts::SIGTERM, signal_hook::consts::SIGHUP] {
        signal_hook::flag::register(signal, STOP.clone()).context("cannot catch signals")?;
    }
    Ok(())
}
