//! Describes the files in the data folder, for a host that lists them.

use std::path::PathBuf;

use draughts_harness::words::counted;
use serde::Serialize;

use crate::document::Document;
use crate::host::Host;
use crate::kind::Kind;
use crate::store::{GAMES, LINKS, ROM, TAPES};
use crate::{checkers, play};

/// One stored file.
#[derive(Debug, Serialize)]
pub struct Summary {
    /// Where it is.
    pub path: PathBuf,
    /// What it is, such as `Checkers, from a link`.
    pub title: String,
    /// Its date and, for a game, its length, opponent and result.
    pub details: String,
}

/// The user's games, the games from links, the tapes and the ROM. In each group the latest is first.
pub fn list(host: &dyn Host) -> Vec<Summary> {
    let store = host.store();
    let files_in = |folder| {
        store
            .data_path(folder)
            .map_or(Vec::new(), |path| store.list(&path))
    };
    let rom = files_in("").into_iter().filter(|path| path.ends_with(ROM));
    let paths = [GAMES, LINKS, TAPES]
        .into_iter()
        .flat_map(files_in)
        .chain(rom);
    paths.map(|path| summary(host, path)).collect()
}

fn summary(host: &dyn Host, path: PathBuf) -> Summary {
    let name = path.file_name().unwrap_or_default().display().to_string();
    let game = |describe: fn(&Document) -> Option<(usize, String)>| {
        let read = Document::read(host.store(), &path).ok();
        Some(match read.as_ref().and_then(describe) {
            Some((moves, rest)) => format!("{}, {rest}", counted(moves, "move")),
            None => format!("{name}, which cannot be read"),
        })
    };
    let (mut title, game) = match Kind::named(&name) {
        Some(Kind::Record) => ("1980s game".into(), game(play::summary)),
        Some(Kind::Pdn) => ("Checkers".into(), game(checkers::summary)),
        Some(Kind::Rom) => ("ROM".into(), None),
        _ => (format!("Tape {name}"), None),
    };
    if path.parent().is_some_and(|folder| folder.ends_with(LINKS)) {
        title += ", from a link";
    }
    let date = host.store().date(&path);
    let date = date.map(|(year, month, day)| format!("{year:04}-{month:02}-{day:02}"));
    let details = Vec::from_iter(date.into_iter().chain(game)).join(", ");
    Summary {
        path,
        title,
        details,
    }
}
