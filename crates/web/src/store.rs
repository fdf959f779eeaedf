//! The browser's storage, as the app's store.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use draughts_app::store::{Limit, Replacement, Store, Time};

use crate::browser::Browser;

impl Browser {
    pub(crate) fn content(&self, path: &Path) -> Option<Vec<u8>> {
        self.get(&path.to_string_lossy())
    }

    pub(crate) fn write(&self, path: &Path, content: &[u8]) -> Result<()> {
        match self.put(&path.to_string_lossy(), content).as_deref() {
            None => Ok(()),
            Some("QuotaExceededError") => bail!("the browser's storage is full"),
            Some(_) => bail!("the browser does not allow storage"),
        }
    }
}

impl Store for Browser {
    fn data_path(&self, name: &str) -> Result<PathBuf> {
        Ok(name.into())
    }

    fn list(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        let paths = self.names().into_iter().map(PathBuf::from);
        Ok(paths.filter(|path| path.parent() == Some(folder)).collect())
    }

    fn read(&self, path: &Path, limit: Limit) -> Result<Vec<u8>> {
        let missing = || format!("{} is not stored in this browser", path.display());
        let content = self.content(path).with_context(missing)?;
        limit.check(path, content.len() as u64)?;
        Ok(content)
    }

    fn replace(&self, path: &Path, expected: &[u8], content: &[u8]) -> Result<Replacement> {
        if self.content(path).is_some_and(|found| found != expected) {
            return Ok(Replacement::Changed);
        }
        self.write(path, content)?;
        Ok(Replacement::Done)
    }

    fn remove(&self, path: &Path) -> Result<()> {
        self.erase(&path.to_string_lossy());
        Ok(())
    }

    fn time_written(&self, path: &Path) -> Option<Time> {
        self.time_of(Some(&path.to_string_lossy()))
    }
}
