//! The keyboard, and the controls that stand for its keys.

use anyhow::Result;
use draughts_checkers::Level;

use super::CheckersScene;
use crate::checkers::controls::{
    DRAW, HINT, LEVEL, NEXT_RECORD, PREVIOUS_RECORD, RESIGN, SWAP, TURN_BOARD, TWO_PLAYERS,
};
use crate::checkers::pairing::Seat;
use crate::checkers::session::Phase;
use crate::checkers::{cursor, picker};
use crate::ui::Key;

const LONGEST_TYPED: usize = 32;

impl CheckersScene {
    pub(super) fn character(&mut self, typed: char) -> Result<()> {
        if self.session.phase() != Phase::Computer {
            self.session.ensure_humans_turn()?;
        }
        if typed.is_ascii() && self.typed.len() < LONGEST_TYPED {
            self.typed.push(typed);
            self.cursor = None;
        }
        Ok(())
    }

    pub(super) fn key(&mut self, key: Key) -> Result<()> {
        match self.meaning_of(key) {
            Key::Enter if !matches!(self.session.phase(), Phase::Review(_)) => self.enter()?,
            Key::Left | Key::Right | Key::Up | Key::Down | Key::Tab | Key::BackTab => {
                self.move_cursor(key)
            }
            Key::Backspace | Key::Delete => {
                if self.typed.pop().is_none() {
                    self.cursor = self.cursor.and(self.session.picker.route().last().copied());
                    self.session.picker.back();
                }
            }
            HINT => self.session.ask_hint()?,
            TURN_BOARD => self.session.turn_board(),
            LEVEL => {
                let level = self.session.pairing().level;
                let mut onwards = Level::ALL.iter().skip_while(|&&it| it != level);
                self.session
                    .set_level(*onwards.nth(1).unwrap_or(&Level::ALL[0]));
            }
            key => self.change_position(key)?,
        }
        Ok(())
    }

    /// With no square to choose, the arrows step through the game and the collection.
    fn meaning_of(&self, key: Key) -> Key {
        match key {
            _ if matches!(self.session.phase(), Phase::Human | Phase::Computer) => key,
            Key::Left => Key::PageUp,
            Key::Right => Key::PageDown,
            Key::Up if self.session.has_collection() => PREVIOUS_RECORD,
            Key::Down if self.session.has_collection() => NEXT_RECORD,
            _ => key,
        }
    }

    fn change_position(&mut self, key: Key) -> Result<()> {
        let session = &mut self.session;
        match (key, session.pairing().seat) {
            (Key::Enter, _) => session.play_on(),
            (Key::PageUp, _) => session.step(-1),
            (Key::PageDown, _) => self.sliding(|session| session.step(1)),
            (Key::Home, _) => session.go_to(0),
            (Key::End, _) => session.go_to(usize::MAX),
            (PREVIOUS_RECORD | NEXT_RECORD, _) => session.turn_page(key == NEXT_RECORD)?,
            (Key::UNDO, _) => session.undo()?,
            (Key::NEW_GAME, _) => session.new_game(),
            (DRAW, _) => session.offer_draw()?,
            (RESIGN, _) => session.resign()?,
            (SWAP, Seat::One(side)) => session.set_side(Seat::One(side.opponent())),
            (TWO_PLAYERS, Seat::One(_)) => session.set_side(Seat::Both),
            (TWO_PLAYERS, Seat::Both) => session.set_side(Seat::One(session.bottom())),
            _ => return Ok(()),
        }
        self.start_afresh();
        Ok(())
    }

    fn enter(&mut self) -> Result<()> {
        if !self.typed.trim().is_empty() {
            self.typed_ahead.push_back(std::mem::take(&mut self.typed));
            return self.take_typed();
        }
        let picked = self.cursor.take().map_or(Ok(()), |it| self.pick(&[it]));
        self.move_cursor(Key::Tab);
        picked
    }

    pub(super) fn take_typed(&mut self) -> Result<()> {
        while self.session.phase() != Phase::Computer
            && let Some(line) = self.typed_ahead.pop_front()
        {
            self.pick(&picker::squares_in(&line)?)?;
        }
        Ok(())
    }

    fn move_cursor(&mut self, key: Key) {
        self.cursor = cursor::moved(
            self.cursor,
            key,
            self.session.choices(),
            self.session.bottom(),
        );
        self.typed.clear();
    }
}
