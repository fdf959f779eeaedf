//! Makes every small change to a listing that a slip of the hand or the mind might make.

use std::collections::HashMap;

use draughts_port::Square;

const COMPARISONS: [&str; 6] = ["<>", "<=", ">=", "<", ">", "="];
/// The variables that lines 9060-9100 set, and that are constants from then on.
const PIECES: [&str; 5] = ["H", "W", "C", "K", "B"];

/// A listing with one change.
pub(super) struct Mutant {
    pub(super) line: u16,
    /// Such as `1465 deleted`, or `2406 13 #2 -> 14` for the second 13 of that line.
    pub(super) name: String,
    /// What replaces the line's statement.
    pub(super) statement: Option<String>,
    /// The one square on which it acts, if that is so.
    pub(super) square: Option<Square>,
}

impl Mutant {
    pub(super) fn applied_to(&self, listing: &str) -> String {
        let line = |(number, statement)| {
            let changed = if number == self.line {
                self.statement.as_deref()?
            } else {
                statement
            };
            Some(format!("{number} {changed}\n"))
        };
        lines(listing).filter_map(line).collect()
    }
}

pub(super) fn lines(listing: &str) -> impl Iterator<Item = (u16, &str)> {
    listing.lines().map(|line| {
        let (number, statement) = line.trim_start().split_once(' ').unwrap();
        (number.parse().unwrap(), statement)
    })
}

pub(super) fn mutants(listing: &str) -> Vec<Mutant> {
    let numbers: Vec<u16> = lines(listing).map(|(number, _)| number).collect();
    let mut mutants = Vec::new();
    for (line, statement) in lines(listing) {
        mutants.push(Mutant {
            line,
            name: format!("{line} deleted"),
            statement: None,
            square: None,
        });
        if statement.starts_with("REM") {
            continue;
        }
        let mut seen = HashMap::new();
        for (before, token, after) in tokens(statement) {
            let label = if token.starts_with('"') {
                "string"
            } else {
                token
            };
            let which = match seen
                .entry(label)
                .and_modify(|count| *count += 1)
                .or_insert(1)
            {
                1 => String::new(),
                count => format!(" #{count}"),
            };
            for other in replacements(before, token, after, &numbers) {
                let change = if label == "string" {
                    "lengthened".into()
                } else {
                    format!("-> {other}")
                };
                mutants.push(Mutant {
                    line,
                    name: format!("{line} {label}{which} {change}"),
                    statement: Some(format!("{before}{other}{after}")),
                    square: None,
                });
            }
        }
    }
    mutants
}

/// The listing with one term of a condition left out, for each term that has an AND or OR beside it.
pub(super) fn dropped_terms(listing: &str) -> Vec<Mutant> {
    let mut mutants = Vec::new();
    for (line, statement) in lines(listing).filter(|it| it.1.starts_with("IF ")) {
        let mut cuts = Vec::new();
        // For each bracket that is open, where its latest term began, and the operator before that.
        let mut open = vec![("IF ".len(), None)];
        for (before, token, _) in tokens(statement) {
            let (at, next) = (before.len(), before.len() + token.len());
            match token {
                "(" => open.push((next, None)),
                "AND" | "OR" => {
                    cuts.push(open.pop().unwrap().0..next + 1);
                    open.push((next + 1, Some(at - 1)));
                }
                ")" => cuts.extend(open.pop().unwrap().1.map(|operator| operator..at)),
                "THEN" => cuts.extend(open[0].1.map(|operator| operator..at - 1)),
                _ => {}
            }
        }
        for cut in cuts {
            let mut shorter = statement.to_owned();
            let term: String = shorter.drain(cut).collect();
            mutants.push(Mutant {
                line,
                name: format!("{line} without {}", term.trim()),
                statement: Some(shorter),
                square: None,
            });
        }
    }
    mutants
}

/// Each token of a statement, between the text before it and the text after.
fn tokens(statement: &str) -> impl Iterator<Item = (&str, &str, &str)> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let (before, rest) = statement.split_at(start);
        let run = |belongs: fn(char) -> bool| rest.find(|it| !belongs(it)).unwrap_or(rest.len());
        let length = match rest.chars().next()? {
            '"' => rest[1..].find('"').unwrap() + 2,
            '0'..='9' => run(|it| it.is_ascii_digit() || it == '.'),
            'A'..='Z' => run(|it| it.is_ascii_uppercase() || it == '$'),
            '<' | '>' => run(|it| "<=>".contains(it)),
            _ => 1,
        };
        start += length;
        Some((before, &rest[..length], &rest[length..]))
    })
}

fn replacements(before: &str, token: &str, after: &str, lines: &[u16]) -> Vec<String> {
    let others = |family: &[&str]| {
        let others = family.iter().filter(|&&other| other != token);
        others.map(|other| other.to_string()).collect()
    };
    let clause = before.rsplit("THEN ").next().unwrap();
    let is_assigned =
        (clause.starts_with("LET ") || clause.starts_with("FOR ")) && !clause.contains('=');
    match token {
        // A jump to the line number just before would land on the same line.
        _ if matches!(clause, "GOTO " | "GOSUB ") => {
            let target = lines.binary_search(&token.parse().unwrap()).unwrap();
            vec![lines[target - 1].to_string(), lines[target + 1].to_string()]
        }
        _ if token.starts_with('"') => vec![format!("\"Q{}", &token[1..])],
        "=" if is_assigned => Vec::new(),
        "AND" | "OR" => others(&["AND", "OR"]),
        "+" | "-" if !before.ends_with('=') => others(&["+", "-"]),
        _ if COMPARISONS.contains(&token) => others(&COMPARISONS),
        _ if PIECES.contains(&token) && !is_assigned && !after.starts_with('(') => others(&PIECES),
        _ => match token.parse::<f64>() {
            Ok(number) => [number - 1.0, number + 1.0].map(|it| it.to_string()).into(),
            Err(_) => Vec::new(),
        },
    }
}

#[test]
fn every_token_of_a_line_is_changed_in_every_way() {
    let listing = "1 REM 1\n2 IF A(1)>1 OR B THEN LET B=-2\n3 GOTO 2\n4 PRINT \"1<2\"\n";
    let mutants = mutants(listing);
    let names: Vec<&str> = mutants.iter().map(|mutant| &*mutant.name).collect();
    assert_eq!(
        names.join(", "),
        "1 deleted, 2 deleted, 2 1 -> 0, 2 1 -> 2, 2 > -> <>, 2 > -> <=, 2 > -> >=, 2 > -> <, \
         2 > -> =, 2 1 #2 -> 0, 2 1 #2 -> 2, 2 OR -> AND, 2 B -> H, 2 B -> W, 2 B -> C, 2 B -> K, \
         2 2 -> 1, 2 2 -> 3, 3 deleted, 3 2 -> 1, 3 2 -> 3, 4 deleted, 4 string lengthened"
    );
    assert_eq!(mutants[9].applied_to(listing), listing.replace(">1", ">0"));
    assert_eq!(
        mutants[0].applied_to(listing),
        listing.replace("1 REM 1\n", "")
    );
}

#[test]
fn each_term_is_dropped_at_every_depth() {
    let mutants = dropped_terms("1 IF (A(1)=1 OR B) AND C THEN LET D=(1)\n2 IF A THEN STOP");
    let statements = mutants.iter().map(|it| it.statement.as_deref().unwrap());
    let conditions = statements.map(|it| it.strip_suffix(" THEN LET D=(1)").unwrap());
    assert_eq!(
        Vec::from_iter(conditions),
        [
            "IF (B) AND C",
            "IF (A(1)=1) AND C",
            "IF C",
            "IF (A(1)=1 OR B)"
        ]
    );
}
