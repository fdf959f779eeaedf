//! Finds a numbered listing in a page of prose.
//!
//! The program is the longest run of numbered statements, with whatever touches it that may be
//! BASIC too. The rest is skipped only if none of it could be a part of the program.

use std::collections::HashMap;
use std::ops::Range;

use super::head::Headed;
use super::keyword::{Keyword, REM, Role};
use super::lexer::{Lexed, Names};
use super::remark::Remark;
use super::source::SourceLine;
use super::{syntax, title};

/// A run carries on past this many other lines. They are wrapped lines or page headings, and each
/// gets an error of its own.
const LONGEST_GAP: usize = 3;
/// More lines than this above a program are a page, and not a title.
const LONGEST_TITLE: usize = 3;

/// The lines that are the program, and notes on what was skipped. If that is in doubt, the error
/// says where the program seems to lie.
pub(super) fn program<'l, 'a>(
    lines: &'l [Headed<'a>],
) -> Result<(&'l [Headed<'a>], Vec<Remark>), Remark> {
    if let Some(first) = lines.first().filter(|first| is_html(first.line)) {
        let cause = "this is a page's HTML: save the page as text, or copy the listing from it";
        return Err(Remark::new(first.line.start(), cause));
    }
    // With labels, a line needs no number, so nothing tells a faulty statement from prose.
    let has_labels = |line: &Headed| line.label.is_some() && !line.may_be_title();
    let page = (!lines.iter().any(has_labels)).then(|| Page::of(lines));
    let Some(page) = page.flatten() else {
        return Ok((lines, Vec::new()));
    };
    let Range { start, end } = page.widened_run();
    let (first, last) = (lines[start].line.start(), lines[end - 1].line.place_of(""));
    let extent = format!("lines {} to {} of this file", first.line, last.line);

    let mut outside = (0..start).chain(end..lines.len());
    if let Some(stray) = outside.find(|&at| page.may_belong(at, at + 1 == start)) {
        let cause = format!(
            "the program seems to be {extent}, but this line also reads as BASIC; \
             move it into the program, or delete it"
        );
        return Err(Remark::new(lines[stray].line.start(), cause));
    }
    let is_title = start <= LONGEST_TITLE && lines[..start].iter().all(Headed::may_be_title);
    let notes = if is_title && end == lines.len() {
        lines[..start].iter().map(title::note).collect()
    } else {
        let note = format!("the program is taken from {extent}, and the text round it is skipped");
        vec![Remark::new(first, note)]
    };
    Ok((&lines[start..end], notes))
}

fn is_html(first: &SourceLine) -> bool {
    let text = first.text.trim_start().to_ascii_lowercase();
    text.starts_with("<!doctype html") || text.starts_with("<html")
}

/// How a line uses capitals outside its strings. Prose has more kinds than the program has.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Case {
    Upper,
    Lower,
    /// It has a word such as "Print".
    Sentence,
}

impl Case {
    fn of(text: &str) -> Self {
        let code: String = text.split('"').step_by(2).collect();
        let mut pairs = code.chars().zip(code.chars().skip(1));
        if pairs.any(|(first, second)| first.is_uppercase() && second.is_lowercase()) {
            Self::Sentence
        } else if code.contains(char::is_lowercase) {
            Self::Lower
        } else {
            Self::Upper
        }
    }
}

/// A line of the file, read as far as it can be with no dialect.
struct Row<'l> {
    headed: &'l Headed<'l>,
    number: Option<u32>,
    lexed: Lexed,
}

impl<'l> Row<'l> {
    fn of(headed: &'l Headed<'l>) -> Self {
        let digits = headed.digits.filter(|_| !headed.may_be_title());
        Self {
            headed,
            number: digits.map(|digits| digits.parse().unwrap_or(u32::MAX)),
            lexed: title::lex(headed.line, headed.body),
        }
    }

    fn is_numbered_statement(&self) -> bool {
        let first = self.lexed.codes.first().and_then(|&code| Keyword::of(code));
        let is_command = first.is_some_and(|keyword| matches!(keyword.role, Role::Command(_)));
        // zx81-bastop writes `[PRINT]`, and any dialect may begin with a raw byte.
        let is_escaped = self.headed.body.trim_start().starts_with(['[', '\\']);
        self.headed.forced || (self.number.is_some() && (is_command || is_escaped))
    }

    fn is_remark(&self) -> bool {
        self.lexed.codes.first() == Some(&REM)
    }

    fn case(&self) -> Case {
        let body = self.headed.body.trim_start();
        // Any words may follow REM.
        Case::of(body.get(..3).filter(|_| self.is_remark()).unwrap_or(body))
    }

    /// Its statement with no spaces, which a quotation may not keep.
    fn statement(&self) -> String {
        self.headed.body.replace(' ', "")
    }
}

/// A file, and what its longest run of numbered statements is like.
struct Page<'l> {
    rows: Vec<Row<'l>>,
    run: Range<usize>,
    case: Case,
    names: Names,
    statements: HashMap<u32, String>,
    /// All of them, end to end.
    text: String,
}

impl<'l> Page<'l> {
    /// `None` unless most of the file's statements have numbers.
    fn of(lines: &'l [Headed<'l>]) -> Option<Self> {
        let rows: Vec<Row> = lines.iter().map(Row::of).collect();
        let run = longest_run(&rows)?;
        let program = rows[run.clone()].iter();
        let program = program.filter(|row| row.is_numbered_statement());
        let numbered = |row: &Row| Some((row.number?, row.statement()));
        let page = Self {
            case: program.clone().map(Row::case).max()?,
            names: title::names(program.clone().map(|row| &row.lexed)),
            statements: program.clone().filter_map(numbered).collect(),
            text: program.clone().map(Row::statement).collect(),
            run,
            rows: Vec::new(),
        };
        let unnumbered = rows.iter().filter(|row| page.is_unnumbered_statement(row));
        (unnumbered.count() <= program.count()).then_some(Self { rows, ..page })
    }

    fn is_unnumbered_statement(&self, row: &Row) -> bool {
        let text = row.headed.body.trim();
        !row.headed.has_head()
            && row.case() <= self.case.max(Case::Lower)
            && title::is_statement(text, &row.lexed.codes, &self.names, true)
    }

    /// The run, with the lines next to it that have lost their number or have a typing slip.
    fn widened_run(&self) -> Range<usize> {
        let Range { mut start, mut end } = self.run;
        while let Some(above) = start.checked_sub(1).map(|at| &self.rows[at]) {
            let below = &self.rows[start];
            let is_its_remark = above.is_remark() && below.number.is_none();
            if !(is_its_remark || self.is_unnumbered_statement(above) || self.leads(above, below)) {
                break;
            }
            start -= 1;
        }
        while let Some(below) = self.rows.get(end) {
            let above = &self.rows[end - 1];
            let case: Case = match Case::of(above.headed.body) {
                // A remark in ordinary words may run on in any.
                Case::Lower if above.is_remark() => Case::Sentence,
                own => self.case.max(own),
            };
            let is_wrapped = touch(above, below) && below.case() <= case;
            if !(is_wrapped || self.is_unnumbered_statement(below) || self.leads(above, below)) {
                break;
            }
            end += 1;
        }
        start..end
    }

    /// Whether two lines are in order by their numbers, and are not set apart as prose would be.
    fn leads(&self, above: &Row, below: &Row) -> bool {
        let is_code = |row: &Row| row.case() <= self.case && !row.lexed.codes.is_empty();
        let numbers = above.number.zip(below.number);
        numbers.is_some_and(|(first, second)| first < second)
            && (touch(above, below) || (is_code(above) && is_code(below)))
    }

    /// Whether a line outside the program might be a part of it, and not a comment or a quotation.
    fn may_belong(&self, at: usize, is_just_above: bool) -> bool {
        let row = &self.rows[at];
        if is_just_above && self.ends_with_a_first_line(row) {
            return true;
        }
        if self.is_unnumbered_statement(row) {
            return !self.text.contains(&row.statement());
        }
        let is_sound = || syntax::check(&row.lexed.codes).is_ok();
        match row.number.and_then(|number| self.statements.get(&number)) {
            _ if row.case() > self.case.max(Case::Lower) => false,
            // A correction, perhaps, unless it is only words about that line.
            Some(own) => {
                row.case() <= self.case && !own.starts_with(&row.statement()) && is_sound()
            }
            None if row.is_numbered_statement() => row.case() <= self.case || is_sound(),
            // A later line with a typing slip in its command.
            None => {
                row.number > self.rows[self.run.end - 1].number
                    && row.case() <= self.case
                    && row.headed.body.contains(['=', '"'])
            }
        }
    }

    /// As "Listing: 5 REM GAME" does, where copying has joined two lines.
    fn ends_with_a_first_line(&self, row: &Row) -> bool {
        let text = &row.headed.line.text;
        let first = self.rows[self.run.start].number;
        let words: Vec<&str> = text.split_whitespace().collect();
        words
            .windows(2)
            .skip(usize::from(row.number.is_some()))
            .any(|pair| {
                let digits = pair[0].rsplit(|c: char| !c.is_ascii_digit()).next();
                let number = digits.and_then(|digits| digits.parse().ok());
                number.is_some_and(|number| Some(number) < first)
                    && Case::of(pair[1]) <= self.case
                    && title::command(pair[1]).is_some()
            })
    }
}

/// Whether no blank line parts two lines.
fn touch(above: &Row, below: &Row) -> bool {
    above.headed.line.place_of("").line + 1 == below.headed.line.start().line
}

fn longest_run(rows: &[Row]) -> Option<Range<usize>> {
    let statements: Vec<usize> = (0..rows.len())
        .filter(|&at| rows[at].is_numbered_statement())
        .collect();
    // A line that is out of order gets an error, unless a gap shows it to be a quotation.
    let carries_on = |&before: &usize, &next: &usize| {
        let gap = next - before - 1;
        let is_in_order = rows[before].number < rows[next].number;
        let is_alike =
            (rows[before].case() == Case::Sentence) == (rows[next].case() == Case::Sentence);
        gap == 0 || (gap <= LONGEST_GAP && is_in_order && is_alike)
    };
    let run = statements
        .chunk_by(carries_on)
        .max_by_key(|run| run.len())?;
    Some(run[0]..run[run.len() - 1] + 1)
}
