//! The text of `replay --explain`: each move of either side, and each kept bug as it strikes.

use anyhow::Result;
use draughts_harness::Record;
use draughts_harness::explanation::{self, Why, paragraph};
use draughts_port::{Answer, Prompt, Quirk, Wait};
use serde::{Serialize, Serializer};

use crate::console;

const PLAYER: &str = "You:      ";
const COMPUTER: &str = "Computer: ";
const BUG: &str = "Bug:      ";

/// What `--explain` says of an event. With `--json`, these are the fields that it gains.
#[derive(Default, Serialize)]
pub(super) struct Remarks {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) why: Option<Why>,
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "names")]
    pub(super) quirks: Vec<Quirk>,
    #[serde(skip)]
    pub(super) has_conceded: bool,
}

fn names<S: Serializer>(quirks: &[Quirk], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(quirks.iter().map(|quirk| format!("{quirk:?}")))
}

#[derive(Default)]
pub(super) struct Account {
    /// The first square of a move, until its second has been typed.
    from: Option<String>,
    /// Whether the last move named one square twice.
    has_stayed: bool,
}

impl Account {
    /// Prints what the player typed at the INPUT on `line`.
    pub(super) fn answer(&mut self, line: u16, answer: &Answer) -> Result<()> {
        let typed = Record::entry(None, answer).trim_start().to_owned();
        self.has_stayed = self.from.as_ref() == Some(&typed);
        let is_at = |prompt: Prompt| line == Wait::Input(prompt).line();
        if is_at(Prompt::From) {
            self.finish()?;
            self.from = Some(typed);
            return Ok(());
        }
        let text = match self.from.take() {
            Some(from) => format!("{from} {typed}"),
            None if is_at(Prompt::FirstMove) => format!("{typed}, to \"first move?\""),
            None if is_at(Prompt::JumpAgain) => format!("{typed}, to \"jump again?\""),
            None => typed,
        };
        Ok(console::say(format_args!("{PLAYER}{text}"))?)
    }

    pub(super) fn event(&mut self, remarks: &Remarks) -> Result<()> {
        if self.has_stayed && remarks.quirks == [Quirk::Unchecked] {
            return Ok(console::say(paragraph(explanation::PASS, PLAYER.len()))?);
        }
        // A YES that is taken for no is the cause of the computer's move. The rest are its effects.
        let (before, after): (Vec<Quirk>, Vec<Quirk>) =
            (remarks.quirks.iter()).partition(|&&quirk| quirk == Quirk::OnlyY);
        before.into_iter().try_for_each(name_bug)?;
        if let Some(why) = &remarks.why {
            self.finish()?;
            console::say(why.text(COMPUTER))?;
        } else if remarks.has_conceded {
            let reason = paragraph(explanation::CONCESSION, COMPUTER.len());
            console::say(format_args!("{COMPUTER}no move (line 2440)\n{reason}"))?;
        }
        after.into_iter().try_for_each(name_bug)
    }

    /// Prints a move that has only its first square.
    pub(super) fn finish(&mut self) -> Result<()> {
        match self.from.take() {
            Some(from) => Ok(console::say(format_args!("{PLAYER}{from}"))?),
            None => Ok(()),
        }
    }
}

fn name_bug(quirk: Quirk) -> Result<()> {
    let effect = paragraph(explanation::quirk(quirk), BUG.len());
    Ok(console::say(format_args!("{BUG}{quirk:?}\n{effect}"))?)
}
