//! Keeps the game on disk, and never writes over anything but its own last save.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use draughts_checkers::pdn::{self, Record};
use draughts_checkers::{Game, Level, Side};

use crate::files;

const FOLDER: &str = "games";
const FILE_NAME: &str = "checkers.pdn";

/// Who plays whom. The tags keep it, so that a resumed game goes on as it was.
#[derive(Clone, Copy)]
pub(super) struct Pairing {
    pub(super) human: Side,
    pub(super) level: Level,
}

impl Pairing {
    /// The pairing of a game that was played here.
    pub(super) fn of(record: &Record) -> Option<Self> {
        [("White", Side::Black), ("Black", Side::White)]
            .into_iter()
            .find_map(|(tag, human)| {
                let level = record
                    .tag(tag)?
                    .strip_prefix("Computer (")?
                    .strip_suffix(')')?;
                Some(Self {
                    human,
                    level: level.parse().ok()?,
                })
            })
    }

    pub(super) fn pdn(self, game: &Game) -> String {
        let computer = format!("Computer ({})", self.level);
        let player = |side| {
            if side == self.human {
                "Human"
            } else {
                &computer
            }
        };
        let tags = [
            ("Event", "ZX81 Draughts"),
            ("Black", player(Side::Black)),
            ("White", player(Side::White)),
        ];
        pdn::write(game, &tags)
    }
}

/// By default, a file in the data folder that the first save will create.
#[derive(Default)]
pub(super) struct Save {
    path: Option<PathBuf>,
    /// What the file must still hold for it to be replaced.
    expected: String,
    /// Whether a save has been made, and the latest was good.
    up_to_date: bool,
}

impl Save {
    /// Saves at `path` for as long as that holds just what is `expected`, or nothing.
    pub(super) fn at(path: &Path, expected: String) -> Self {
        Self {
            path: Some(path.into()),
            expected,
            up_to_date: false,
        }
    }

    /// Where the latest save went.
    pub(super) fn path(&self) -> Option<&Path> {
        self.path.as_deref().filter(|_| self.up_to_date)
    }

    pub(super) fn write(&mut self, text: String) -> Result<()> {
        self.up_to_date = false;
        match self.path.as_deref().filter(|path| self.may_replace(path)) {
            Some(path) => files::write(path, text.as_bytes())?,
            None => {
                let wanted = files::create_data_folder(FOLDER)?.join(FILE_NAME);
                self.path = Some(files::write_new(&wanted, text.as_bytes())?);
            }
        }
        (self.expected, self.up_to_date) = (text, true);
        Ok(())
    }

    /// Other records, a comment, or an edit made meanwhile all show as a difference.
    fn may_replace(&self, path: &Path) -> bool {
        match fs::metadata(path) {
            Ok(file) => {
                file.is_file()
                    && !file.permissions().readonly()
                    && file.len() == self.expected.len() as u64
                    && fs::read(path).is_ok_and(|held| held == self.expected.as_bytes())
            }
            Err(error) => error.kind() == std::io::ErrorKind::NotFound,
        }
    }
}
