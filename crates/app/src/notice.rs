//! What the user is told. Notices are returned to the host, which decides how to show them.

use std::fmt;
use std::path::PathBuf;

use draughts_harness::basic::Choice;

/// One message. It displays as its text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    /// How much it matters.
    pub severity: Severity,
    /// The message. It names no command, flag or key, since hosts differ in those.
    pub text: String,
    /// What the user can do about it.
    pub remedy: Option<Remedy>,
    /// Lines to show in a fixed-width font, such as a listing's errors with their marks.
    pub details: Vec<String>,
}

/// How much a [`Notice`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// Worth knowing.
    Note,
    /// Something is not as the user would expect.
    Warning,
    /// What the user asked for was not done.
    Error,
}

/// Something that the user can do. Each host words it in [`Host::advice`](crate::Host::advice).
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remedy {
    /// Give an image of the original ROM.
    GiveOriginalRom,
    /// Choose another of a tape's programs.
    ChooseProgram,
    /// Choose the line at which a program starts.
    ChooseStart,
    /// Start a program by RUN.
    StartByRun,
    /// Say in which of two ways a listing is to be read.
    NameDialect([Choice; 2]),
    /// Give a whole listing as text, instead of typing it on the ZX81.
    GiveListing,
    /// List every illegal record of a PDN file.
    CheckPdn,
    /// Give the changed listing that a game was played on.
    NameListing,
    /// Carry on the 1980s game in this file.
    ResumeRecord(PathBuf),
    /// Open the game of checkers in this file.
    OpenPdn(PathBuf),
}

impl Notice {
    fn new(severity: Severity, text: impl fmt::Display) -> Self {
        Self {
            severity,
            text: text.to_string(),
            remedy: None,
            details: Vec::new(),
        }
    }

    /// A [`Severity::Note`].
    pub fn note(text: impl fmt::Display) -> Self {
        Self::new(Severity::Note, text)
    }

    /// A [`Severity::Warning`].
    pub fn warning(text: impl fmt::Display) -> Self {
        Self::new(Severity::Warning, text)
    }

    /// A [`Severity::Error`].
    pub fn error(text: impl fmt::Display) -> Self {
        Self::new(Severity::Error, text)
    }

    /// Adds a remedy.
    pub fn with(mut self, remedy: Remedy) -> Self {
        self.remedy = Some(remedy);
        self
    }

    /// The text, followed by a host's advice on the remedy.
    pub fn advised(&self, advice: impl FnOnce(&Remedy) -> Option<String>) -> String {
        match self.remedy.as_ref().and_then(advice) {
            Some(advice) if self.text.ends_with('?') => format!("{self} To answer, {advice}"),
            Some(advice) => format!("{self}; {advice}"),
            None => self.text.clone(),
        }
    }
}

/// Refuses a request with a reason, unless it is allowed.
pub(crate) fn require(is_allowed: bool, reason: &str) -> Result<(), Notice> {
    is_allowed.then_some(()).ok_or_else(|| reason.into())
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl std::error::Error for Notice {}

impl From<&str> for Notice {
    fn from(reason: &str) -> Self {
        Self::error(reason)
    }
}

/// The error with all its causes. If one of them is a notice, its remedy and details are kept.
impl From<anyhow::Error> for Notice {
    fn from(error: anyhow::Error) -> Self {
        let text = format!("{error:#}");
        match error.downcast() {
            Ok(cause) => Self { text, ..cause },
            Err(_) => Self::error(text),
        }
    }
}
