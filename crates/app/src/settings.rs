//! The choices of view that are remembered from one day to the next.

use std::fmt;
use std::str::FromStr;

use anyhow::{Result, bail};

use crate::host::{Host, Limit};
use crate::text;

const FILE: &str = "settings.txt";
const LIMIT: Limit = Limit {
    of: "the settings",
    mebibytes: 1,
};

/// How the ZX81's picture is shown. It parses from and displays as `tv` or `crisp`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Look {
    /// On a black-and-white television.
    #[default]
    Tv,
    /// As bare pixels.
    Crisp,
}

impl FromStr for Look {
    type Err = anyhow::Error;

    fn from_str(name: &str) -> Result<Self> {
        match name.to_ascii_lowercase().as_str() {
            "tv" => Ok(Self::Tv),
            "crisp" => Ok(Self::Crisp),
            _ => bail!("the looks are tv and crisp"),
        }
    }
}

impl fmt::Display for Look {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Tv => "tv",
            Self::Crisp => "crisp",
        })
    }
}

/// A `name: value` line for each choice that has been made.
pub(crate) struct Settings<'a>(pub(crate) &'a dyn Host);

impl Settings<'_> {
    /// A choice that cannot be read is only a default again.
    pub(crate) fn get<T: FromStr>(&self, name: &str) -> Option<T> {
        let text = text::read(self.0, &self.0.store().data_path(FILE).ok()?, LIMIT).ok()?;
        let value = text.lines().find_map(|line| value_in(line, name))?;
        value.parse().ok()
    }

    /// Changes one line, and keeps those that another window or a later release wrote.
    pub(crate) fn set(&self, name: &str, value: impl fmt::Display) -> Result<()> {
        let path = self.0.store().data_path(FILE)?;
        let old = self.0.store().read(&path, LIMIT).unwrap_or_default();
        let (text, _) = text::decode(&old);
        let others = text.lines().filter(|line| value_in(line, name).is_none());
        let others: String = others.flat_map(|line| [line, "\n"]).collect();
        let new = format!("{others}{name}: {value}\n");
        self.0.store().replace(&path, &old, new.as_bytes())?;
        Ok(())
    }
}

fn value_in<'a>(line: &'a str, name: &str) -> Option<&'a str> {
    let (key, value) = line.split_once(':')?;
    key.trim().eq_ignore_ascii_case(name).then(|| value.trim())
}
