//! Finds the listing in a page of text.
//!
//! The program is the longest run of numbered statements. Other text that could be a part of it,
//! mistyped or wrapped, is an error, and the rest is skipped.

use std::collections::HashMap;
use std::ops::Range;

use super::charset::character_code;
use super::head::Headed;
use super::keyword::{Keyword, REM, strip_word};
use super::prose::{self, Vocabulary, has_signs};
use super::remark::Remark;

/// A run carries on past this many other lines, each of which gets an error.
const LONGEST_GAP: usize = 3;
/// What is typed to see or start a program, and the buttons beside one on a web page.
const DIRECT_COMMANDS: [&str; 6] = ["LIST", "LLIST", "LOAD", "NEW", "RUN", "SAVE"];
const BUTTONS: [&str; 3] = ["COPY", "PRINT", "CONTINUE"];

const WRAPPED: &str = "this line has no line number: delete it or, if the line above was wrapped, \
                       join the two";
const WORDS: &str = "this could be a heading or a line of BASIC: delete it, \
                     or mend it, or keep it as it is by putting `!` before its number";

/// The lines that are the program.
#[derive(Default)]
pub(super) struct Found<'a> {
    pub(super) lines: Vec<Headed<'a>>,
    pub(super) errors: Vec<Remark>,
    pub(super) notes: Vec<Remark>,
}

pub(super) struct Page<'a> {
    lines: Vec<Headed<'a>>,
    vocabulary: Vocabulary,
    /// Which lines are numbered statements, in order.
    statements: Vec<usize>,
}

impl<'a> Page<'a> {
    pub(super) fn of(lines: Vec<Headed<'a>>) -> Self {
        let mut page = Self {
            vocabulary: Vocabulary::of(&lines),
            lines,
            statements: Vec::new(),
        };
        let all = 0..page.lines.len();
        page.statements = all.filter(|&at| page.is_numbered_statement(at)).collect();
        page
    }

    pub(super) fn holds_basic(&self) -> bool {
        let is_statement = |text: &str| text.contains(' ') && self.is_basic(text);
        !self.statements.is_empty() || self.lines.iter().any(|line| is_statement(line.text()))
    }

    pub(super) fn program(&self) -> Found<'a> {
        let mut found = Found::default();
        let mut refuse = |at: usize, cause: &str| {
            (found.errors).push(Remark::new(self.lines[at].line.start(), cause));
        };
        let run = self.longest_run().filter(|_| !self.needs_no_numbers());
        let Range { start, end } = run.clone().unwrap_or_else(|| self.past_the_title());
        let mut taken: Vec<usize> = Vec::new();
        let headings = self.headings(start..end);
        for at in start..end {
            let is_edge = at == start || at + 1 == end;
            let is_doubtful = is_edge || self.lines[at].body.contains(char::is_lowercase);
            if headings.contains(&at) || (is_doubtful && self.is_words(at, false)) {
                refuse(at, WORDS);
            } else if run.is_some() && !self.is_in_its_place(at) {
                refuse(at, WRAPPED);
                // By itself, the first part of a wrapped line would get a misleading error.
                taken.pop_if(|above| *above + 1 == at);
            } else {
                taken.push(at);
            }
        }
        if start < end && end - start < self.lines.len() {
            let first = self.lines[start].line.start();
            let last = self.lines[end - 1].line.end().line;
            let extent = format!("lines {} to {last} of this file", first.line);
            let stray = run.and_then(|run| {
                if self.is_last_line_wrapped(&run) {
                    taken.pop();
                    return Some((end, WRAPPED));
                }
                self.first_stray(&run)
            });
            if let Some((at, cause)) = stray {
                refuse(at, &format!("{cause}; the program seems to be {extent}"));
            }
            let note = format!("the program is taken from {extent}, and the rest is skipped");
            found.notes.push(Remark::new(first, note));
        }
        found.lines = taken.into_iter().map(|at| self.lines[at]).collect();
        found
    }

    fn is_numbered_statement(&self, at: usize) -> bool {
        let (line, text) = (&self.lines[at], self.lines[at].text());
        // zx81-bastop writes `[PRINT]`, and any dialect may begin with a raw byte.
        let is_statement = || {
            Keyword::command(text).is_some()
                || text.starts_with(['[', '\\'])
                || (prose::begins_like_a_command(text)
                    && (text.contains(['=', '"']) || !self.vocabulary.judge(text).is_faulty))
        };
        line.forced || (line.number.is_some() && is_statement() && !self.is_words(at, false))
    }

    /// Whether a line begins with a command, but may be a heading, as "2 Print routine" may.
    fn is_words(&self, at: usize, is_apart: bool) -> bool {
        let (line, text) = (&self.lines[at], self.lines[at].text());
        let is_crammed = line.has_head() && !line.body.starts_with(' ');
        if line.forced || line.label.is_some() || is_crammed || has_signs(text) {
            return false;
        }
        let verdict = self.vocabulary.judge(text);
        let is_strange = verdict.strange_words > 0;
        let has_lower_case = text.contains(char::is_lowercase);
        let Some(command) = Keyword::command(text) else {
            return !verdict.is_faulty && (is_strange || has_lower_case);
        };
        // `20 PRINT TOTAL` among other lines is BASIC, though no line sets TOTAL.
        let is_one_name = text.split_whitespace().count() == 2 && !has_lower_case && !is_apart;
        let is_capitalised = text.starts_with(char::is_uppercase) && has_lower_case;
        let is_bare = text.len() == command.text.len();
        (is_strange && !is_one_name) || (is_bare && is_capitalised && is_apart)
    }

    /// The first line of a paragraph at either end of the program that is nothing but words.
    fn headings(&self, Range { start, end }: Range<usize>) -> Vec<usize> {
        let all = Vec::from_iter(start..end);
        let paragraphs = Vec::from_iter(all.chunk_by(|&above, _| gap(&self.lines[above..]) == 0));
        let ends = match paragraphs[..] {
            [first, .., last] => vec![first, last],
            [only] if only.len() < self.lines.len() => vec![only],
            _ => Vec::new(),
        };
        let is_words = |lines: &&[usize]| lines.iter().all(|&at| self.is_words(at, true));
        ends.into_iter()
            .filter(is_words)
            .map(|lines| lines[0])
            .collect()
    }

    /// Whether the listing has labels, or more statements without numbers than with.
    fn needs_no_numbers(&self) -> bool {
        let unnumbered = self.lines.iter().filter(|line| {
            !line.has_head() && !is_never_a_line(line.text()) && self.is_basic(line.text())
        });
        self.lines.iter().any(Headed::has_label_or_step)
            || unnumbered.count() > self.statements.len()
    }

    fn is_basic(&self, text: &str) -> bool {
        self.vocabulary.judge(text).is_basic()
    }

    /// Where lines need no numbers, a faulty statement looks like prose, so only a title is skipped.
    fn past_the_title(&self) -> Range<usize> {
        let is_title = |line: &&Headed| {
            let text = line.text();
            let is_numbered = line.number.is_some() && line.body.starts_with(' ');
            let has_signs = text.starts_with(char::is_alphanumeric) && text.contains(['=', '"']);
            !(line.forced || is_numbered || line.has_label_or_step() || has_signs)
                && Keyword::command(text).is_none()
                && !prose::with_command_mended(text).any(|text| self.is_basic(&text))
        };
        self.lines.iter().take_while(is_title).count()..self.lines.len()
    }

    fn longest_run(&self) -> Option<Range<usize>> {
        // A line that is out of order gets an error, unless prose shows it to be a quotation.
        let carries_on = |&before: &usize, &next: &usize| {
            let is_in_order = self.lines[before].number < self.lines[next].number;
            let between = &self.lines[before + 1..next];
            between.len() <= LONGEST_GAP
                && (is_in_order || between.iter().all(|line| self.is_basic(line.whole())))
        };
        let runs = self.statements.chunk_by(carries_on);
        let run = runs.max_by_key(|run| run.len())?;
        Some(run[0]..run[run.len() - 1] + 1)
    }

    /// Whether a line within the run is a statement, or has a number that suits one.
    fn is_in_its_place(&self, at: usize) -> bool {
        let Err(next) = self.statements.binary_search(&at) else {
            return true;
        };
        let [before, after] = [next - 1, next].map(|index| &self.lines[self.statements[index]]);
        let line = &self.lines[at];
        (before.number..after.number).contains(&line.number)
            && line.text().starts_with(char::is_alphabetic)
    }

    /// How many blank lines the listing has between its own lines.
    fn spacing(&self, run: &Range<usize>) -> usize {
        let gaps = self.lines[run.clone()].windows(2).map(gap);
        gaps.min().unwrap_or(0)
    }

    /// Whether the last line would still be BASIC with the text below joined on to it.
    fn is_last_line_wrapped(&self, run: &Range<usize>) -> bool {
        let [last, below @ ..] = &self.lines[run.end - 1..] else {
            return false;
        };
        let Some(first) = below.first().and_then(|line| line.whole().chars().next()) else {
            return false;
        };
        let is_remark = |word| strip_word(word, "REM").is_some();
        let code = last.text().split('"').step_by(2);
        if code.flat_map(str::split_whitespace).any(is_remark) {
            return (character_code(first).is_some() || "\\[%".contains(first))
                && gap(&self.lines[run.end - 1..]) <= self.spacing(run);
        }
        let own = self.vocabulary.judge(last.text());
        // The editor does not look at what follows the name of a tape.
        if !own.is_faulty && is_never_a_line(last.text()) && last.text().ends_with('"') {
            return first == '+';
        }
        let is_joined = |space| {
            let mut text = last.text().to_owned();
            // A line that fills the screen has 24 rows.
            below.iter().take(24).any(|line| {
                text.extend([space, line.whole()]);
                let verdict = self.vocabulary.judge(&text);
                let is_code = verdict.strange_words <= own.strange_words
                    || own.is_faulty
                    || !first.is_alphanumeric();
                !verdict.is_faulty && is_code
            })
        };
        below[0]
            .number
            .is_none_or(|_| !self.is_numbered_statement(run.end))
            && (is_joined("") || is_joined(" "))
    }

    /// The first line outside the run that could be a part of the program, and what to say of it.
    fn first_stray(&self, run: &Range<usize>) -> Option<(usize, &'static str)> {
        // A quotation may not keep the spaces or the case, or may trail off.
        let squeezed = |text: &str| text.trim_end_matches('.').replace(' ', "").to_uppercase();
        let program = &self.lines[run.clone()];
        let own = program
            .iter()
            .map(|line| (line.number, squeezed(line.text())));
        let own: HashMap<_, _> = own.collect();
        let all = Vec::from_iter(own.values().map(String::as_str)).join("\n");
        let spacing = self.spacing(run);

        let could_belong = |&at: &usize| {
            let (line, text) = (&self.lines[at], self.lines[at].text());
            let is_above = at < run.start;
            let is_next = at + 1 == run.start || at == run.end;
            let is_in_order = match is_above {
                true => line.number < program[0].number,
                false => line.number > program[program.len() - 1].number,
            };
            let is_close = is_next && gap(&self.lines[at - usize::from(!is_above)..]) <= spacing;
            let is_one_word = !text.contains(' ');
            let as_it_stands = match (line.number, own.get(&line.number)) {
                _ if line.forced => true,
                (None, _) if is_never_a_line(text) => false,
                (None, _) if is_next => self.may_have_lost_its_number(text),
                (None, _) => {
                    let is_remark = Keyword::command(text).is_some_and(|it| it.code == REM);
                    !is_one_word
                        && !is_remark
                        && self.is_basic(text)
                        && !all.contains(&squeezed(text))
                }
                _ if is_close && text.is_empty() => true,
                _ if is_in_order => self.may_be_mistyped(at, is_next, is_close),
                _ if is_next && Keyword::command(text).is_some() => {
                    self.is_near_statement(text, true)
                }
                // A correction, perhaps, unless it quotes that line or says what it is for.
                (_, Some(own)) => {
                    !is_one_word && self.is_basic(text) && !own.starts_with(&squeezed(text))
                }
                (_, None) => self.is_basic(text),
            };
            as_it_stands
                || self.has_a_mistyped_number(line.whole(), is_next)
                || (is_above && is_next && ends_with_a_line_before(line, &program[0]))
        };
        let at = (0..run.start)
            .chain(run.end..self.lines.len())
            .find(could_belong)?;
        let cause = match self.is_words(at, true) && self.lines[at].has_head() {
            true => WORDS,
            false => {
                "this could be a line of BASIC, mistyped or out of place: mend it, or delete it"
            }
        };
        Some((at, cause))
    }

    fn may_have_lost_its_number(&self, text: &str) -> bool {
        let is_plainly_basic = has_signs(text) && self.vocabulary.judge(text).strange_words == 0;
        self.vocabulary.is_statement(text) || (Keyword::command(text).is_some() && is_plainly_basic)
    }

    /// For a line whose number would put it just where it stands.
    fn may_be_mistyped(&self, at: usize, is_next: bool, is_close: bool) -> bool {
        let (line, text) = (&self.lines[at], self.lines[at].text());
        let below = self.lines.get(at + 1).filter(|below| !below.has_head());
        let joined = below.map(|below| [text, below.whole()].concat());
        let is_short = self.vocabulary.judge(text).strange_words < 2;
        let is_statement = |text: &str| self.is_near_statement(text, is_next);
        let is_words_after_a_number =
            line.body.starts_with(' ') && text.starts_with(char::is_alphabetic);
        (Keyword::command(text).is_some() && (is_next || is_short))
            || text.starts_with('\\')
            || joined.is_some_and(|joined| Keyword::command(text).is_none() && Keyword::command(&joined).is_some())
            || prose::with_command_mended(text).any(|text| is_statement(&text))
            // Other BASICs have END, and need no LET.
            || (is_words_after_a_number && (text.eq_ignore_ascii_case("END") || (is_short && text.contains('='))))
            || (is_close && line.body.starts_with(' ') && (is_short || has_signs(text)))
    }

    /// As `4O GOTO 20` has. Away from the program, "1." and "A" are more likely what they seem.
    fn has_a_mistyped_number(&self, whole: &str, is_next: bool) -> bool {
        prose::past_a_mistyped_number(whole).is_some_and(|text| {
            let number = whole[..whole.len() - text.len()].trim_end();
            let has_digit = number.contains(|c: char| c.is_ascii_digit());
            let has_slip = number.contains(|c: char| !c.is_ascii_digit());
            (is_next || (has_digit && number.contains(char::is_alphabetic)))
                && has_slip
                && self.is_near_statement(text, is_next && has_digit)
        })
    }

    /// Next to the program, a statement may have one variable that no other line has.
    fn is_near_statement(&self, text: &str, is_next: bool) -> bool {
        let has_one_name = text.split_whitespace().count() == 2;
        self.vocabulary.is_statement(text)
            || (is_next && has_one_name && !self.vocabulary.judge(text).is_faulty)
    }
}

fn is_never_a_line(text: &str) -> bool {
    Keyword::command(text).is_some_and(|command| DIRECT_COMMANDS.contains(&command.text))
        || BUTTONS.iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// As "Listing: 5 REM GAME" does, where copying has joined two lines.
fn ends_with_a_line_before(line: &Headed, first: &Headed) -> bool {
    let words = Vec::from_iter(line.text().split_whitespace());
    words.windows(2).any(|pair| {
        let digits = pair[0].rsplit(|c: char| !c.is_ascii_digit()).next();
        let number = digits.and_then(|digits| digits.parse().ok());
        number.is_some() && number < first.number && Keyword::command(pair[1]).is_some()
    })
}

/// How many blank lines part the first two of some lines.
fn gap(lines: &[Headed]) -> usize {
    lines[1].line.start().line - lines[0].line.end().line - 1
}
