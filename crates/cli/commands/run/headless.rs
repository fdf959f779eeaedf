//! Running with no window, and printing what is left on the screen.

use anyhow::Result;
use draughts_app::machine::Session;
use draughts_harness::driver::Signal;
use serde_json::json;
use zx81::{CLOCK_HZ, LOCKING_TIME};

use crate::console;

const WARM_UP: u64 = CLOCK_HZ / 1000 * LOCKING_TIME.as_millis() as u64;

/// Runs until the machine waits for a key that nobody will press, or time is up.
pub(super) fn run(session: &mut Session, wants_picture: bool) {
    let is_empty = session.driver().is_idle();
    while !session.driver().is_idle() && session.time_left() > 0 {
        let unwatched = session.time_left().saturating_sub(WARM_UP);
        let machine = session.driver_mut().machine_mut();
        machine.set_television(wants_picture && unwatched == 0);
        session.run(match unwatched {
            0 => WARM_UP,
            _ => unwatched.min(CLOCK_HZ),
        });
    }
    session.log().iter().for_each(console::tell);
    if !is_empty && let Some(reason) = why_it_ended(session) {
        console::note(reason);
    }
    if wants_picture && session.driver().is_idle() {
        session.driver_mut().machine_mut().set_television(true);
        session.driver_mut().run(WARM_UP);
    }
}

/// `None` if the report on the screen says it all.
fn why_it_ended(session: &Session) -> Option<String> {
    let (line, answers_left) = (session.driver().line(), session.script().answers_left());
    Some(match session.driver().waiting() {
        _ if !session.driver().is_idle() => {
            format!("time is up (--max-seconds), with the program still running at line {line}")
        }
        Some(Signal::Input) if session.script().was_answered() => {
            format!("the INPUT at line {line} did not accept its answer")
        }
        Some(Signal::Input) => format!("the INPUT at line {line} has no answer (--answers)"),
        Some(Signal::Prompt) => "the program reset the machine".into(),
        _ if answers_left > 0 => format!("answers left over: {answers_left}"),
        _ => return None,
    })
}

pub(super) fn print_json(session: &Session) -> Result<()> {
    let report = match session.driver().waiting() {
        Some(Signal::Report(report)) => Some(report.to_string()),
        _ => None,
    };
    let outcome = json!({ "report": report, "screen": session.driver().screen() });
    Ok(console::say(outcome.to_string())?)
}
