//! Standard output and standard error, without the panic of `println!` on a closed pipe.

use std::fmt::Display;
use std::io::{self, Write};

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
