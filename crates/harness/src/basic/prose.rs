//! Tells BASIC from prose, one line at a time.
//!
//! A name may hold spaces, so "Run the program" passes the editor's check. What gives it away is
//! that no other line has a variable THE PROGRAM.

use super::charset::{SPACE, character_code, code};
use super::dialect::{Dialect, Spelling};
use super::head::Headed;
use super::keyword::{Keyword, REM, strip_word};
use super::lexer::{self, Lexed, Names, Spacing};
use super::source::Place;
use super::symbol::Symbol;
use super::syntax;

/// The variables of a file's statements.
#[derive(Default)]
pub(super) struct Vocabulary {
    assigned: Names,
    used: Names,
    /// Those in lines that are plainly BASIC. They may have been saved with the program.
    certain: Names,
}

/// How some text reads as a statement.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Verdict {
    pub(super) is_faulty: bool,
    /// How many of its words are neither keywords nor variables.
    pub(super) strange_words: usize,
}

impl Verdict {
    pub(super) fn is_basic(self) -> bool {
        !self.is_faulty && self.strange_words == 0
    }
}

impl Vocabulary {
    pub(super) fn of(lines: &[Headed]) -> Self {
        let mut vocabulary = Self::default();
        for line in lines {
            let (text, has_signs) = (line.text(), has_signs(line.body));
            if !begins_like_a_command(text) || !(line.has_head() || text.contains('=')) {
                continue;
            }
            for spacing in [Spacing::Spaced, Spacing::Crammed] {
                let lexed = lex(text, spacing, &Names::new());
                let used = lexed.used.into_iter().map(|(name, _)| name);
                if has_signs {
                    vocabulary
                        .certain
                        .extend(used.clone().chain(lexed.assigned.clone()));
                }
                vocabulary.used.extend(used);
                vocabulary.assigned.extend(lexed.assigned);
            }
        }
        vocabulary
    }

    /// The better of the two ways to read `text`.
    pub(super) fn judge(&self, text: &str) -> Verdict {
        let judge = |spacing| {
            let lexed = lex(text, spacing, &self.assigned);
            // A letter by itself is no word, but the S of "Lists" is a part of one.
            let is_spaced = spacing == Spacing::Spaced && Keyword::command(text).is_some();
            let used = lexed.used.iter().map(|(name, _)| name);
            let unset = used.filter(|&name| !self.assigned.contains(name));
            let unused = lexed
                .assigned
                .iter()
                .filter(|&name| !self.used.contains(name));
            let is_certain = |name| !has_signs(text) && self.certain.contains(name);
            let unused = unused.filter(|_| !text.contains('='));
            let strange = unset.chain(unused).filter(|&name| !is_certain(name));
            let words = strange.flat_map(|name| name.split(|&code| code == SPACE));
            let is_longer_word = lexed.codes.first() == Some(&REM) && !is_spaced;
            Verdict {
                is_faulty: syntax::check(&lexed.codes).is_err(),
                strange_words: words.filter(|word| word.len() > is_spaced.into()).count()
                    + usize::from(is_longer_word),
            }
        };
        let (spaced, crammed) = (judge(Spacing::Spaced), judge(Spacing::Crammed));
        if crammed.is_faulty {
            spaced
        } else {
            spaced.min(crammed)
        }
    }

    /// Whether `text` is a statement, with only its signs or its variables to show it.
    pub(super) fn is_statement(&self, text: &str) -> bool {
        let verdict = self.judge(text);
        verdict.is_basic() || (!verdict.is_faulty && has_signs(text))
    }
}

/// As `PRINT A` and `PRINTA` do, and also "Printer".
pub(super) fn begins_like_a_command(text: &str) -> bool {
    Keyword::commands().any(|command| strip_word(text, command.text).is_some())
}

/// Whether `text` holds a character that is usual in BASIC and rare in a heading.
pub(super) fn has_signs(text: &str) -> bool {
    text.contains(|c| "=\";$*+<>\\[@%".contains(c) || ('▀'..='▟').contains(&c))
}

/// What `text` would be if its command were mistyped by one letter, or has lost the space after it.
pub(super) fn with_command_mended(text: &str) -> impl Iterator<Item = String> {
    Keyword::commands().flat_map(move |command| {
        let spelling = command.text;
        (spelling.len() - 1..=spelling.len() + 1).filter_map(move |length| {
            let (end, _) = text.char_indices().chain([(text.len(), ' ')]).nth(length)?;
            let (word, rest) = text.split_at(end);
            // Anything may follow REM, so every word that begins "Re" would do.
            let is_other_word = command.code == REM
                && rest.starts_with(char::is_alphabetic)
                && strip_word(word, spelling).is_none();
            (is_one_slip(word, spelling) && !is_other_word).then(|| format!("{spelling} {rest}"))
        })
    })
}

/// What would follow the line number of `text` if that were mistyped by one character.
pub(super) fn past_a_mistyped_number(text: &str) -> Option<&str> {
    let is_digit = |c: char| c.is_ascii_digit();
    let mut rest = text.trim_start_matches(is_digit).chars();
    rest.next()?;
    Some(rest.as_str().trim_start_matches(is_digit).trim_start())
}

/// Whether no more than one letter is wrong, added or lost, or two have changed places.
fn is_one_slip(word: &str, spelling: &str) -> bool {
    let word = Vec::from_iter(word.to_ascii_uppercase().chars());
    let spelling = Vec::from_iter(spelling.chars());
    let same = word.iter().zip(&spelling).take_while(|(a, b)| a == b);
    let same = same.count();
    match (&word[same..], &spelling[same..]) {
        ([a, b, typed @ ..], [c, d, meant @ ..]) if (a, b, typed) == (d, c, meant) => true,
        (typed @ [_, later @ ..], meant @ [_, rest @ ..]) => {
            later == rest || later == meant || typed == rest
        }
        _ => true,
    }
}

/// The dialects differ only inside strings and remarks, where a `?` will do for any escape.
fn lex(text: &str, spacing: Spacing, names: &Names) -> Lexed {
    let symbol = |character| Symbol {
        code: character_code(character).unwrap_or(code('?')),
        spelling: Spelling::Ordinary,
        place: Place::START,
    };
    let symbols = Vec::from_iter(text.replace("\\\"", "?").chars().map(symbol));
    lexer::lex(&symbols, Dialect::Bracket, spacing, names)
}
