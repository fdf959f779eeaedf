//! Reads files up to a limit, and writes them whole or not at all.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use tempfile::NamedTempFile;

/// The most that a kind of file may hold.
#[derive(Clone, Copy)]
pub(crate) struct Limit {
    /// The kind of file, with its article: "a game record".
    pub(crate) of: &'static str,
    pub(crate) mebibytes: u64,
}

pub(crate) fn read(path: &Path, limit: Limit) -> Result<Vec<u8>> {
    let most = limit.mebibytes << 20;
    let cannot_read = || format!("cannot read {}", path.display());
    let file = File::open(path).with_context(cannot_read)?;
    let stated = file.metadata().with_context(cannot_read)?.len();
    let mut bytes = Vec::new();
    if stated <= most {
        // Pipes and devices state no length, so the read is bounded too.
        file.take(most + 1)
            .read_to_end(&mut bytes)
            .with_context(cannot_read)?;
    }
    if stated.max(bytes.len() as u64) > most {
        bail!(
            "{} is larger than {} MiB, the limit for {}",
            path.display(),
            limit.mebibytes,
            limit.of
        );
    }
    Ok(bytes)
}

/// Reads UTF-8, or UTF-16 behind a byte-order mark.
///
/// Bytes that are not text become U+FFFD, which each parser then reports at its line.
pub(crate) fn read_text(path: &Path, limit: Limit) -> Result<String> {
    Ok(encoding_rs::UTF_8
        .decode(&read(path, limit)?)
        .0
        .into_owned())
}

/// Creates or replaces a file, so that a crash leaves either the old content or the new.
pub(crate) fn write(path: &Path, content: &[u8]) -> Result<()> {
    replace(path, content).with_context(|| format!("cannot write {}", path.display()))
}

fn replace(path: &Path, content: &[u8]) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|it| !it.is_file()) {
        // Renaming over /dev/stdout or a named pipe would destroy it.
        return fs::write(path, content);
    }
    // Write through a symbolic link instead of replacing the link.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let staged = stage(&path, content)?;
    if let Some(existing) = existing {
        staged.as_file().set_permissions(existing.permissions())?;
    }
    staged.persist(&path)?;
    Ok(())
}

/// Writes a new file at `wanted`, or at `NAME-2.EXT`, `NAME-3.EXT`... if that is taken.
pub(crate) fn write_new(wanted: &Path, content: &[u8]) -> Result<PathBuf> {
    claim(wanted, content).with_context(|| format!("cannot write {}", wanted.display()))
}

fn claim(wanted: &Path, content: &[u8]) -> io::Result<PathBuf> {
    if wanted.is_dir() {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    let mut staged = stage(wanted, content)?;
    let mut path = wanted.to_owned();
    let mut number = 1;
    loop {
        match staged.persist_noclobber(&path) {
            Ok(_) => return Ok(path),
            Err(taken) if taken.error.kind() == io::ErrorKind::AlreadyExists => staged = taken.file,
            Err(other) => return Err(other.error),
        }
        number += 1;
        let mut name = wanted.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}"));
        if let Some(extension) = wanted.extension() {
            name.push(".");
            name.push(extension);
        }
        path.set_file_name(name);
    }
}

/// A temporary file beside `path`, since a rename is atomic only within one file system.
fn stage(path: &Path, content: &[u8]) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(Path::new("."));
    // Created as any other file is, so that the user's umask decides who may read it.
    let mut staged = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    staged.write_all(content)?;
    staged.as_file().sync_data()?;
    Ok(staged)
}

/// Where this user's ROM and saved games live. It may not exist yet.
pub(crate) fn data_folder() -> Result<PathBuf> {
    match std::env::var_os("DRAUGHTS_DATA").filter(|folder| !folder.is_empty()) {
        Some(folder) => Ok(folder.into()),
        None => dirs::data_dir()
            .map(|data| data.join("zx81-draughts"))
            .context("there is no home folder to keep data in; set DRAUGHTS_DATA"),
    }
}

/// A folder below [`data_folder`], created if need be.
pub(crate) fn create_data_folder(name: &str) -> Result<PathBuf> {
    let folder = data_folder()?.join(name);
    fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", folder.display()))?;
    Ok(folder)
}
