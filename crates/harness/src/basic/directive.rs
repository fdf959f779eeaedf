//! The comments in which zx81-bastop describes the rest of a tape: `#!basic-start=10` and its kin.

use zx81::tape::{Image, Lines};

use super::charset::{NEWLINE, SPACE};
use super::dialect::Dialect;
use super::insert;
use super::keyword::{Keyword, strip_word};
use super::remark::Remark;
use super::source::{Place, SourceLine};
use super::symbol::{Labels, Reader};

const ROWS: usize = 24;
const COLUMNS: usize = 32;

/// The system variables that a directive may set, with their addresses and sizes. The others say
/// where the parts of the tape lie, and are worked out.
#[rustfmt::skip]
const SYSTEM_VARIABLES: [(&str, u16, usize); 25] = [
    ("VERSN", 16393, 1), ("E_PPC", 16394, 2), ("DEST", 16402, 2), ("X_PTR", 16408, 2),
    ("BERG", 16414, 1), ("MEM", 16415, 2), ("16417", 16417, 1), ("DF_SZ", 16418, 1),
    ("S_TOP", 16419, 2), ("LAST_K", 16421, 2), ("16423", 16423, 1), ("MARGIN", 16424, 1),
    ("OLDPPC", 16427, 2), ("FLAGX", 16429, 1), ("STRLEN", 16430, 2), ("T_ADDR", 16432, 2),
    ("SEED", 16434, 2), ("FRAMES", 16436, 2), ("COORDS", 16438, 2), ("PR_CC", 16440, 1),
    ("S_POSN", 16441, 2), ("CDFLAG", 16443, 1), ("PRBUFF", 16444, 33), ("MEMBOT", 16477, 30),
    ("16507", 16507, 2),
];

#[derive(Default)]
pub(super) struct Directives {
    /// Where the first one stands.
    pub(super) first: Option<Place>,
    start: Option<(u16, Place)>,
    rows: Vec<Vec<u8>>,
    is_collapsed: bool,
    variables: Vec<u8>,
    pokes: Vec<(u16, Vec<u8>)>,
    pub(super) errors: Vec<Remark>,
    pub(super) notes: Vec<Remark>,
}

impl Directives {
    pub(super) fn of(source: &[SourceLine]) -> Self {
        let mut directives = Self::default();
        let no_labels = Labels::new();
        let mut reader = Reader::new(Dialect::Percent, &no_labels);
        for line in source {
            let Some(comment) = line.comment() else {
                continue;
            };
            let place = line.start();
            let text = comment.strip_prefix('!').map(str::trim_start);
            match text.and_then(|text| directives.obey(line, text, &mut reader)) {
                Some(outcome) => {
                    directives.first.get_or_insert(place);
                    let error = outcome.err().map(|cause| Remark::new(place, cause));
                    directives.errors.extend(error);
                }
                None if is_setting(comment) => {
                    let note = "skipped as a comment, though it looks like another tool's setting";
                    directives.notes.push(Remark::new(place, note));
                }
                None if may_hold_code(comment) => {
                    let note = "skipped as a comment, but it may hold code in another tool's \
                                notation; write such bytes as [HEX:01,2A]";
                    directives.notes.push(Remark::new(place, note));
                }
                None => {}
            }
        }
        directives.errors.extend(reader.errors);
        directives
    }

    /// `None` if `text` is no directive that is known.
    fn obey(
        &mut self,
        line: &SourceLine,
        text: &str,
        reader: &mut Reader,
    ) -> Option<Result<(), String>> {
        if let Some(rest) = strip_word(text, "basic-start") {
            let number = rest
                .trim()
                .strip_prefix('=')
                .and_then(|it| it.trim().parse().ok());
            self.start = number.map(|number| (number, line.start()));
            Some(
                number
                    .map(drop)
                    .ok_or("this is written #!basic-start=10".into()),
            )
        } else if let Some(row) = strip_word(text, "dfile:") {
            Some(self.add_row(reader.read(line, row).iter().map(|it| it.code).collect()))
        } else if let Some(list) = strip_word(text, "basic-vars:") {
            Some(array(list).map(|bytes| self.variables.extend(bytes)))
        } else if let Some(setting) = strip_word(text, "system-vars:") {
            Some(poke(setting).map(|poke| self.pokes.push(poke)))
        } else {
            strip_word(text, "dfile-collapsed")?;
            self.is_collapsed = true;
            Some(Ok(()))
        }
    }

    fn add_row(&mut self, mut row: Vec<u8>) -> Result<(), String> {
        if row.iter().skip(COLUMNS).any(|&it| it != SPACE) || self.rows.len() == ROWS {
            return Err(format!("the screen has only {ROWS} rows of {COLUMNS}"));
        }
        row.truncate(COLUMNS);
        self.rows.push(row);
        Ok(())
    }

    /// What a machine holds that has loaded `program`.
    pub(super) fn image(&self, program: &[u8]) -> Result<Image, Remark> {
        let first = self.first.unwrap_or(Place::START);
        let at_first = |error| Remark::new(first, error);
        let mut screen = vec![NEWLINE];
        for row in (0..ROWS).map(|at| self.rows.get(at).map_or(&[][..], Vec::as_slice)) {
            let padding = if self.is_collapsed {
                0
            } else {
                COLUMNS - row.len()
            };
            screen.extend(
                row.iter()
                    .chain(&[SPACE; COLUMNS][..padding])
                    .chain(&[NEWLINE]),
            );
        }
        let image = Image::from_parts(program, &screen, &self.variables).map_err(at_first)?;
        let mut bytes = image.bytes().to_vec();
        for (address, value) in &self.pokes {
            bytes[usize::from(address - Image::ORIGIN)..][..value.len()].copy_from_slice(value);
        }
        let image = Image::parse(&bytes).map_err(at_first)?;
        let Some((start, place)) = self.start else {
            return Ok(image);
        };
        // As with GOTO, the next line will do.
        let line = Lines::of(program)
            .map(|it| it.number())
            .find(|&it| it >= start);
        let started = image.starting_at(line.unwrap_or(start));
        started.map_err(|error| Remark::new(place, error))
    }
}

/// `#!anything` or `#AUTOSTART=1`, but not the `#!/bin/sh` of a script.
fn is_setting(comment: &str) -> bool {
    let after_name = comment.trim_start_matches(|it: char| it.is_ascii_uppercase() || it == '_');
    match comment.strip_prefix('!') {
        Some(rest) => rest.trim_start().starts_with(char::is_alphabetic),
        None => after_name.len() < comment.len() && after_name.starts_with('='),
    }
}

/// `#BIN AAECAw==` or `#include "code.asm"`, but not `#PRINT A`, which is a line put aside.
fn may_hold_code(comment: &str) -> bool {
    let Some((word, _)) = comment.split_once([' ', ':']) else {
        return false;
    };
    let is_capitals = word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_uppercase());
    (is_capitals && Keyword::command(comment).is_none())
        || ["asm", "bin", "define", "hex", "incbin", "include"].contains(&word)
}

fn array(text: &str) -> Result<Vec<u8>, String> {
    let list = text
        .trim()
        .strip_prefix('[')
        .and_then(|it| it.strip_suffix(']'));
    insert::bytes(list.ok_or("bytes are written [1,2,3]")?, 10)
}

fn poke(setting: &str) -> Result<(u16, Vec<u8>), String> {
    let (name, value) = setting.split_once('=').unwrap_or((setting, ""));
    let found = SYSTEM_VARIABLES
        .iter()
        .find(|it| it.0.eq_ignore_ascii_case(name.trim()));
    let &(name, address, size) = found.ok_or("this is no system variable that can be set")?;
    let bytes = match value.trim().parse::<u16>() {
        Ok(byte @ ..256) if size == 1 => vec![byte as u8],
        Ok(word) => word.to_le_bytes().to_vec(),
        Err(_) => array(value)?,
    };
    if bytes.len() > size {
        return Err(format!("this is more than {name} can hold"));
    }
    Ok((address, bytes))
}
