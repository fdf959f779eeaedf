//! Describes the files in the data folder, for a host that lists them.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::Serialize;

use crate::document::{Description, Document};
use crate::host::Host;
use crate::kind::Kind;
use crate::store::{Folder, ROM, Store};
use crate::{checkers, machine, play};

/// One stored file.
#[derive(Debug, Serialize)]
pub struct Summary {
    /// Where it is.
    pub path: PathBuf,
    /// What it is, such as `Checkers, from a link`.
    pub title: String,
    /// When it was written, and a game's length, opponent and result, or a program's first line.
    pub details: String,
}

/// The user's games, what was opened, the tapes and the ROM. In each group the latest is first.
pub fn list(host: &dyn Host) -> Result<Vec<Summary>> {
    let (store, mut list) = (host.store(), Vec::new());
    for (folder, source) in [
        (Folder::Games, ""),
        (Folder::Links, ", from a link"),
        (Folder::Opened, ", pasted or opened"),
        (Folder::Tapes, ""),
    ] {
        for path in folder.files(store)? {
            if let Some((title, details)) = describe(store, &path, folder) {
                list.push(summary(store, path, title + source, Some(details)));
            }
        }
    }
    let rom = store.data_path(ROM)?;
    if store.time_written(&rom).is_some() {
        list.push(summary(store, rom, "ROM".into(), None));
    }
    Ok(list)
}

/// A file's title and details, unless it is a game of the user's in which nothing has happened.
fn describe(store: &dyn Store, path: &Path, folder: Folder) -> Option<(String, String)> {
    let name = path.file_name().unwrap_or_default().display();
    let document = Document::read(store, path);
    let kind = match &document {
        Ok(document) => Some(document.kind),
        Err(_) => Kind::named(&name.to_string()),
    };
    let (title, describe): (_, fn(&Document) -> Option<Description>) = match kind {
        Some(Kind::Record) => ("1980s game".into(), play::describe),
        Some(Kind::Pdn) => ("Checkers".into(), checkers::describe),
        Some(Kind::Tape) => (format!("Tape {name}"), machine::describe),
        _ => (format!("File {name}"), machine::describe),
    };
    match document.ok().as_ref().and_then(describe) {
        Some(Description { is_blank: true, .. }) if folder == Folder::Games => None,
        Some(Description { text, .. }) => Some((title, text)),
        None => Some((title, format!("{name}, which cannot be read"))),
    }
}

fn summary(store: &dyn Store, path: PathBuf, title: String, details: Option<String>) -> Summary {
    let time = store
        .time_written(&path)
        .map(|((year, month, day), hour, minute)| {
            format!("{year:04}-{month:02}-{day:02} {hour:02}:{minute:02}")
        });
    Summary {
        details: Vec::from_iter(time.into_iter().chain(details)).join(", "),
        path,
        title,
    }
}
