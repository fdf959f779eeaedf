//! Choosing the level and the side.

use draughts_checkers::Level;

use super::{Session, Table};
use crate::action::Seat;
use crate::checkers::pairing::{Pairing, Preferences};
use crate::notice::Notice;
use crate::settings;

impl Session {
    /// Takes any level and side that the user has asked for.
    pub fn with_preferences(mut self, asked: Preferences) -> Self {
        asked
            .level
            .into_iter()
            .for_each(|level| self.set_level(level));
        asked.side.into_iter().for_each(|seat| self.set_side(seat));
        self
    }

    pub(super) fn set_level(&mut self, level: Level) {
        (self.pairing.level, self.preferences.level) = (level, Some(level));
        self.apply_pairing();
    }

    /// The player takes this side and the computer the other, or two players take both.
    pub(super) fn set_side(&mut self, seat: Seat) {
        // A swap in the middle of one problem says nothing about who is to solve the next.
        self.preferences.side = (seat == Seat::Both || self.study().is_some()).then_some(seat);
        self.sit(seat);
        self.apply_pairing();
    }

    pub(super) fn sit(&mut self, seat: Seat) {
        self.pairing.seat = seat;
        if let Seat::One(side) = seat {
            self.bottom = side;
        }
    }

    /// An unfinished game takes the new level and side. A finished one keeps those that it had.
    fn apply_pairing(&mut self) {
        let pairing = self.pairing;
        match &mut self.table {
            Table::Playing(played) if played.game.outcome().is_none() => {
                played.pairing = pairing;
                // This alone is no reason to start a file.
                if self.saver.has_begun() {
                    self.change(|_| ());
                }
            }
            _ => {}
        }
        self.interrupt();
    }

    /// Keeps the level or the side, whichever differs from `before`, for new games on any day.
    pub(in crate::checkers) fn remember_change_from(&self, before: Pairing) -> Result<(), Notice> {
        let (store, Pairing { level, seat }) = (self.host.store(), self.pairing);
        if level != before.level {
            settings::set(store, "level", level)?;
        }
        // Who is to solve one problem says nothing about the next game.
        if seat != before.seat && self.study().is_none() {
            settings::set(store, "side", seat)?;
        }
        Ok(())
    }
}
