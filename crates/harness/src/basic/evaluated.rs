//! Keywords in the strings that VAL evaluates.
//!
//! `VAL "SQR 16"` works only if SQR was typed as one key, and a listing shows both ways alike.

use std::collections::HashSet;

use super::charset::{CLOSE, DOLLAR, EQUALS, OPEN, PLUS};
use super::dialect::{Dialect, Spelling};
use super::keyword::{AND, Keyword, LET, Role, STEP, THEN, VAL};
use super::lexer::{self, Lexed, Names, Spacing};
use super::remark::Remark;
use super::source::Place;
use super::symbol::Symbol;

/// The letters of the string variables that a statement hands to VAL.
pub(super) fn variables(codes: &[u8]) -> impl Iterator<Item = u8> {
    let arguments = codes.split(|&code| code == VAL).skip(1);
    arguments.filter_map(|argument| match *argument {
        [letter, DOLLAR, ..] | [OPEN, letter, DOLLAR, ..] => Some(letter),
        _ => None,
    })
}

/// The statement, with the keywords that VAL will meet as single codes.
///
/// A string that reaches VAL in a slice or one of the `variables` may have other uses, so it is
/// left as it is, with a note.
pub(super) fn with_keywords(
    symbols: &[Symbol],
    dialect: Dialect,
    names: &Names,
    variables: &HashSet<u8>,
    notes: &mut Vec<Remark>,
) -> Vec<Symbol> {
    let lexed = lexer::lex(symbols, dialect, Spacing::Crammed, names);
    let mut strings = lexed.strings.iter().peekable();
    let (mut result, mut copied) = (Vec::new(), 0);
    // How many of the open brackets lie within VAL's argument.
    let mut depth = 0usize;
    let mut at = 0;
    while let Some(&code) = lexed.codes.get(at) {
        let before = &lexed.codes[..at];
        let Some(string) = strings.next_if(|it| it.codes.start == at) else {
            match code {
                OPEN if depth > 0 || before.ends_with(&[VAL]) => depth += 1,
                CLOSE => depth = depth.saturating_sub(1),
                _ => {}
            }
            at += 1;
            continue;
        };
        at = string.codes.end;
        let is_certain = match (before, lexed.codes.get(at)) {
            ([.., VAL], Some(&OPEN)) => false,
            ([.., VAL], _) => true,
            ([.., OPEN | PLUS], Some(&(CLOSE | PLUS | AND))) if depth > 0 => true,
            ([.., OPEN | PLUS], Some(&OPEN)) if depth > 0 => false,
            ([.., LET, letter, DOLLAR, EQUALS], _) if variables.contains(letter) => false,
            _ => continue,
        };
        let inside = &symbols[string.inside.clone()];
        let Some((expression, (keyword, place))) = expression(inside, dialect, names) else {
            continue;
        };
        let (text, raw) = (keyword.text, dialect.write_keyword(keyword));
        if !is_certain {
            let note = format!(
                "this {text} is stored as it is spelled; if VAL is to meet the keyword, write {raw}"
            );
            notes.push(Remark::new(place, note));
            continue;
        }
        let note = format!("this {text} is stored as the keyword, which VAL needs");
        notes.push(Remark::new(place, note));
        result.extend(&symbols[copied..string.inside.start]);
        result.extend(
            expression
                .codes
                .iter()
                .zip(expression.places)
                .map(|(&code, place)| Symbol {
                    code,
                    spelling: Spelling::Raw,
                    place,
                }),
        );
        copied = string.inside.end;
    }
    result.extend(&symbols[copied..]);
    result
}

/// The string read as an expression, and the first keyword that is spelled out in it, if any is.
fn expression(
    inside: &[Symbol],
    dialect: Dialect,
    names: &Names,
) -> Option<(Lexed, (Keyword, Place))> {
    let readings = [Spacing::Spaced, Spacing::Crammed]
        .map(|it| lexer::lex_expression(inside, dialect, it, names));
    let strangers = |lexed: &Lexed| {
        lexed
            .used
            .iter()
            .filter(|it| !names.contains(&it.0))
            .count()
    };
    let lexed = readings.into_iter().min_by_key(strangers)?;
    let is_out_of_place = |(keyword, _): &(Keyword, Place)| {
        matches!(keyword.role, Role::Command(_) | Role::Position)
            || [THEN, STEP].contains(&keyword.code)
    };
    let first = *lexed.spelled.first()?;
    (!lexed.spelled.iter().any(is_out_of_place)).then_some((lexed, first))
}
