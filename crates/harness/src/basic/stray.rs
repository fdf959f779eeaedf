//! Looks through the text round a numbered listing for what could be a part of it.

use std::collections::HashMap;
use std::ops::Range;

use super::charset::character_code;
use super::head::Headed;
use super::keyword::{Keyword, strip_word};
use super::prose::{self, Vocabulary, has_signs};

/// What is typed to see or start a program, and is copied with its listing.
const DIRECT_COMMANDS: [&str; 6] = ["LIST", "LLIST", "LOAD", "NEW", "RUN", "SAVE"];
/// What a web page puts beside a listing.
const BUTTONS: [&str; 3] = ["COPY", "PRINT", "CONTINUE"];
/// A line that fills the screen is wrapped into this many.
const ROWS: usize = 24;

/// Whether some text with no number is a statement, but not one that has lost its number.
pub(super) fn is_never_a_line(text: &str) -> bool {
    Keyword::command(text).is_some_and(|command| DIRECT_COMMANDS.contains(&command.text))
        || BUTTONS.iter().any(|word| word.eq_ignore_ascii_case(text))
}

pub(super) struct Surroundings<'a> {
    lines: &'a [Headed<'a>],
    program: Range<usize>,
    vocabulary: &'a Vocabulary,
    /// How many blank lines the listing has between its own lines.
    spacing: usize,
    /// The program's statements by their numbers, [`squeezed`].
    statements: HashMap<Option<u16>, String>,
}

impl<'a> Surroundings<'a> {
    pub(super) fn of(
        lines: &'a [Headed],
        program: Range<usize>,
        vocabulary: &'a Vocabulary,
    ) -> Self {
        let own = &lines[program.clone()];
        let gaps = own.windows(2).map(|pair| pair[0].gap_to(&pair[1]));
        let statements = own.iter().map(|line| (line.number, squeezed(line.text())));
        Self {
            spacing: gaps.min().unwrap_or(0),
            statements: statements.collect(),
            lines,
            program,
            vocabulary,
        }
    }

    /// Whether the last line would still be BASIC with the text below joined on to it.
    pub(super) fn is_last_line_wrapped(&self) -> bool {
        let (last, below) = (
            &self.lines[self.program.end - 1],
            &self.lines[self.program.end..],
        );
        let Some(first) = below.first().and_then(|line| line.whole().chars().next()) else {
            return false;
        };
        let code = last.text().split('"').step_by(2);
        if code.flat_map(str::split_whitespace).any(is_remark) {
            return (character_code(first).is_some() || "\\[%".contains(first))
                && last.gap_to(&below[0]) <= self.spacing;
        }
        let own = self.vocabulary.judge(last.text());
        // The editor does not look at what follows the name of a tape.
        if !own.is_faulty && is_never_a_line(last.text()) && last.text().ends_with('"') {
            return first == '+';
        }
        ["", " "].into_iter().any(|space| {
            let mut text = last.text().to_owned();
            below.iter().take(ROWS).any(|line| {
                text.extend([space, line.whole()]);
                let joined = self.vocabulary.judge(&text);
                let adds_words =
                    first.is_alphanumeric() && joined.strange_words > own.strange_words;
                !joined.is_faulty && (own.is_faulty || !adds_words)
            })
        })
    }

    /// The first line outside the program that could be one of its own.
    pub(super) fn first_stray(&self) -> Option<usize> {
        let Range { start, end } = self.program;
        let (first, last) = (&self.lines[start], &self.lines[end - 1]);
        (0..start).chain(end..self.lines.len()).find(|&at| {
            let line = &self.lines[at];
            let is_next = at + 1 == start || at == end;
            let (is_in_order, gap) = match at < start {
                true => (line.number < first.number, line.gap_to(first)),
                false => (line.number > last.number, last.gap_to(line)),
            };
            let is_close = is_next && gap <= self.spacing;
            let as_it_stands = match line.number {
                None => self.may_have_lost_its_number(line.text(), is_next),
                Some(_) if is_close && line.text().is_empty() => true,
                Some(_) if is_in_order => self.may_be_mistyped(at, is_next, is_close),
                Some(_) => self.may_be_out_of_place(line, is_next),
            };
            line.forced
                || as_it_stands
                || self.has_a_mistyped_number(line.whole(), is_next)
                || (is_next && has_marks_before_its_number(line.whole()))
                || (at + 1 == start && self.ends_with_a_line_before(line.text(), first))
        })
    }

    fn may_have_lost_its_number(&self, text: &str, is_next: bool) -> bool {
        let verdict = self.vocabulary.judge(text);
        let is_command = Keyword::command(text).is_some() && !is_never_a_line(text);
        if is_next {
            // With signs in it, either the syntax or the variables may be wrong.
            let is_nearly = has_signs(text) && (!verdict.is_faulty || verdict.strange_words == 0);
            return is_command && (verdict.is_basic() || is_nearly);
        }
        let is_quoted = || {
            let text = squeezed(text);
            self.statements.values().any(|own| own.contains(&text))
        };
        is_command && verdict.is_basic() && text.contains(' ') && !is_remark(text) && !is_quoted()
    }

    /// For a line whose number would put it just where it stands.
    fn may_be_mistyped(&self, at: usize, is_next: bool, is_close: bool) -> bool {
        let (line, text) = (&self.lines[at], self.lines[at].text());
        let is_short = self.vocabulary.judge(text).strange_words < 2;
        if Keyword::command(text).is_some() {
            return is_next || is_short;
        }
        let below = self.lines.get(at + 1).map_or("", Headed::whole);
        let is_wrapped = Keyword::command(&[text, below].concat()).is_some();
        let is_assignment = is_short && text.starts_with(char::is_alphabetic) && text.contains('=');
        let is_other_basic = is_assignment || text.eq_ignore_ascii_case("END");
        let is_among_the_lines = is_close && (is_short || has_signs(text));
        (line.is_numbered() && (is_wrapped || is_other_basic || is_among_the_lines))
            || prose::with_command_mended(text).any(|text| self.is_statement(&text, is_next))
    }

    /// A correction, perhaps, unless it quotes the line of that number or says what it is for.
    fn may_be_out_of_place(&self, line: &Headed, is_next: bool) -> bool {
        let text = line.text();
        let is_about = |own: &String| !text.contains(' ') || own.starts_with(&squeezed(text));
        (is_next && Keyword::command(text).is_some() && self.is_statement(text, true))
            || (self.vocabulary.is_basic(text)
                && !self.statements.get(&line.number).is_some_and(is_about))
    }

    /// As `4O GOTO 20` has. Away from the program, "1." and "A" are more likely what they seem.
    fn has_a_mistyped_number(&self, whole: &str, is_next: bool) -> bool {
        let is_digit = |c: char| c.is_ascii_digit();
        let mut rest = whole.trim_start_matches(is_digit).chars();
        let slip = rest.next().unwrap_or(' ');
        let has_more_digits = rest.as_str().starts_with(is_digit);
        let has_digits = has_more_digits || whole.starts_with(is_digit);
        let text = rest.as_str().trim_start_matches(is_digit).trim_start();
        let is_slip = has_more_digits || (has_digits && slip.is_alphabetic());
        let is_command = prose::is_capitals(text) && Keyword::command(text).is_some();
        (slip != ' ' || has_more_digits)
            && (is_next || (has_digits && slip.is_alphabetic()))
            && ((is_next && is_slip && is_command)
                || self.is_statement(text, is_next && has_digits))
    }

    /// As "Listing: 5 REM GAME" does, where copying has joined two lines.
    fn ends_with_a_line_before(&self, text: &str, first: &Headed) -> bool {
        text.match_indices(' ').take(ROWS).any(|(at, _)| {
            let digits = text[..at].rsplit(|c: char| !c.is_ascii_digit()).next();
            let number = digits.and_then(|digits| digits.parse().ok());
            number.is_some() && number < first.number && self.vocabulary.is_basic(text[at..].trim())
        })
    }

    /// Whether `text` is sound, and its signs or its variables show it to be BASIC. Next to the
    /// program, so does a command and one name.
    fn is_statement(&self, text: &str, is_next: bool) -> bool {
        let verdict = self.vocabulary.judge(text);
        let has_one_name = is_next && text.split_whitespace().count() == 2;
        verdict.is_basic() || (!verdict.is_faulty && (has_signs(text) || has_one_name))
    }
}

/// As `>> 30 CLS` has, and a line that was copied with a terminal's colour codes.
fn has_marks_before_its_number(whole: &str) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    let mut ends = whole.match_indices(' ').map(|(at, _)| whole.split_at(at));
    let number = ends.find(|(head, _)| head.ends_with(char::is_alphanumeric));
    !whole.starts_with(char::is_alphanumeric)
        && number.is_some_and(|(head, text)| {
            let command = Keyword::command(text.trim());
            head.ends_with(is_digit) && command.is_some_and(|it| text.trim().starts_with(it.text))
        })
}

fn is_remark(text: &str) -> bool {
    strip_word(text, "REM").is_some()
}

/// A quotation may not keep the spaces or the case, or may trail off.
fn squeezed(text: &str) -> String {
    text.trim_end_matches('.').replace(' ', "").to_uppercase()
}
