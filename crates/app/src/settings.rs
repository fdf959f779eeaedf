//! The choices that are remembered from one day to the next, as `name: value` lines.

use std::fmt::Display;
use std::str::FromStr;

use anyhow::{Context, Result};

use crate::notice::Notice;
use crate::store::{Limit, Store};
use crate::text;

const FILE: &str = "settings.txt";
const LIMIT: Limit = Limit {
    of: "the settings",
    mebibytes: 1,
};

/// A choice, unless it has not been made or cannot be read.
pub(crate) fn get<T: FromStr>(store: &dyn Store, name: &str) -> Option<T> {
    written(store, name)?.parse().ok()
}

/// A warning, if a choice is in the file but cannot be read.
pub(crate) fn check<T: FromStr>(store: &dyn Store, name: &str) -> Option<Notice> {
    let value = written(store, name).filter(|value| value.parse::<T>().is_err())?;
    let warning = format!("{FILE} has \"{value:.40}\" for {name}, which is not one of its choices");
    Some(Notice::warning(warning))
}

fn written(store: &dyn Store, name: &str) -> Option<String> {
    let (text, _) = text::decode(&store.read(&store.data_path(FILE).ok()?, LIMIT).ok()?);
    lines(&text)
        .find_map(|line| value_in(line, name))
        .map(str::to_ascii_lowercase)
}

/// Changes one line, and keeps those that another window or a later release wrote.
pub(crate) fn set(store: &dyn Store, name: &str, value: impl Display) -> Result<()> {
    let write = || {
        let path = store.data_path(FILE)?;
        let old = store.read(&path, LIMIT).unwrap_or_default();
        let (text, _) = text::decode(&old);
        let others = lines(&text).filter(|line| value_in(line, name).is_none());
        let others: String = others.flat_map(|line| [line, "\n"]).collect();
        let new = format!("{others}{name}: {value}\n");
        store.replace(&path, &old, new.as_bytes())?.or_error(&path)
    };
    write().context("that choice will not be remembered")
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r'))
}

fn value_in<'a>(line: &'a str, name: &str) -> Option<&'a str> {
    let (key, value) = line.split('#').next()?.split_once([':', '='])?;
    let value = value.trim().trim_matches(['"', '\'', '“', '”']);
    key.trim().eq_ignore_ascii_case(name).then_some(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_setting_is_found_however_it_is_typed() {
        for text in [
            "zoom: 2\rlook: crisp\r",
            "# look: tv\r\nlook: crisp # easier to read\r\n",
            " Look = \"crisp\"",
        ] {
            let value = lines(text).find_map(|line| value_in(line, "look"));
            assert_eq!(value, Some("crisp"), "{text:?}");
        }
    }
}
