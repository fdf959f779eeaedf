//! Text to program bytes, in a dialect that is given, declared or detected.

use super::dialect::Dialect;
use super::reading::Reading;
use super::remark::{self, Errors, Remark};
use super::source::{self, SourceLine};

/// A dialect that is detected from no more signs than this gets a note: "100% SURE" is percent
/// for an inverse space, but its writer may not know that.
const FEW_SIGNS: usize = 3;

/// A tokenised listing.
#[derive(Clone, Debug)]
pub struct Program {
    bytes: Vec<u8>,
    notes: Vec<Remark>,
}

impl Program {
    /// The lines as they lie in memory from address 16509.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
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
    let reading = match dialect.or_else(|| declared(&source)) {
        Some(dialect) => Reading::of(&source, dialect),
        None if source.iter().all(is_neutral) => Reading::of(&source, Dialect::default()),
        None => detect(&source),
    };
    if !reading.errors.is_empty() {
        return Err(Errors(remark::finish(reading.errors, text)));
    }
    Ok(Program {
        bytes: reading.lines.into_iter().flat_map(|line| line.1).collect(),
        notes: remark::finish(reading.notes, text),
    })
}

fn declared(source: &[SourceLine]) -> Option<Dialect> {
    source.iter().find_map(|line| {
        let (key, name) = line.text.trim().strip_prefix('#')?.split_once(':')?;
        Dialect::named(name.trim()).filter(|_| key.trim().eq_ignore_ascii_case("dialect"))
    })
}

/// Whether a line has none of the characters on which the dialects disagree.
fn is_neutral(line: &SourceLine) -> bool {
    !line.text.contains(|it| matches!(it, '#' | '%' | '['..))
}

/// The reading that fits best, with an error if another fits as well and says something else.
fn detect(source: &[SourceLine]) -> Reading {
    let mut readings: Vec<Reading> = Dialect::ALL
        .iter()
        .map(|&it| Reading::of(source, it))
        .collect();
    let few_signs = readings
        .iter()
        .find(|it| it.dialect == Dialect::Bracket && it.illegible <= FEW_SIGNS);
    let first_sign = few_signs
        .and_then(|it| it.errors.first())
        .map(Remark::place);
    readings.sort_by_key(Reading::misfit);
    let mut best = readings.remove(0);
    let mut rivals = readings.iter().filter(|rival| best.is_rivalled_by(rival));
    let doubt = rivals.find_map(|rival| {
        let mut pairs = best.lines.iter().zip(&rival.lines);
        let ((place, _), _) =
            pairs.find(|(ours, theirs)| ours.0 == theirs.0 && ours.1 != theirs.1)?;
        let (one, other) = (best.dialect, rival.dialect);
        let cause = format!(
            "the dialect is ambiguous: this line means one thing in {one} and another in {other}; \
             choose with --dialect {one} or --dialect {other}"
        );
        Some(Remark::new(*place, cause))
    });
    best.errors.extend(doubt);
    best.notes.extend(first_sign.map(|place| {
        Remark::new(
            place,
            format!("this is taken as a sign of the {} dialect", best.dialect),
        )
    }));
    best
}
