//! Tells a title above a listing from statements that have no line number.

use super::charset::{EQUALS, QUOTE, SPACE, is_alphanumeric, is_letter};
use super::dialect::Dialect;
use super::head::Headed;
use super::insert::strip_word;
use super::keyword::{Keyword, REM, Role};
use super::lexer::{self, Lexed, Names, Spacing};
use super::outline::Labels;
use super::remark::Remark;
use super::source::SourceLine;
use super::symbol::Reader;
use super::syntax;

/// What is typed to see or start a program, and is copied with its listing.
const DIRECT_COMMANDS: [&str; 6] = ["LIST", "LLIST", "LOAD", "NEW", "RUN", "SAVE"];

/// How many of the `top` lines, none of which has a number, are a title.
///
/// `program` is each later line with its statement; `is_numbered` if most of those have numbers.
pub(super) fn length(
    top: &[&SourceLine],
    program: &[(&SourceLine, &str)],
    is_numbered: bool,
) -> usize {
    if top.is_empty() {
        return 0;
    }
    let top: Vec<_> = top
        .iter()
        .map(|it| (it.text.trim(), lex(it, &it.text)))
        .collect();
    let program: Vec<Lexed> = program.iter().map(|(line, body)| lex(line, body)).collect();
    let names = names(program.iter());
    let is_statement =
        |(text, lexed): &(&str, Lexed)| is_statement(text, &lexed.codes, &names, is_numbered);
    let Some(first) = top.iter().position(is_statement) else {
        return top.len();
    };
    // The remarks just above a statement belong with it.
    let remarks = top[..first]
        .iter()
        .rev()
        .take_while(|it| it.1.codes.first() == Some(&REM));
    first - remarks.count()
}

/// The note on a line that was taken for a title.
pub(super) fn note(title: &Headed) -> Remark {
    let skipped = "skipped as a title, since it has no line number";
    Remark::new(title.line.start(), skipped)
}

/// The variables that some statements use or set.
pub(super) fn names<'a>(statements: impl Iterator<Item = &'a Lexed>) -> Names {
    let names_in = |lexed: &'a Lexed| {
        let used = lexed.used.iter().map(|(name, _)| name);
        used.chain(&lexed.assigned)
    };
    statements.flat_map(names_in).cloned().collect()
}

/// Whether a line with no number is BASIC. `names` are the variables that the lines below know of.
pub(super) fn is_statement(text: &str, codes: &[u8], names: &Names, is_numbered: bool) -> bool {
    let [first, rest @ ..] = codes else {
        return false;
    };
    // A faulty statement must get its error, and not be skipped.
    let has_signs = rest.contains(&EQUALS) || rest.starts_with(&[QUOTE]);
    let is_prose = rest.len() > 1
        && is_letter(rest[0])
        && rest.iter().all(|&it| is_alphanumeric(it) || it == SPACE);
    match command(text) {
        None => !is_numbered && is_letter(*first) && (has_signs || text.contains(['"', '@'])),
        Some(_) if !is_numbered => true,
        // As a line it would move any machine code, unless it is the machine code.
        Some(keyword) if keyword.code == REM => text.contains(['\\', '[']),
        Some(keyword) if DIRECT_COMMANDS.contains(&keyword.text) => false,
        // "PRINT SHOP" is sound BASIC, but no line knows of a SHOP.
        Some(_) if is_prose && !names.contains(rest) => false,
        Some(_) => has_signs || syntax::check(codes).is_ok(),
    }
}

/// The command that `text` begins with as a word of its own, as "RUNNER" does not.
pub(super) fn command(text: &str) -> Option<Keyword> {
    Keyword::spellings().find(|keyword| {
        let rest = strip_word(text, keyword.text);
        matches!(keyword.role, Role::Command(_))
            && rest.is_some_and(|it| !it.starts_with(char::is_alphabetic))
    })
}

/// The dialects differ only inside strings and remarks, so any will do.
pub(super) fn lex(line: &SourceLine, body: &str) -> Lexed {
    let dialect = Dialect::default();
    let symbols = Reader::new(dialect, &Labels::new()).read(line, body);
    lexer::lex(&symbols, dialect, Spacing::Spaced, &Names::new())
}
