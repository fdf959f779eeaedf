//! `--port`: runs somebody else's port, once a game, and reads the trace that it prints.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::fmt;
use std::io::{self, Read, Write};
use std::process::Stdio;
use std::str::FromStr;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use draughts_harness::Record;
use draughts_harness::diff::{OtherPort, TraceLine};
use process_wrap::std::{ChildWrapper, CommandWrap};

use super::progress::STOP;

/// For one game. The long game has about 1,300 events, of about 1 KB each.
const MOST_TIME: Duration = Duration::from_secs(20);
const MOST_OUTPUT: usize = 16 << 20;
/// So much of the end of its error output is shown.
const ERRORS_KEPT: usize = 4 << 10;
const POLL: Duration = Duration::from_millis(1);
/// How long its pipes may stay open after it has been ended, held by a process that left its group.
const LAST_OUTPUT: Duration = Duration::from_secs(2);

/// A program and its arguments.
#[derive(Clone, Debug)]
pub(super) struct PortCommand {
    text: String,
    words: Vec<String>,
    most_time: Duration,
}

impl FromStr for PortCommand {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let words = if cfg!(windows) {
            windows_words(text)
        } else {
            shlex::split(text)
        };
        match words.ok_or("a quote is not closed, or a backslash has nothing after it")? {
            words if words.is_empty() => Err("give a program to run"),
            words => Ok(Self {
                text: text.into(),
                words,
                most_time: MOST_TIME,
            }),
        }
    }
}

/// There a backslash or an apostrophe is part of a path, so both are escaped for `shlex`.
fn windows_words(text: &str) -> Option<Vec<String>> {
    let escaped = text
        .split('"')
        .enumerate()
        .map(|(index, part)| match index % 2 {
            0 => part.replace('\\', r"\\").replace('\'', r"\'"),
            _ => part.replace('\\', r"\\"),
        });
    shlex::split(&Vec::from_iter(escaped).join("\""))
}

impl fmt::Display for PortCommand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl OtherPort for PortCommand {
    fn trace(&self, record: &Record) -> Result<Vec<TraceLine>, String> {
        let started = Running::start(&self.words, record.to_string());
        let mut running = started.map_err(|error| format!("`{self}` cannot be run: {error}."))?;
        let trace = running
            .output(self.most_time)
            .and_then(|it| read_trace(&it));
        trace.map_err(|cause| match running.errors().trim_end() {
            "" => format!("`{self}` {cause}. It printed no error output."),
            errors => {
                let errors = textwrap::indent(errors, "    ");
                format!("`{self}` {cause}. Its error output:\n{errors}")
            }
        })
    }
}

fn read_trace(output: &[u8]) -> Result<Vec<TraceLine>, String> {
    let text = String::from_utf8_lossy(output);
    let lines = (1..).zip(text.trim_start_matches('\u{feff}').lines());
    let read = |(number, line): (usize, &str)| {
        serde_json::from_str(line).map_err(|error| {
            let what = if error.is_data() { "an event" } else { "JSON" };
            let cause = error.to_string().replace(" line 1 column", " column");
            format!("printed {line:.60} as line {number}, which is not {what}: {cause:.200}")
        })
    };
    let events: Vec<TraceLine> = (lines.filter(|(_, line)| !line.trim().is_empty()))
        .map(read)
        .collect::<Result<_, _>>()?;
    match events.is_empty() {
        true => Err("printed no trace".into()),
        false => Ok(events),
    }
}

/// A port at work, in a group with every process that it starts.
struct Running {
    child: Box<dyn ChildWrapper>,
    output: Receiver<Vec<u8>>,
    errors: Receiver<Vec<u8>>,
}

impl Running {
    fn start(words: &[String], input: String) -> io::Result<Self> {
        let program = OsString::from(&words[0]);
        // Windows itself finds only an .exe by its bare name, and `npx` is a .cmd.
        #[cfg(windows)]
        let program = which::which(&program).map_or(program, OsString::from);
        let mut command = CommandWrap::with_new(program, |command| {
            command.args(&words[1..]).stdin(Stdio::piped());
            command.stdout(Stdio::piped()).stderr(Stdio::piped());
        });
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let mut child = command.spawn()?;
        let stdin = child.stdin().take();
        // A port that does not read its record is judged by what it prints.
        thread::spawn(move || stdin.map(|mut pipe| pipe.write_all(input.as_bytes())));
        Ok(Self {
            output: read_in_background(child.stdout().take(), read_start),
            errors: read_in_background(child.stderr().take(), read_end),
            child,
        })
    }

    /// Waits for the port to end, ends whatever is left of it, and gives what it printed.
    fn output(&mut self, most_time: Duration) -> Result<Vec<u8>, String> {
        let (started, mut output) = (Instant::now(), None::<Vec<u8>>);
        let is_too_long = |output: &Option<Vec<u8>>| {
            (output.as_ref()).is_some_and(|bytes| bytes.len() > MOST_OUTPUT)
        };
        let ending = loop {
            let is_late = started.elapsed() > most_time;
            output = output.or_else(|| self.output.try_recv().ok());
            // The group as a whole would not have ended while a helper of the port's runs on.
            match self.child.inner_mut().try_wait() {
                Ok(Some(status)) => break Ok(status),
                Err(error) => break Err(format!("cannot be waited for: {error}")),
                _ if is_late => break Err(format!("had not ended after {most_time:?}")),
                _ if is_too_long(&output) || STOP.load(Relaxed) => break Err("was stopped".into()),
                _ => thread::sleep(POLL),
            }
        };
        // This fails if the whole group has ended already.
        let _ = self.child.kill();
        output = output.or_else(|| self.output.recv_timeout(LAST_OUTPUT).ok());
        if is_too_long(&output) {
            return Err(format!("printed more than {} MiB", MOST_OUTPUT >> 20));
        }
        match ending? {
            status if !status.success() => Err(format!("failed ({status})")),
            _ => output.ok_or("ended, but a process that it started holds its output open".into()),
        }
    }

    fn errors(&self) -> String {
        let bytes = self.errors.recv_timeout(LAST_OUTPUT).unwrap_or_default();
        String::from_utf8_lossy(&bytes).replace("\r\n", "\n")
    }
}

fn read_in_background(
    pipe: Option<impl Read + Send + 'static>,
    read: fn(&mut dyn Read) -> Vec<u8>,
) -> Receiver<Vec<u8>> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || pipe.map(|mut pipe| sender.send(read(&mut pipe))));
    receiver
}

/// All of a stream or, if it is too long, just too much of it.
fn read_start(pipe: &mut dyn Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    // A pipe that breaks has simply ended.
    let _ = pipe.take(MOST_OUTPUT as u64 + 1).read_to_end(&mut bytes);
    bytes
}

/// The end of a stream, which is where a crash is reported.
fn read_end(pipe: &mut dyn Read) -> Vec<u8> {
    let mut kept = VecDeque::new();
    while let Ok(1..) = io::copy(&mut pipe.take(ERRORS_KEPT as u64), &mut kept) {
        kept.drain(..kept.len().saturating_sub(ERRORS_KEPT));
    }
    kept.into()
}

#[cfg(test)]
mod tests {
    use std::env;

    use draughts_port::Edition;

    use super::*;

    #[test]
    fn on_windows_only_double_quotes_group_words() {
        let words = windows_words(r#"C:\O'Neil\port.exe "my  port.js" --name="a b" """#);
        assert_eq!(
            words.unwrap(),
            [r"C:\O'Neil\port.exe", "my  port.js", "--name=a b", ""]
        );
        assert_eq!(windows_words(r#"node "port.js"#), None);
    }

    /// The test runs itself as the port, with an argument that is no test's name.
    #[test]
    fn a_port_that_hangs_is_ended() {
        const HANG: &str = "hang-as-a-port";
        if env::args().any(|word| word == HANG) {
            thread::sleep(MOST_TIME * 30);
        }
        let program = env::current_exe().unwrap().display().to_string();
        let port = PortCommand {
            text: "port".into(),
            words: [program.as_str(), "a_port_that_hangs_is_ended", HANG]
                .map(String::from)
                .into(),
            most_time: Duration::from_millis(300),
        };
        let cause = port.trace(&Record::new(Edition::Original, 1)).unwrap_err();
        assert!(cause.contains("had not ended after 300ms"), "{cause}");
    }
}
