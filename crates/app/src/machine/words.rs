//! What is said about the machine.

use draughts_harness::driver::Report;
use zx81::Lack;

use crate::notice::{Notice, Remedy};

const SECOND_8K: u16 = 0x2000;

pub(super) fn lack(lack: Lack) -> Notice {
    let (reason, address) = match lack {
        Lack::LowRam(address) => {
            return Notice::warning(format!(
                "this program wants RAM at 8-16K, which a plain 16K machine does not have: \
                 it wrote to {}",
                place(address)
            ));
        }
        Lack::Routine(address) | Lack::Data(address) if address >= SECOND_8K => {
            return needs_original(format!(
                ", or an add-on: it calls or reads {}, in 8-16K, where the \
                 original repeats and the built-in firmware does not",
                place(address)
            ));
        }
        Lack::Routine(address) => ("it calls a routine", address),
        Lack::Glyphs(address) => ("its picture is drawn from the bytes", address),
        Lack::Data(address) => ("it reads the bytes", address),
        other => {
            return Notice::warning(format!(
                "this program needs what the machine lacks: {other:?}"
            ));
        }
    };
    needs_original(format!(
        ": {reason} at {}, which the built-in firmware does not have",
        place(address)
    ))
}

fn needs_original(reason: String) -> Notice {
    Notice::warning(format!("this program needs the original ROM{reason}"))
        .with(Remedy::GiveOriginalRom)
}

/// Whether the words for a lack say why a program stopped with report R.
pub(super) fn explains_report(lack: &Lack) -> bool {
    matches!(
        lack,
        Lack::Routine(_) | Lack::LowRam(_) | Lack::Data(SECOND_8K..)
    )
}

/// For report R, when the machine did not see the address.
pub(super) fn lost_call(line: u16) -> Notice {
    needs_original(format!(
        ": line {line} calls a routine that the built-in firmware does not have"
    ))
}

fn place(address: u16) -> String {
    format!("{address} (0x{address:04X})")
}

pub(super) fn meaning(report: Report) -> &'static str {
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
