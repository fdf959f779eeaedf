//! What is said about the machine.

use zx81::Lack;

use crate::notice::{Notice, Remedy};

const SECOND_8K: u16 = 0x2000;

/// Only a call or a picture proves that a program needs the original. Many that work well have a
/// stray read of the ROM, or a stray write.
pub(super) fn lack(lack: Lack) -> Notice {
    let missing = |reason: &str, address: u16| {
        needs_original(format!(
            ": {reason} at {}, which the built-in firmware does not have",
            place(address)
        ))
    };
    match lack {
        Lack::Routine(address @ SECOND_8K..) => needs_original(format!(
            ", or an add-on: it calls {}, in 8-16K, where the original repeats and the \
             built-in firmware does not",
            place(address)
        )),
        Lack::Routine(address) => missing("it calls a routine", address),
        Lack::Glyphs(address) => missing("its picture is drawn from the bytes", address),
        Lack::Data(address) => Notice::note(format!(
            "this program reads {}, where the built-in firmware differs from the original; \
             that is usually harmless",
            place(address)
        )),
        Lack::LowRam(address) => Notice::note(format!(
            "this program may want RAM at 8-16K, which a plain 16K machine does not have: \
             it wrote to {}",
            place(address)
        )),
        Lack::Scratch(address) => Notice::note(format!(
            "this program uses {}, where the built-in firmware keeps other working values than \
             the original ROM, so its results may differ",
            place(address)
        )),
        Lack::Room => Notice::note(
            "memory is nearly full, and the original ROM may run out of it a few bytes sooner or \
             later than the built-in firmware",
        ),
    }
}

fn needs_original(reason: String) -> Notice {
    Notice::warning(format!("this program needs the original ROM{reason}"))
        .with(Remedy::GiveOriginalRom)
}

/// Why a program stopped with report R, unless one of its lacks has said.
pub(super) fn unseen_call(line: u16, lacks: &[Lack]) -> Option<Notice> {
    let is_the_cause = |lack: &Lack| matches!(lack, Lack::Routine(_) | Lack::LowRam(_));
    (!lacks.iter().any(is_the_cause)).then(|| {
        needs_original(format!(
            ": line {line} calls a routine that the built-in firmware does not have"
        ))
    })
}

/// The firmware refuses a USR into its own half of the ROM, and names the address by reading it.
pub(super) fn as_refused_call(lack: Lack) -> Lack {
    match lack {
        Lack::Data(address @ SECOND_8K..) => Lack::Routine(address),
        other => other,
    }
}

/// For report 2, when the program was started by GOTO.
pub(super) fn missing_variable() -> Notice {
    Notice::note("the program was started by GOTO, and a variable that it uses was not set")
        .with(Remedy::StartByRun)
}

fn place(address: u16) -> String {
    format!("{address} (0x{address:04X})")
}
