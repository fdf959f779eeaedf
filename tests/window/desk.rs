//! An X server of a test's own, and the product in a window on it.

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};

use crate::support::{User, eventually};

/// A process that does not outlive a failed test.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Needs Xvfb, xdotool and setxkbmap. Name its tests `*_in_a_window`, so that CI runs them.
pub(super) struct Desk {
    game: Option<Running>,
    server: Running,
    display: String,
    /// The window's X id.
    pub(super) window: String,
    pub(super) user: User,
}

impl Desk {
    /// `screen` is its width, height and depth: `1366x768x24`.
    pub(super) fn new(screen: &str) -> Self {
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
            screen,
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
        Self {
            game: None,
            server,
            display: format!(":{}", number.trim()),
            window: String::new(),
            user,
        }
    }

    /// A command, as a desktop that has left an input method's name behind would run it.
    pub(super) fn command(&self, words: &str) -> Command {
        let mut command = self
            .user
            .command(&words.split_whitespace().collect::<Vec<_>>());
        command
            .env("DISPLAY", &self.display)
            .env("XMODIFIERS", "@im=ibus");
        command
    }

    /// Runs a command, and puts its window at the top left of the screen, in focus.
    pub(super) fn open(&mut self, words: &str) {
        self.game = Some(Running(
            self.command(words).stderr(Stdio::piped()).spawn().unwrap(),
        ));
        self.window = self.xdotool("search --sync --onlyvisible --name .");
        self.xdotool(&format!(
            "windowmove --sync {0} 0 0 windowfocus --sync {0}",
            self.window
        ));
    }

    pub(super) fn xdotool(&self, words: &str) -> String {
        self.tool("xdotool", words)
    }

    pub(super) fn tool(&self, name: &str, words: &str) -> String {
        let mut command = Command::new("timeout");
        command
            .args(["60", name])
            .args(words.split(' '))
            .env("DISPLAY", &self.display);
        let output = command.output().unwrap();
        assert!(output.status.success(), "{name} {words}: {output:?}");
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    }

    /// The X screen, which the server keeps as an XWD file, as rows of 0xRRGGBB.
    pub(super) fn pixels(&self, width: usize, height: usize) -> Vec<Vec<u32>> {
        let file = std::fs::read(self.user.path("Xvfb_screen0")).unwrap();
        let colour = |pixel: &[u8]| u32::from_le_bytes([pixel[0], pixel[1], pixel[2], 0]);
        let rows = file[file.len() - width * height * 4..].chunks(width * 4);
        rows.map(|row| row.chunks(4).map(colour).collect())
            .collect()
    }

    /// Sends the command a signal, such as `INT`.
    pub(super) fn signal(&self, name: &str) {
        self.tool(
            "kill",
            &format!("-{name} {}", self.game.as_ref().unwrap().0.id()),
        );
    }

    pub(super) fn lose_the_display(&mut self) {
        self.server.0.kill().unwrap();
    }

    /// Waits for the command to end, and gives its exit status and standard error.
    pub(super) fn outcome(&mut self) -> (Option<i32>, String) {
        let game = &mut self.game.as_mut().unwrap().0;
        eventually("the window to close", || game.try_wait().unwrap().is_some());
        let mut errors = String::new();
        game.stderr
            .take()
            .unwrap()
            .read_to_string(&mut errors)
            .unwrap();
        (game.wait().unwrap().code(), errors)
    }
}
