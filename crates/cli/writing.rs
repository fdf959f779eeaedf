//! Writes a file whole or not at all, by staging it beside its place and renaming it.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use same_file::Handle;
use tempfile::{NamedTempFile, TempPath};

/// Every write in a folder goes through this one file, which is locked meanwhile. So two processes
/// take turns, and what a kill leaves behind is cleared by the next write there.
const STAGING: &str = ".draughts-saving";
/// As many as Linux follows.
const MOST_LINKS: usize = 40;
/// What Windows says while a virus scanner or an indexer has a file open: access denied, a sharing
/// violation or a lock violation.
const IN_USE: &[i32] = if cfg!(windows) { &[5, 32, 33] } else { &[] };
/// Milliseconds between tries at a file that is in use.
const PAUSES: [u64; 7] = [10, 20, 40, 80, 160, 320, 640];
/// The ways of saying that a volume cannot sync, for which `ErrorKind` has no name.
const CANNOT_SYNC: &[i32] = if cfg!(windows) {
    &[1, 50] // ERROR_INVALID_FUNCTION, ERROR_NOT_SUPPORTED
} else if cfg!(target_os = "macos") {
    &[25, 45] // ENOTTY, ENOTSUP
} else {
    &[95] // ENOTSUP
};

/// Says whether the file was written. `may` is asked at the last moment, with the folder locked.
pub(crate) fn replace_if(
    path: &Path,
    content: &[u8],
    may: impl Fn() -> io::Result<bool>,
) -> io::Result<bool> {
    if is_device(path) {
        return send(path, content).map(|()| true);
    }
    let path = destination(path)?;
    retry_while_in_use(|| {
        let staged = stage(&path, content)?;
        // Some volumes give every file the same permissions, and refuse to set any.
        if let Ok(old) = path.metadata()
            && old.permissions() != staged.as_file().metadata()?.permissions()
        {
            staged.as_file().set_permissions(old.permissions())?;
        }
        if !may()? {
            return Ok(false);
        }
        staged.persist(&path)?;
        // Until its folder is synced, a power cut can undo a rename. Windows and some volumes cannot.
        let _ = File::open(folder_of(&path)).and_then(|folder| folder.sync_all());
        Ok(true)
    })
}

/// Where a path leads through symbolic links, whether or not a file is there yet.
pub(crate) fn destination(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        match fs::read_link(&path) {
            Ok(target) if !is_device(&path) => path = folder_of(&path).join(target),
            _ => return Ok(path),
        }
    }
    Err(io::Error::other("it is a link that leads back to itself"))
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    let folder = path
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty());
    folder.unwrap_or(Path::new("."))
}

/// A device or a pipe, which a rename would destroy. `/dev/stdout` is one wherever it leads, and so
/// are Windows' `NUL` and `CON`, whose full names begin with `\\.\`.
pub(crate) fn is_device(path: &Path) -> bool {
    let is_named_as_one = |full: PathBuf| {
        ["/dev", "/dev/fd"]
            .map(Path::new)
            .contains(&folder_of(&full))
            || full.as_os_str().as_encoded_bytes().starts_with(br"\\.\")
    };
    path.metadata()
        .is_ok_and(|file| !file.is_file() && !file.is_dir())
        || std::path::absolute(path).is_ok_and(is_named_as_one)
}

/// Writes to a device, which can be neither created nor truncated.
fn send(device: &Path, content: &[u8]) -> io::Result<()> {
    File::options()
        .append(true)
        .open(device)?
        .write_all(content)
}

fn retry_while_in_use<T>(attempt: impl Fn() -> io::Result<T>) -> io::Result<T> {
    for pause in PAUSES {
        match attempt() {
            Err(error) if is_one_of(IN_USE, &error) => thread::sleep(Duration::from_millis(pause)),
            result => return result,
        }
    }
    attempt()
}

fn is_one_of(codes: &[i32], error: &io::Error) -> bool {
    error
        .raw_os_error()
        .is_some_and(|code| codes.contains(&code))
}

/// The content in a locked file beside `path`, since a rename is atomic only within one file system.
fn stage(path: &Path, content: &[u8]) -> io::Result<NamedTempFile> {
    let staging = folder_of(path).join(STAGING);
    let mut staged = NamedTempFile::from_parts(claim(&staging)?, TempPath::try_from_path(staging)?);
    staged.write_all(content)?;
    match staged.as_file().sync_data() {
        // Any other failure, such as a full disk, means that the content is not all there.
        Err(error) if !is_unable_to_sync(&error) => Err(error),
        _ => Ok(staged),
    }
}

fn is_unable_to_sync(error: &io::Error) -> bool {
    matches!(
        error.kind(),
        ErrorKind::Unsupported | ErrorKind::InvalidInput
    ) || is_one_of(CANNOT_SYNC, error)
}

/// Makes the staging file and locks it, once any other process has finished with it.
fn claim(staging: &Path) -> io::Result<File> {
    let in_the_way = |error: io::Error| {
        let name = staging.display();
        io::Error::other(format!("{name} is in the way ({error}); remove it"))
    };
    loop {
        let (file, is_ours) = match File::create_new(staging) {
            Ok(file) => (file, true),
            Err(error) => match open_existing(staging) {
                Ok(file) => (file, false),
                Err(other) if other.kind() != ErrorKind::NotFound => return Err(in_the_way(other)),
                // The other process has just renamed it.
                Err(_) if error.kind() == ErrorKind::AlreadyExists => continue,
                Err(_) => return Err(error),
            },
        };
        // A file system that has no locks is still written to.
        let _ = fs4::FileExt::lock(&file);
        if Handle::from_path(staging).ok() != Some(Handle::from_file(file.try_clone()?)?) {
            continue;
        }
        if is_ours {
            return Ok(file);
        }
        fs::remove_file(staging).map_err(in_the_way)?;
    }
}

/// Opens only an ordinary file: a link is not ours to follow, and a pipe would block for ever.
fn open_existing(path: &Path) -> io::Result<File> {
    match path.symlink_metadata() {
        Ok(file) if file.is_file() => File::open(path),
        Ok(_) => Err(io::Error::other("not an ordinary file")),
        Err(_) => Err(ErrorKind::NotFound.into()),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    #[cfg(target_os = "linux")]
    fn a_volume_that_cannot_sync_is_told_from_one_that_is_full() {
        let on_proc = std::fs::File::open("/proc/self/stat").unwrap().sync_data();
        assert!(super::is_unable_to_sync(&on_proc.unwrap_err()));
        assert!(!super::is_unable_to_sync(
            &std::io::ErrorKind::StorageFull.into()
        ));
    }

    #[test]
    #[cfg(windows)]
    fn a_rename_that_is_refused_for_a_moment_is_tried_again() {
        use std::os::windows::fs::OpenOptionsExt;
        use std::{cell::Cell, fs};
        const SHARE_ALL_BUT_RENAMING: u32 = 3;
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("my.game");
        fs::write(&path, "old").unwrap();
        let mut options = fs::File::options();
        options.read(true).share_mode(SHARE_ALL_BUT_RENAMING);
        let (scanner, tries) = (Cell::new(options.open(&path).ok()), Cell::new(0));
        let let_go_at_the_third_try = || {
            if tries.replace(tries.get() + 1) == 2 {
                scanner.take();
            }
            Ok(true)
        };
        assert!(super::replace_if(&path, b"new", let_go_at_the_third_try).unwrap());
        assert_eq!((fs::read(&path).unwrap(), tries.get()), (b"new".into(), 3));
    }
}
