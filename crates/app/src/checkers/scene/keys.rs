//! The key map, the controls, and entering a move from the keyboard.

use draughts_checkers::Side;

use super::CheckersScene;
use crate::action::{Action, Place, Seat};
use crate::checkers::session::{Phase, Session};
use crate::checkers::{cursor, picker};
use crate::key_map::Binding::{self, Does, Reads};
use crate::key_map::shared;
use crate::notice::Notice;
use crate::scene::Control;
use crate::ui::Key;

const LONGEST_TYPED: usize = 32;

#[rustfmt::skip]
const KEYS: &[Binding] = &[
    Does(Key::F(2), Action::Hint, "Shows the best move, and says how the game stands"),
    Does(Key::Control('Z'), Action::Undo, "Takes back your move and the reply, a resignation or an agreed draw"),
    Does(Key::Control('D'), Action::OfferDraw, "The computer accepts if the game has slowed and it is not ahead"),
    Does(Key::Control('E'), Action::Resign(None), "Gives up the game"),
    shared::NEW_GAME,
    Does(Key::Control('O'), Action::TwoPlayers, "You move both sides"),
    Does(Key::F(6), Action::SwapSides, ""),
    Does(Key::F(5), Action::NextLevel, ""),
    Does(Key::F(3), Action::TurnBoard, "Turns the board round, without changing sides"),
    Does(Key::PageUp, Action::Back, ""),
    Does(Key::PageDown, Action::Forward, ""),
    Does(Key::Control('U'), Action::PreviousRecord, ""),
    Does(Key::Control('X'), Action::NextRecord, ""),
    Does(Key::Control('R'), Action::Resume, ""),
    Does(Key::F(4), Action::Go(Place::Play), ""),
    Does(Key::Home, Action::First, ""),
    Does(Key::End, Action::Last, ""),
    Reads(Key::Home, "Shows the first position, and End shows the last"),
    Reads(Key::Tab, "Goes to the next piece or square that you can choose"),
    Reads(Key::Backspace, "Puts the piece down, or goes back one jump"),
    shared::CANCEL,
];

/// When there is no square to choose, the arrows step through the game and the collection.
pub(super) fn key_map(session: &Session, is_typing: bool) -> Vec<Binding> {
    let is_reviewing = matches!(session.phase(), Phase::Review(_));
    let steps = is_reviewing || matches!(session.phase(), Phase::Over(_));
    let more = [
        (steps, Key::Left, Action::Back),
        (steps, Key::Right, Action::Forward),
        (
            steps && session.has_collection(),
            Key::Up,
            Action::PreviousRecord,
        ),
        (
            steps && session.has_collection(),
            Key::Down,
            Action::NextRecord,
        ),
        (is_reviewing && !is_typing, Key::Enter, Action::PlayFromHere),
    ];
    let more = more
        .into_iter()
        .filter_map(|(applies, key, action)| applies.then_some(Does(key, action, "")));
    KEYS.iter().copied().chain(more).collect()
}

/// They stay the same through a game, so that none moves from under the pointer.
pub(super) fn game_controls(session: &Session) -> Vec<Control> {
    let pairing = session.pairing();
    let mut actions = vec![Action::Hint];
    if session.study().is_none() {
        actions.extend([Action::Undo, Action::OfferDraw]);
        actions.extend(match pairing.seat {
            Seat::One(_) => vec![Action::Resign(None)],
            Seat::Both => vec![
                Action::Resign(Some(Side::Black)),
                Action::Resign(Some(Side::White)),
            ],
        });
    }
    actions.push(Action::NewGame);
    let mut controls: Vec<_> = actions.into_iter().map(Control::button).collect();
    controls.push(Control::switch(
        Action::TwoPlayers,
        pairing.seat == Seat::Both,
    ));
    if pairing.seat != Seat::Both {
        controls.push(Control::button(Action::SwapSides));
        controls.push(Control::showing(Action::NextLevel, pairing.level));
    }
    controls
}

pub(super) fn view_controls(session: &Session) -> Vec<Control> {
    let mut actions = vec![Action::Back, Action::Forward, Action::TurnBoard];
    if session.has_collection() {
        actions.extend([Action::PreviousRecord, Action::NextRecord]);
    }
    let mut controls = Vec::from_iter(actions.into_iter().map(Control::button));
    for count in [10, 100]
        .into_iter()
        .filter(|&count| session.records() > 2 * count as usize)
    {
        controls.push(Control::labelled(
            Action::SkipRecords(-count),
            format!("{count} back"),
        ));
        controls.push(Control::labelled(
            Action::SkipRecords(count),
            format!("{count} on"),
        ));
    }
    controls
}

impl CheckersScene {
    pub(super) fn character(&mut self, typed: char) -> Result<(), Notice> {
        if matches!(self.session.phase(), Phase::Over(_)) && !self.session.has_collection() {
            self.session.require_humans_turn()?;
        }
        if typed.is_ascii() && self.typed.len() < LONGEST_TYPED {
            self.typed.push(typed);
            self.cursor = None;
        }
        Ok(())
    }

    pub(super) fn key(&mut self, key: Key) -> Result<(), Notice> {
        match key {
            Key::Enter => return self.enter(),
            Key::Left | Key::Right | Key::Up | Key::Down | Key::Tab | Key::BackTab => {
                self.move_cursor(key)
            }
            Key::Backspace | Key::Delete if self.typed.pop().is_none() => {
                self.cursor = self.cursor.and(self.session.route().last().copied());
                self.session.step_back_on_route();
            }
            _ => {}
        }
        Ok(())
    }

    fn enter(&mut self) -> Result<(), Notice> {
        if let Ok(Some(action @ Action::Record(_))) = Action::typed(&self.typed) {
            self.drop_input();
            return self.session.act(action);
        }
        if !self.typed.trim().is_empty() {
            self.typed_ahead.push_back(std::mem::take(&mut self.typed));
            return self.take_typed();
        }
        let picked = self
            .cursor
            .take()
            .map_or(Ok(()), |square| self.pick(&[square]));
        self.move_cursor(Key::Tab);
        picked
    }

    /// Plays the moves that were typed. After one is refused, the rest would make no sense.
    pub(super) fn take_typed(&mut self) -> Result<(), Notice> {
        while self.session.phase() != Phase::Computer
            && let Some(line) = self.typed_ahead.pop_front()
        {
            let picked = picker::squares_in(&line).and_then(|squares| self.pick(&squares));
            picked.inspect_err(|_| self.typed_ahead.clear())?;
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
