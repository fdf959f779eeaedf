//! The first line of what a diff has to say.

use draughts_harness::diff::{Field, Lockstep, Outcome};
pub use draughts_harness::words::counted;
use draughts_port::Edition;

/// What can be left out of a comparison, by the name that a trace gives it.
pub const IGNORABLE: [(&str, Field); 4] = [
    ("screen", Field::Screen),
    ("seed", Field::Seed),
    ("line", Field::Line),
    ("pause", Field::Pause),
];

/// What is compared.
#[derive(Clone, Default)]
pub struct Comparison {
    /// Whether a second listing takes the port's place.
    of_two_listings: bool,
    /// The names of what the user asked to leave out.
    ignored: Vec<&'static str>,
    /// The names of the other fields that another port's traces came without.
    lacking: Vec<&'static str>,
}

impl Comparison {
    /// Takes whether a second listing is in the port's place, and names from [`IGNORABLE`].
    pub fn new(of_two_listings: bool, ignored: Vec<&'static str>) -> Self {
        Self {
            of_two_listings,
            ignored,
            lacking: Vec::new(),
        }
    }

    /// The same, without the fields that a run's traces lacked.
    pub fn after(&self, outcome: &Outcome) -> Self {
        let lacks =
            |&(name, field): &(&str, Field)| outcome.lacked(field) && !self.ignored.contains(&name);
        let lacking = IGNORABLE.into_iter().filter(lacks).map(|(name, _)| name);
        Self {
            lacking: lacking.collect(),
            ..self.clone()
        }
    }

    /// The names of all that is not compared.
    pub fn left_out(&self) -> Vec<&'static str> {
        [&self.ignored[..], &self.lacking].concat()
    }

    /// The names of the fields that another port did not give.
    pub fn lacking(&self) -> &[&'static str] {
        &self.lacking
    }

    /// What the user asked to leave out.
    pub fn fields(&self) -> impl Iterator<Item = Field> {
        let asked = (IGNORABLE.into_iter()).filter(|(name, _)| self.ignored.contains(name));
        asked.map(|(_, field)| field)
    }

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

    /// Ends the verdict's first sentence, and says what was not compared.
    fn caveats(&self) -> String {
        let mut text: String = match self.ignored.is_empty() {
            true => ".".into(),
            false => format!(", ignoring {}.", self.ignored.join(" and ")),
        };
        if !self.lacking.is_empty() {
            let names: String = self.lacking.join(", ");
            text += &format!(" Not compared, because the port's trace leaves it out: {names}.");
        }
        text
    }

    /// The verdict on a run that found no difference.
    pub fn agreement(&self, outcome: &Outcome) -> String {
        let tally: String = tally(outcome) + &self.caveats();
        let mut verdict = match outcome.stopped {
            true => format!("Interrupted, with no difference so far: {tally}"),
            false => format!("{} agree: {tally}", self.both()),
        };
        if !outcome.untested.is_empty() {
            let lines = counted(outcome.untested.len(), "changed line");
            verdict += &format!(" But {lines} went untested.");
        }
        verdict
    }

    /// The verdict on a game that differs. `place` is such as `in game 3`.
    pub fn disagreement(&self, place: &str) -> String {
        format!("{} differ {place}{}", self.both(), self.caveats())
    }
}

/// Such as `20 games, 2000 positions, 15000 events`.
pub fn tally(outcome: &Outcome) -> String {
    let positions: Option<String> =
        (outcome.positions > 0).then(|| counted(outcome.positions, "position") + ", ");
    let (games, events) = (
        counted(outcome.games, "game"),
        counted(outcome.events, "event"),
    );
    format!("{games}, {}{events}", positions.unwrap_or_default())
}

/// Names a generated game, or a position of the sweep, by how many came before it.
pub fn generated_place(index: usize, position: Option<usize>, edition: Edition) -> String {
    match position {
        Some(before) => format!(
            "in position {} of the sweep ({edition} edition)",
            before + 1
        ),
        None => format!("in game {} ({edition} edition)", index + 1),
    }
}

/// How the comparison stands, if the latest event differs.
pub(super) fn difference(lockstep: &Lockstep, labels: &[String; 2]) -> Option<String> {
    let difference = lockstep.difference()?;
    let [left, right] = labels;
    let detail = match (&difference.emulator, difference.mismatches().first()) {
        (Err(fault), _) => format!(" {right}: {fault}."),
        (_, Some(first)) => format!(
            " {} is {} ({left}) and {} ({right}).",
            first.name, first.port, first.emulator
        ),
        (_, None) => String::new(),
    };
    let (line, fields) = (difference.line(), difference.fields().join(", "));
    Some(format!(
        "Event {}, at line {line}, differs in: {fields}.{detail}",
        lockstep.events()
    ))
}
