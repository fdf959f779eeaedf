//! Decides what each line of a listing is, and what number it has, whatever the dialect.

use std::collections::HashMap;

use super::head::Headed;
use super::remark::{Place, Remark};
use super::source::SourceLine;
use super::{page, title};

pub(super) const LAST_LINE_NUMBER: u16 = 9999;
/// Past this a line's number would read as the end of the program.
const LAST_FORCED_NUMBER: u16 = 0x3FFF;
pub(super) const LONGEST_LABEL: usize = 64;

/// The line number that each label stands for.
pub(super) type Labels<'a> = HashMap<&'a str, u16>;

/// How a tool numbers the lines that have no number, unless it is told otherwise.
#[derive(Clone, Copy)]
struct Counting {
    tool: &'static str,
    first: u16,
    step: u16,
}

const ZMAKEBAS: Counting = Counting {
    tool: "zmakebas and zxtext2p do",
    first: 10,
    step: 2,
};
const EIGHTYONE: Counting = Counting {
    tool: "EightyOne does",
    first: 1,
    step: 1,
};

/// What a line of the listing puts round its codes.
#[derive(Clone, Copy)]
pub(super) enum Frame {
    /// A number, unless that is in error. A `!` forces the line in, whatever its number and syntax.
    Line { number: Option<u16>, forced: bool },
    /// Nothing: `!` and raw bytes go into the program as they are.
    Bare,
}

/// A line of the listing that adds to the program.
pub(super) struct Item<'a> {
    pub(super) line: &'a SourceLine,
    pub(super) frame: Frame,
    /// What follows its number and label.
    pub(super) body: &'a str,
}

#[derive(Default)]
pub(super) struct Outline<'a> {
    pub(super) items: Vec<Item<'a>>,
    pub(super) labels: Labels<'a>,
    pub(super) errors: Vec<Remark>,
    pub(super) notes: Vec<Remark>,
}

impl<'a> Outline<'a> {
    pub(super) fn of(source: &'a [SourceLine]) -> Self {
        let lines = source.iter().filter(|line| line.comment().is_none());
        let lines: Vec<Headed> = lines.map(Headed::of).collect();
        let (lines, page_notes) = match page::program(&lines) {
            Ok(found) => found,
            Err(doubt) => {
                return Self {
                    errors: vec![doubt],
                    ..Self::default()
                };
            }
        };
        let (top, rest) = lines.split_at(lines.iter().take_while(|it| it.may_be_title()).count());
        let count = |test: fn(&Headed) -> bool| rest.iter().filter(|it| test(it)).count();
        let numbered = count(|it| it.digits.is_some() || it.forced);
        let unnumbered = count(|it| !it.has_head() && title::command(it.body).is_some());
        let is_numbered = numbered >= unnumbered.max(1)
            && count(|it| it.label.is_some() || it.step.is_some()) == 0;
        let top: Vec<&SourceLine> = top.iter().map(|it| it.line).collect();
        let program: Vec<_> = rest.iter().map(|it| (it.line, it.body)).collect();
        let (titles, lines) = lines.split_at(title::length(&top, &program, is_numbered));

        // Among numbered lines, one with no number has more likely lost it, or been wrapped.
        let mut outline = if is_numbered && lines.len() == rest.len() {
            Self::numbered(lines, None)
        } else {
            let countings = [ZMAKEBAS, EIGHTYONE].map(|it| Self::numbered(lines, Some(it)));
            let fittest = countings.into_iter().min_by_key(|it| it.errors.len());
            fittest.unwrap_or_default()
        };
        outline.notes.extend(page_notes);
        outline.notes.extend(titles.iter().map(title::note));
        if outline.items.is_empty() {
            let start = Place { line: 1, column: 1 };
            let cause = "there is no BASIC here: no line begins with a line number or a command";
            outline.errors.push(Remark::new(start, cause));
        }
        outline
    }

    fn numbered(lines: &[Headed<'a>], counting: Option<Counting>) -> Self {
        let mut outline = Self::default();
        let Counting { first, step, .. } = counting.unwrap_or(ZMAKEBAS);
        let (mut next, mut step) = (first, step);
        let mut previous = None;
        // The labels since the last statement, which must not point past the next.
        let mut waiting = Vec::new();
        for headed in lines {
            let &Headed {
                line, forced, body, ..
            } = headed;
            let mut refuse = |cause| outline.errors.push(Remark::new(line.start(), cause));
            if forced && headed.digits.is_none() {
                let frame = Frame::Bare;
                outline.items.push(Item { line, frame, body });
                continue;
            }
            match (headed.digits, counting) {
                (Some(digits), _) => next = digits.parse().unwrap_or(u16::MAX),
                (None, None) => {
                    refuse("this line has no line number".to_owned());
                    continue;
                }
                (None, Some(_)) => {}
            }
            step = headed.step.map_or(step, |it| it.max(1));
            if let Some(label) = headed.label {
                if outline.labels.insert(label, next).is_some() {
                    refuse(format!("the label @{} is repeated", label.escape_debug()));
                }
                if label.chars().count() > LONGEST_LABEL {
                    refuse(format!(
                        "a label may have at most {LONGEST_LABEL} characters"
                    ));
                }
                waiting.push(label);
                if body.trim().is_empty() {
                    continue;
                }
            }
            for label in waiting.drain(..) {
                outline
                    .labels
                    .entry(label)
                    .and_modify(|it| *it = next.min(*it));
            }
            let number = check_number(next, forced, &mut previous)
                .map_err(refuse)
                .ok();
            if let (None, Some(Counting { tool, .. }), []) =
                (headed.digits, counting, &outline.notes[..])
            {
                let note = format!(
                    "lines with no number get one as {tool}: this is {next}, and the step is {step}"
                );
                outline.notes.push(Remark::new(line.start(), note));
            }
            let frame = Frame::Line { number, forced };
            outline.items.push(Item { line, frame, body });
            next = next.saturating_add(step);
        }
        outline
    }
}

fn check_number(number: u16, forced: bool, previous: &mut Option<u16>) -> Result<u16, String> {
    let last = if forced {
        LAST_FORCED_NUMBER
    } else {
        LAST_LINE_NUMBER
    };
    if number > last {
        return Err(format!("this line number is too big: the last is {last}"));
    }
    match previous.replace(number) {
        _ if forced => Ok(number),
        Some(before) if before > number => Err(format!(
            "line {number} is out of order: it comes after line {before}"
        )),
        // Only a POKE makes a line 0, and programs have several.
        Some(before @ 1..) if before == number => Err(format!("line number {number} is repeated")),
        _ => Ok(number),
    }
}
