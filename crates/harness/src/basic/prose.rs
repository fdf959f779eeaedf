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
    /// Whether any of those stands right beside another word.
    has_phrase: bool,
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
            if !begins_like_a_command(text) {
                continue;
            }
            for spacing in [Spacing::Spaced, Spacing::Crammed] {
                let lexed = lex(text, spacing, &Names::new());
                let used = lexed.used.into_iter().map(|(name, _)| name);
                if has_signs && line.has_head() {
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
            let has_phrase = strange.clone().any(|name| name.contains(&SPACE));
            let words = strange.flat_map(|name| name.split(|&code| code == SPACE));
            let is_longer_word = lexed.codes.first() == Some(&REM) && !is_spaced;
            Verdict {
                is_faulty: syntax::check(&lexed.codes).is_err(),
                strange_words: words.filter(|word| word.len() > is_spaced.into()).count()
                    + usize::from(is_longer_word),
                has_phrase,
            }
        };
        let (spaced, crammed) = (judge(Spacing::Spaced), judge(Spacing::Crammed));
        if crammed.is_faulty {
            spaced
        } else {
            spaced.min(crammed)
        }
    }

    pub(super) fn is_basic(&self, text: &str) -> bool {
        begins_like_a_command(text) && self.judge(text).is_basic()
    }

    /// Whether a line has a number and a command, sound or not, and is no heading.
    pub(super) fn is_numbered_statement(&self, line: &Headed) -> bool {
        let text = line.text();
        let is_crammed = || text.contains(['=', '"']) || !self.judge(text).is_faulty;
        // zx81-bastop writes `[PRINT]`, and any dialect may begin with a raw byte.
        let is_statement = || {
            Keyword::command(text).is_some()
                || text.starts_with(['[', '\\'])
                || (begins_like_a_command(text) && is_crammed())
        };
        line.forced || (line.number.is_some() && is_statement() && !self.is_words(line, false))
    }

    /// Whether a line begins with a command but may be a heading, as "2 Print routine" may.
    /// Less is needed to suspect one that `is_apart` from the other lines.
    pub(super) fn is_words(&self, line: &Headed, is_apart: bool) -> bool {
        let text = line.text();
        let is_marked = line.forced || (line.has_head() && !line.is_numbered());
        let is_command = Keyword::command(text).is_some();
        let is_plainly_basic = has_signs(text) && is_capitals(text) && (is_command || !is_apart);
        if is_marked || is_plainly_basic || text.contains(['=', '\\', '@']) {
            return false;
        }
        let verdict = self.judge(text);
        let is_strange = verdict.strange_words > 0;
        if has_signs(text) {
            return !verdict.is_faulty
                && is_strange
                && (!is_command || text.starts_with(char::is_uppercase));
        }
        if !is_command {
            return !verdict.is_faulty && (is_strange || !is_capitals(text));
        }
        let mut words = text.split_whitespace();
        match is_capitals(text) {
            // `20 PRINT TOTAL` among other lines is BASIC, though no line sets TOTAL.
            true => is_strange && (is_apart || verdict.is_faulty || verdict.has_phrase),
            false if is_strange => true,
            false => {
                let is_word = |word: &str| word.len() > 1 && word.chars().all(char::is_alphabetic);
                is_apart && text.starts_with(char::is_uppercase) && words.all(is_word)
            }
        }
    }
}

/// Whether a command is written as LIST shows it. That never makes a line prose: at most, the
/// lack of it puts one in doubt.
pub(super) fn is_capitals(text: &str) -> bool {
    !text.chars().take(2).any(char::is_lowercase)
}

/// As `PRINT A` and `PRINTA` do, and also "Printer".
fn begins_like_a_command(text: &str) -> bool {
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
    let text = text
        .replace(r#"\""#, "?")
        .replace(r#"["]"#, "?")
        .replace(r"\{0}", " ");
    let symbols = Vec::from_iter(text.chars().map(symbol));
    lexer::lex(&symbols, Dialect::Bracket, spacing, names)
}
