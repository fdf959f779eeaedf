//! Holding another port to the listing. `draughts replay` is the port, behind a script that spoils it.
#![cfg(unix)]

use std::fs;

use serde_json::json;

use super::sweep::RECKLESS_KING;
use super::{changed, different, json, run};
use crate::support::{Outcome, User};

/// Runs `diff` on a port that is a shell script, in which `port` prints the right trace.
fn diff(user: &User, script: &str, flags: &str) -> Outcome {
    let draughts = env!("CARGO_BIN_EXE_draughts");
    let port = format!("port() {{ '{draughts}' replay /dev/stdin --json \"$@\"; }}");
    user.write("my port.sh", format!("{port}\n{script}\n"));
    user.write("short.game", "seed: 1234\nY\nF3 E4\n");
    let words = ["diff", "--port", "sh 'my port.sh'"];
    user.run(&[&words[..], &Vec::from_iter(flags.split(' '))].concat())
}

#[test]
fn a_right_port_agrees_and_the_verdict_says_what_it_left_out() {
    let user = User::new();
    let result = json(&diff(&user, "port", "--games 2 --json").success());
    assert_eq!(
        (&result["games"], &result["ignored"]),
        (&json!(2), &json!([]))
    );

    let bare = r#"port | sed 's/,"screen":.*/}\r/; s/"line":[0-9]*,//'"#;
    let text = diff(&user, bare, "short.game").success();
    assert!(text.contains("leaves it out: screen, line."), "{text}");
    let no_pauses = "port | grep -v pause";
    diff(&user, no_pauses, "short.game --ignore pause").success();
    different(diff(&user, no_pauses, "short.game"));
}

#[test]
fn a_slip_in_a_port_is_shrunk_and_explained() {
    let user = User::new();
    user.write("slip.bas", changed(&[RECKLESS_KING]));
    let board = "..../K.../..../.X../..../..../X.../XX..";
    user.write("king.game", format!("seed: 1\nboard: {board}\nY H3 G4"));
    let slip = "port --listing slip.bas --rom builtin";
    let found = &json(&different(diff(&user, slip, "king.game --json")))["difference"];
    let record = found["record"].as_str().unwrap();
    assert_eq!(record.matches(['O', 'K', 'X', 'W']).count(), 2, "{record}");
    assert_eq!(
        found["moves"]["emulator"]["passed_over"][0]["because"],
        "unsafe"
    );
    assert!(
        found["replay"]
            .as_str()
            .unwrap()
            .contains("--port \"sh 'my port.sh'\"")
    );
}

#[test]
fn a_trace_of_the_wrong_length_is_a_difference() {
    for (script, complaint) in [
        ("port | sed 3q", "its trace ends early"),
        ("port | sed '$p'", "an event too many"),
    ] {
        let text = different(diff(&User::new(), script, "short.game"));
        assert!(text.contains(complaint), "{text}");
    }
}

#[test]
fn a_port_that_gives_no_trace_is_trouble() {
    let user = User::new();
    for (script, complaint) in [
        ("", "printed no trace"),
        (
            "echo Ready; port",
            "printed Ready as line 1, which is not JSON",
        ),
        (r#"port | sed 's/"s":0,//'"#, "missing field `s`"),
        (
            r#"port | sed 's/"screen":\["",/"screen":["0g",/'"#,
            "row 0 of `screen`",
        ),
        ("port; exit 3", "exit status: 3"),
        ("kill -KILL $$", "signal: 9"),
        ("yes", "more than 16 MiB"),
    ] {
        let script = format!("echo my own words >&2; {script}");
        let text = diff(&user, &script, "short.game --save-failure bad.game").trouble();
        for part in [complaint, "my own words", "F3 E4"] {
            assert!(text.contains(part), "{script}: {text}");
        }
        assert!(user.read("bad.game").contains("F3 E4"));
    }
    let text = run(&user, "diff --port ./no-such-port").trouble();
    assert!(
        text.contains("in game 1") && text.contains("cannot be run"),
        "{text}"
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_port_leaves_no_process_behind() {
    let user = User::new();
    diff(&user, "port; sleep 600 & echo $! >pid", "short.game").success();
    let command = format!("/proc/{}/cmdline", user.read("pid").trim());
    assert!(fs::read(command).unwrap_or_default().is_empty());
}

#[test]
fn saved_games_are_those_that_were_played_and_overwrite_nothing() {
    let user = User::new();
    let save = || json(&run(&user, "diff --games 2 --json --save-games a/b").success());
    let played = save();
    let again = json(&run(&user, "diff a/b/game-0001.game a/b/game-0002.game --json").success());
    assert_eq!(again["events"], played["events"]);

    user.write("a/b/game-0001.game", "mine");
    for _ in 0..2 {
        save();
        assert_eq!(user.read("a/b/game-0001.game"), "mine");
        assert_eq!(fs::read_dir(user.path("a/b")).unwrap().count(), 3);
    }
}
