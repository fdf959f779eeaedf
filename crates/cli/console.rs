//! The standard streams, without the panic of `println!` on a closed pipe.

use std::fmt::Display;
use std::io::{self, BufRead, Read, Write};

use anyhow::{Result, ensure};

/// In bytes. A whole game on one line is about 500.
const LONGEST_LINE: u64 = 64 << 10;

/// The next line of standard input without its ending, or `None` once there are no more.
pub(crate) fn read_line() -> Result<Option<String>> {
    let mut bytes = Vec::new();
    let length = io::stdin()
        .lock()
        .take(LONGEST_LINE + 1)
        .read_until(b'\n', &mut bytes)?;
    ensure!(
        length as u64 <= LONGEST_LINE,
        "a line is limited to {} KiB",
        LONGEST_LINE >> 10
    );
    let line = String::from_utf8_lossy(&bytes);
    Ok((length > 0).then(|| {
        line.trim_start_matches('\u{feff}')
            .trim_end_matches(['\r', '\n'])
            .to_owned()
    }))
}

/// Writes a result, and a newline, to standard output.
pub(crate) fn say(result: impl Display) -> io::Result<()> {
    writeln!(io::stdout().lock(), "{result}")
}

/// Tells the user something that is not the result.
pub(crate) fn note(message: impl Display) {
    complain("note", message);
}

pub(crate) fn error(message: impl Display) {
    complain("error", message);
}

fn complain(kind: &str, message: impl Display) {
    // If standard error is gone there is nowhere left to say so.
    let _ = writeln!(io::stderr().lock(), "{kind}: {message}");
}

/// Whether the reader of our output has gone away, as `head` does.
pub(crate) fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .chain()
        .filter_map(|cause| cause.downcast_ref::<io::Error>())
        .any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
