//! The product in a real window, on an X server of its own.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use super::User;

const WIDTH: usize = 1400;
const HEIGHT: usize = 1000;

/// Waits for another process, giving up only when it has clearly hung.
#[track_caller]
pub(crate) fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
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

/// Needs Xvfb and xdotool. Name its tests `*_in_a_window`, so that CI runs them.
pub(crate) struct Desk {
    game: Running,
    _server: Running,
    display: String,
    /// The window's X id.
    pub(crate) window: String,
    pub(crate) user: User,
}

impl Desk {
    /// Runs a command, and puts its window at the top left of the screen, in focus.
    pub(crate) fn open(user: User, args: &[&str]) -> Self {
        let mut server = Command::new("Xvfb");
        server.args([
            "-displayfd",
            "1",
            "-nolisten",
            "tcp",
            "-noreset",
            "-screen",
            "0",
            &format!("{WIDTH}x{HEIGHT}x24"),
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

        let mut game = user.command(args);
        let game = Running(game.env("DISPLAY", &display).spawn().unwrap());
        let mut desk = Self {
            game,
            _server: server,
            display,
            window: String::new(),
            user,
        };
        desk.window = desk.xdotool("search --sync --onlyvisible --name .");
        desk.xdotool(&format!(
            "windowmove --sync {0} 0 0 windowfocus --sync {0}",
            desk.window
        ));
        desk
    }

    pub(crate) fn xdotool(&self, words: &str) -> String {
        let output = Command::new("timeout")
            .args(["60", "xdotool"])
            .args(words.split(' '))
            .env("DISPLAY", &self.display)
            .output()
            .unwrap();
        assert!(output.status.success(), "xdotool {words}: {output:?}");
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    }

    /// Clicks a ZX81 pixel, at the scale at which the window opens.
    pub(crate) fn click(&self, x: usize, y: usize) {
        self.xdotool(&format!(
            "mousemove {} {} sleep 0.2 mousedown 1 sleep 0.2 mouseup 1",
            3 * x,
            3 * y
        ));
    }

    /// The top left of the X screen, which the server keeps as an XWD file, as rows of 0xRRGGBB.
    pub(crate) fn pixels(&self, width: usize, height: usize) -> Vec<Vec<u32>> {
        let file = std::fs::read(self.user.path("Xvfb_screen0")).unwrap();
        let colour = |pixel: &[u8]| u32::from_le_bytes([pixel[0], pixel[1], pixel[2], 0]);
        let row = |row: &[u8]| row.chunks(4).take(width).map(colour).collect();
        file[file.len() - WIDTH * HEIGHT * 4..]
            .chunks(WIDTH * 4)
            .take(height)
            .map(row)
            .collect()
    }

    /// Waits for the command to end, and gives its exit status.
    pub(crate) fn status(&mut self) -> Option<i32> {
        eventually("the window to close", || {
            self.game.0.try_wait().unwrap().is_some()
        });
        self.game.0.wait().unwrap().code()
    }
}
