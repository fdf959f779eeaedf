//! The port as an [`Engine`].

use std::time::Duration;

use draughts_port::{Answer, Edition, Game, Moment, Wait};

use crate::{Draft, Engine, Event, EventKind, Fault, Keystroke, Number, Record, Screen, View};

/// How long a board stays up when another follows it, so that each jump can be seen.
const BOARD_TIME: Duration = Duration::from_millis(450);

/// Runs the port.
#[derive(Clone, Debug)]
pub struct PortEngine {
    game: Game,
    /// How many of the game's current moments have been given out as events.
    given: usize,
    draft: Draft,
    wait_left: Duration,
}

impl PortEngine {
    /// A new game, before its first event.
    pub fn new(edition: Edition, seed: u16) -> Self {
        Self::for_record(&Record::new(edition, seed))
    }

    /// A new game with a record's headers. The answers are not given to it.
    pub fn for_record(record: &Record) -> Self {
        Self {
            game: record.new_game(),
            given: 0,
            draft: Draft::default(),
            wait_left: Duration::ZERO,
        }
    }

    /// The game, which is always run ahead to its next question.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The moment that was last given out as an event.
    pub fn moment(&self) -> Option<&Moment> {
        self.game.moments().nth(self.given.checked_sub(1)?)
    }

    /// A pause shows the board of the moment before. It is worth a wait if it is about to draw
    /// another, unless it is the first since the answer: the player has seen that one.
    fn shows_a_passing_board(&self) -> bool {
        let mut latest = self.game.moments().take(self.given).rev();
        matches!((latest.next(), latest.next()), (Some(now), Some(before)) if now.board != before.board)
    }
}

impl Engine for PortEngine {
    fn next_event(&mut self) -> Result<Event, Fault> {
        let event = self
            .game
            .moments()
            .nth(self.given)
            .map(Event::from)
            .ok_or(Fault::Idle)?;
        self.given += 1;
        self.wait_left = Duration::ZERO;
        Ok(event)
    }

    fn run_for(&mut self, time: Duration) -> Result<Option<Event>, Fault> {
        self.wait_left = self.wait_left.saturating_sub(time);
        if !self.wait_left.is_zero() {
            return Ok(None);
        }
        let event = self.next_event().ok();
        if event.is_some() && self.shows_a_passing_board() {
            self.wait_left = BOARD_TIME;
        }
        Ok(event)
    }

    fn press(&mut self, key: Keystroke) {
        // A character that the ZX81 lacks has no key, so nothing is typed.
        if let Ok(Some(answer)) = self.draft.press(key) {
            self.answer(&answer);
        }
    }

    fn answer(&mut self, answer: &Answer) {
        if self.game.prompt().is_some() {
            self.game.answer(answer);
            self.given = 0;
        }
    }

    fn view(&self) -> View {
        let moment = self.game.moments().nth(self.given.saturating_sub(1));
        let rows = moment.map(|moment| match moment.wait {
            Wait::Input(_) => *moment
                .screen
                .clone()
                .with_input(self.draft.text(), self.draft.cursor())
                .rows(),
            Wait::Pause | Wait::Stop(_) => *moment.screen.rows(),
        });
        View::Text(Box::new(Screen(rows.unwrap_or_default())))
    }
}

impl From<&Moment> for Event {
    fn from(moment: &Moment) -> Self {
        let number = |value: u8| Number(value.into());
        let (kind, report) = match moment.wait {
            Wait::Pause => (EventKind::Pause, None),
            Wait::Input(_) => (EventKind::Input, None),
            Wait::Stop(ending) => (EventKind::Stop, Some(ending.report())),
        };
        Self {
            kind,
            line: moment.wait.line(),
            report,
            seed: moment.seed,
            s: Some(number(moment.score.computer)),
            t: Some(number(moment.score.human)),
            a: Some(
                moment
                    .board
                    .cells()
                    .iter()
                    .map(|&cell| number(cell as u8))
                    .collect(),
            ),
            screen: Screen(*moment.screen.rows()),
        }
    }
}
