//! Reads the screen, the variables and the report out of memory, which may hold anything at all.

use std::fmt;

use zx81::Machine;
use zx81::tape::{Line, Lines};

use super::{Signal, statement};
use crate::Screen;
use crate::basic::charset::{INVERSE, NEWLINE, SLASH, ZERO, code};
use crate::basic::keyword::{INKEY, INPUT, PAUSE, PEEK, USR};
use crate::sysvar::{self, D_FILE, E_LINE, FLAGX, PROGRAM, RAM, STKBOT, STKEND};

const K_CURSOR: u8 = code('K') | INVERSE;
const L_CURSOR: u8 = code('L') | INVERSE;
/// At the start of a row this instruction jumps to itself, so the rest of the picture is blank.
const JP_HL: u8 = 0xE9;

/// What the bottom row says when a program has ended, such as `9/7250`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Report {
    /// Why it ended: `0` to `9`, or a letter.
    pub code: char,
    /// The line at which it ended.
    pub line: u16,
}

impl Report {
    /// Whether this is the built-in firmware's report that the program needs the original ROM.
    pub fn needs_original_rom(self) -> bool {
        self.code == 'R'
    }

    fn read(row: &[u8; 32]) -> Option<Self> {
        let digit = |code: u8, radix| char::from_digit(code.wrapping_sub(ZERO).into(), radix);
        let [code, SLASH, rest @ ..] = row else {
            return None;
        };
        let line: String = rest.iter().map_while(|&code| digit(code, 10)).collect();
        Some(Self {
            // A program that pokes ERR_NR can have any character for its code.
            code: digit(*code, 36).map_or('?', |code| code.to_ascii_uppercase()),
            line: line.parse().ok()?,
        })
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.code, self.line)
    }
}

/// What an idle machine is waiting for, if the editor has control.
pub(super) fn wait(machine: &Machine) -> Option<Signal> {
    if is_at_input(machine) {
        return Some(Signal::Input);
    }
    let typed = up_to(machine, sysvar::word(machine, E_LINE), STKBOT);
    let has_cursor = |row: [u8; 32]| row.contains(&K_CURSOR) || row.contains(&L_CURSOR);
    match screen(machine).0[23] {
        [K_CURSOR, 0, ..] => Some(Signal::Prompt),
        // A key that was meant for the program has begun a line.
        row if has_cursor(row) && typed.ends_with(&[NEWLINE]) => Some(Signal::Prompt),
        row => Report::read(&row).map(Signal::Report),
    }
}

/// FLAGX alone does not prove it: machine code keeps its own data among the system variables.
pub(super) fn is_at_input(machine: &Machine) -> bool {
    machine.peek(FLAGX) & sysvar::AT_INPUT != 0 && running(machine, INPUT).is_some()
}

/// RAM from `start` up to where the system variable `end` points.
pub(super) fn up_to(machine: &Machine, start: u16, end: u16) -> &[u8] {
    let offset = |address: u16| usize::from(address.wrapping_sub(RAM));
    let range = offset(start)..offset(sysvar::word(machine, end));
    machine.ram().get(range).unwrap_or_default()
}

/// All that lies below the spare memory and the machine stack.
pub(super) fn basic_memory(machine: &Machine) -> &[u8] {
    let system_variables = usize::from(PROGRAM - RAM);
    &machine.ram()[..up_to(machine, RAM, STKEND).len().max(system_variables)]
}

pub(super) fn program(machine: &Machine) -> &[u8] {
    up_to(machine, PROGRAM, D_FILE)
}

/// The program's line that is running, if it holds this keyword.
pub(super) fn running(machine: &Machine, keyword: u8) -> Option<Line<'_>> {
    let number = sysvar::word(machine, sysvar::PPC);
    Lines::of(program(machine))
        .find(|line| line.number() == number && statement::holds(line, &[keyword]))
}

/// Whether the line that is running, or else the command, holds this keyword.
pub(super) fn is_obeying(machine: &Machine, keyword: u8) -> bool {
    let is_command = sysvar::word(machine, sysvar::PPC) > 0x3FFF;
    let command = up_to(machine, sysvar::word(machine, E_LINE), STKEND);
    running(machine, keyword).is_some() || is_command && command.contains(&keyword)
}

/// Whether a key could matter to what is running: a PAUSE, INKEY$, a PEEK or machine code.
pub(super) fn may_poll_keys(machine: &Machine, pausing: bool) -> bool {
    let command = up_to(machine, sysvar::word(machine, E_LINE), STKEND);
    // A PAUSE of more than 32767 frames does not show in FRAMES.
    pausing
        || command.iter().any(|code| [USR, PAUSE].contains(code))
        || running(machine, PAUSE).is_some()
        || Lines::of(program(machine)).any(|line| statement::holds(&line, &[INKEY, PEEK, USR]))
}

/// The address and the characters of each row of the display file.
pub(crate) fn rows(machine: &Machine) -> impl Iterator<Item = (usize, &[u8])> {
    // Some programs keep a display file of their own, above or below the variables.
    let start = usize::from(sysvar::word(machine, D_FILE) & 0x3FFF) + 1;
    let rows = machine.ram()[start..].split(|&code| code == NEWLINE);
    let rows = rows.take_while(|codes| !codes.starts_with(&[JP_HL]));
    rows.scan(usize::from(RAM) + start, |next, codes| {
        let address = *next;
        *next += codes.len() + 1;
        Some((address, codes))
    })
}

pub(super) fn screen(machine: &Machine) -> Screen {
    let mut screen = Screen::default();
    for (row, (_, codes)) in screen.0.iter_mut().zip(rows(machine)) {
        let length = codes.len().min(row.len());
        row[..length].copy_from_slice(&codes[..length]);
    }
    screen
}
