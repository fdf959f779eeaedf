//! Running with no window, and printing what is left on the screen.

use anyhow::Result;
use draughts_app::machine::Session;
use draughts_harness::Screen;
use draughts_harness::driver::Signal;
use serde::Serialize;
use zx81::CLOCK_HZ;
use zx81::LOCKING_TIME;

use crate::console;

const WARM_UP: u64 = CLOCK_HZ / 1000 * LOCKING_TIME.as_millis() as u64;

/// Runs until the machine waits for a key that nobody will press, or time is up.
pub(super) fn run(session: &mut Session, wants_picture: bool) {
    let is_empty = session.driver().is_idle();
    while !session.driver().is_idle() && session.time_left() > 0 {
        let unwatched = session.time_left().saturating_sub(WARM_UP);
        session
            .driver_mut()
            .machine_mut()
            .set_television(wants_picture && unwatched == 0);
        session.run(if unwatched == 0 {
            WARM_UP
        } else {
            unwatched.min(CLOCK_HZ)
        });
    }
    session.log().iter().for_each(console::tell);
    if !is_empty {
        explain(session);
    }
    if wants_picture && session.driver().is_idle() {
        session.driver_mut().machine_mut().set_television(true);
        session.driver_mut().run(WARM_UP);
    }
}

/// Says why the run ended, unless the report on the screen does.
fn explain(session: &Session) {
    let line = session.driver().line();
    match session.driver().waiting() {
        _ if !session.driver().is_idle() => {
            console::note(format_args!(
                "time is up (--max-seconds), with the program still running at line {line}"
            ));
        }
        Some(Signal::Input) if session.script().was_answered() => {
            console::note(format_args!(
                "the INPUT at line {line} did not accept its answer"
            ));
        }
        Some(Signal::Input) => {
            console::note(format_args!(
                "the INPUT at line {line} has no answer (--answers)"
            ));
        }
        Some(Signal::Prompt) => console::note("the program reset the machine"),
        _ if session.script().answers_left() > 0 => {
            console::note(format_args!(
                "answers left over: {}",
                session.script().answers_left()
            ));
        }
        _ => {}
    }
}

pub(super) fn print_json(session: &Session) -> Result<()> {
    #[derive(Serialize)]
    struct Outcome {
        report: Option<String>,
        screen: Screen,
    }
    let outcome = Outcome {
        report: match session.driver().waiting() {
            Some(Signal::Report(report)) => Some(report.to_string()),
            _ => None,
        },
        screen: session.driver().screen(),
    };
    Ok(console::say(serde_json::to_string(&outcome)?)?)
}
