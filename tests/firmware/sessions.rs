//! Makes up sessions at the prompt: lines and commands, slips, corrections and editing keys.

use super::case::Case;
use super::keyboard::keystrokes;
use super::programs::Author;

const EDIT: &str = "^1";

/// Left, right, rub out, and a few keys in each cursor mode.
const SLIPS: &[&str] = &[
    "^5",
    "^5^5^5",
    "^8",
    "^0",
    "^0^0",
    " ",
    "1",
    ".",
    "E",
    "B",
    "^U",
    "^I",
    "^O",
    "^P",
    "^Q",
    "^.",
    "^X",
    "^3",
    "^4",
    "^K",
    "^J",
    "^L",
    "^2",
    "^\nK",
    "^\nN",
    "^\n1",
    "^\n^K",
    "^\n^\n",
    "^9Q^Q^3 ^9",
    "^9^Z^0.^Y\n",
];
const COMMANDS: &[&str] = &[
    "RUN",
    "RUN",
    "CONT",
    "LIST",
    "LIST 30",
    "GOTO 20",
    "CLEAR",
    "",
    "LET B=2",
    "LET C=1",
    "LET B$=\"XYZ\"",
    "DIM B(3)",
    "INPUT B",
    "FOR B=1 TO 2",
    "NEXT B",
    "GOSUB 50",
    "FAST",
    "SLOW",
];
const SHORT_LINES: &[&str] = &["INPUT B", "INPUT B$", "STOP", "PRINT B", "REM", "CLS", ""];

pub(super) fn session(seed: u64) -> Case {
    let mut author = Author::new(seed);
    // Some sessions start with more lines than the screen holds.
    let lines = if author.rng.bool() {
        0
    } else {
        author.rng.u8(..40)
    };
    let listing = (1..=u16::from(lines))
        .map(|at| {
            format!(
                "{} REM {}\n",
                3 * at,
                "X".repeat(author.rng.usize(..12).pow(2) / 2)
            )
        })
        .collect();
    let typing = (0..8).flat_map(|_| bursts(&mut author)).collect();
    Case { listing, typing }
}

fn bursts(author: &mut Author) -> Vec<String> {
    let line = author.rng.u8(1..13) * 10;
    let basic = match author.rng.u8(..10) {
        0 => return vec!["^7".repeat(author.rng.usize(1..4))],
        1 => return vec!["^6".repeat(author.rng.usize(1..4))],
        2 => {
            let slip = author.pick(SLIPS);
            return [EDIT, slip, "\n"].map(String::from).into();
        }
        3 | 4 => author.pick(COMMANDS).into(),
        5 => author.statement(2),
        6 => format!("{line} {}", author.pick(SHORT_LINES)),
        _ => format!("{line} {}", author.statement(3)),
    };
    let mut keys = keystrokes(&basic);
    if author.rng.bool() {
        return vec![keys.concat(), "\n".into()];
    }
    let at = author.rng.usize(..=keys.len());
    if at < keys.len() && author.rng.bool() {
        keys.remove(at);
    } else {
        keys.insert(at, author.pick(SLIPS).into());
    }
    // If the line is refused, EDIT throws it away; NEWLINE enters what EDIT has fetched.
    let (before, after) = keys.split_at((at + 1).min(keys.len()));
    vec![
        before.concat(),
        after.concat(),
        "\n".into(),
        format!("{EDIT}\n"),
    ]
}
