//! The game being played. Only this is ever saved.

use std::collections::BTreeMap;

use draughts_checkers::Game;
use serde::{Deserialize, Serialize};

use super::pairing::Pairing;
use crate::host::Host;

pub(super) const UNKNOWN_DATE: &str = "????.??.??";

pub(super) struct Played {
    pub(super) game: Game,
    /// Who plays it. Once the game is over, this no longer follows the controls.
    pub(super) pairing: Pairing,
    /// The day on which it began, as PDN writes it.
    pub(super) date: String,
    pub(super) source: Source,
    /// Whether it is over, and has since been reviewed or brought back. Its file then never changes.
    pub(super) is_final: bool,
}

/// What a game keeps of the record that it was played on from.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Source {
    /// The record's event, players and result, if it was somebody else's game.
    pub(super) title: Option<String>,
    /// Its comments, by the number of plies before each.
    pub(super) comments: BTreeMap<usize, String>,
    /// Its text, until the game is changed.
    pub(super) text: Option<String>,
}

impl Played {
    /// A game that begins today.
    pub(super) fn new(host: &dyn Host, game: Game, pairing: Pairing) -> Self {
        let written = |(year, month, day)| format!("{year:04}.{month:02}.{day:02}");
        Self {
            game,
            pairing,
            date: host.today().map_or(UNKNOWN_DATE.into(), written),
            source: Source::default(),
            is_final: false,
        }
    }

    /// Goes back to the position after so many plies, which also undoes a resignation or a draw.
    pub(super) fn cut_to(&mut self, plies: usize) {
        self.game = self.game.up_to(plies);
        self.source.comments.retain(|&ply, _| ply <= plies);
        self.source.text = None;
    }

    /// The game as it is saved.
    pub(super) fn pdn(&self) -> String {
        self.pairing.pdn(&self.game, &self.date)
    }

    /// The game as it is shared: with its source's names and comments and, while unchanged, exactly as it came.
    pub(super) fn pdn_with_comments(&self) -> String {
        let Source {
            title,
            comments,
            text,
        } = &self.source;
        if let Some(text) = text {
            return text.clone();
        }
        let pdn = self.pdn();
        let (tags, moves) = pdn.split_at(pdn.find("\n\n").map_or(0, |end| end + 2));
        let braced = |comment: &String| format!("{{{}}} ", comment.replace('}', ")"));
        let origin = title
            .as_ref()
            .map(|title| format!("Played on from: {title}."));
        let (mut text, mut ply) = (tags.to_owned(), 0);
        text.extend(origin.iter().chain(comments.get(&0)).map(braced));
        for word in moves.split_inclusive([' ', '\n']) {
            text += word;
            if word.contains(['-', 'x']) {
                ply += 1;
                text.extend(comments.get(&ply).map(braced));
            }
        }
        text
    }
}
