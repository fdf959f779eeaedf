//! `perft`, `best` and `check`: the rules, the search and the PDN reader, without a board.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use draughts_app::checkers::{collection, name_of};
use draughts_app::{Document, Host, Kind};
use draughts_checkers::pdn::Record;
use draughts_checkers::{Engine, Game, Position};
use serde::Serialize;

use crate::commands::Verdict;
use crate::console;

#[derive(clap::Subcommand)]
pub(super) enum Tool {
    /// Count the ways to play a number of moves, each jump route apart
    Perft {
        /// The position [default: the start]
        #[arg(long)]
        fen: Option<Position>,
        /// How many moves, of either side, up to 64
        #[arg(long, value_name = "D", value_parser = clap::value_parser!(u8).range(..=64))]
        depth: u8,
    },
    /// Print the move that the hard level would play, with its whole route
    Best {
        /// The position [default: the start]
        #[arg(long)]
        fen: Option<Position>,
        /// The most time to think
        #[arg(long, value_name = "N", default_value_t = 1000)]
        time_ms: u64,
    },
    /// Replay every record of a PDN file, and report the illegal ones
    Check {
        /// The PDN file
        file: PathBuf,
        /// Print one JSON object a record
        #[arg(long)]
        json: bool,
    },
}

impl Tool {
    pub(super) fn run(self, host: &dyn Host) -> Result<Verdict> {
        match self {
            Self::Perft { fen, depth } => {
                console::say(fen.unwrap_or(Position::START).perft(depth))?
            }
            Self::Best { fen, time_ms } => best(
                fen.unwrap_or(Position::START),
                Duration::from_millis(time_ms),
            )?,
            Self::Check { file, json } => return check(host, &file, json),
        }
        Ok(Verdict::Fine)
    }
}

fn best(position: Position, time: Duration) -> Result<()> {
    let found = Engine::new(time)
        .search_for(&Game::new(position), time)
        .with_context(|| {
            format!(
                "the game is over in {position}: {} has no move",
                name_of(position.turn())
            )
        })?;
    let worth = match found.plies_to_end() {
        _ if found.nodes == 0 => return Ok(console::say(format_args!("{} forced", found.best))?),
        Some(plies) if found.score > 0 => format!("wins-in {plies}"),
        Some(plies) => format!("loses-in {plies}"),
        None => format!("score {}", found.score),
    };
    Ok(console::say(format_args!(
        "{} {worth} depth {} nodes {}",
        found.best, found.depth, found.nodes
    ))?)
}

#[derive(Serialize)]
#[serde(untagged)]
enum Report {
    Legal {
        record: usize,
        plies: usize,
        fen: String,
    },
    Illegal {
        record: usize,
        error: String,
    },
}

fn check(host: &dyn Host, path: &Path, json: bool) -> Result<Verdict> {
    let file = Document::read_as(Kind::Pdn, host.store(), path)?;
    let (name, text) = (&file.name, file.text());
    let (mut legal, mut illegal) = (0, 0);
    for (record, read) in (1..).zip(collection::records(name, &text)?) {
        legal += usize::from(read.is_ok());
        illegal += usize::from(read.is_err());
        for note in read.iter().flat_map(Record::notes) {
            console::note(collection::complaint(name, record, note));
        }
        let report = match read {
            Ok(it) => Report::Legal {
                record,
                plies: it.plies(),
                fen: it.game().position().to_string(),
            },
            Err(error) => Report::Illegal {
                record,
                error: error.to_string(),
            },
        };
        if json {
            console::say(serde_json::to_string(&report)?)?;
        } else if let Report::Illegal { error, .. } = report {
            console::say(collection::complaint(name, record, &error))?;
        }
    }
    if !json {
        console::say(format_args!(
            "{}: {legal} legal, {illegal} illegal",
            path.display()
        ))?;
    }
    Ok(if illegal == 0 {
        Verdict::Fine
    } else {
        Verdict::Found
    })
}
