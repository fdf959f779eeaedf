//! A question for a ROM and its answer, and how the two are written as a row of a recording.

use std::fmt;

use super::number::Number;

/// An expression, and the values of its variables.
#[derive(Clone, Debug)]
pub(super) struct Case {
    /// Statements to run first may come before the expression, each ended by a colon.
    pub(super) basic: String,
    pub(super) operands: Operands,
}

#[derive(Clone, Debug)]
pub(super) enum Operands {
    /// A and B, as far as they are used.
    Numbers(Vec<Number>),
    /// A$.
    Text(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Answer {
    Number(Number),
    Text(String),
    Report(char),
}

impl Case {
    pub(super) fn new(basic: &str, numbers: impl Into<Vec<Number>>) -> Self {
        Self {
            basic: basic.into(),
            operands: Operands::Numbers(numbers.into()),
        }
    }
}

pub(super) fn parse_row(row: &str) -> (Case, Answer) {
    let [basic, operands, answer] = row.split('\t').collect::<Vec<_>>()[..] else {
        panic!("not three columns: {row}");
    };
    let operands = match unquoted(operands) {
        Some(text) => Operands::Text(text),
        None => Operands::Numbers(operands.split_whitespace().map(Number::from_hex).collect()),
    };
    let answer = match (unquoted(answer), answer.strip_prefix("report ")) {
        (Some(text), _) => Answer::Text(text),
        (_, Some(code)) => Answer::Report(code.parse().unwrap()),
        _ => Answer::Number(Number::from_hex(answer)),
    };
    let basic = basic.into();
    (Case { basic, operands }, answer)
}

fn unquoted(field: &str) -> Option<String> {
    Some(field.strip_prefix('"')?.strip_suffix('"')?.into())
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.operands {
            Operands::Text(text) => write!(f, "{}\t\"{text}\"", self.basic),
            Operands::Numbers(numbers) => {
                let numbers: Vec<_> = numbers.iter().map(Number::to_string).collect();
                write!(f, "{}\t{}", self.basic, numbers.join(" "))
            }
        }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => write!(f, "\"{text}\""),
            Self::Report(code) => write!(f, "report {code}"),
        }
    }
}
