//! A program as LIST puts it on the screen.

use zx81::tape::{Line, Lines};

use super::charset::{INVERSE, NEWLINE, NUMBER, QUOTE, QUOTE_IMAGE, SPACE, code, is_character};
use super::keyword::{Keyword, Role};

const COLUMNS: usize = 32;
/// Where the editor's cursor stands in a line.
const CURSOR: u8 = 0x7F;
/// The bytes of a number's hidden value.
const VALUE: usize = 5;

/// The rows of character codes that LIST would show, on a screen that never filled.
///
/// ```
/// use draughts_harness::basic::{character_text, listed_rows, tokenise};
///
/// let rows = listed_rows(tokenise("10 IF A THEN GOTO 10", None)?.bytes());
/// assert_eq!(rows[0].map(character_text).concat().trim_end(), "  10 IF A THEN GOTO 10");
/// # Ok::<(), draughts_harness::basic::Errors>(())
/// ```
pub fn listed_rows(program: &[u8]) -> Vec<[u8; COLUMNS]> {
    let mut rows = Vec::new();
    for line in Lines::of(program) {
        for codes in listed(&line).chunks(COLUMNS) {
            rows.push(std::array::from_fn(|column| {
                codes.get(column).copied().unwrap_or(SPACE)
            }));
        }
    }
    rows
}

fn listed(line: &Line) -> Vec<u8> {
    // The thousands are one character, so line 10000 is A000.
    let (thousands, rest) = ((line.number() / 1000) as u8, line.number() % 1000);
    let mut shown: Vec<u8> = match thousands {
        0 => format!("{rest:4} ").chars().map(code).collect(),
        _ => format!("0{rest:03} ").chars().map(code).collect(),
    };
    shown[0] += thousands;

    let mut stored = line.bytes()[4..].iter().copied();
    let mut follows_a_space = true;
    // Programs hide machine code behind a NEWLINE in a REM. There LIST loses its place among the
    // lines, but this goes on to the next, so that the listing is whole.
    while let Some(next) = stored.next().filter(|&next| next != NEWLINE) {
        match (next, Keyword::of(next)) {
            (NUMBER, _) => drop(stored.nth(VALUE - 1)),
            (_, Some(keyword)) => {
                let stands_apart = matches!(keyword.role, Role::Infix | Role::Command(_));
                if keyword.is_word() && stands_apart && !follows_a_space {
                    shown.push(SPACE);
                }
                shown.extend(keyword.text.chars().map(code));
                follows_a_space = keyword.is_word() && !matches!(keyword.role, Role::Value(_));
                shown.extend(follows_a_space.then_some(SPACE));
            }
            // A typed space leaves it as it was: a keyword after one still gets its own.
            (SPACE, _) => shown.push(SPACE),
            (CURSOR, _) => shown.push(code('K') | INVERSE),
            _ => {
                match next {
                    QUOTE_IMAGE => shown.extend([QUOTE; 2]),
                    _ if is_character(next) => shown.push(next),
                    _ => shown.push(code('?')),
                }
                follows_a_space = false;
            }
        }
    }
    shown
}
