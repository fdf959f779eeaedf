//! Tells a title above a listing from statements that have no line number.

use super::charset::{EQUALS, QUOTE, SPACE, is_alphanumeric, is_letter};
use super::dialect::Dialect;
use super::keyword::{Keyword, REM, Role};
use super::lexer::{self, Lexed, Names, Spacing};
use super::outline::Labels;
use super::source::SourceLine;
use super::symbol::Reader;
use super::syntax;

/// What is typed before a listing appears, and is copied with it.
const DIRECT_COMMANDS: [&str; 4] = ["LIST", "LLIST", "NEW", "RUN"];

/// How many of the `top` lines, none of which has a number or a label, are a title.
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
    let mut names = Names::new();
    for lexed in program.iter().map(|(line, body)| lex(line, body)) {
        names.extend(lexed.used.into_iter().map(|it| it.0).chain(lexed.assigned));
    }
    let is_statement = |(text, lexed): &(&str, Lexed)| {
        let [command, rest @ ..] = &lexed.codes[..] else {
            return false;
        };
        // A faulty statement must get its error, and not be skipped.
        let has_signs = rest.contains(&EQUALS) || rest.contains(&QUOTE) || text.contains(" @");
        let Some(keyword) = command_word(*command, text) else {
            return !is_numbered && has_signs && is_letter(*command);
        };
        let is_prose = rest.len() > 1
            && is_letter(rest[0])
            && rest.iter().all(|&it| is_alphanumeric(it) || it == SPACE);
        match *command {
            _ if !is_numbered => true,
            REM => text.contains(['\\', '[']),
            _ if has_signs => true,
            _ if rest.is_empty() => !DIRECT_COMMANDS.contains(&keyword.text),
            // "PRINT SHOP" is sound BASIC, but no line knows of a SHOP.
            _ if is_prose && !names.contains(rest) => false,
            _ => syntax::check(&lexed.codes).is_ok(),
        }
    };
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

/// The command that `text` begins with as a word of its own, as "RUNNER" does not.
fn command_word(code: u8, text: &str) -> Option<Keyword> {
    let word = text.split(|it: char| !it.is_ascii_alphabetic()).next()?;
    Keyword::spellings().find(|it| {
        let spelled = it
            .text
            .split(' ')
            .next()
            .is_some_and(|it| it.eq_ignore_ascii_case(word));
        it.code == code && spelled && matches!(it.role, Role::Command(_))
    })
}

/// The dialects differ only inside strings and remarks, so any will do.
fn lex(line: &SourceLine, body: &str) -> Lexed {
    let dialect = Dialect::default();
    let symbols = Reader::new(dialect, &Labels::new()).read(line, body);
    lexer::lex(&symbols, dialect, Spacing::Spaced, &Names::new())
}
