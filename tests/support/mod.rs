//! Finds fixtures and runs the `draughts` binary as a user would.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use tempfile::TempDir;

/// A file or folder of the repository.
pub(crate) fn repo(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The original ROM, for the tests that are `#[ignore]`d for want of one.
pub(crate) fn original_rom() -> PathBuf {
    std::env::var_os("DRAUGHTS_ROM")
        .expect("point DRAUGHTS_ROM at zx81.edition3.rom")
        .into()
}

/// Waits for another process, giving up only when it has clearly hung.
#[track_caller]
pub(crate) fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let came = (0..1200).any(|_| {
        sleep(Duration::from_millis(50));
        holds()
    });
    assert!(came, "gave up waiting for {what}");
}

/// A user with an empty home folder, no ROM and no display.
pub(crate) struct User {
    home: TempDir,
}

/// What a finished command left behind.
#[derive(Debug)]
pub(crate) struct Outcome {
    pub(crate) status: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl User {
    pub(crate) fn new() -> Self {
        Self {
            home: TempDir::new().unwrap(),
        }
    }

    /// A path in the home folder, which is also the current folder of every command.
    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), content).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub(crate) fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_draughts"));
        command
            .args(args)
            .current_dir(self.home.path())
            .env("DRAUGHTS_DATA", self.path("data"))
            .env_remove("DRAUGHTS_ROM")
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY");
        command
    }

    pub(crate) fn run(&self, args: &[&str]) -> Outcome {
        self.pipe(args, "")
    }

    /// Runs a command with `input` on its standard input.
    pub(crate) fn pipe(&self, args: &[&str], input: &str) -> Outcome {
        let mut child = self
            .command(args)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        // A command that refuses its arguments may exit before it reads anything.
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        let output = child.wait_with_output().unwrap();
        Outcome {
            status: output.status.code().expect("killed by a signal"),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Outcome {
    /// Standard output, once the command is known to have succeeded.
    #[track_caller]
    pub(crate) fn success(self) -> String {
        assert_eq!(self.status, 0, "{self:#?}");
        self.stdout
    }

    /// Standard error, once the command is known to have exited with "trouble".
    #[track_caller]
    pub(crate) fn trouble(self) -> String {
        assert_eq!(self.status, 2, "{self:#?}");
        self.stderr
    }
}
