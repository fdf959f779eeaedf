//! Walks the lines of a stored program.

const HEADER: usize = 4;

/// The lines of a program, found by their lengths, since a REM may hold any byte.
///
/// The walk ends at a line that does not fit, or, as the ROM's does, at a number of 16384 or more.
#[derive(Clone, Debug)]
pub struct Lines<'a> {
    program: &'a [u8],
    offset: usize,
}

/// One stored line.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    offset: usize,
    bytes: &'a [u8],
}

impl<'a> Lines<'a> {
    /// Starts at the first line of `program`.
    pub fn of(program: &'a [u8]) -> Self {
        Self { program, offset: 0 }
    }

    /// The bytes that have not been walked.
    pub fn rest(&self) -> &'a [u8] {
        &self.program[self.offset..]
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        let [..0x40, _, low, high] = *self.rest().first_chunk()? else {
            return None;
        };
        let length = HEADER + usize::from(u16::from_le_bytes([low, high]));
        let line = Line {
            offset: self.offset,
            bytes: self.rest().get(..length)?,
        };
        self.offset += length;
        Some(line)
    }
}

impl<'a> Line<'a> {
    /// The BASIC line number.
    pub fn number(&self) -> u16 {
        u16::from_be_bytes([self.bytes[0], self.bytes[1]])
    }

    /// Where the line begins in its program.
    pub fn offset(&self) -> usize {
        self.offset
    }

    /// The whole line: number, length, statement and NEWLINE.
    pub fn bytes(&self) -> &'a [u8] {
        self.bytes
    }

    /// The statement, or `None` if the line does not end in NEWLINE.
    pub fn statement(&self) -> Option<&'a [u8]> {
        self.bytes[HEADER..].strip_suffix(&[0x76])
    }
}
