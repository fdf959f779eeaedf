//! Text to program bytes, in a dialect that is given, declared or detected.

use zx81::tape::Image;

use super::dialect::Dialect;
use super::directive::Directives;
use super::outline::Outline;
use super::reading::Reading;
use super::remark::{self, Errors, Remark};
use super::source::{self, SourceLine};
use super::symbol::Doubt;

/// A dialect that is detected from no more signs than this gets a note: "100% SURE" is percent
/// for an inverse space, but its writer may not know that.
const FEW_SIGNS: usize = 3;

/// A tokenised listing.
#[derive(Clone, Debug)]
pub struct Program {
    image: Image,
    notes: Vec<Remark>,
}

impl Program {
    /// The lines as they lie in memory from address 16509.
    pub fn bytes(&self) -> &[u8] {
        self.image.program()
    }

    /// The program as a tape holds it, with any autostart, screen and variables that the listing
    /// gives in zx81-bastop's `#!` comments.
    pub fn image(&self) -> &Image {
        &self.image
    }

    /// What was skipped or guessed.
    pub fn notes(&self) -> &[Remark] {
        &self.notes
    }
}

/// Checks a listing as the ZX81's editor would, and gives the bytes that it would store.
///
/// Without a `dialect`, a first comment such as `# dialect: percent` names it; failing that it is
/// detected, and text that could be two different programs is an error.
///
/// ```
/// use draughts_harness::basic::tokenise;
///
/// let program = tokenise("10 CLS", None)?;
/// assert_eq!(program.bytes(), [0, 10, 2, 0, 0xFB, 0x76]);
///
/// let errors = tokenise("10 PRINT (1", None).unwrap_err();
/// assert_eq!(errors.to_string(), "1:10: this bracket is never closed");
/// # Ok::<(), draughts_harness::basic::Errors>(())
/// ```
pub fn tokenise(text: &str, dialect: Option<Dialect>) -> Result<Program, Errors> {
    let source = source::lines(text);
    let outline = Outline::of(&source);
    let directives = Directives::of(&source);
    let is_bastop = directives.first.is_some();
    let reading = match dialect.or_else(|| declared(&source)) {
        Some(dialect) => Reading::of(&outline, dialect),
        None if source.iter().all(is_neutral) => Reading::of(&outline, Dialect::default()),
        None if is_bastop => detect_bastop(&outline),
        None => detect(&outline),
    };
    let refuse = |errors| Errors(remark::finish(errors, text));
    let errors = [&outline.errors[..], &directives.errors, &reading.errors].concat();
    if !errors.is_empty() {
        return Err(refuse(errors));
    }
    let bytes: Vec<u8> = reading.lines.into_iter().flat_map(|line| line.1).collect();
    let image = directives
        .image(&bytes)
        .map_err(|error| refuse(vec![error]))?;
    let doubts = reading
        .doubts
        .into_iter()
        .filter(|it| !(is_bastop && it.0 == Doubt::Bastop));
    let doubts = doubts.map(|(doubt, place)| Remark::new(place, doubt.note(reading.dialect)));
    let notes = [
        outline.notes,
        directives.notes,
        reading.notes,
        doubts.collect(),
    ];
    let notes = remark::finish(notes.concat(), text);
    Ok(Program { image, notes })
}

fn declared(source: &[SourceLine]) -> Option<Dialect> {
    source.iter().find_map(|line| {
        let (key, name) = line.comment()?.split_once(':')?;
        Dialect::named(name.trim()).filter(|_| key.trim().eq_ignore_ascii_case("dialect"))
    })
}

/// Whether a line has none of the characters on which the dialects disagree.
fn is_neutral(line: &SourceLine) -> bool {
    !line
        .text
        .contains(|it| matches!(it, '#' | '%' | '@' | '['..))
}

/// zx81-bastop writes percent, but its directives are of use in the other dialects too.
fn detect_bastop(outline: &Outline) -> Reading {
    let percent = Reading::of(outline, Dialect::Percent);
    let other = (percent.illegible > 0).then(|| detect(outline));
    other
        .filter(|it| it.illegible < percent.illegible)
        .unwrap_or(percent)
}

/// The reading that fits best, with an error if another fits as well and says something else.
fn detect(outline: &Outline) -> Reading {
    let mut readings: Vec<Reading> = Dialect::ALL
        .iter()
        .map(|&it| Reading::of(outline, it))
        .collect();
    let few_signs = readings
        .iter()
        .find(|it| it.dialect == Dialect::Bracket && it.illegible <= FEW_SIGNS);
    let first_sign = few_signs
        .filter(|it| it.illegible > 0)
        .map(|it| it.errors[0].place());
    readings.sort_by_key(Reading::misfit);
    let mut best = readings.remove(0);
    let mut rivals = readings.iter().filter(|rival| best.is_rivalled_by(rival));
    let doubt = rivals.find_map(|rival| {
        let place = best.first_difference(rival)?;
        let (one, other) = (best.dialect, rival.dialect);
        let cause = format!(
            "the dialect is ambiguous: this line means one thing in {one} and another in {other}"
        );
        Some(Remark::new(place, cause).suggesting(vec![one, other]))
    });
    let zmakebas = readings
        .iter()
        .find(|it| it.dialect == Dialect::Zmakebas && best.is_as_sound_as(it));
    let inverse = zmakebas.and_then(|it| best.first_difference(it));
    let plain = "lower case is read as plain letters, but in zmakebas it means inverse ones";
    best.notes
        .extend(inverse.map(|place| Remark::new(place, plain).suggesting(vec![Dialect::Zmakebas])));
    best.errors.extend(doubt);
    best.notes.extend(first_sign.map(|place| {
        Remark::new(
            place,
            format!("this is taken as a sign of the {} dialect", best.dialect),
        )
    }));
    best
}
