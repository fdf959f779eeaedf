//! Tells keywords from names.
//!
//! At the keyboard a keyword is one key, so `SCORE` never holds an OR. In text only spacing and
//! the program's own variables can tell, so a line can be read in two ways: see [`Spacing`].

use std::collections::HashSet;
use std::ops::Range;

use super::charset::{
    CLOSE, COMMA, DOLLAR, INVERSE, LETTER_E, NUMBER, OPEN, POINT, QUOTE, QUOTE_IMAGE, SPACE, glyph,
    is_alphanumeric, is_digit, is_letter,
};
use super::dialect::{Dialect, Spelling};
use super::keyword::{Form, Keyword, Role, THEN, TO};
use super::source::Place;
use super::symbol::Symbol;

/// The longest name that is looked up among those that the program assigns.
const LONGEST_NAME: usize = 40;

/// Numeric variables' names, as codes.
pub(super) type Names = HashSet<Vec<u8>>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Spacing {
    /// Only a whole word is a keyword: `COST` is a name.
    Spaced,
    /// Letters spell a keyword wherever one could stand: `COST` is `COS T`.
    Crammed,
}

/// A statement with its keywords as single codes, and no hidden numbers yet.
#[derive(Default)]
pub(super) struct Lexed {
    pub(super) codes: Vec<u8>,
    pub(super) places: Vec<Place>,
    pub(super) assigned: Vec<Vec<u8>>,
    pub(super) used: Vec<(Vec<u8>, Place)>,
    /// The keywords that were spelled out, and not given as codes.
    pub(super) spelled: Vec<(Keyword, Place)>,
    pub(super) strings: Vec<Quoted>,
    /// Whether a keyword or a name is in lower case.
    pub(super) lower_case: bool,
}

/// Where a string lies.
pub(super) struct Quoted {
    /// Among the codes, with its quotes.
    pub(super) codes: Range<usize>,
    /// Among the symbols, without them.
    pub(super) inside: Range<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Expect {
    Command,
    /// The variable of LET, INPUT, FOR, NEXT or DIM.
    Target,
    Operand,
    Operator,
}

struct Lexer<'a> {
    length: usize,
    rest: &'a [Symbol],
    dialect: Dialect,
    spacing: Spacing,
    names: &'a Names,
    expect: Expect,
    out: Lexed,
}

pub(super) fn lex(symbols: &[Symbol], dialect: Dialect, spacing: Spacing, names: &Names) -> Lexed {
    lex_from(Expect::Command, symbols, dialect, spacing, names)
}

/// Reads the inside of a string as VAL will, where a quote can only be the quote image.
pub(super) fn lex_expression(
    symbols: &[Symbol],
    dialect: Dialect,
    spacing: Spacing,
    names: &Names,
) -> Lexed {
    let mut symbols = symbols.to_vec();
    symbols.dedup_by(|second, first| {
        let is_pair = [first.code, second.code] == [QUOTE; 2];
        if is_pair {
            first.code = QUOTE_IMAGE;
        }
        is_pair
    });
    lex_from(Expect::Operand, &symbols, dialect, spacing, names)
}

fn lex_from(
    expect: Expect,
    symbols: &[Symbol],
    dialect: Dialect,
    spacing: Spacing,
    names: &Names,
) -> Lexed {
    let mut lexer = Lexer {
        length: symbols.len(),
        rest: symbols,
        dialect,
        spacing,
        names,
        expect,
        out: Lexed::default(),
    };
    while let Some(&first) = lexer.rest.first() {
        lexer.step(first);
    }
    lexer.out
}

/// The code of a symbol in a string or a REM.
pub(super) fn quoted(symbol: &Symbol, dialect: Dialect) -> u8 {
    match (dialect, symbol.spelling) {
        (Dialect::Zmakebas, Spelling::LowerCase) => symbol.code | INVERSE,
        _ => symbol.code,
    }
}

impl Lexer<'_> {
    fn step(&mut self, first: Symbol) {
        if first.is_layout() {
            self.rest = &self.rest[1..];
        } else if let Some((keyword, length)) = self.keyword() {
            if first.code != keyword.code {
                self.out.spelled.push((keyword, first.place));
            }
            self.emit(keyword.code, length);
            self.follow(keyword, first.spelling);
        } else if is_letter(first.code) {
            self.name();
        } else if is_digit(first.code) || first.code == POINT {
            self.number();
        } else {
            self.copy(1);
            match first.code {
                QUOTE => self.string(),
                NUMBER => self.copy(self.rest.len().min(5)),
                SPACE => {}
                CLOSE | DOLLAR => self.expect = Expect::Operator,
                _ => self.expect = Expect::Operand,
            }
        }
    }

    /// The keyword that stands here, and how many symbols spell it.
    fn keyword(&self) -> Option<(Keyword, usize)> {
        if let Some(keyword) = Keyword::of(self.rest[0].code) {
            return Some((keyword, 1));
        }
        if self.expect == Expect::Target {
            return None;
        }
        // Only where a command belongs is `GO TO` one word: elsewhere GO is a variable.
        let is_two_words = |keyword: Keyword| keyword.text.starts_with("GO ");
        let (keyword, length) = spelled(self.rest)
            .filter(|&(keyword, _)| self.expect == Expect::Command || !is_two_words(keyword))
            .filter(|&(keyword, length)| self.fits(keyword) || is_whole_word(self.rest, length))
            .max_by_key(|&(_, length)| length)?;
        let is_name = self.expect == Expect::Operand
            && match self.assigned_name() {
                Some(name) if name == length => !self.takes_argument(keyword, length),
                Some(name) => name > length,
                None => false,
            };
        (!is_name).then_some((keyword, length))
    }

    /// Whether `keyword` belongs here so plainly that it needs no space after it.
    fn fits(&self, keyword: Keyword) -> bool {
        let crammed = self.spacing == Spacing::Crammed;
        match (self.expect, keyword.role) {
            (Expect::Command, Role::Command(_)) | (Expect::Operator, Role::Infix) => true,
            (Expect::Operand, Role::Value(_) | Role::Function(..) | Role::Position) => crammed,
            (Expect::Operand, Role::Infix) => {
                crammed
                    && keyword.code == TO
                    && matches!(self.out.codes.last(), Some(&(OPEN | COMMA)))
            }
            _ => false,
        }
    }

    /// Tells the function from the variable in `LET LEN=LEN A$+LEN`.
    fn takes_argument(&self, keyword: Keyword, length: usize) -> bool {
        let after = skip_layout(&self.rest[length..]);
        let begins_operand =
            |it: &Symbol| is_alphanumeric(it.code) || [OPEN, QUOTE, POINT].contains(&it.code);
        matches!(keyword.role, Role::Function(..) | Role::Position)
            && after.first().is_some_and(begins_operand)
            && !self.ends_name(after)
    }

    fn follow(&mut self, keyword: Keyword, spelling: Spelling) {
        self.expect = match keyword.role {
            Role::Command(Form::Rem) => return self.remark(spelling),
            Role::Command(Form::Let | Form::Input | Form::For | Form::Next | Form::Dim) => {
                Expect::Target
            }
            Role::Value(_) => Expect::Operator,
            _ if keyword.code == THEN => Expect::Command,
            _ => Expect::Operand,
        };
    }

    /// The length of the longest name here that the program gives a value to.
    fn assigned_name(&self) -> Option<usize> {
        let run = self
            .rest
            .iter()
            .take(LONGEST_NAME)
            .map(|symbol| symbol.code);
        let run: Vec<u8> = run
            .take_while(|&code| is_alphanumeric(code) || code == SPACE)
            .collect();
        (1..=run.len()).rev().find(|&length| {
            self.names.contains(&run[..length])
                && match &self.rest[length..] {
                    [next, ..] if next.code == DOLLAR => false,
                    after @ [next, ..] if is_alphanumeric(next.code) => {
                        self.spacing == Spacing::Crammed && self.ends_name(after)
                    }
                    _ => true,
                }
        })
    }

    /// Whether a keyword begins `symbols`, which follow a name.
    fn ends_name(&self, symbols: &[Symbol]) -> bool {
        spelled(symbols).any(|(keyword, length)| match self.spacing {
            Spacing::Spaced => keyword.role == Role::Infix && is_whole_word(symbols, length),
            Spacing::Crammed => keyword.role == Role::Infix,
        })
    }

    /// A name may hold spaces, which the editor keeps.
    fn name(&mut self) {
        let is_target = self.expect == Expect::Target;
        let mut length = self.assigned_name().unwrap_or(1);
        loop {
            let gap = self.rest[length..]
                .iter()
                .take_while(|it| it.code == SPACE)
                .count();
            let next = &self.rest[length + gap..];
            let at_keyword = || {
                (self.spacing == Spacing::Crammed && self.ends_name(next))
                    || (gap > 0 && spelled(next).any(|(_, length)| is_whole_word(next, length)))
            };
            if !next.first().is_some_and(|it| is_alphanumeric(it.code))
                || (!is_target && at_keyword())
            {
                break;
            }
            length += gap + 1;
        }
        let name = self.rest[..length].iter().map(|it| it.code).collect();
        if is_target {
            self.out.assigned.push(name);
        } else {
            self.out.used.push((name, self.rest[0].place));
        }
        self.copy(length);
        self.expect = Expect::Operator;
    }

    /// So may a number. The sign of an exponent and its digits pass as an operator and an operand.
    fn number(&mut self) {
        let mut length = 1;
        loop {
            let gap = self.rest[length..]
                .iter()
                .take_while(|it| it.code == SPACE)
                .count();
            let next = &self.rest[length + gap..];
            match next.first().map(|symbol| symbol.code) {
                Some(code) if is_digit(code) || code == POINT => {}
                Some(LETTER_E) if spelled(next).next().is_none() => {}
                _ => break,
            }
            length += gap + 1;
        }
        self.copy(length);
        self.expect = Expect::Operator;
    }

    fn string(&mut self) {
        self.expect = Expect::Operator;
        let (quote, start) = (self.out.codes.len() - 1, self.length - self.rest.len());
        loop {
            match self.rest {
                [] => return,
                [a, b, ..] if [a, b].iter().all(|it| it.code == QUOTE && !it.is_raw()) => {
                    self.emit(QUOTE_IMAGE, 2);
                }
                [quote, ..] if quote.code == QUOTE => break,
                _ => self.copy_quoted(),
            }
        }
        let inside = start..self.length - self.rest.len();
        self.copy(1);
        let codes = quote..self.out.codes.len();
        self.out.strings.push(Quoted { codes, inside });
    }

    fn remark(&mut self, keyword: Spelling) {
        // LIST puts one space after the keyword; any more were typed.
        if keyword != Spelling::Bracketed && self.rest.first().is_some_and(Symbol::is_layout) {
            self.rest = &self.rest[1..];
        }
        while !self.rest.is_empty() {
            self.copy_quoted();
        }
    }

    fn copy_quoted(&mut self) {
        self.out.codes.push(quoted(&self.rest[0], self.dialect));
        self.out.places.push(self.rest[0].place);
        self.rest = &self.rest[1..];
    }

    fn copy(&mut self, count: usize) {
        for _ in 0..count {
            self.emit(self.rest[0].code, 1);
        }
    }

    /// Stores one code for the next `length` symbols.
    fn emit(&mut self, code: u8, length: usize) {
        let (taken, rest) = self.rest.split_at(length);
        self.out.lower_case |= taken.iter().any(|it| it.spelling == Spelling::LowerCase);
        self.out.codes.push(code);
        self.out.places.push(taken[0].place);
        self.rest = rest;
    }
}

/// The keywords whose letters begin `symbols`, each with its length there.
pub(super) fn spelled(symbols: &[Symbol]) -> impl Iterator<Item = (Keyword, usize)> {
    let initial = symbols.first().map_or(SPACE, |symbol| symbol.code);
    Keyword::beginning_with(initial).filter_map(move |keyword| {
        let mut rest = symbols;
        for character in keyword.text.chars() {
            rest = match rest {
                _ if character == ' ' => skip_layout(rest),
                [first, rest @ ..] if !first.is_raw() && glyph(first.code) == Some(character) => {
                    rest
                }
                _ => return None,
            };
        }
        Some((keyword, symbols.len() - rest.len()))
    })
}

/// Whether the first `length` symbols do not run on into a letter or a digit.
fn is_whole_word(symbols: &[Symbol], length: usize) -> bool {
    let joins = |at: usize| symbols.get(at).is_some_and(|it| is_alphanumeric(it.code));
    !(joins(length - 1) && joins(length))
}

pub(super) fn skip_layout(symbols: &[Symbol]) -> &[Symbol] {
    &symbols[symbols.iter().take_while(|it| it.is_layout()).count()..]
}
