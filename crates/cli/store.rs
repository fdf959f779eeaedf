//! The user's files: read up to a limit, and written whole or not at all.

use std::cell::RefCell;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use draughts_app::store::{Limit, Replacement, Store, Time};
use same_file::is_same_file;

use crate::writing::{folder_of, is_device, replace_if};

#[derive(Default)]
pub(crate) struct Files {
    /// Everything that this command has read, which no output may then replace.
    inputs: RefCell<Vec<PathBuf>>,
}

impl Files {
    pub(crate) fn has_read(&self, path: &Path) -> bool {
        let is_input =
            |input: &PathBuf| input.is_file() && is_same_file(input, path).unwrap_or(false);
        path.is_file() && self.inputs.borrow().iter().any(is_input)
    }

    /// The data folder is made when something is first put in it. No other folder is.
    fn prepare_folder(&self, path: &Path) -> io::Result<()> {
        match self.data_path("") {
            Ok(data) if path.starts_with(&data) => fs::create_dir_all(folder_of(path)),
            _ => Ok(()),
        }
    }
}

impl Store for Files {
    fn data_path(&self, name: &str) -> Result<PathBuf> {
        let chosen = std::env::var_os("DRAUGHTS_DATA").filter(|folder| !folder.is_empty());
        let usual = || dirs::data_dir().map(|data| data.join("zx81-draughts"));
        let folder = chosen.map(PathBuf::from).or_else(usual);
        Ok(folder
            .context("there is no home folder to keep data in; set DRAUGHTS_DATA")?
            .join(name))
    }

    fn list(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        let names = match fs::read_dir(Path::new(".").join(folder)) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.with_context(|| format!("cannot read {}", folder.display()))?,
        };
        let paths = names.flatten().map(|entry| folder.join(entry.file_name()));
        // Where file times are coarse, the later of two games has the higher number.
        let dated = |path: PathBuf| {
            let modified = path
                .metadata()
                .ok()
                .filter(fs::Metadata::is_file)?
                .modified()
                .ok()?;
            (!is_device(&path)).then(|| (modified, path.as_os_str().len(), path))
        };
        let mut files: Vec<_> = paths.filter_map(dated).collect();
        files.sort();
        Ok(files.into_iter().rev().map(|(_, _, path)| path).collect())
    }

    fn time_written(&self, path: &Path) -> Option<Time> {
        let time = jiff::Zoned::try_from(path.metadata().ok()?.modified().ok()?).ok()?;
        Some((
            (time.year(), time.month(), time.day()),
            time.hour(),
            time.minute(),
        ))
    }

    fn full_path(&self, path: &Path) -> PathBuf {
        std::path::absolute(path).unwrap_or_else(|_| path.into())
    }

    fn read(&self, path: &Path, limit: Limit) -> Result<Vec<u8>> {
        let cannot_read = || format!("cannot read {}", path.display());
        let file = File::open(path).with_context(cannot_read)?;
        limit.check(path, file.metadata().with_context(cannot_read)?.len())?;
        let mut bytes = Vec::new();
        // Pipes and devices state no length, so the read is bounded too.
        (file.take(limit.bytes() + 1).read_to_end(&mut bytes)).with_context(cannot_read)?;
        limit.check(path, bytes.len() as u64)?;
        self.inputs.borrow_mut().push(path.into());
        Ok(bytes)
    }

    fn replace(&self, path: &Path, expected: &[u8], content: &[u8]) -> Result<Replacement> {
        if is_read_only(path) {
            return Ok(Replacement::ReadOnly);
        }
        let is_as_expected = || match path.metadata() {
            Ok(file) => Ok(file.len() == expected.len() as u64 && fs::read(path)? == expected),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(true),
            Err(error) => Err(error),
        };
        let replaced = self
            .prepare_folder(path)
            .and_then(|()| replace_if(path, content, is_as_expected));
        Ok(match replaced.with_context(|| cannot_write(path))? {
            true => Replacement::Done,
            false => Replacement::Changed,
        })
    }

    fn remove(&self, path: &Path) -> Result<()> {
        match fs::remove_file(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            removed => removed.with_context(|| format!("cannot delete {}", path.display())),
        }
    }
}

pub(crate) fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// A rename would replace such a file all the same, since only its folder is asked.
pub(crate) fn is_read_only(path: &Path) -> bool {
    let is_denied = |error: io::Error| error.kind() == ErrorKind::PermissionDenied;
    path.metadata().is_ok_and(|file| {
        file.is_file()
            && (file.permissions().readonly()
                || File::options()
                    .append(true)
                    .open(path)
                    .is_err_and(is_denied))
    })
}
