//! The standard streams. What is printed stays text, and a reader may leave early, as `head` does.

use std::fmt::Display;
use std::io::{self, BufRead, Read, Write};

use anstream::ColorChoice;
use anyhow::{Result, ensure};
use clap::builder::styling::AnsiColor::{Black, BrightWhite};
use draughts_app::notice::Severity;
use draughts_app::text::{self, quoted};
use draughts_app::{Notice, Remedy};
use draughts_harness::basic::Choice;
use draughts_harness::text_screen;

/// In bytes. A whole game on one line is about 500.
const LONGEST_LINE: u64 = 64 << 10;

/// The next line of standard input without its ending, or `None` once there are no more.
pub(crate) fn read_line() -> Result<Option<String>> {
    let mut bytes = Vec::new();
    let length = io::stdin()
        .lock()
        .take(LONGEST_LINE + 1)
        .read_until(b'\n', &mut bytes)?;
    ensure!(
        length as u64 <= LONGEST_LINE,
        "a line is limited to {} KiB",
        LONGEST_LINE >> 10
    );
    let (line, _) = text::decode(&bytes);
    Ok((length > 0).then(|| line.trim_end_matches(['\r', '\n']).to_owned()))
}

/// Writes a result, and a newline, to standard output.
pub(crate) fn say(result: impl Display) -> io::Result<()> {
    print(format_args!("{result}\n")).map(drop)
}

/// Writes to standard output, and says whether anyone is still reading it.
///
/// A closed pipe is no error: the command goes on to write its files and to give its verdict.
pub(crate) fn print(text: impl Display) -> io::Result<bool> {
    send(&printable(&text.to_string()))
}

/// Writes rows of a screen: in inverse video on a terminal, and plain in a pipe or with `NO_COLOR`.
pub(crate) fn show_screen(rows: &[[u8; 32]]) -> io::Result<()> {
    if anstream::stdout().current_choice() == ColorChoice::Never {
        return say(text_screen::plain(rows));
    }
    let mut text = String::new();
    for row in rows {
        let margin = || (" ".to_owned(), false);
        for (run, is_inverse) in [margin()]
            .into_iter()
            .chain(text_screen::runs(row))
            .chain([margin()])
        {
            let style = if is_inverse {
                BrightWhite.on(Black)
            } else {
                Black.on(BrightWhite)
            };
            text += &format!("{style}{run}{style:#}");
        }
        text.push('\n');
    }
    send(&text).map(drop)
}

fn send(text: &str) -> io::Result<bool> {
    let mut out = anstream::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(false),
        sent => sent.map(|()| true),
    }
}

/// Tells the user something that is not the result.
pub(crate) fn note(message: impl Display) {
    complain("note", message);
}

pub(crate) fn error(message: impl Display) {
    complain("error", message);
}

/// Prints a notice, with any advice.
pub(crate) fn tell(notice: &Notice) {
    notice.details.iter().for_each(error);
    match notice.severity {
        Severity::Error => error(notice.advised(advice)),
        Severity::Note | Severity::Warning => note(notice.advised(advice)),
    }
}

/// Does some work, and prints the notices that it gives, even if it then fails.
pub(crate) fn telling<T>(work: impl FnOnce(&mut Vec<Notice>) -> T) -> T {
    let mut notices = Vec::new();
    let result = work(&mut notices);
    notices.iter().for_each(tell);
    result
}

/// How to apply a remedy from the command line.
pub(crate) fn advice(remedy: &Remedy) -> Option<String> {
    Some(match remedy {
        Remedy::GiveOriginalRom => "see `draughts rom`".into(),
        Remedy::ChooseProgram => "--program N takes another".into(),
        Remedy::ChooseStart => "--start chooses another line, or RUN with `--start run`".into(),
        Remedy::StartByRun => "try `--start run`".into(),
        Remedy::NameDialect(choices) => {
            let flag = |Choice { label, dialect }: &_| format!("--dialect {dialect} ({label})");
            format!("choose with {}", choices.each_ref().map(flag).join(" or "))
        }
        Remedy::GiveListing => {
            "to run a listing that is written as text, use `draughts run FILE`".into()
        }
        Remedy::NameListing => "give it with `--listing FILE`".into(),
        Remedy::CheckPdn => "`draughts checkers check` lists them all".into(),
        Remedy::ResumeRecord(path) => {
            format!("to carry on with it, use `--resume {}`", quoted(path))
        }
        Remedy::OpenPdn(path) => {
            format!("to open it, run `draughts checkers --pdn {}`", quoted(path))
        }
    })
}

fn complain(kind: &str, message: impl Display) {
    // If standard error is gone there is nowhere left to say so.
    let _ = writeln!(io::stderr(), "{kind}: {}", printable(&message.to_string()));
}

/// A file's name or content may hold codes that a terminal would obey. They are spelled as in JSON,
/// so that JSON stays valid.
fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        match character.is_control() && !matches!(character, '\n' | '\t') {
            true => shown += &format!("\\u{:04x}", u32::from(character)),
            false => shown.push(character),
        }
    }
    shown
}
