//! Chooses the dialect of a listing that names none, or asks which is meant.

use super::charset::{INVERSE, is_letter};
use super::dialect::Dialect;
use super::outline::Outline;
use super::reading::Reading;
use super::remark::{Choice, Remark};
use super::source::SourceLine;

/// A dialect that is detected from no more signs than this gets a note: "100% SURE" is percent
/// for an inverse space, but its writer may not know that.
const FEW_SIGNS: usize = 3;

/// zx81-bastop writes percent, but its directives are of use in the other dialects too.
pub(super) fn detect_bastop(outline: &Outline, source: &[SourceLine]) -> Reading {
    let percent = Reading::of(outline, Dialect::Percent);
    let other = (percent.illegible > 0).then(|| detect(outline, source));
    let better = other.filter(|other| other.illegible < percent.illegible);
    better.unwrap_or(percent)
}

/// The reading that fits best, with a question if another fits as well and says something else.
pub(super) fn detect(outline: &Outline, source: &[SourceLine]) -> Reading {
    let may_be_zmakebas = !is_ordinary_typing(outline) || has_signs_of_zmakebas(outline, source);
    let dialects = Dialect::ALL.iter().copied();
    let dialects = dialects.filter(|&dialect| dialect != Dialect::Zmakebas || may_be_zmakebas);
    let mut readings = Vec::from_iter(dialects.map(|dialect| Reading::of(outline, dialect)));
    let bracket = &readings[0];
    let first_sign = (1..=FEW_SIGNS)
        .contains(&bracket.illegible)
        .then(|| bracket.errors[0].place);
    readings.sort_by_key(Reading::misfit);
    let mut best = readings.remove(0);
    let mut rivals = readings.iter().filter(|rival| best.is_rivalled_by(rival));
    if let Some(question) = rivals.find_map(|rival| question(&best, rival)) {
        best.errors.push(question);
    }
    let zmakebas = readings.iter().find(|it| it.dialect == Dialect::Zmakebas);
    let inverse = zmakebas
        .filter(|it| best.is_as_sound_as(it))
        .and_then(|it| question(&best, it));
    best.notes.extend(inverse.map(|question| {
        let mut note = Remark::new(question.place, "lower case is read as plain letters");
        note.choices = question.choices;
        note
    }));
    let sign = format!("this is taken as a sign of the {} dialect", best.dialect);
    best.notes
        .extend(first_sign.map(|place| Remark::new(place, sign)));
    best
}

/// Asks about the first line that two readings store differently.
fn question(one: &Reading, other: &Reading) -> Option<Remark> {
    let mut pairs = one.lines.iter().zip(&other.lines);
    let ((place, ours), (_, theirs)) = pairs.find(|(a, b)| a.0 == b.0 && a.1 != b.1)?;
    let mut codes = ours.iter().zip(theirs);
    let is_case = codes.all(|(&a, &b)| a == b || (a ^ b == INVERSE && is_letter(a & b)));
    let choice = |dialect| Choice {
        label: match (is_case, dialect) {
            (true, Dialect::Zmakebas) => "Inverse letters".into(),
            (true, _) => "Plain letters".into(),
            (false, Dialect::Zmakebas) => "As zmakebas reads it".into(),
            (false, Dialect::Percent) => "As EightyOne reads it".into(),
            (false, Dialect::Bracket) => "As p2txt writes it".into(),
        },
        dialect,
    };
    let text = match is_case {
        true => "should the lower-case letters in quotes and remarks be inverse video?",
        false => "the signs on this line mean different things in different tools: which is meant?",
    };
    let mut question = Remark::new(*place, text);
    question.choices = Some([one.dialect, other.dialect].map(choice));
    Some(question)
}

/// Whether the lower case is as in "Hello world", and nowhere as in "PRESS s TO START".
fn is_ordinary_typing(outline: &Outline) -> bool {
    let has_word = |text: &str, first: fn(char) -> bool, rest: fn(char) -> bool| {
        let mut words = text.split(|c: char| !c.is_alphabetic());
        words
            .any(|word| word.len() > 1 && word.starts_with(first) && word.chars().skip(1).all(rest))
    };
    let is_typed = |text: &str| has_word(text, char::is_uppercase, char::is_lowercase);
    let is_mixed = |text: &str| {
        text.contains(char::is_lowercase) && has_word(text, char::is_uppercase, char::is_uppercase)
    };
    let bodies = outline.items.iter().map(|item| item.body);
    let mut strings = bodies
        .clone()
        .flat_map(|body| body.split('"').skip(1).step_by(2));
    bodies.clone().any(is_typed) && strings.all(|text| is_typed(text) || !is_mixed(text))
}

fn has_signs_of_zmakebas(outline: &Outline, source: &[SourceLine]) -> bool {
    let mut comments = source.iter().filter_map(SourceLine::comment);
    !outline.labels.is_empty()
        || outline
            .items
            .iter()
            .any(|item| item.body.contains(['\\', '`']))
        || comments.any(|comment| comment.to_lowercase().contains("zmakebas"))
}
