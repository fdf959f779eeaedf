//! The keywords: each one's code, spelling and place in the grammar.

use std::sync::LazyLock;

use super::charset::{glyph, is_character};

/// The type of a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Type {
    Number,
    Text,
}

/// What follows a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Bare,
    OneNumber,
    OptionalNumber,
    TwoNumbers,
    TapeName,
    Print,
    Rem,
    If,
    Let,
    Input,
    Dim,
    For,
    Next,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// A function of no argument.
    Value(Type),
    /// The types of its argument and of its result.
    Function(Type, Type),
    /// AT or TAB.
    Position,
    /// An operator, THEN, TO or STEP: what may come after an operand.
    Infix,
    Command(Form),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Keyword {
    pub(super) code: u8,
    pub(super) text: &'static str,
    pub(super) role: Role,
}

pub(crate) const INKEY: u8 = 65;
pub(crate) const AT: u8 = 193;
pub(crate) const TAB: u8 = 194;
pub(super) const VAL: u8 = 197;
pub(crate) const PEEK: u8 = 211;
pub(crate) const USR: u8 = 212;
pub(crate) const NOT: u8 = 215;
pub(crate) const POWER: u8 = 216;
pub(crate) const OR: u8 = 217;
pub(crate) const AND: u8 = 218;
pub(crate) const AT_MOST: u8 = 219;
pub(crate) const AT_LEAST: u8 = 220;
pub(crate) const UNEQUAL: u8 = 221;
pub(crate) const THEN: u8 = 222;
pub(crate) const TO: u8 = 223;
pub(crate) const STEP: u8 = 224;
pub(crate) const STOP: u8 = 227;
pub(crate) const REM: u8 = 234;
pub(crate) const GOTO: u8 = 236;
pub(crate) const GOSUB: u8 = 237;
pub(super) const LET: u8 = 241;
pub(crate) const INPUT: u8 = 238;
pub(crate) const PAUSE: u8 = 242;
pub(crate) const RUN: u8 = 247;
pub(crate) const SAVE: u8 = 248;
pub(crate) const RAND: u8 = 249;
pub(crate) const RETURN: u8 = 254;

const KEYWORDS: &[Keyword] = {
    use Form::*;
    use Role::*;
    use Type::*;
    const NUMERIC: Role = Function(Number, Number);
    const fn is(code: u8, text: &'static str, role: Role) -> Keyword {
        Keyword { code, text, role }
    }
    &[
        is(64, "RND", Value(Number)),
        is(INKEY, "INKEY$", Value(Text)),
        is(66, "PI", Value(Number)),
        is(AT, "AT", Position),
        is(TAB, "TAB", Position),
        is(196, "CODE", Function(Text, Number)),
        is(VAL, "VAL", Function(Text, Number)),
        is(198, "LEN", Function(Text, Number)),
        is(199, "SIN", NUMERIC),
        is(200, "COS", NUMERIC),
        is(201, "TAN", NUMERIC),
        is(202, "ASN", NUMERIC),
        is(203, "ACS", NUMERIC),
        is(204, "ATN", NUMERIC),
        is(205, "LN", NUMERIC),
        is(206, "EXP", NUMERIC),
        is(207, "INT", NUMERIC),
        is(208, "SQR", NUMERIC),
        is(209, "SGN", NUMERIC),
        is(210, "ABS", NUMERIC),
        is(PEEK, "PEEK", NUMERIC),
        is(USR, "USR", NUMERIC),
        is(213, "STR$", Function(Number, Text)),
        is(214, "CHR$", Function(Number, Text)),
        is(NOT, "NOT", NUMERIC),
        is(POWER, "**", Infix),
        is(OR, "OR", Infix),
        is(AND, "AND", Infix),
        is(AT_MOST, "<=", Infix),
        is(AT_LEAST, ">=", Infix),
        is(UNEQUAL, "<>", Infix),
        is(THEN, "THEN", Infix),
        is(TO, "TO", Infix),
        is(STEP, "STEP", Infix),
        is(225, "LPRINT", Command(Print)),
        is(226, "LLIST", Command(OptionalNumber)),
        is(STOP, "STOP", Command(Bare)),
        is(228, "SLOW", Command(Bare)),
        is(229, "FAST", Command(Bare)),
        is(230, "NEW", Command(Bare)),
        is(231, "SCROLL", Command(Bare)),
        is(232, "CONT", Command(Bare)),
        is(233, "DIM", Command(Dim)),
        is(REM, "REM", Command(Rem)),
        is(235, "FOR", Command(For)),
        is(GOTO, "GOTO", Command(OneNumber)),
        is(GOSUB, "GOSUB", Command(OneNumber)),
        is(INPUT, "INPUT", Command(Input)),
        is(239, "LOAD", Command(TapeName)),
        is(240, "LIST", Command(OptionalNumber)),
        is(LET, "LET", Command(Let)),
        is(PAUSE, "PAUSE", Command(OneNumber)),
        is(243, "NEXT", Command(Next)),
        is(244, "POKE", Command(TwoNumbers)),
        is(245, "PRINT", Command(Print)),
        is(246, "PLOT", Command(TwoNumbers)),
        is(RUN, "RUN", Command(OptionalNumber)),
        is(SAVE, "SAVE", Command(TapeName)),
        is(RAND, "RAND", Command(OptionalNumber)),
        is(250, "IF", Command(If)),
        is(251, "CLS", Command(Bare)),
        is(252, "UNPLOT", Command(TwoNumbers)),
        is(253, "CLEAR", Command(Bare)),
        is(RETURN, "RETURN", Command(Bare)),
        is(255, "COPY", Command(Bare)),
        // Other spellings, which are read and never written. A space stands for any number of them.
        is(AT_MOST, "< =", Infix),
        is(AT_LEAST, "> =", Infix),
        is(UNEQUAL, "< >", Infix),
        is(POWER, "* *", Infix),
        is(INKEY, "INKEY $", Value(Text)),
        is(213, "STR $", Function(Number, Text)),
        is(214, "CHR $", Function(Number, Text)),
        is(232, "CONTINUE", Command(Bare)),
        is(GOTO, "GO TO", Command(OneNumber)),
        is(GOSUB, "GO SUB", Command(OneNumber)),
        is(RAND, "RANDOMISE", Command(OptionalNumber)),
        is(RAND, "RANDOMIZE", Command(OptionalNumber)),
    ]
};

impl Keyword {
    fn spellings() -> impl Iterator<Item = Self> {
        KEYWORDS.iter().copied()
    }

    pub(super) fn commands() -> impl Iterator<Item = Self> {
        Self::spellings().filter(|keyword| matches!(keyword.role, Role::Command(_)))
    }

    /// The command that `text` begins with as a word of its own, as "RUNNER" does not.
    pub(super) fn command(text: &str) -> Option<Self> {
        Self::commands().find(|command| {
            strip_word(text, command.text)
                .is_some_and(|rest| !rest.starts_with(char::is_alphabetic))
        })
    }

    /// The keyword that is spelled so, in either case.
    pub(super) fn named(name: &str) -> Option<Self> {
        Self::spellings().find(|it| it.text.eq_ignore_ascii_case(name))
    }

    /// The spellings whose first character has this code.
    pub(super) fn beginning_with(code: u8) -> impl Iterator<Item = Self> {
        static BY_INITIAL: LazyLock<[Vec<Keyword>; 256]> = LazyLock::new(|| {
            std::array::from_fn(|code| {
                let begins = |it: &Keyword| it.text.chars().next() == glyph(code as u8);
                Keyword::spellings().filter(begins).collect()
            })
        });
        BY_INITIAL[usize::from(code)].iter().copied()
    }

    pub(super) fn of(code: u8) -> Option<Self> {
        if is_character(code) {
            return None;
        }
        Self::spellings().find(|keyword| keyword.code == code)
    }

    /// Whether it is made of letters, as `<=` is not.
    pub(super) fn is_word(self) -> bool {
        self.text.starts_with(|c: char| c.is_ascii_alphabetic())
    }
}

/// What follows `word`, in either case.
pub(super) fn strip_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(word.len())?;
    start.eq_ignore_ascii_case(word).then_some(rest)
}
