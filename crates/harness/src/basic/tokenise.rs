//! Text to program bytes, in a dialect that is given, declared or detected.

use zx81::tape::Image;

use super::detect::{detect, detect_bastop};
use super::dialect::Dialect;
use super::directive::Directives;
use super::head::Headed;
use super::outline::Outline;
use super::page::Page;
use super::reading::Reading;
use super::remark::{Errors, Remark};
use super::source::{self, SourceLine};
use super::symbol::Doubt;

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
/// assert_eq!(errors.to_string(), "1:10: this bracket is never closed (line 10, at `(1`)");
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
        None if is_bastop => detect_bastop(&outline, &source),
        None => detect(&outline, &source),
    };
    let refuse = |errors| Errors::new(errors, text, &source);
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
    let mut notes = [outline.notes, directives.notes, reading.notes].concat();
    notes.extend(doubts);
    notes.sort_by_key(|note| note.place);
    Ok(Program { image, notes })
}

/// Whether some text has a program in it, sound or not.
pub fn holds_basic(text: &str) -> bool {
    Page::of(Headed::all(&source::lines(text))).holds_basic()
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
