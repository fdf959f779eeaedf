//! What the status line says while the machine waits for the user.

use draughts_harness::basic::listed_rows;
use draughts_harness::driver::{Driver, Report};
use zx81::tape::Lines;

/// The editor puts an inverse S where it stopped making sense of a line.
const INVERSE_S: u8 = 0xB8;
/// LIST marks the current line in this column.
const MARKER_COLUMN: usize = 4;
/// The rows above the two that are kept for typing.
const LISTING_ROWS: usize = 22;

pub(super) const MISTAKE: &str =
    "The inverse S marks a mistake. Mend the line there, and press Enter again.";

pub(super) fn shows_a_mistake(driver: &Driver) -> bool {
    let rows = driver.screen().0.into_iter().rev();
    let mut typed = rows.take_while(|row| *row != [0; 32]);
    typed.any(|row| row.contains(&INVERSE_S))
}

pub(super) fn after_report(report: Report, driver: &Driver) -> String {
    let next = match (report.code, next_line_to_list(driver)) {
        ('5', Some(line)) => format!("For more, give LIST {line}: press K, type {line}"),
        // CONT goes on only in a program, and not in a direct command.
        ('5', None) if report.line != 0 => "To go on, press C (CONT)".into(),
        _ => "Press R (RUN) or K (LIST)".into(),
    };
    format!(
        "Report {report}: {}. {next} and then Enter.",
        meaning(report)
    )
}

/// If the screen ends in a listing, the first line that it does not show whole.
fn next_line_to_list(driver: &Driver) -> Option<u16> {
    let unmarked = |mut row: [u8; 32]| {
        row[MARKER_COLUMN] = 0;
        row
    };
    let screen = driver.screen().0.map(unmarked);
    let lines: Vec<_> = Lines::of(driver.program()).collect();
    lines.iter().enumerate().rev().find_map(|(index, line)| {
        let rows = listed_rows(line.bytes());
        let top = screen.iter().position(|&row| row == unmarked(rows[0]))?;
        let is_whole = top + rows.len() <= LISTING_ROWS;
        Some(lines.get(index + usize::from(is_whole))?.number())
    })
}

fn meaning(report: Report) -> &'static str {
    match report.code {
        '0' => "finished",
        '1' => "NEXT without FOR",
        '2' => "no such variable",
        '3' => "subscript out of range",
        '4' => "out of memory",
        '5' => "the screen is full",
        '6' => "number too big",
        '7' => "RETURN without GOSUB",
        '8' => "INPUT as a command",
        '9' => "STOP",
        'A' => "a function was given an impossible argument",
        'B' => "whole number out of range",
        'C' => "VAL was given nonsense",
        'D' => "BREAK",
        'F' => "SAVE needs a name",
        'R' => "the built-in firmware lacks a routine",
        _ => "a code of the program's own",
    }
}
