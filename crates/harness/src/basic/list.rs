//! Program bytes to text that tokenises back to the same bytes.

use zx81::tape::{Image, Line, Lines};

use super::charset::NEWLINE;
use super::dialect::Dialect;
use super::keyword::{REM, VAL};
use super::outline::{LAST_LINE_NUMBER, Outline};
use super::reading::Reading;
use super::spell::{self, Strings};
use super::{source, syntax, tokenise};

/// How often a listing is read back before every line is given up as bytes. Writing one line as
/// bytes can hide a variable from the others, so one round is not always enough.
const ROUNDS: usize = 8;
/// How far the end of a damaged line is looked for.
const MOST_NEWLINES: usize = 32;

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

    /// Where in the program a line of BASIC begins whose number or length cannot be.
    /// The text holds the rest as raw bytes, as it does any machine code after the last line.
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

    let mut text: String = rows.iter().map(Row::text).collect();
    let mut notes: Vec<String> = rows.iter().flat_map(Row::notes).collect();
    let rest = lines.rest();
    if !rest.is_empty() || program.is_empty() {
        text += &format!("!{}\n", spell::verbatim(rest, dialect));
    }
    let broken_at = first_damage(program);
    if !rest.is_empty() && broken_at.is_none() {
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
        broken_at,
    }
}

/// Where a statement stands whose number or length cannot be right. Other odd bytes are code or
/// data, which many programs keep in a line or after the last.
fn first_damage(program: &[u8]) -> Option<usize> {
    let is_sound = |statement: &[u8]| syntax::check(statement).is_ok();
    let is_line = |line: Line| line.statement().is_some_and(is_sound);
    let carries_on = |rest: &[u8]| rest.is_empty() || Lines::of(rest).next().is_some_and(is_line);
    // Machine code and hidden numbers may hold NEWLINEs of their own.
    let true_length = |at: usize, limit: usize| {
        let ends = (at + 4..limit).filter(|&end| program[end] == NEWLINE);
        let mut ends = ends.take(MOST_NEWLINES);
        let end =
            ends.find(|&end| carries_on(&program[end + 1..]) && is_sound(&program[at + 4..end]));
        end.map(|end| end + 1 - (at + 4))
    };
    let mut lines = Lines::of(program);
    let damaged = lines.find(|line| {
        let (at, body) = (line.offset(), &line.bytes()[4..]);
        let end = at + line.bytes().len();
        // Authors leave a REM of machine code with any length, but seldom one that is one bit out.
        let is_damage =
            |length: usize| !body.starts_with(&[REM]) || (length ^ body.len()).is_power_of_two();
        match line.statement() {
            // A length that is too great may end just where a later line does.
            Some(statement) => !is_sound(statement) && true_length(at, end - 1).is_some(),
            None => {
                !carries_on(&program[end..])
                    && true_length(at, program.len()).is_some_and(is_damage)
            }
        }
    });
    // Two NEWLINEs where a line should begin are an old way to hide machine code from LIST.
    let (is_hidden, rest) = (
        lines.rest().starts_with(&[NEWLINE]),
        program.len() - lines.rest().len(),
    );
    match damaged {
        Some(line) => Some(line.offset()),
        None => (!is_hidden && true_length(rest, program.len()).is_some()).then_some(rest),
    }
}

/// How a line is written, from the most readable to the surest.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    Typed,
    /// As BASIC, with a raw byte in each word of a string that VAL might take for a keyword.
    Lettered,
    /// As BASIC behind a `!`, which waives the syntax check.
    Forced,
    /// The statement as bytes.
    Verbatim,
    /// Even the number and the length as bytes.
    Unframed,
}

/// One line of the program, and of the text.
struct Row<'a> {
    line: Line<'a>,
    dialect: Dialect,
    style: Style,
    in_order: bool,
    basic: String,
    disguised: Vec<String>,
}

impl<'a> Row<'a> {
    fn new(line: Line<'a>, previous: &mut u16, dialect: Dialect) -> Self {
        let number = line.number();
        let in_order =
            (*previous + 1..=LAST_LINE_NUMBER).contains(&number) || number.max(*previous) == 0;
        let statement = line.statement().unwrap_or_default();
        let style = if statement.is_empty() {
            Style::Unframed
        } else {
            *previous = number;
            Style::Typed
        };
        let (basic, disguised) = spell::statement(statement, dialect, Strings::Plain);
        Self {
            line,
            dialect,
            style,
            in_order,
            basic,
            disguised,
        }
    }

    fn text(&self) -> String {
        let number = self.line.number();
        let head = if self.in_order && self.style != Style::Forced {
            number.to_string()
        } else {
            format!("!{number}")
        };
        let bytes = |bytes| spell::verbatim(bytes, self.dialect);
        match self.style {
            Style::Typed | Style::Lettered | Style::Forced => format!("{head:>4} {}\n", self.basic),
            Style::Verbatim => format!(
                "{head:>4} {}\n",
                bytes(self.line.statement().unwrap_or_default())
            ),
            Style::Unframed => format!("!{}\n", bytes(self.line.bytes())),
        }
    }

    fn notes(&self) -> impl Iterator<Item = String> {
        let oddity = match self.style {
            Style::Typed | Style::Lettered if self.in_order => None,
            Style::Typed | Style::Lettered => {
                Some("its number is out of order or over 9999, so it is marked with `!`")
            }
            Style::Forced => Some("it is faulty or reads like prose, so it is marked with `!`"),
            Style::Verbatim => {
                Some("as BASIC it would tokenise otherwise, so it is written as bytes")
            }
            Style::Unframed => Some("it is empty or has no NEWLINE, so it is written as bytes"),
        };
        let notes = self.disguised.iter().map(String::as_str).chain(oddity);
        notes.map(|note| format!("line {}: {note}", self.line.number()))
    }

    fn fall_back(&mut self) {
        let statement = self.line.statement().unwrap_or_default();
        self.style = match self.style {
            Style::Typed if statement.contains(&VAL) => {
                self.basic = spell::statement(statement, self.dialect, Strings::Lettered).0;
                Style::Lettered
            }
            Style::Typed | Style::Lettered => Style::Forced,
            Style::Forced | Style::Verbatim => Style::Verbatim,
            Style::Unframed => Style::Unframed,
        };
    }
}

/// Tokenises the rows, and makes surer those that do not come back the same.
fn read_back(rows: &mut [Row], dialect: Dialect) {
    for _ in 0..ROUNDS {
        let text: String = rows.iter().map(Row::text).collect();
        let mut is_sound = vec![false; rows.len()];
        for (place, bytes) in Reading::of(&Outline::of(&source::lines(&text)), dialect).lines {
            is_sound[place.line - 1] = bytes == rows[place.line - 1].line.bytes();
        }
        if !is_sound.contains(&false) {
            return;
        }
        let unsound = rows.iter_mut().zip(is_sound).filter(|it| !it.1);
        unsound.for_each(|(row, _)| row.fall_back());
    }
    let framed = rows.iter_mut().filter(|row| row.style != Style::Unframed);
    framed.for_each(|row| row.style = Style::Verbatim);
}
