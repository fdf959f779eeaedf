//! A move of the computer's and the reason for it, as `replay` and `diff` print them.

use draughts_port::{Decision, PassedOver, Reason};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::decision::{deciding_line, decision as in_words};
use crate::ComputerMove;

/// Only the port can give its reasons. A listing shows no more than the move.
pub struct Why {
    /// The move.
    pub made: ComputerMove,
    /// The port's reasons for it.
    pub decision: Option<Decision>,
}

impl Why {
    /// The move and the line that decided it, and below them the reasons.
    pub fn text(&self, heading: &str) -> String {
        let Some(decision) = &self.decision else {
            return format!("{heading}{}", self.made);
        };
        format!(
            "{heading}{} (line {})\n{}",
            self.made,
            deciding_line(decision),
            paragraph(&in_words(decision), heading.chars().count()),
        )
    }
}

/// Text that is indented, and wrapped to fit a terminal.
pub fn paragraph(text: &str, indent: usize) -> String {
    let indent = " ".repeat(indent);
    let options = textwrap::Options::new(96).initial_indent(&indent);
    textwrap::fill(text, options.subsequent_indent(&indent))
}

impl Serialize for Why {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let ComputerMove { phase, from, to } = self.made;
        let mut why = self.decision.as_ref().map_or(json!({}), reasons);
        why["phase"] = phase.to_string().into();
        why["from"] = from.into();
        why["to"] = to.into();
        why.serialize(serializer)
    }
}

fn reasons(decision: &Decision) -> Value {
    let mut reasons = match &decision.reason {
        Reason::Capture { taken, jump, .. } => json!({ "taken": taken.subscript(), "jump": jump }),
        Reason::Shield {
            shielded, threat, ..
        } => {
            json!({ "shielded": shielded.subscript(), "threat": threat.subscript() })
        }
        Reason::Random {
            draws,
            looked_safe,
            passed_over,
            ..
        } => json!({
            "draws": draws,
            "looked_safe": looked_safe,
            "passed_over": passed_over.iter().map(refusal).collect::<Value>(),
        }),
        _ => json!({}),
    };
    reasons["lines"] = decision.lines().into();
    reasons["text"] = in_words(decision).into();
    reasons
}

fn refusal(passed_over: &PassedOver) -> Value {
    match passed_over {
        PassedOver::Blocked { piece, .. } => {
            json!({ "from": piece.subscript(), "because": "blocked" })
        }
        PassedOver::Unsafe {
            piece, to, enemy, ..
        } => json!({
            "from": piece.subscript(),
            "to": to.subscript(),
            "because": "unsafe",
            "enemy": enemy.subscript(),
        }),
        _ => Value::Null,
    }
}
