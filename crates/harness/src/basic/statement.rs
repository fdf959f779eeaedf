//! Turns the symbols of one statement into the bytes that the editor would store.

use super::charset::character_text;
use super::dialect::Dialect;
use super::lexer::{self, Lexed, Names, Spacing};
use super::remark::Remark;
use super::scan::Refusal;
use super::source::Place;
use super::symbol::Symbol;
use super::syntax;

/// A statement as stored, without its NEWLINE.
pub(super) struct Stored {
    pub(super) bytes: Vec<u8>,
    pub(super) note: Option<Remark>,
}

/// What a statement tells about its listing, whether or not it is sound.
pub(super) fn survey(symbols: &[Symbol], dialect: Dialect) -> Lexed {
    let mut lexed = lexer::lex(symbols, dialect, Spacing::Spaced, &Names::new());
    let crammed = lexer::lex(symbols, dialect, Spacing::Crammed, &Names::new());
    lexed.assigned.extend(crammed.assigned);
    lexed
}

/// The symbols as they are, with no keywords, no hidden numbers and no check.
pub(super) fn verbatim(symbols: &[Symbol], dialect: Dialect) -> Vec<u8> {
    let codes = symbols.iter().map(|it| lexer::quoted(it, dialect));
    codes.collect()
}

/// `names` are the variables that the program assigns, and `end` is where the line ends.
/// A `forced` statement is stored whether or not the editor would take it.
pub(super) fn store(
    symbols: &[Symbol],
    end: Place,
    dialect: Dialect,
    names: &Names,
    forced: bool,
) -> Result<Stored, Remark> {
    let plainly = |bytes| Ok(Stored { bytes, note: None });
    if symbols.first().is_some_and(Symbol::is_raw) {
        return plainly(verbatim(symbols, dialect));
    }
    let spaced = lexer::lex(symbols, dialect, Spacing::Spaced, names);
    let crammed = lexer::lex(symbols, dialect, Spacing::Crammed, names);
    let check = |lexed: &Lexed| {
        let checker = if forced { syntax::waive } else { syntax::check };
        checker(&lexed.codes).map_err(|Refusal { from_end, cause }| {
            let place = lexed.places.get(lexed.codes.len() - from_end);
            Remark::new(place.copied().unwrap_or(end), cause)
        })
    };
    let strangers = |lexed: &Lexed| {
        let used = lexed.used.iter();
        used.filter(|(name, _)| !names.contains(name))
            .cloned()
            .collect::<Vec<_>>()
    };
    if spaced.codes == crammed.codes {
        return check(&spaced).and_then(plainly);
    }
    match (check(&spaced), check(&crammed)) {
        (Ok(as_spaced), Ok(as_crammed)) => {
            // Both readings are BASIC, but a variable that is never set would stop the program.
            let (unset, unset_if_crammed) = (strangers(&spaced), strangers(&crammed));
            let in_both = |place| crammed.used.binary_search_by_key(&place, |it| it.1);
            let split = |it: &&(Vec<u8>, Place)| {
                in_both(it.1).map_or(true, |at| crammed.used[at].0 != it.0)
            };
            let Some((name, place)) = unset.iter().find(split) else {
                return plainly(as_spaced);
            };
            let name: String = name.iter().map(|&code| character_text(code)).collect();
            let (bytes, reading) = if unset_if_crammed.len() < unset.len() {
                (as_crammed, "so it is read as holding a keyword")
            } else {
                (
                    as_spaced,
                    "but it is read as a name; put spaces round a keyword in it",
                )
            };
            let note = Remark::new(*place, format!("no line sets {name}, {reading}"));
            Ok(Stored {
                bytes,
                note: Some(note),
            })
        }
        (Ok(bytes), _) | (_, Ok(bytes)) => plainly(bytes),
        (Err(error), Err(if_crammed)) => {
            let is_crammed = strangers(&crammed).len() < strangers(&spaced).len();
            Err(if is_crammed { if_crammed } else { error })
        }
    }
}
