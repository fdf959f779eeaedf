//! The program that a machine is given, and how it is started.

use std::num::NonZeroUsize;

use anyhow::{Context, Result};
use draughts_harness::basic::{self, Dialect};
use draughts_harness::driver::Driver;
use zx81::tape::{Image, Line, Lines, Tape};

use crate::document::{Description, Document, Origin};
use crate::kind::Kind;
use crate::load::{self, Purpose};
use crate::notice::{Notice, Remedy};
use crate::saving::LARGEST_OPENED;

/// A listing, or one program of a tape.
#[derive(Clone)]
pub struct Program {
    /// Its file, with only as much content as there is to store.
    pub(super) file: Document,
    pub(super) image: Vec<u8>,
    /// Every program of its tape, or why one is damaged. A listing has none.
    pub(super) tape: Vec<Result<Recording, String>>,
    /// How many of those come before the one that `LOAD ""` would get.
    pub(super) played: usize,
    /// How to begin, if the user has said.
    pub beginning: Option<Beginning>,
}

/// A program on a tape.
#[derive(Clone)]
pub(super) struct Recording {
    pub(super) name: Vec<u8>,
    pub(super) image: Vec<u8>,
}

/// A way to begin other than the program's own.
#[derive(Clone, Copy)]
pub enum Beginning {
    /// As GOTO this line would.
    Line(u16),
    /// By RUN, which clears the saved variables.
    Run,
    /// Not at all.
    Stopped,
}

impl Program {
    /// Reads a listing, or the program of a tape that `number` chooses.
    pub fn read(
        file: &Document,
        dialect: Option<Dialect>,
        number: Option<NonZeroUsize>,
        notices: &mut Vec<Notice>,
    ) -> Result<Self> {
        let (chosen, tape, played) = match file.kind {
            Kind::Tape => {
                let (tape, index) = load::recordings(Purpose::Use, file, number, notices)?;
                (
                    tape[index].clone().with_context(|| file.name.clone())?,
                    tape,
                    index + 1,
                )
            }
            _ => (
                load::program(Purpose::Use, file, dialect, number, notices)?,
                Vec::new(),
                0,
            ),
        };
        let tape = tape.iter().zip(1..).map(|(read, number)| match read {
            Ok(tape) => Ok(Recording::of(tape)),
            Err(why) => Err(format!("program {number} of the tape is damaged: {why}")),
        });
        let (name, image) = (&file.name, chosen.image().bytes());
        let mut to_store = match file.origin {
            Origin::File(_) => Document::new(name, file.kind, []),
            _ if file.bytes.len() <= LARGEST_OPENED => file.clone(),
            _ => Document::new(&format!("{name}.p"), Kind::Tape, image),
        };
        to_store.origin = file.origin.clone();
        Ok(Self {
            file: to_store,
            image: image.into(),
            tape: tape.collect(),
            played,
            beginning: None,
        })
    }

    /// The lines in `memory` with these entered among them, unless that would leave none of the old.
    pub(super) fn entered_into(&self, memory: &Image) -> Result<Option<Image>> {
        let pasted = Image::parse(&self.image)?;
        let is_replaced =
            |line: &Line| Lines::of(pasted.program()).any(|new| new.number() == line.number());
        let mut old = Lines::of(memory.program());
        let mut lines = Vec::from_iter(old.by_ref().filter(|line| !is_replaced(line)));
        if lines.is_empty() {
            return Ok(None);
        }
        lines.extend(Lines::of(pasted.program()));
        lines.sort_by_key(Line::number);
        let program = Vec::from_iter(lines.iter().map(Line::bytes).chain([old.rest()])).concat();
        Ok(Some(Image::from_parts(
            &program,
            pasted.screen(),
            memory.variables(),
        )?))
    }

    pub(super) fn starts_by_goto(&self) -> bool {
        match self.beginning {
            Some(beginning) => matches!(beginning, Beginning::Line(_)),
            None => Image::parse(&self.image).is_ok_and(|image| has_variables_to_keep(&image)),
        }
    }
}

impl Recording {
    pub(super) fn of(tape: &Tape) -> Self {
        Self {
            name: tape.name().into(),
            image: tape.image().bytes().into(),
        }
    }
}

/// A stored program's first line.
pub(crate) fn describe(file: &Document) -> Option<Description> {
    let tape = load::program(Purpose::Use, file, None, None, &mut Vec::new()).ok()?;
    let listing = basic::list(tape.image().program(), Dialect::Bracket);
    let first = listing.text().lines().find(|line| !line.starts_with('#'));
    Some(Description {
        text: first
            .unwrap_or("no lines")
            .trim()
            .chars()
            .take(40)
            .collect(),
        is_blank: false,
    })
}

/// Starts an image, and gives a note if that was not in the way that the user might expect.
pub(super) fn begin(
    driver: &mut Driver,
    image: &[u8],
    beginning: Option<Beginning>,
) -> Result<Option<Notice>> {
    let image = &Image::parse(image)?;
    match beginning {
        Some(Beginning::Line(line)) => driver.start_at(image, line)?,
        Some(Beginning::Stopped) => driver.load(image)?,
        Some(Beginning::Run) => driver.start_by_run(image)?,
        None if has_variables_to_keep(image) => {
            let first = Lines::of(image.program()).next();
            let line = first.map_or(1, |first| first.number().min(1));
            driver.start_at(image, line)?;
            let note = format!(
                "the tape has saved variables, which RUN would clear, so it is started by GOTO {line}"
            );
            return Ok(Some(Notice::note(note).with(Remedy::ChooseStart)));
        }
        None => driver.start(image)?,
    }
    Ok(None)
}

/// Whether a tape has saved variables and does not start itself.
fn has_variables_to_keep(image: &Image) -> bool {
    image.autostart().is_none() && !image.variables().is_empty()
}
