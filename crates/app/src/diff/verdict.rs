//! The first line of what a diff has to say.

use draughts_harness::diff::{Field, Outcome};

/// The fields that can be left out of a comparison, by the names that a trace gives them.
pub const IGNORABLE: [(&str, Field); 3] = [
    ("screen", Field::Screen),
    ("seed", Field::Seed),
    ("line", Field::Line),
];

/// What is compared.
#[derive(Clone, Default)]
pub struct Comparison {
    /// Whether a second listing takes the port's place.
    pub of_two_listings: bool,
    /// The names of the fields that are left out.
    pub ignored: Vec<&'static str>,
}

impl Comparison {
    /// What to call each side, in a word.
    pub fn sides(&self) -> [&'static str; 2] {
        match self.of_two_listings {
            true => ["reference", "listing"],
            false => ["port", "emulator"],
        }
    }

    fn both(&self) -> &'static str {
        match self.of_two_listings {
            true => "The two listings",
            false => "The port and the emulator",
        }
    }

    fn ignoring(&self) -> String {
        match self.ignored.is_empty() {
            true => String::new(),
            false => format!(", ignoring {}", self.ignored.join(" and ")),
        }
    }

    /// The verdict on a run that found no difference, and was to have `planned` games.
    pub fn agreement(&self, outcome: &Outcome, planned: usize) -> String {
        let is_short = outcome.games < planned;
        let games = match is_short {
            true => format!("{} of {}", outcome.games, counted(planned, "game")),
            false => counted(outcome.games, "game"),
        };
        let tally = format!(
            "{games}, {}{}",
            counted(outcome.events, "event"),
            self.ignoring()
        );
        let mut verdict = match outcome.stopped {
            true => format!("Interrupted, with no difference so far: {tally}."),
            false => format!("{} agree: {tally}.", self.both()),
        };
        if is_short && !outcome.stopped {
            verdict += " There was no time for the rest.";
        }
        if !outcome.untested.is_empty() {
            let lines = counted(outcome.untested.len(), "changed line");
            verdict += &format!(" But {lines} went untested.");
        }
        verdict
    }

    /// The verdict on a game that differs. `place` is such as `in game 3`.
    pub fn disagreement(&self, place: &str) -> String {
        format!("{} differ {place}{}.", self.both(), self.ignoring())
    }
}

/// Such as `1 game` or `20 games`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
