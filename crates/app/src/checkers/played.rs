//! The game on the board, and how it is written.

use draughts_checkers::Game;

use super::pairing::Players;
use super::study::{Study, UNKNOWN_DATE};
use crate::action::Seat;
use crate::host::Host;

pub(super) struct Played {
    pub(super) game: Game,
    /// Who has played it. This follows the controls only as moves are made.
    pub(super) players: Players,
    /// The day on which it began, as PDN writes it.
    date: String,
}

impl Played {
    /// A game that begins today.
    pub(super) fn new(host: &dyn Host, game: Game, seat: Seat) -> Self {
        let written = |(year, month, day)| format!("{year:04}.{month:02}.{day:02}");
        Self {
            game,
            players: Players::new(seat),
            date: host.today().map_or(UNKNOWN_DATE.into(), written),
        }
    }

    /// The game in a record. One that was played here keeps its players and its date.
    pub(super) fn of(host: &dyn Host, study: &Study, seat: Seat) -> Self {
        let mut played = Self::new(host, study.game.clone(), seat);
        if let Some(players) = &study.players {
            (played.players, played.date) = (players.clone(), study.date.clone());
        }
        played
    }

    /// Goes back to the position after so many plies, which also undoes a resignation or a draw.
    pub(super) fn cut_to(&mut self, plies: usize) {
        self.game = self.game.up_to(plies);
        self.players.cut_to(plies);
    }

    /// What a record says after so many plies, if the game has followed it that far.
    pub(super) fn comment<'a>(&self, record: &'a Study, ply: usize) -> Option<&'a String> {
        let follows_it = || self.game.moves().get(..ply) == record.game.moves().get(..ply);
        record.comments.get(&ply).filter(|_| follows_it())
    }

    /// The game as it is saved.
    pub(super) fn pdn(&self) -> String {
        self.players.pdn(&self.game, &self.date)
    }

    /// The game as it is shared: with a record's names and comments and, while unchanged, exactly as it came.
    pub(super) fn pdn_played_on_from(&self, source: &Study) -> String {
        if (source.game.moves(), source.game.outcome()) == (self.game.moves(), self.game.outcome())
        {
            return source.text.clone();
        }
        let pdn = self.pdn();
        let (tags, moves) = pdn.split_at(pdn.find("\n\n").map_or(0, |end| end + 2));
        let braced = |comment: &String| format!("{{{}}} ", comment.replace('}', ")"));
        let origin = (source.players.is_none() && !source.title.is_empty())
            .then(|| format!("Played on from: {}.", source.title));
        let (mut text, mut ply) = (tags.to_owned(), 0);
        text.extend(origin.iter().chain(self.comment(source, 0)).map(braced));
        for word in moves.split_inclusive([' ', '\n']) {
            text += word;
            if word.contains(['-', 'x']) {
                ply += 1;
                text.extend(self.comment(source, ply).map(braced));
            }
        }
        text
    }
}
