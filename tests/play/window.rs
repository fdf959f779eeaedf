//! A game in a real window, on an X server of its own.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use draughts_harness::Record;

use super::Bitmap;
use crate::support::{User, repo};

/// Waits for another process, giving up only when it has clearly hung.
#[track_caller]
pub(super) fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let came = (0..1200).any(|_| {
        sleep(Duration::from_millis(50));
        holds()
    });
    assert!(came, "gave up waiting for {what}");
}

/// A process that does not outlive a failed test.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

struct Desk {
    game: Running,
    _server: Running,
    display: String,
    window: String,
    user: User,
}

impl Desk {
    fn open(flags: &[&str]) -> Self {
        let user = User::new();
        let mut server = Command::new("Xvfb");
        server.args([
            "-displayfd",
            "1",
            "-nolisten",
            "tcp",
            "-noreset",
            "-screen",
            "0",
            "1280x1024x24",
            "-fbdir",
        ]);
        let mut server = Running(
            server
                .arg(user.path(""))
                .stdout(Stdio::piped())
                .spawn()
                .expect("Xvfb"),
        );
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap())
            .read_line(&mut number)
            .unwrap();
        let display = format!(":{}", number.trim());

        let mut game = user.command(&[&["play", "--record", "my.game"], flags].concat());
        let game = Running(game.env("DISPLAY", &display).spawn().unwrap());
        let mut desk = Self {
            game,
            _server: server,
            display,
            window: String::new(),
            user,
        };
        desk.window = desk.xdotool("search --sync --onlyvisible --name edition");
        desk.xdotool(&format!(
            "windowmove --sync {0} 0 0 windowfocus --sync {0}",
            desk.window
        ));
        desk
    }

    fn xdotool(&self, words: &str) -> String {
        let output = Command::new("timeout")
            .args(["60", "xdotool"])
            .args(words.split(' '))
            .env("DISPLAY", &self.display)
            .output()
            .unwrap();
        assert!(output.status.success(), "xdotool {words}: {output:?}");
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    }

    /// Clicks a cell of the ZX81's screen, at the scale at which the window opens.
    fn click(&self, row: usize, column: usize) {
        let (x, y) = (3 * (32 + 8 * column + 4), 3 * (24 + 8 * row + 4));
        self.xdotool(&format!(
            "mousemove {x} {y} sleep 0.2 mousedown 1 sleep 0.2 mouseup 1"
        ));
    }

    /// The picture at the top left of the X screen, which the server keeps as an XWD file.
    fn picture(&self, scale: usize) -> Bitmap {
        let file = std::fs::read(self.user.path("Xvfb_screen0")).unwrap();
        let pixels = &file[file.len() - 1280 * 1024 * 4..];
        let row = |row: &[u8]| {
            row.chunks(4)
                .take(320 * scale)
                .map(|pixel| pixel[1] < 128)
                .collect()
        };
        Bitmap(pixels.chunks(1280 * 4).take(240 * scale).map(row).collect())
    }

    #[track_caller]
    fn expect_answers(&self, answers: &str) {
        let expected = Record::parse_answers(answers);
        eventually(answers, || {
            Record::parse_answers(&self.user.read("my.game")) == expected
        });
    }
}

fn play_to_the_middle_game(engine: &str) {
    let text = std::fs::read_to_string(repo("tests/screen/midgame.game")).unwrap();
    let record: Record = text.parse().unwrap();
    let mut desk = Desk::open(&["--engine", engine, "--seed", &record.seed.to_string()]);

    let keys: String = record
        .answers
        .iter()
        .map(|answer| format!("{answer}\r").to_lowercase())
        .collect();
    desk.xdotool(&format!("type --delay 0 {keys}"));
    desk.expect_answers(&text);
    desk.xdotool("keydown Tab");
    eventually("the original's pixels", || {
        desk.picture(3) == Bitmap::midgame(3)
    });
    desk.xdotool("keyup Tab");

    desk.click(5 + 6, 10 + 1);
    desk.xdotool("key Return 3 x BackSpace Left f Return");
    desk.expect_answers(&format!("{text} G2 F3"));
    desk.xdotool("key F2");
    desk.expect_answers(&text);

    desk.xdotool(&format!("windowsize --sync {} 640 534", desk.window));
    eventually("the same pixels, smaller", || {
        desk.picture(2) == Bitmap::midgame(2)
    });

    desk.xdotool("key F3 n Return Escape");
    eventually("the window to close", || {
        desk.game
            .0
            .try_wait()
            .unwrap()
            .is_some_and(|status| status.success())
    });
    assert!(desk.user.read("my-2.game").ends_with("\nN\n"));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_port_plays_in_a_window() {
    play_to_the_middle_game("port");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_emulator_plays_in_a_window() {
    play_to_the_middle_game("emulator");
}
