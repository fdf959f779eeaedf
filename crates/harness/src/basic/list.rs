//! Program bytes to text that tokenises back to the same bytes.

use zx81::tape::{Image, Line, Lines};

use super::dialect::Dialect;
use super::reading::{LAST_LINE_NUMBER, Reading};
use super::spell;
use super::{source, tokenise};

/// How often a listing is read back before every line is given up as bytes. Writing one line as
/// bytes can hide a variable from the others, so one round is not always enough.
const ROUNDS: usize = 4;

/// A program as text.
#[derive(Clone, Debug)]
pub struct Listing {
    text: String,
    notes: Vec<String>,
    broken_at: Option<usize>,
}

impl Listing {
    /// The text, each line ending in LF.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// What a reader of the text could miss, such as a number that is not what it seems.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Where in the program a line begins that does not fit in it.
    /// The text holds the rest as raw bytes.
    pub fn broken_at(&self) -> Option<usize> {
        self.broken_at
    }
}

/// Lists any bytes at all, such that [`tokenise`] gives them back.
///
/// ```
/// use draughts_harness::basic::{Dialect, list};
///
/// let rem = [0, 10, 4, 0, 0xEA, 0xA6, 0x43, 0x76];
/// assert_eq!(list(&rem, Dialect::Bracket).text(), "  10 REM [A]\\{67}\n");
/// assert_eq!(list(&rem, Dialect::Percent).text(), "  10 REM %A\\43\n");
/// ```
pub fn list(program: &[u8], dialect: Dialect) -> Listing {
    let mut lines = Lines::of(program);
    let mut previous = 0;
    let rows = lines
        .by_ref()
        .map(|line| Row::new(line, &mut previous, dialect));
    let mut rows: Vec<Row> = rows.collect();
    read_back(&mut rows, dialect);

    let mut text = join(&rows);
    let mut notes: Vec<String> = rows.into_iter().flat_map(|row| row.notes).collect();
    let rest = lines.rest();
    if !rest.is_empty() || program.is_empty() {
        text += &format!("!{}\n", spell::verbatim(rest, dialect));
    }
    // Two NEWLINEs where a line should begin are an old way to hide machine code from LIST.
    let is_hidden = rest.starts_with(&[super::charset::NEWLINE]);
    if is_hidden {
        notes.push(format!("{} bytes follow the last line", rest.len()));
    }
    if program.len() > Image::MAX_PROGRAM {
        notes.push("the program needs more than 16K, so its text will not tokenise".into());
    }
    if !tokenise(&text, None).is_ok_and(|it| it.bytes() == program) {
        text.insert_str(0, &format!("# dialect: {dialect}\n"));
    }
    Listing {
        text,
        notes,
        broken_at: (!rest.is_empty() && !is_hidden).then(|| program.len() - rest.len()),
    }
}

/// One line of the program, and of the text.
struct Row<'a> {
    line: Line<'a>,
    number: String,
    text: String,
    notes: Vec<String>,
}

impl<'a> Row<'a> {
    fn new(line: Line<'a>, previous: &mut u16, dialect: Dialect) -> Self {
        let number = line.number();
        let Some(statement @ [_, ..]) = line.statement() else {
            return Self {
                line,
                number: "!".into(),
                text: spell::verbatim(line.bytes(), dialect),
                notes: vec![format!(
                    "line {number} is empty or has no NEWLINE, so it is written as bytes"
                )],
            };
        };
        let before = std::mem::replace(previous, number);
        let in_order = (before + 1..=LAST_LINE_NUMBER).contains(&number) || before.max(number) == 0;
        let (text, disguised) = spell::statement(statement, dialect);
        Self {
            line,
            number: if in_order {
                format!("{number:4} ")
            } else {
                format!("!{number} ")
            },
            text,
            notes: disguised
                .iter()
                .map(|it| format!("line {number}: {it}"))
                .collect(),
        }
    }

    fn give_up(&mut self, dialect: Dialect) {
        let Some(statement @ [_, ..]) = self.line.statement() else {
            return;
        };
        let text = spell::verbatim(statement, dialect);
        if text != self.text {
            let number = self.line.number();
            self.text = text;
            self.notes.push(format!(
                "line {number} would not be read back as it is, so it is written as bytes"
            ));
        }
    }
}

fn join(rows: &[Row]) -> String {
    rows.iter()
        .flat_map(|row| [&row.number, &row.text, "\n"])
        .collect()
}

/// Tokenises the rows, and writes as bytes those that do not come back the same.
fn read_back(rows: &mut [Row], dialect: Dialect) {
    for _ in 0..ROUNDS {
        let mut is_sound = vec![false; rows.len()];
        for (place, bytes) in Reading::of(&source::lines(&join(rows)), dialect).lines {
            is_sound[place.line - 1] = bytes == rows[place.line - 1].line.bytes();
        }
        if !is_sound.contains(&false) {
            return;
        }
        let unsound = rows.iter_mut().zip(is_sound).filter(|it| !it.1);
        unsound.for_each(|(row, _)| row.give_up(dialect));
    }
    rows.iter_mut().for_each(|row| row.give_up(dialect));
}
