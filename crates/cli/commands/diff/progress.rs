//! Runs a check to its end, shows how far it has got, and stops it on request.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use draughts_harness::diff::{Runner, Trouble};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::console;

/// Where there can be no bar, as in the log of a CI job, a line is printed this often.
const BETWEEN_LINES: Duration = Duration::from_secs(10);

pub(super) static STOP: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// The first Ctrl-C asks for the result so far, and the second does not wait for it. With a child
/// process, a request to end counts as the first, so that there is time to end the child.
pub(super) fn stop_on_request(has_child: bool) -> Result<()> {
    #[cfg(unix)]
    for signal in [signal_hook::consts::SIGTERM, signal_hook::consts::SIGHUP] {
        if has_child {
            signal_hook::flag::register(signal, STOP.clone()).context("cannot catch signals")?;
        }
    }
    #[cfg(not(unix))]
    let _ = has_child;
    let handler = || {
        if STOP.swap(true, Relaxed) {
            std::process::exit(130);
        }
    };
    ctrlc::set_handler(handler).context("cannot catch Ctrl-C")
}

pub(super) fn run(runner: &mut Runner) -> Result<(), Trouble> {
    let style = ProgressStyle::with_template("{bar:24} {wide_msg}").expect("it is well formed");
    let bar = ProgressBar::new(100)
        .with_style(style)
        .with_finish(ProgressFinish::AndClear);
    let mut last_line = Instant::now();
    loop {
        let progress = runner.step()?;
        let percent = progress.percent as u64;
        if progress.is_over {
            return Ok(());
        } else if io::stderr().is_terminal() {
            bar.set_position(percent);
            bar.set_message(progress.text.replace(char::is_control, " "));
        } else if last_line.elapsed() >= BETWEEN_LINES {
            console::note(format_args!("{percent}% played. {}", progress.text));
            last_line = Instant::now();
        }
    }
}
