//! What can go wrong on the emulator.

/// Why an engine has no next event.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    /// The program stopped at the last event, or waits for an answer that it has not been given.
    #[error("the program has stopped, or is still waiting for an answer")]
    Idle,
    /// The program ran on and on.
    #[error(
        "the program ran for {seconds} ZX81 seconds with no PAUSE, INPUT or report, and is at line {line}"
    )]
    Runaway {
        /// The BASIC line that was running.
        line: u16,
        /// How long it was given, on the ZX81's clock.
        seconds: u32,
    },
    /// The machine did not do what a ZX81 does. The text says what was expected of it.
    #[error("{0}")]
    Machine(String),
}
