//! Splits a listing into lines, and undoes what web pages and editors do to plain text.

/// A character's line and column in the file, each from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    pub(super) line: usize,
    pub(super) column: usize,
}

impl Place {
    pub(super) const START: Self = Self { line: 1, column: 1 };
}

/// One line of the listing with its continuation lines, in plain characters.
#[derive(Default)]
pub(super) struct SourceLine {
    pub(super) text: String,
    /// Where each byte of `text` came from, and then where the line ends.
    places: Vec<Place>,
}

impl SourceLine {
    /// Where `tail`, the last part of `text`, begins in the file.
    pub(super) fn place_of(&self, tail: &str) -> Place {
        self.places[self.text.len() - tail.len()]
    }

    /// Where the line begins, past any indent.
    pub(super) fn start(&self) -> Place {
        self.place_of(self.text.trim_start())
    }

    pub(super) fn end(&self) -> Place {
        self.place_of("")
    }

    /// What follows the `#`, if the line is a comment.
    pub(super) fn comment(&self) -> Option<&str> {
        self.text.trim_start().strip_prefix('#')
    }

    /// Drops the backslash that carries the line on, if there is one. `\\` is a pound sign.
    fn take_continuation(&mut self, from: usize) -> bool {
        let text = self.text[from..].trim_end();
        let continues = (text.len() - text.trim_end_matches('\\').len()) % 2 == 1;
        if continues {
            let length = from + text.len() - 1;
            self.text.truncate(length);
            self.places.truncate(length);
        }
        continues
    }
}

/// The lines of the file, whether they end in LF, CRLF or CR.
pub(super) fn file_lines(text: &str) -> impl Iterator<Item = &str> {
    let text = text.trim_start_matches('\u{FEFF}').trim_end_matches('\0');
    text.split('\n')
        .flat_map(|line| line.trim_end_matches('\r').split('\r'))
}

/// Every line that is not blank.
pub(super) fn lines(text: &str) -> Vec<SourceLine> {
    let mut lines = Vec::new();
    let mut current = SourceLine::default();
    let mut rows = file_lines(text).zip(1..).peekable();
    while let Some((row, line)) = rows.next() {
        let start = current.text.len();
        let mut place = Place { line, column: 1 };
        for character in row.chars() {
            push_plain(character, &mut current.text);
            current.places.resize(current.text.len(), place);
            place.column += 1;
        }
        let is_comment = current.comment().is_some();
        if !is_comment && rows.peek().is_some() && current.take_continuation(start) {
            if current.text.trim_start().is_empty() {
                current = SourceLine::default();
            }
            continue;
        }
        current.places.push(place);
        let finished = std::mem::take(&mut current);
        if !finished.text.trim_start().is_empty() {
            lines.push(finished);
        }
    }
    lines
}

fn push_plain(character: char, text: &mut String) {
    match character {
        '“' | '”' | '„' | '‟' | '″' => text.push('"'),
        '‘' | '’' | '′' => text.push('\''),
        '‐' | '‑' | '–' | '−' => text.push('-'),
        '…' => text.push_str("..."),
        // Zero-width characters, a soft hyphen, and the end-of-file mark of CP/M and DOS.
        '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}' | '\u{AD}' | '\u{1A}' => {}
        space if space.is_whitespace() => text.push(' '),
        other => text.push(other),
    }
}
