//! `diff --port`. This program is the port too, so that the tests need no shell and run on Windows.
//! That is why it is not part of the other tests' binary, whose runner prints before any test does.

#[path = "../support/mod.rs"]
#[allow(dead_code, reason = "the other tests use the rest")]
mod support;

use std::io::{self, Write};
use std::process::{self, Command};
use std::time::Duration;
use std::{env, fs, thread};

use draughts_harness::{PortEngine, Record, trace};
use libtest_mimic::{Arguments, Trial};
use serde_json::{Value, json};
use support::{Outcome, User};

const AS_PORT: &str = "--as-port";

macro_rules! trials {
    ($($test:ident),* $(,)?) => {
        vec![$(Trial::test(stringify!($test), || Ok($test()))),*]
    };
}

fn main() {
    if let [_, flag, fault] = &Vec::from_iter(env::args())[..]
        && flag == AS_PORT
    {
        return be_a_port(fault);
    }
    let trials = trials![
        a_right_port_agrees_and_the_verdict_says_what_it_left_out,
        a_field_that_is_left_out_of_one_event_is_not_compared_at_all,
        a_slip_in_a_port_is_shrunk_and_explained,
        a_trace_of_the_wrong_length_is_a_difference,
        a_port_that_gives_no_trace_is_trouble,
        a_helper_that_the_port_leaves_running_is_ended,
        a_port_is_found_by_its_bare_name_or_by_a_path_with_an_apostrophe,
    ];
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

/// Prints the right trace for the record on standard input, but for one fault.
fn be_a_port(fault: &str) {
    if fault == "is-a-helper" {
        return thread::sleep(Duration::from_secs(600));
    }
    eprintln!("my own words");
    let record: Record = io::read_to_string(io::stdin()).unwrap().parse().unwrap();
    let mut port = PortEngine::for_record(&record);
    let mut events = Vec::from_iter(trace(&mut port, &record.answers).map(|it| json!(it.unwrap())));
    let remove = |event: &mut Value, field| drop(event.as_object_mut().unwrap().remove(field));
    match fault {
        "bare" => events.iter_mut().for_each(|it| {
            ["screen", "line"]
                .into_iter()
                .for_each(|field| remove(it, field))
        }),
        "no-pauses" => events.retain(|event| event["event"] != "pause"),
        "one-screen-short" => {
            remove(&mut events[0], "screen");
            events[1]["screen"][0] = "26".into();
        }
        "hates-a-king-on-b1" => (events.iter_mut().skip(5))
            .filter(|_| record.new_game().board().cells()[65] as u8 == 176)
            .for_each(|event| event["seed"] = 1.into()),
        "ends-early" => events.truncate(3),
        "goes-on" => events.push(events[0].clone()),
        "silent" => events.clear(),
        "chatty" => println!("Ready"),
        "no-score" => remove(&mut events[0], "s"),
        "bad-screen" => events[0]["screen"][0] = "0g".into(),
        "endless" => while io::stdout().write_all(&[b'\n'; 4096]).is_ok() {},
        "leaves-a-helper" => drop(
            Command::new(env::current_exe().unwrap())
                .args([AS_PORT, "is-a-helper"])
                .spawn(),
        ),
        _ => {}
    }
    // Nobody reads the end of an endless trace.
    let _ = events
        .iter()
        .try_for_each(|event| write!(io::stdout(), "{event}\r\n"));
    process::exit(if fault == "fails" { 3 } else { 0 });
}

fn diff(user: &User, fault: &str, flags: &str) -> Outcome {
    user.write("short.game", "seed: 1234\nY\nF3 E4\n");
    let port = format!(
        "\"{}\" {AS_PORT} {fault}",
        env::current_exe().unwrap().display()
    );
    user.run(&[vec!["diff", "--port", &port], flags.split(' ').collect()].concat())
}

#[track_caller]
fn different(outcome: Outcome) -> String {
    assert_eq!(outcome.status, 1, "{outcome:#?}");
    outcome.stdout
}

fn parsed(text: String) -> Value {
    serde_json::from_str(&text).unwrap()
}

fn a_right_port_agrees_and_the_verdict_says_what_it_left_out() {
    let user = User::new();
    let result = parsed(diff(&user, "none", "--games 2 --json").success());
    assert_eq!(
        [&result["games"], &result["ignored"]],
        [&json!(2), &json!([])]
    );

    let text = diff(&user, "bare", "short.game").success();
    assert!(text.contains("leaves it out: screen, line."), "{text}");
    diff(&user, "no-pauses", "short.game --ignore pause").success();
    different(diff(&user, "no-pauses", "short.game"));
}

fn a_field_that_is_left_out_of_one_event_is_not_compared_at_all() {
    let text = diff(&User::new(), "one-screen-short", "short.game").success();
    assert!(text.contains("leaves it out: screen."), "{text}");
}

fn a_slip_in_a_port_is_shrunk_and_explained() {
    let user = User::new();
    let board = "..../K.../..../.X../..../..../X.../XX..";
    user.write("king.game", format!("seed: 1\nboard: {board}\nY H3 G4"));
    let found = &parsed(different(diff(
        &user,
        "hates-a-king-on-b1",
        "king.game --json",
    )))["difference"];
    let record = found["record"].as_str().unwrap();
    assert_eq!(record.matches(['O', 'K', 'X', 'W']).count(), 1, "{record}");
    assert_eq!(
        found["moves"]["emulator"]["passed_over"][0]["because"],
        "unsafe"
    );
    assert!(
        found["replay"]
            .as_str()
            .unwrap()
            .contains("hates-a-king-on-b1")
    );
}

fn a_trace_of_the_wrong_length_is_a_difference() {
    for (fault, complaint) in [
        ("ends-early", "its trace ends early"),
        ("goes-on", "an event too many"),
    ] {
        let text = different(diff(&User::new(), fault, "short.game"));
        assert!(text.contains(complaint), "{text}");
    }
}

fn a_port_that_gives_no_trace_is_trouble() {
    let user = User::new();
    for (fault, complaint) in [
        ("silent", "printed no trace"),
        ("chatty", "printed Ready as line 1, which is not JSON"),
        ("no-score", "missing field `s`"),
        ("bad-screen", "row 0 of `screen`"),
        ("fails", ": 3)"),
        ("endless", "more than 16 MiB"),
    ] {
        let text = diff(&user, fault, "short.game --save-failure bad.game").trouble();
        for part in [complaint, "my own words", "F3 E4"] {
            assert!(text.contains(part), "{fault}: {text}");
        }
        assert!(user.read("bad.game").contains("F3 E4"));
    }
    let text = user.run(&["diff", "--port", "./no-such-port"]).trouble();
    assert!(
        text.contains("in game 1") && text.contains("cannot be run"),
        "{text}"
    );
}

/// The helper shares the port's output, which therefore ends only once the helper has.
fn a_helper_that_the_port_leaves_running_is_ended() {
    diff(&User::new(), "leaves-a-helper", "short.game").success();
}

fn a_port_is_found_by_its_bare_name_or_by_a_path_with_an_apostrophe() {
    let user = User::new();
    user.write("short.game", "seed: 1234\nY\nF3 E4\n");
    let folder = user.path("o'neil");
    let program = folder
        .join("my-port")
        .with_extension(env::consts::EXE_EXTENSION);
    fs::create_dir(&folder).unwrap();
    // A copy would be open for writing while another test starts a process, and could not be run.
    #[cfg(unix)]
    std::os::unix::fs::symlink(env::current_exe().unwrap(), &program).unwrap();
    let mut names = vec!["my-port".into(), format!("\"{}\"", program.display())];
    if cfg!(windows) {
        fs::copy(env::current_exe().unwrap(), &program).unwrap();
        user.write("o'neil/wrapper.cmd", "@\"%~dp0my-port.exe\" %*\r\n");
        names.extend(["wrapper", r"o'neil\my-port.exe"].map(String::from));
    }
    let others = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths([folder].into_iter().chain(env::split_paths(&others))).unwrap();
    for name in names {
        let mut command = user.command(&[
            "diff",
            "short.game",
            "--port",
            &format!("{name} {AS_PORT} none"),
        ]);
        let output = command.env("PATH", &path).output().unwrap();
        assert!(output.status.success(), "{name}: {output:?}");
    }
}
