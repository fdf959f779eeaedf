//! Choosing the level and the side. A choice holds from the next move, and for new games.

use draughts_checkers::Level;

use super::Session;
use crate::action::Seat;
use crate::checkers::pairing::Pairing;
use crate::notice::Notice;
use crate::settings;

impl Session {
    pub(super) fn set_level(&mut self, level: Level) {
        (self.pairing.level, self.chosen.level, self.asked.level) = (level, level, None);
        self.interrupt();
    }

    /// The player takes this side and the computer the other, or two players take both.
    pub(super) fn set_side(&mut self, seat: Seat) {
        // Who is to solve one problem says nothing about the next, or about a new game.
        let is_at_a_record = (self.study().or(self.record_tried()))
            .is_some_and(|study| study.players.is_none() || self.has_collection());
        if !is_at_a_record {
            self.chosen.seat = seat;
        }
        self.asked.side = (is_at_a_record && seat == Seat::Both).then_some(seat);
        self.is_seated = true;
        self.sit(seat);
        self.interrupt();
    }

    pub(super) fn sit(&mut self, seat: Seat) {
        self.pairing.seat = seat;
        if let Seat::One(side) = seat {
            self.bottom = side;
        }
    }

    /// The level and side for new games.
    pub(in crate::checkers) fn chosen(&self) -> Pairing {
        self.chosen
    }

    /// Keeps the level or the side, whichever differs from `before`, for new games on any day.
    pub(in crate::checkers) fn remember_change_from(&self, before: Pairing) -> Result<(), Notice> {
        let (store, Pairing { level, seat }) = (self.host.store(), self.chosen);
        if level != before.level {
            settings::set(store, "level", level)?;
        }
        if seat != before.seat {
            settings::set(store, "side", seat)?;
        }
        Ok(())
    }
}
