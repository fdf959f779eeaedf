//! The memory that SAVE records: the content of a `.p` file.

use super::error::{Cause, Error};
use super::lines::Lines;

// Offsets of the system variables from `Image::ORIGIN`.
const D_FILE: usize = 3;
const DF_CC: usize = 5;
const VARS: usize = 7;
const E_LINE: usize = 11;
const CH_ADD: usize = 13;
const STKBOT: usize = 17;
const STKEND: usize = 19;
const MEM: usize = 22;
const DF_SZ: usize = 25;
const LAST_K: usize = 28;
const MARGIN: usize = 31;
const NXTLIN: usize = 32;
const FRAMES: usize = 43;
const PR_CC: usize = 47;
const S_POSN: usize = 48;
const CDFLAG: usize = 50;
const PRBUFF_END: usize = 83;
const MEMBOT: usize = 84;

const NEWLINE: u8 = 0x76;
const END_OF_VARIABLES: u8 = 0x80;
const FULL_DISPLAY_FILE: usize = 1 + 24 * 33;
const RAMTOP_16K: usize = 0x8000;
/// What the machine stack and a typed RUN need between the image and RAMTOP.
const WORKING_ROOM: usize = 80;

/// System variables, program, screen and variables: memory from 0x4009 up to E_LINE.
///
/// ```
/// use zx81::tape::Image;
///
/// let ten_stop = [0, 10, 2, 0, 0xE3, 0x76];
/// let image = Image::from_program(&ten_stop, Some(10))?;
/// assert_eq!(Image::parse(image.bytes())?.autostart(), Some(10));
/// # Ok::<(), zx81::tape::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    bytes: Vec<u8>,
}

impl Image {
    /// The address of the first byte.
    pub const ORIGIN: u16 = 0x4009;
    /// The offset of the program.
    pub const PROGRAM: usize = 116;
    /// The most program bytes that a 16K machine can load and start.
    pub const MAX_PROGRAM: usize =
        RAMTOP_16K - WORKING_ROOM - (Self::ORIGIN as usize + Self::PROGRAM + FULL_DISPLAY_FILE + 1);

    /// Reads the content of a `.p` file. Like LOAD, it ignores whatever follows E_LINE.
    pub fn parse(file: &[u8]) -> Result<Self, Error> {
        if file.len() < Self::PROGRAM {
            return Err(Error::at(file.len(), Cause::CutInSystemVariables));
        }
        let astray = |name, variable| {
            let address = word(file, variable);
            Error::at(variable, Cause::Astray { name, address })
        };
        let display = pointer(file, D_FILE).filter(|&at| at >= Self::PROGRAM);
        let program = &file[Self::PROGRAM..display.unwrap_or(usize::MAX).min(file.len())];
        let error = match (display, pointer(file, E_LINE)) {
            (None, _) => astray("D_FILE", D_FILE),
            (_, None | Some(..=Self::PROGRAM)) => astray("E_LINE", E_LINE),
            (Some(display), Some(end)) if display >= end => astray("D_FILE", D_FILE),
            (_, Some(end)) if end > file.len() => {
                Error::at(file.len(), Cause::Cut(end - file.len()))
            }
            (_, Some(end)) if !(display..Some(end)).contains(&pointer(file, VARS)) => {
                astray("VARS", VARS)
            }
            (_, Some(end)) => {
                let bytes = file[..end].to_vec();
                return Ok(Self { bytes });
            }
        };
        Err(error.salvaging(program))
    }

    /// What a 16K machine holds with `program` typed in, a clear screen and no variables.
    ///
    /// With `autostart`, the program runs from that line as soon as it has loaded.
    pub fn from_program(program: &[u8], autostart: Option<u16>) -> Result<Self, Error> {
        if program.len() > Self::MAX_PROGRAM {
            return Err(Cause::TooLarge(program.len()).into());
        }
        let mut bytes = vec![0; Self::PROGRAM];
        bytes.extend(program);
        let display = bytes.len();
        bytes.extend((0..FULL_DISPLAY_FILE).map(|at| if at % 33 == 0 { NEWLINE } else { 0 }));
        let variables = bytes.len();
        bytes.push(END_OF_VARIABLES);
        let end = bytes.len();

        bytes[DF_SZ] = 2;
        bytes[LAST_K..MARGIN].fill(0xFF); // no key is down
        bytes[MARGIN] = 55; // the first frame puts this right on a 60 Hz machine
        bytes[FRAMES..FRAMES + 2].fill(0xFF);
        bytes[PR_CC] = 0xBC;
        bytes[S_POSN..S_POSN + 2].copy_from_slice(&[33, 24]); // top left
        bytes[CDFLAG] = 0x40; // SLOW
        bytes[PRBUFF_END] = NEWLINE;

        let mut image = Self { bytes };
        for (variable, offset) in [
            (D_FILE, display),
            (DF_CC, display + 1),
            (VARS, variables),
            (E_LINE, end),
            (CH_ADD, variables),
            (STKBOT, end),
            (STKEND, end),
            (MEM, MEMBOT),
            (NXTLIN, display),
        ] {
            image.point(variable, offset);
        }
        match autostart {
            Some(line) => image.starting_at(line),
            None => Ok(image),
        }
    }

    /// The same image, made to run from `line` as soon as it has loaded.
    pub fn starting_at(mut self, line: u16) -> Result<Self, Error> {
        let found = Lines::of(self.program()).find(|it| it.number() == line);
        let offset = found.ok_or(Cause::NoSuchLine(line))?.offset();
        self.point(NXTLIN, Self::PROGRAM + offset);
        Ok(self)
    }

    /// The whole image, which belongs at [`ORIGIN`](Self::ORIGIN).
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The BASIC program.
    pub fn program(&self) -> &[u8] {
        self.between(Some(Self::PROGRAM), pointer(&self.bytes, D_FILE))
    }

    /// The saved variables, without their end marker.
    pub fn variables(&self) -> &[u8] {
        self.between(pointer(&self.bytes, VARS), Some(self.bytes.len() - 1))
    }

    /// The display file, which may be collapsed.
    pub fn screen(&self) -> &[u8] {
        self.between(pointer(&self.bytes, D_FILE), pointer(&self.bytes, VARS))
    }

    /// The number of the line that runs as soon as the image has loaded.
    pub fn autostart(&self) -> Option<u16> {
        // Not always the start of a line: loaders hide one inside a REM or a system variable.
        match *self.bytes.get(pointer(&self.bytes, NXTLIN)?..)? {
            [high @ ..0x40, low, ..] => Some(u16::from_be_bytes([high, low])),
            _ => None,
        }
    }

    pub(super) fn is_well_ended(&self) -> bool {
        self.bytes.last() == Some(&END_OF_VARIABLES)
    }

    fn between(&self, start: Option<usize>, end: Option<usize>) -> &[u8] {
        let range = start.zip(end).map(|(start, end)| start..end);
        range.and_then(|it| self.bytes.get(it)).unwrap_or_default()
    }

    fn point(&mut self, variable: usize, offset: usize) {
        let address = Self::ORIGIN + offset as u16;
        self.bytes[variable..variable + 2].copy_from_slice(&address.to_le_bytes());
    }
}

fn word(bytes: &[u8], variable: usize) -> u16 {
    u16::from_le_bytes([bytes[variable], bytes[variable + 1]])
}

/// The offset at which a system variable points, unless that lies below the image.
fn pointer(bytes: &[u8], variable: usize) -> Option<usize> {
    let offset = word(bytes, variable).checked_sub(Image::ORIGIN);
    offset.map(usize::from)
}
