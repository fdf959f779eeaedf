//! The memory that SAVE records: the content of a `.p` file.

use super::error::{Cause, Error};
use super::lines::Lines;
use super::ram::Ram;

// Offsets of the system variables from `Image::ORIGIN`.
const D_FILE: usize = 3;
const DF_CC: usize = 5;
const VARS: usize = 7;
const DEST: usize = 9;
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

/// The shortest image has the system variables that LOAD and the display need. A small loader
/// keeps its program where the printer buffer would follow.
const SHORTEST: usize = CDFLAG + 1;

const NEWLINE: u8 = 0x76;
pub(super) const END_OF_VARIABLES: u8 = 0x80;
/// A row of the screen, with its NEWLINE.
const ROW: usize = 33;
const FULL_DISPLAY_FILE: usize = 1 + 24 * ROW;
/// What the machine stack needs between the image and RAMTOP while a tape loads.
const LOADING_ROOM: usize = 32;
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
        room(Ram::SixteenK) - WORKING_ROOM - (Self::PROGRAM + FULL_DISPLAY_FILE + 1);

    /// Reads the content of a `.p` file.
    ///
    /// Like LOAD, it ignores whatever follows E_LINE, and checks no other system variable: machine
    /// code may keep anything in them. See [`notes`](Self::notes).
    pub fn parse(file: &[u8]) -> Result<Self, Error> {
        if file.len() < SHORTEST {
            return Err(Error::at(file.len(), Cause::CutInSystemVariables));
        }
        let error = match pointer(file, E_LINE) {
            None | Some(..SHORTEST) => Error::at(E_LINE, Cause::Endless(word(file, E_LINE))),
            Some(end) if end > file.len() => Error::at(file.len(), Cause::Cut(end - file.len())),
            Some(end) => {
                let bytes = file[..end].to_vec();
                return Ok(Self { bytes });
            }
        };
        Err(error.salvaging(program(file)))
    }

    /// What a 16K machine holds with `program` typed in, a clear screen and no variables.
    ///
    /// With `autostart`, the program runs from that line as soon as it has loaded.
    pub fn from_program(program: &[u8], autostart: Option<u16>) -> Result<Self, Error> {
        let clear = (0..FULL_DISPLAY_FILE).map(|at| if at % ROW == 0 { NEWLINE } else { 0 });
        let image = Self::from_parts(program, &clear.collect::<Vec<u8>>(), &[])?;
        match autostart {
            Some(line) => image.starting_at(line),
            None => Ok(image),
        }
    }

    /// The image with this [`program`](Self::program), [`screen`](Self::screen) and these
    /// [`variables`](Self::variables), which must fit in 16K.
    pub fn from_parts(program: &[u8], screen: &[u8], variables: &[u8]) -> Result<Self, Error> {
        if program.len() > Self::MAX_PROGRAM {
            return Err(Cause::TooLarge(program.len(), Self::MAX_PROGRAM).into());
        }
        let mut bytes = [&[0; Self::PROGRAM], program, screen, variables].concat();
        bytes.push(END_OF_VARIABLES);
        let display = Self::PROGRAM + program.len();
        let (variables, end) = (display + screen.len(), bytes.len());

        bytes[DF_SZ] = 2;
        bytes[LAST_K..MARGIN].fill(0xFF); // no key is down
        bytes[MARGIN] = 55; // the first frame puts this right on a 60 Hz machine
        bytes[FRAMES..FRAMES + 2].fill(0xFF);
        bytes[PR_CC] = 0xBC;
        bytes[S_POSN..S_POSN + 2].copy_from_slice(&[33, 24]); // top left
        bytes[CDFLAG] = 0x40; // SLOW
        bytes[PRBUFF_END] = NEWLINE;

        let mut image = Self { bytes };
        image.check_room(Ram::SixteenK, WORKING_ROOM)?;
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
        Ok(image)
    }

    /// The same image, such that a machine with this much RAM can load it.
    ///
    /// A machine with 1K or 2K keeps no spaces at the end of a row of the screen, so for those a
    /// full display file is collapsed.
    pub fn fitted_to(mut self, ram: Ram) -> Result<Self, Error> {
        let screen = self.screen();
        let is_full = screen.len() == FULL_DISPLAY_FILE
            && screen.iter().step_by(ROW).all(|&code| code == NEWLINE);
        if is_full && ram != Ram::SixteenK {
            self.collapse();
            self.check_room(ram, WORKING_ROOM)?;
        }
        self.check_room(ram, LOADING_ROOM)?;
        Ok(self)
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

    /// The BASIC program: all up to D_FILE or, if that points astray, the lines that are whole.
    pub fn program(&self) -> &[u8] {
        program(&self.bytes)
    }

    /// The saved variables, without their end marker. There are none if VARS points astray.
    pub fn variables(&self) -> &[u8] {
        self.between(self.variables_at(), Some(self.bytes.len() - 1))
    }

    /// The display file, which may be collapsed. It is empty if D_FILE or VARS points astray.
    pub fn screen(&self) -> &[u8] {
        self.between(display_at(&self.bytes), self.variables_at())
    }

    /// What is unusual about the image, though LOAD would take it.
    pub fn notes(&self) -> Vec<String> {
        let astray = |name, variable, part| {
            let address = word(&self.bytes, variable);
            format!(
                "{name} holds {address:#06X}, where no {part} can be: \
                 the tape is machine code that sets it later, or else corrupt"
            )
        };
        if self.is_from_a_lambda() {
            return vec!["this is a tape of the Lambda 8300, whose BASIC a ZX81 cannot run".into()];
        }
        if self.bytes.len() <= Self::PROGRAM {
            let note = "the tape ends before the place where a program begins: \
                        it is a loader that runs from the system variables, and cannot be listed";
            return vec![note.into()];
        }
        let lacks_display = display_at(&self.bytes).is_none();
        let lacks_variables = self.variables_at().is_none_or(|at| at == self.bytes.len());
        let too_large = self.check_room(Ram::SixteenK, LOADING_ROOM).err();
        [
            lacks_display.then(|| astray("D_FILE", D_FILE, "screen")),
            lacks_variables.then(|| astray("VARS", VARS, "variables")),
            too_large.map(|error| error.to_string()),
        ]
        .into_iter()
        .flatten()
        .collect()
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

    /// Whether it ends as SAVE ends it, and each line ends in NEWLINE.
    pub(super) fn is_well_formed(&self) -> bool {
        self.is_well_ended() && Lines::of(self.program()).all(|line| line.statement().is_some())
    }

    /// Whether the NEWLINE that ends the screen is there, but a bit or two out of place.
    pub(super) fn is_shifted(&self) -> bool {
        let end = self
            .variables_at()
            .and_then(|at| self.bytes.get(at - 2..=at));
        end.is_some_and(|end| {
            let bits = u32::from_be_bytes([0, end[0], end[1], end[2]]);
            end[1] != NEWLINE && (6..=10).any(|shift| (bits >> shift) as u8 == NEWLINE)
        })
    }

    /// Whether a Lambda 8300 saved it. Its tapes sound the same, but its screen comes first.
    pub fn is_from_a_lambda(&self) -> bool {
        self.bytes[0] == 0xFF
            && self.bytes.get(Self::PROGRAM) == Some(&NEWLINE)
            && pointer(&self.bytes, DF_CC)
                .is_some_and(|at| (Self::PROGRAM..=Self::PROGRAM + FULL_DISPLAY_FILE).contains(&at))
    }

    /// The length of the image that `bytes` begin, if its first system variables look as usual.
    pub(super) fn announced_length(bytes: &[u8]) -> Option<usize> {
        let holds = |variable: usize| {
            bytes
                .get(variable + 1)
                .and_then(|_| pointer(bytes, variable))
        };
        let places = [D_FILE, VARS, E_LINE].map(holds);
        let is_usual = bytes.first() == Some(&0)
            && places[0] >= Some(Self::PROGRAM)
            && places.is_sorted_by(|a, b| a < b);
        holds(E_LINE).filter(|_| is_usual || holds(MEM) == Some(MEMBOT))
    }

    fn variables_at(&self) -> Option<usize> {
        let earliest = Self::PROGRAM + self.program().len();
        pointer(&self.bytes, VARS).filter(|at| (earliest..=self.bytes.len()).contains(at))
    }

    fn check_room(&self, ram: Ram, spare: usize) -> Result<(), Error> {
        let (kilobytes, size, most) = (ram.kilobytes(), self.bytes.len(), room(ram) - spare);
        let cause = Cause::NoRoom {
            kilobytes,
            size,
            most,
        };
        if size > most {
            Err(cause.into())
        } else {
            Ok(())
        }
    }

    /// Takes the spaces off the end of each row of a full display file, up to the print position.
    fn collapse(&mut self) {
        let display = Self::PROGRAM + self.program().len();
        for start in (display + 1..display + FULL_DISPLAY_FILE)
            .step_by(ROW)
            .rev()
        {
            let end = start + ROW - 1;
            let spaces = self.bytes[start..end]
                .iter()
                .rev()
                .take_while(|&&it| it == 0);
            let printing = pointer(&self.bytes, DF_CC).filter(|at| (start..=end).contains(at));
            let kept = (end - spaces.count()).max(printing.unwrap_or(start));
            for variable in [DF_CC, VARS, DEST, E_LINE, CH_ADD, STKBOT, STKEND, NXTLIN] {
                if let Some(at) = pointer(&self.bytes, variable).filter(|&at| at >= end) {
                    self.point(variable, at - (end - kept));
                }
            }
            self.bytes.drain(kept..end);
        }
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

/// How many bytes lie from the start of an image to RAMTOP.
const fn room(ram: Ram) -> usize {
    ram.top() - Image::ORIGIN as usize
}

fn program(bytes: &[u8]) -> &[u8] {
    let rest = bytes.get(Image::PROGRAM..).unwrap_or_default();
    let whole = Lines::of(rest).take_while(|line| line.statement().is_some());
    let length = match display_at(bytes) {
        Some(at) => at - Image::PROGRAM,
        None => whole.map(|line| line.bytes().len()).sum(),
    };
    &rest[..length]
}

fn display_at(bytes: &[u8]) -> Option<usize> {
    pointer(bytes, D_FILE).filter(|at| (Image::PROGRAM..bytes.len()).contains(at))
}

fn word(bytes: &[u8], variable: usize) -> u16 {
    u16::from_le_bytes([bytes[variable], bytes[variable + 1]])
}

/// The offset at which a system variable points, unless that lies below the image.
fn pointer(bytes: &[u8], variable: usize) -> Option<usize> {
    let offset = word(bytes, variable).checked_sub(Image::ORIGIN);
    offset.map(usize::from)
}
