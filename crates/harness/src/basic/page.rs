//! Finds the listing in a page of text: the longest run of numbered statements.

use std::ops::Range;

use super::head::Headed;
use super::keyword::Keyword;
use super::prose::{self, Vocabulary};
use super::remark::Remark;
use super::stray::{self, Surroundings};

/// A run carries on past this many other lines, each of which gets an error.
const LONGEST_GAP: usize = 3;

const WRAPPED: &str = "this line has no line number: delete it or, if the line above was wrapped, \
                       join the two";
const WORDS: &str = "this could be a heading or a line of BASIC: delete it, \
                     or mend it, or keep it as it is by putting `!` before its number";
const MISTYPED: &str =
    "this could be a line of BASIC, mistyped or out of place: mend it, or delete it";

pub(super) struct Page<'a> {
    lines: Vec<Headed<'a>>,
    vocabulary: Vocabulary,
    /// Which lines are numbered statements, in order.
    statements: Vec<usize>,
}

impl<'a> Page<'a> {
    pub(super) fn of(lines: Vec<Headed<'a>>) -> Self {
        let vocabulary = Vocabulary::of(&lines);
        let all = 0..lines.len();
        let statements = all.filter(|&at| vocabulary.is_numbered_statement(&lines[at]));
        Self {
            statements: statements.collect(),
            vocabulary,
            lines,
        }
    }

    pub(super) fn holds_basic(&self) -> bool {
        let is_statement = |text: &str| text.contains(' ') && self.vocabulary.is_basic(text);
        !self.statements.is_empty() || self.lines.iter().any(|line| is_statement(line.text()))
    }

    /// The lines of the program, and a note if any others are skipped.
    pub(super) fn program(&self, errors: &mut Vec<Remark>) -> (Vec<Headed<'a>>, Option<Remark>) {
        let lines = &self.lines;
        let mut refuse =
            |at: usize, cause: &str| errors.push(Remark::new(lines[at].line.start(), cause));
        let run = self.longest_run();
        let Range { start, end } = run.clone().unwrap_or_else(|| self.past_the_title());
        let headings = self.headings(start..end);
        let mut taken: Vec<usize> = Vec::new();
        for (at, line) in (start..).zip(&lines[start..end]) {
            // Deep in a listing, a line in capitals is BASIC whatever its variables.
            let is_edge = lines.len() > 1 && (at == start || at + 1 == end);
            let is_doubtful = is_edge || !prose::is_capitals(line.text());
            if headings.contains(&at) || (is_doubtful && self.vocabulary.is_words(line, false)) {
                refuse(at, WORDS);
            } else if run.is_some() && !self.is_in_its_place(at) {
                refuse(at, WRAPPED);
                // By itself, the first part of a wrapped line would get a misleading error.
                taken.pop_if(|above| *above + 1 == at);
            } else {
                taken.push(at);
            }
        }
        let mut note = None;
        if start < end && end - start < lines.len() {
            let (first, last) = (lines[start].line.start(), lines[end - 1].line.end());
            let extent = format!("lines {} to {} of this file", first.line, last.line);
            let round = run.map(|run| Surroundings::of(lines, run, &self.vocabulary));
            if round
                .as_ref()
                .is_some_and(Surroundings::is_last_line_wrapped)
            {
                refuse(end, WRAPPED);
                taken.pop();
            } else if let Some(at) = round.and_then(|round| round.first_stray()) {
                let is_words = lines[at].has_head() && self.vocabulary.is_words(&lines[at], true);
                let cause = if is_words { WORDS } else { MISTYPED };
                refuse(at, &format!("{cause}; the program seems to be {extent}"));
            }
            let skipped = format!("the program is taken from {extent}, and the rest is skipped");
            note = Some(Remark::new(first, skipped));
        }
        (taken.into_iter().map(|at| lines[at]).collect(), note)
    }

    /// There is none if the listing has labels, or more statements without numbers than with.
    fn longest_run(&self) -> Option<Range<usize>> {
        let is_basic = |line: &Headed| self.vocabulary.is_basic(line.whole());
        let unnumbered = self
            .lines
            .iter()
            .filter(|line| !stray::is_never_a_line(line.text()) && is_basic(line));
        if self.lines.iter().any(Headed::has_label_or_step)
            || unnumbered.count() > self.statements.len()
        {
            return None;
        }
        // A line that is out of order gets an error, unless prose shows it to be a quotation.
        let carries_on = |&before: &usize, &next: &usize| {
            let is_in_order = self.lines[before].number < self.lines[next].number;
            let between = &self.lines[before + 1..next];
            between.len() <= LONGEST_GAP && (is_in_order || between.iter().all(is_basic))
        };
        let runs = self.statements.chunk_by(carries_on);
        let run = runs.max_by_key(|run| run.len())?;
        Some(run[0]..run[run.len() - 1] + 1)
    }

    /// Where lines need no numbers, a faulty statement looks like prose, so only a title is skipped.
    fn past_the_title(&self) -> Range<usize> {
        let is_title = |line: &&Headed| {
            let text = line.text();
            let has_signs = text.starts_with(char::is_alphanumeric) && text.contains(['=', '"']);
            !(line.forced || line.is_numbered() || line.has_label_or_step() || has_signs)
                && Keyword::command(text).is_none()
                && !prose::with_command_mended(text).any(|text| self.vocabulary.is_basic(&text))
        };
        self.lines.iter().take_while(is_title).count()..self.lines.len()
    }

    /// The first line of a paragraph at either end of the program that is nothing but words.
    fn headings(&self, program: Range<usize>) -> Vec<usize> {
        let all = Vec::from_iter(program);
        let mut paragraphs =
            all.chunk_by(|&above, &below| self.lines[above].gap_to(&self.lines[below]) == 0);
        let is_words = |paragraph: &&[usize]| {
            paragraph.len() < self.lines.len()
                && paragraph
                    .iter()
                    .all(|&at| self.vocabulary.is_words(&self.lines[at], true))
        };
        let ends = [paragraphs.next(), paragraphs.next_back()]
            .into_iter()
            .flatten();
        ends.filter(is_words)
            .map(|paragraph| paragraph[0])
            .collect()
    }

    /// Whether a line within the run is a statement, or has a number that suits one.
    fn is_in_its_place(&self, at: usize) -> bool {
        let Err(next) = self.statements.binary_search(&at) else {
            return true;
        };
        let [before, after] = [next - 1, next].map(|index| &self.lines[self.statements[index]]);
        (before.number..after.number).contains(&self.lines[at].number)
            && self.lines[at].text().starts_with(char::is_alphabetic)
    }
}
