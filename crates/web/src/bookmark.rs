//! What a tab is showing. It is kept in the tab's history, so a reload or Back comes to the same.

use std::path::Path;

use anyhow::Result;
use draughts_app::Place;
use draughts_app::opening::Kind;
use serde::{Deserialize, Serialize};

use crate::Page;
use crate::store::{GAMES, Given};

const PLACES: [Place; 4] = [
    Place::Play,
    Place::Checkers,
    Place::Machine,
    Place::SideBySide,
];

/// It holds the games and not their names, since another tab may play on in their files.
#[derive(Serialize, Deserialize)]
pub(crate) struct Bookmark {
    place: usize,
    record: Option<String>,
    pdn: Option<String>,
}

/// A game as a file.
pub(crate) struct GameFile {
    pub(crate) kind: Kind,
    pub(crate) name: &'static str,
    pub(crate) text: String,
}

impl Bookmark {
    pub(crate) fn of(page: &mut Page) -> Self {
        let scenes = page.app.scenes();
        let place = PLACES.iter().position(|&it| it == scenes.place());
        Self {
            place: place.unwrap_or_default(),
            record: scenes.play().map(|it| it.record_text().into()),
            pdn: scenes.checkers().map(|it| it.pdn()),
        }
    }

    fn place(&self) -> Place {
        PLACES.get(self.place).copied().unwrap_or(Place::Play)
    }

    fn game_at(&self, place: Place) -> Option<GameFile> {
        let (kind, name, text) = match place {
            Place::Play => (Kind::Record, "draughts.game", self.record.clone()?),
            Place::Checkers => (Kind::Pdn, "checkers.pdn", self.pdn.clone()?),
            _ => return None,
        };
        Some(GameFile { kind, name, text })
    }

    pub(crate) fn shown_game(&self) -> Option<GameFile> {
        self.game_at(self.place())
    }

    /// Carries each game on in its file or, if no file holds it now, in a new one.
    pub(crate) fn restore(&self, page: &mut Page) -> Result<()> {
        for game in PLACES.into_iter().filter_map(|place| self.game_at(place)) {
            match page.tab.files.find_game(&game.text) {
                Some(path) => page.open(&path, Some(game.kind))?,
                None => {
                    let given = Given::new(game.text.into(), Path::new(GAMES).join(game.name));
                    page.open_given(Path::new(game.name), given, Some(game.kind))?;
                }
            }
        }
        page.app.scenes().go_to(self.place())
    }
}
