//! Program bytes to text that tokenises back to the same bytes.

use zx81::tape::{Image, Line, Lines};

use super::charset::NEWLINE;
use super::dialect::Dialect;
use super::reading::{LAST_LINE_NUMBER, Reading};
use super::spell;
use super::{source, tokenise};

/// How often a listing is read back before every line is given up as bytes. Writing one line as
/// bytes can hide a variable from the others, so one round is not always enough.
const ROUNDS: usize = 6;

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

    let mut text: String = rows.iter().map(Row::text).collect();
    let mut notes: Vec<String> = rows.iter().flat_map(Row::notes).collect();
    let rest = lines.rest();
    if !rest.is_empty() || program.is_empty() {
        text += &format!("!{}\n", spell::verbatim(rest, dialect));
    }
    // Two NEWLINEs where a line should begin are an old way to hide machine code from LIST.
    let is_hidden = rest.starts_with(&[NEWLINE]);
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

/// How a line is written, from the most readable to the surest.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    Typed,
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
        let (basic, disguised) = spell::statement(statement, dialect);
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
            Style::Typed | Style::Forced => format!("{head:>4} {}\n", self.basic),
            Style::Verbatim => format!(
                "{head:>4} {}\n",
                bytes(self.line.statement().unwrap_or_default())
            ),
            Style::Unframed => format!("!{}\n", bytes(self.line.bytes())),
        }
    }

    fn notes(&self) -> impl Iterator<Item = String> {
        let oddity = match self.style {
            Style::Typed if self.in_order => None,
            Style::Typed => {
                Some("its number is out of order or over 9999, so it is marked with `!`")
            }
            Style::Forced => Some("the ZX81's editor would refuse it, so it is marked with `!`"),
            Style::Verbatim => {
                Some("as BASIC it would tokenise otherwise, so it is written as bytes")
            }
            Style::Unframed => Some("it is empty or has no NEWLINE, so it is written as bytes"),
        };
        let notes = self.disguised.iter().map(String::as_str).chain(oddity);
        notes.map(|note| format!("line {}: {note}", self.line.number()))
    }

    fn fall_back(&mut self) {
        self.style = match self.style {
            Style::Typed => Style::Forced,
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
        for (place, bytes) in Reading::of(&source::lines(&text), dialect).lines {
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
