//! Decides what each line of a listing is, and what number it has, whatever the dialect.

use super::head::Headed;
use super::keyword::strip_word;
use super::page::Page;
use super::remark::Remark;
use super::source::{Place, SourceLine};
use super::symbol::{LONGEST_LABEL, Labels};

pub(super) const LAST_LINE_NUMBER: u16 = 9999;
/// Past this a line's number would read as the end of the program.
const LAST_FORCED_NUMBER: u16 = 0x3FFF;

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
        let first = source.first().map(|line| line.text.trim_start());
        let is_html = |tag| first.is_some_and(|text| strip_word(text, tag).is_some());
        let refuse = |cause| Self {
            errors: vec![Remark::new(Place::START, cause)],
            ..Self::default()
        };
        if is_html("<!doctype html") || is_html("<html") {
            return refuse(
                "this is a page's HTML: save the page as text, or copy the listing from it",
            );
        }
        let mut errors = Vec::new();
        let (lines, note) = Page::of(Headed::all(source)).program(&mut errors);
        let countings = [ZMAKEBAS, EIGHTYONE].map(|counting| Self::numbered(&lines, counting));
        let fittest = countings.into_iter().min_by_key(|it| it.errors.len());
        let mut outline = fittest.unwrap_or_default();
        outline.errors.extend(errors);
        outline.notes.extend(note);
        if outline.items.is_empty() && outline.errors.is_empty() {
            return refuse(
                "there is no BASIC here: no line begins with a line number or a command",
            );
        }
        outline
    }

    fn numbered(lines: &[Headed<'a>], counting: Counting) -> Self {
        let mut outline = Self::default();
        let (mut next, mut step) = (counting.first, counting.step);
        let mut previous = None;
        // The labels since the last statement, which must not point past the next.
        let mut waiting = Vec::new();
        for headed in lines {
            let &Headed {
                line, forced, body, ..
            } = headed;
            let mut refuse = |cause| outline.errors.push(Remark::new(line.start(), cause));
            if forced && headed.number.is_none() {
                let frame = Frame::Bare;
                outline.items.push(Item { line, frame, body });
                continue;
            }
            next = headed.number.unwrap_or(next);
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
            if headed.number.is_none() && outline.notes.is_empty() {
                let tool = counting.tool;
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
