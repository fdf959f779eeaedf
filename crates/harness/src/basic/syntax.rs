//! The editor's syntax check, on a statement whose keywords are single codes.
//!
//! Like the editor, it checks types as it goes, never backs up, and finds the literals.

use nom::bytes::complete::{take, take_till};
use nom::combinator::opt;
use nom::sequence::preceded;
use nom::{Finish, Parser};

use super::charset::{
    CLOSE, COLON, COMMA, DOLLAR, EQUALS, GREATER, LESS, MINUS, NUMBER, OPEN, PLUS, POINT, QUOTE,
    SEMICOLON, SLASH, TIMES, is_alphanumeric, is_digit, is_letter,
};
use super::keyword::{
    AND, AT, AT_LEAST, AT_MOST, Form, Keyword, NOT, OR, POWER, REM, Role, STEP, TAB, THEN, TO,
    Type, UNEQUAL,
};
use super::number::Literal;
use super::scan::{Parsed, Refusal, after, expected, need, next, peek, refuse, shown, skip_spaces};

/// How deep brackets, subscripts and functions may nest.
const MAX_NESTING: usize = 200;

// The priorities of the manual's table.
const ANY: u8 = 0;
const NEGATION: u8 = 9;
const LOGICAL_NOT: u8 = 4;
const FUNCTION: u8 = 11;

fn priority(operator: u8) -> Option<u8> {
    match operator {
        POWER => Some(10),
        TIMES | SLASH => Some(8),
        PLUS | MINUS => Some(6),
        EQUALS | LESS | GREATER | AT_MOST | AT_LEAST | UNEQUAL => Some(5),
        AND => Some(3),
        OR => Some(2),
        _ => None,
    }
}

/// Checks a statement, and returns it with the value of each literal hidden behind it.
pub(super) fn check(codes: &[u8]) -> Result<Vec<u8>, Refusal> {
    let mut checker = Checker::default();
    checker.line(codes).finish()?;
    Ok(with_values(codes, &checker.literals))
}

/// Hides a value behind each literal of a statement that need not be sound.
///
/// Add-on ROMs take lines such as `CLS 2`, and store their numbers in the usual way.
pub(super) fn waive(codes: &[u8]) -> Result<Vec<u8>, Refusal> {
    let mut checker = Checker::default();
    let mut input = codes;
    while let [first, rest @ ..] = input {
        input = match *first {
            REM => break,
            QUOTE => rest
                .splitn(2, |&code| code == QUOTE)
                .nth(1)
                .unwrap_or_default(),
            _ if is_letter(*first) => name(input).finish()?.0,
            _ if is_digit(*first) || *first == POINT => checker.literal(input).finish()?.0,
            _ => rest,
        };
    }
    Ok(with_values(codes, &checker.literals))
}

fn with_values(codes: &[u8], literals: &[(usize, [u8; 5])]) -> Vec<u8> {
    let mut stored = Vec::new();
    let mut copied = 0;
    for (from_end, value) in literals {
        let end = codes.len() - from_end;
        stored.extend(&codes[copied..end]);
        stored.push(NUMBER);
        stored.extend(value);
        copied = end;
    }
    stored.extend(&codes[copied..]);
    stored
}

#[derive(Default)]
struct Checker {
    /// Where each literal ends, counted from the end of the statement, and its value.
    literals: Vec<(usize, [u8; 5])>,
    depth: usize,
}

impl Checker {
    fn line<'a>(&mut self, mut input: &'a [u8]) -> Parsed<'a> {
        let rest = loop {
            let (rest, form) = command(input)?;
            let (rest, ()) = self.arguments(form, rest)?;
            // The editor lets a line end at THEN.
            if form != Form::If || peek(rest).is_none() {
                break rest;
            }
            input = rest;
        };
        match peek(rest) {
            None => Ok((rest, ())),
            Some(COLON) => refuse(rest, "the ZX81 takes one statement a line"),
            Some(CLOSE) => refuse(rest, "this bracket was never opened"),
            Some(_) => expected(rest, "the end of the line"),
        }
    }

    fn arguments<'a>(&mut self, form: Form, input: &'a [u8]) -> Parsed<'a> {
        match form {
            Form::Bare => Ok((input, ())),
            Form::Rem => Ok((&[], ())),
            Form::OneNumber => self.number(input),
            // The editor does not look at what follows the name.
            Form::TapeName => self.value(Type::Text, ANY, input).map(|_| (&[][..], ())),
            Form::OptionalNumber if peek(input).is_none() => Ok((input, ())),
            Form::OptionalNumber => self.number(input),
            Form::TwoNumbers => self.two_numbers(input),
            Form::Print => self.print_items(input),
            Form::If => need(THEN, self.number(input)?.0),
            Form::Input => Ok((self.variable(input)?.0, ())),
            Form::Next => control_variable(input),
            Form::Let => {
                let (rest, wanted) = self.variable(input)?;
                self.value(wanted, ANY, need(EQUALS, rest)?.0)
            }
            Form::For => {
                let (rest, ()) = control_variable(input)?;
                let (rest, ()) = self.number(need(EQUALS, rest)?.0)?;
                let (rest, ()) = self.number(need(TO, rest)?.0)?;
                after(STEP, rest).map_or(Ok((rest, ())), |rest| self.number(rest))
            }
            Form::Dim => {
                let (rest, letters) = name(input)?;
                if letters > 1 {
                    return refuse(input, "an array's name is one letter");
                }
                let open = after(DOLLAR, rest).unwrap_or(rest);
                let (rest, ()) = self.numbers(need(OPEN, open)?.0)?;
                close(open, rest)
            }
        }
    }

    fn print_items<'a>(&mut self, mut input: &'a [u8]) -> Parsed<'a> {
        loop {
            let (rest, ()) = match next(|_| true).parse(input) {
                Err(_) | Ok((_, SEMICOLON | COMMA)) => (input, ()),
                Ok((rest, AT)) => self.two_numbers(rest)?,
                Ok((rest, TAB)) => self.number(rest)?,
                Ok(_) => (self.expression(ANY, input)?.0, ()),
            };
            input = match next(|_| true).parse(rest) {
                Ok((rest, SEMICOLON | COMMA)) => rest,
                Err(_) | Ok((_, COLON | CLOSE)) => return Ok((rest, ())),
                Ok(_) => return expected(rest, "`;`, `,` or the end of the line"),
            };
        }
    }

    fn number<'a>(&mut self, input: &'a [u8]) -> Parsed<'a> {
        self.value(Type::Number, ANY, input)
    }

    fn two_numbers<'a>(&mut self, input: &'a [u8]) -> Parsed<'a> {
        let (rest, ()) = self.number(input)?;
        self.number(need(COMMA, rest)?.0)
    }

    fn numbers<'a>(&mut self, input: &'a [u8]) -> Parsed<'a> {
        let (mut rest, ()) = self.number(input)?;
        while let Some(next) = after(COMMA, rest) {
            (rest, ()) = self.number(next)?;
        }
        Ok((rest, ()))
    }

    fn value<'a>(&mut self, wanted: Type, above: u8, input: &'a [u8]) -> Parsed<'a> {
        match self.expression(above, input)? {
            (rest, found) if found == wanted => Ok((rest, ())),
            (_, Type::Text) => refuse(input, "this is a string, where a number belongs"),
            (_, Type::Number) => refuse(input, "this is a number, where a string belongs"),
        }
    }

    /// An operand, and every operation on it whose priority is over `above`.
    fn expression<'a>(&mut self, above: u8, input: &'a [u8]) -> Parsed<'a, Type> {
        if self.depth > MAX_NESTING {
            return refuse(
                input,
                format!("this is nested more than {MAX_NESTING} deep"),
            );
        }
        self.depth += 1;
        let (mut rest, mut left) = self.operand(input)?;
        while let Ok((right, operator)) = next(|_| true).parse(rest)
            && let Some(priority) = priority(operator).filter(|&it| it > above)
        {
            let (wanted, result) = match (left, operator) {
                (Type::Number, _) => (Type::Number, Type::Number),
                (Type::Text, PLUS) => (Type::Text, Type::Text),
                (Type::Text, AND) => (Type::Number, Type::Text),
                (Type::Text, POWER | TIMES | SLASH | MINUS | OR) => {
                    let cause = format!(
                        "{} needs a number on its left, not a string",
                        shown(operator)
                    );
                    return refuse(rest, cause);
                }
                (Type::Text, _) => (Type::Text, Type::Number),
            };
            (rest, left) = (self.value(wanted, priority, right)?.0, result);
        }
        self.depth -= 1;
        Ok((rest, left))
    }

    fn operand<'a>(&mut self, input: &'a [u8]) -> Parsed<'a, Type> {
        let Ok((rest, first)) = next(|_| true).parse(input) else {
            return expected(input, "an operand");
        };
        let mut prefix =
            |argument, priority, result| Ok((self.value(argument, priority, rest)?.0, result));
        match (first, Keyword::of(first).map(|keyword| keyword.role)) {
            (MINUS, _) => prefix(Type::Number, NEGATION, Type::Number),
            (NOT, _) => prefix(Type::Number, LOGICAL_NOT, Type::Number),
            (_, Some(Role::Function(argument, result))) => prefix(argument, FUNCTION, result),
            (_, Some(Role::Value(result))) => self.slices(result, rest),
            (OPEN, _) => {
                let (rest, inner) = self.expression(ANY, rest)?;
                self.slices(inner, close(input, rest)?.0)
            }
            (QUOTE, _) => match take_till(|code| code == QUOTE).parse(rest)? {
                ([_, rest @ ..], _) => self.slices(Type::Text, rest),
                ([], _) => refuse(input, "this string has no closing quote"),
            },
            _ if is_digit(first) || first == POINT => self.literal(input),
            _ if is_letter(first) => self.variable(input),
            _ => expected(input, "an operand"),
        }
    }

    fn literal<'a>(&mut self, input: &'a [u8]) -> Parsed<'a, Type> {
        let (rest, literal) = Literal::parse(input)?;
        let rest = skip_spaces(rest);
        // A value that is spelled out in raw bytes overrules the digits.
        let mut spelled_out = opt(preceded(next(|code| code == NUMBER), take(5usize)));
        if let (rest, Some(_)) = spelled_out.parse(rest)? {
            return Ok((rest, Type::Number));
        }
        match literal.stored() {
            Ok(value) => self.literals.push((rest.len(), value)),
            Err(cause) => return refuse(input, cause.to_string()),
        }
        Ok((rest, Type::Number))
    }

    fn variable<'a>(&mut self, input: &'a [u8]) -> Parsed<'a, Type> {
        let (rest, letters) = name(input)?;
        match (next(|_| true).parse(rest), letters) {
            (Ok((_, DOLLAR)), 2..) => refuse(input, "a string's name is one letter and `$`"),
            (Ok((_, OPEN)), 2..) => refuse(
                input,
                "this is no function, and an array's name is one letter",
            ),
            (Ok((inside, OPEN)), _) => Ok((close(rest, self.numbers(inside)?.0)?.0, Type::Number)),
            (Ok((open, DOLLAR)), _) => match after(OPEN, open) {
                Some(inside) => {
                    let (rest, ()) = self.string_subscripts(inside)?;
                    self.slices(Type::Text, close(open, rest)?.0)
                }
                None => Ok((open, Type::Text)),
            },
            _ => Ok((rest, Type::Number)),
        }
    }

    /// Subscripts, of which the last may be a slice.
    fn string_subscripts<'a>(&mut self, mut input: &'a [u8]) -> Parsed<'a> {
        loop {
            let (rest, is_range) = self.slice(input)?;
            match after(COMMA, rest) {
                Some(next) if !is_range => input = next,
                _ => return Ok((rest, ())),
            }
        }
    }

    /// Any number of `(.. TO ..)` after a string.
    fn slices<'a>(&mut self, of: Type, mut input: &'a [u8]) -> Parsed<'a, Type> {
        while let (Type::Text, Some(inside)) = (of, after(OPEN, input)) {
            (input, ()) = close(input, self.slice(inside)?.0)?;
        }
        Ok((input, of))
    }

    /// What stands in the brackets of a slice, and whether it has a TO.
    fn slice<'a>(&mut self, input: &'a [u8]) -> Parsed<'a, bool> {
        let (rest, ()) = match peek(input) {
            Some(TO | CLOSE) => (input, ()),
            _ => self.number(input)?,
        };
        match after(TO, rest) {
            None => Ok((rest, false)),
            Some(rest) if peek(rest) == Some(CLOSE) => Ok((rest, true)),
            Some(rest) => Ok((self.number(rest)?.0, true)),
        }
    }
}

fn command(input: &[u8]) -> Parsed<'_, Form> {
    match peek(input)
        .and_then(Keyword::of)
        .map(|keyword| keyword.role)
    {
        Some(Role::Command(form)) => Ok((&skip_spaces(input)[1..], form)),
        _ => refuse(
            input,
            "a statement begins with a command, such as LET, PRINT or GOTO",
        ),
    }
}

/// A variable's name, and how many letters and digits it has.
fn name(input: &[u8]) -> Parsed<'_, usize> {
    let Ok((mut rest, _)) = next(is_letter).parse(input) else {
        return expected(input, "a variable");
    };
    let mut letters = 1;
    while let Ok((after, _)) = next(is_alphanumeric).parse(rest) {
        (rest, letters) = (after, letters + 1);
    }
    Ok((rest, letters))
}

fn control_variable(input: &[u8]) -> Parsed<'_> {
    match name(input)? {
        (rest, 1) if !matches!(peek(rest), Some(DOLLAR | OPEN)) => Ok((rest, ())),
        _ => refuse(
            input,
            "a loop's variable is a number with a name of one letter",
        ),
    }
}

/// The `)` that matches the `(` at the start of `open`.
fn close<'a>(open: &'a [u8], input: &'a [u8]) -> Parsed<'a> {
    match peek(input) {
        None => refuse(open, "this bracket is never closed"),
        Some(_) => need(CLOSE, input),
    }
}
