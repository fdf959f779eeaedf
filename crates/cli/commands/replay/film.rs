//! A game as a looping GIF.

use std::ops::Range;

use anyhow::Result;
use draughts_harness::{Event, EventKind};
use gif::{Encoder, Frame, Repeat};
use zx81::Picture;

use crate::screenshot::{self, SCALE};

/// White is colour 0, and black is colour 1. Colour 2 lets the frame before show through.
const PALETTE: [u8; 9] = [0xFF, 0xFF, 0xFF, 0, 0, 0, 0xFF, 0xFF, 0xFF];
const UNCHANGED: u8 = 2;
/// How long a screen is shown, in hundredths of a second.
const AT_INPUT: u16 = 70;
const AT_PAUSE: u16 = 45;
const AT_THE_END: u16 = 400;

/// One frame for each event that changes the screen.
pub(crate) struct Film {
    encoder: Encoder<Vec<u8>>,
    glyphs: &'static [u8; 512],
    /// The last frame that was written.
    written: Option<Picture>,
    /// The next one and its time, which is not known until another follows or none does.
    waiting: Option<(Picture, u16)>,
}

impl Film {
    pub(crate) fn new(glyphs: &'static [u8; 512]) -> Result<Self> {
        let [width, height] = [Picture::WIDTH, Picture::HEIGHT].map(scaled);
        let mut encoder = Encoder::new(Vec::new(), width, height, &PALETTE)?;
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(Self {
            encoder,
            glyphs,
            written: None,
            waiting: None,
        })
    }

    pub(crate) fn add(&mut self, event: &Event) -> Result<()> {
        let picture = Picture::from_text(&event.screen.0, self.glyphs);
        let time = match event.kind {
            EventKind::Pause => AT_PAUSE,
            EventKind::Input | EventKind::Stop => AT_INPUT,
        };
        match self.waiting.replace((picture.clone(), time)) {
            Some((before, time)) if before != picture => self.write(before, time),
            _ => Ok(()),
        }
    }

    pub(crate) fn finish(mut self) -> Result<Vec<u8>> {
        if let Some((last, _)) = self.waiting.take() {
            self.write(last, AT_THE_END)?;
        }
        Ok(self.encoder.into_inner()?)
    }

    /// Only the part that has changed is stored, which keeps the file small.
    fn write(&mut self, picture: Picture, delay: u16) -> Result<()> {
        let differs = |x, y| {
            let before = self.written.as_ref();
            before.is_none_or(|before| before.is_black(x, y) != picture.is_black(x, y))
        };
        let rows = span(Picture::HEIGHT, |y| {
            (0..Picture::WIDTH).any(|x| differs(x, y))
        });
        let columns = span(Picture::WIDTH, |x| rows.clone().any(|y| differs(x, y)));
        let colour = |x: usize, y: usize| match differs(x, y) {
            true => picture.is_black(x, y).into(),
            false => UNCHANGED,
        };
        let frame = Frame {
            left: scaled(columns.start),
            top: scaled(rows.start),
            width: scaled(columns.len()),
            height: scaled(rows.len()),
            delay,
            transparent: Some(UNCHANGED),
            buffer: screenshot::enlarged(columns, rows, colour).into(),
            ..Frame::default()
        };
        self.written = Some(picture);
        Ok(self.encoder.write_frame(&frame)?)
    }
}

fn scaled(pixels: usize) -> u16 {
    (pixels * SCALE) as u16
}

/// From the first row or column that has changed to the last.
fn span(length: usize, has_changed: impl Fn(usize) -> bool) -> Range<usize> {
    let first = (0..length).position(&has_changed).unwrap_or(0);
    first..(0..length).rposition(has_changed).unwrap_or(0) + 1
}
