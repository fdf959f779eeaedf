//! What a command writes where the user says. An output replaces only an earlier one of its kind.
//!
//! That is known by its content, since a slip such as `--gif *.game` gives the output a wrong name.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use draughts_harness::Record;
use same_file::is_same_file;
use zx81::tape::Format;

use crate::store::{Files, cannot_write, is_read_only};
use crate::writing::{destination, folder_of, is_device, replace_if};

/// More than any output, of which the largest is a WAV file of 48K.
const LARGEST: u64 = 128 << 20;
/// The last line of a saved failure. A checksum follows, which no longer fits once the user has
/// edited the game or played on in it.
const SIGNATURE: &str = "# Saved by draughts diff: ";

/// A kind of output.
#[derive(Clone, Copy)]
pub(crate) enum Output {
    Picture,
    Tape,
    /// The game record that `diff --save-failure` writes.
    Failure,
}

impl Output {
    /// Refuses a file that could not or should not be written, before any long work is done.
    pub(crate) fn check(self, files: &Files, path: &Path) -> Result<()> {
        let name = path.display();
        let destination = destination(path).with_context(|| cannot_write(path))?;
        ensure!(!path.is_dir(), "cannot write {name}: it is a folder");
        ensure!(
            folder_of(&destination).is_dir(),
            "cannot write {name}: its folder does not exist"
        );
        ensure!(
            !files.has_read(path),
            "{name} is being read, and would be overwritten; choose another name for the output"
        );
        ensure!(!is_read_only(path), "cannot write {name}: it is read-only");
        match self.may_replace(path).with_context(|| cannot_write(path))? {
            true => Ok(()),
            false => self.refuse(path),
        }
    }

    /// Creates the file, or replaces an earlier output.
    pub(crate) fn write(self, files: &Files, path: &Path, content: &[u8]) -> Result<()> {
        self.check(files, path)?;
        let content = match self {
            Self::Failure => &signed(content),
            Self::Picture | Self::Tape => content,
        };
        let written = replace_if(path, content, || self.may_replace(path));
        match written.with_context(|| cannot_write(path))? {
            true => Ok(()),
            false => self.refuse(path),
        }
    }

    fn refuse(self, path: &Path) -> Result<()> {
        let kind = match self {
            Self::Picture => "a picture",
            Self::Tape => "a tape",
            Self::Failure => "a saved failure",
        };
        bail!(
            "{} is not {kind} as draughts wrote it, so it is left alone; \
             choose another name for the output, or delete it",
            path.display()
        )
    }

    fn may_replace(self, path: &Path) -> io::Result<bool> {
        if is_device(path) || !path.try_exists()? {
            return Ok(true);
        }
        let mut old = Vec::new();
        File::open(path)?.take(LARGEST).read_to_end(&mut old)?;
        Ok(match self {
            _ if old.is_empty() => true,
            Self::Picture => is_our_picture(&old),
            Self::Tape => is_our_tape(path, &old),
            Self::Failure => str::from_utf8(&old).is_ok_and(is_saved_failure),
        })
    }
}

/// Refuses two outputs that would be one file, however it is spelled.
pub(crate) fn check_apart(first: &Path, second: &Path) -> Result<()> {
    let place = |path: &Path| {
        let path = destination(path).ok()?;
        Some(
            fs::canonicalize(folder_of(&path))
                .ok()?
                .join(path.file_name()?),
        )
    };
    let is_one_file =
        || place(first) == place(second) || is_same_file(first, second).unwrap_or(false);
    ensure!(
        is_device(first) || is_device(second) || !is_one_file(),
        "{} is named for two outputs; give each a name of its own",
        second.display()
    );
    Ok(())
}

/// Whether a file begins as ours do, and so is not somebody's photograph: a grey PNG as wide as a
/// screen or a listing, or a GIF the size of a screen in four colours.
fn is_our_picture(file: &[u8]) -> bool {
    let png = file.strip_prefix(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0");
    matches!(png, Some([2, 0x80 | 0x40, _, _, _, _, 8, 0, ..]))
        || file.starts_with(b"GIF89a\x80\x02\xe0\x01\x91")
}

/// Whether a file is one whole program, just as we would write it. A recording of a cassette is not.
fn is_our_tape(path: &Path, file: &[u8]) -> bool {
    let format = Format::of_content(file).or(Format::of_path(path));
    format.is_some_and(|format| match &format.open(file).recordings[..] {
        [Ok(tape)] => format.write(tape) == file,
        _ => false,
    })
}

fn signed(failure: &[u8]) -> Vec<u8> {
    let signature = format!("{SIGNATURE}{:08x}\n", crc32fast::hash(failure));
    [failure, signature.as_bytes()].concat()
}

fn is_saved_failure(text: &str) -> bool {
    if let Some((failure, _)) = text.rsplit_once(SIGNATURE) {
        return signed(failure.as_bytes()) == text.as_bytes();
    }
    // Earlier releases wrote the verdict, the command and the game, with no signature.
    let [_, command, game] = text.splitn(3, '\n').collect::<Vec<_>>()[..] else {
        return false;
    };
    command.starts_with("# draughts diff ")
        && (game.parse()).is_ok_and(|record: Record| record.to_string() == game)
}
