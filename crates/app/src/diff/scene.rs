//! The port and the emulator side by side, fed the same answers.

use std::cmp;
use std::time::Duration;

use anyhow::{Result, anyhow};
use draughts_harness::diff::{Lockstep, Referee, State};
use draughts_harness::driver::LoadedListing;
use draughts_harness::{Record, View};
use draughts_port::{Answer, Edition};

use crate::firmware::Computer;
use crate::host::Host;
use crate::play::hand::Hand;
use crate::play::position::Position;
use crate::play::typing::Typing;
use crate::play::{marks, words};
use crate::ui::television::Television;
use crate::ui::tube::Tube;
use crate::ui::{
    Canvas, Colour, Control, Input, Key, Rect, Scene, Status, Tick, Viewport, lettering, picture_of,
};
use crate::{load, text, text_screen};

const MARK: Colour = Colour(0xE0281E);
const UNDRAWN_MARK: Colour = Colour(0x1E78E6);
/// How long a record waits before each answer.
const THINKING_TIME: Duration = Duration::from_millis(400);

/// One game on two engines.
pub struct SideBySide {
    title: String,
    /// What to call the two sides.
    labels: [String; 2],
    fresh: Lockstep,
    record: Record,
    game: Game,
    tubes: [Tube; 2],
    first_to_differ: Option<Record>,
    complaint: Option<String>,
}

/// All that starts again.
struct Game {
    lockstep: Lockstep,
    typing: Typing,
    /// After every answer so far, which the two engines may not have reached.
    position: Position,
    hand: Hand,
    wait_left: Duration,
    has_differed: bool,
    is_held: bool,
}

impl SideBySide {
    /// Plays a record on a lockstep that is at its start.
    pub fn new(title: String, labels: [String; 2], lockstep: Lockstep, record: Record) -> Self {
        Self {
            title,
            labels,
            game: Game::start(&lockstep, &record),
            fresh: lockstep,
            record,
            tubes: Default::default(),
            first_to_differ: None,
            complaint: None,
        }
    }

    /// A new game of the original edition, on the port and on the user's firmware.
    pub(crate) fn fresh(host: &dyn Host) -> Result<Self> {
        let Computer { firmware, model } = host.computer()?.without_waiting()?;
        let record = Record::new(Edition::Original, host.seed() as u16);
        let listing = LoadedListing::new(
            &firmware.rom,
            model,
            &load::edition(host.assets(), record.edition)?,
        )?;
        let lockstep = Referee::new(&listing, &listing).start(record.edition, record.seed);
        let title = format!("Draughts diff ({} edition, {firmware})", record.edition);
        Ok(Self::new(
            title,
            ["Port", "Emulator"].map(String::from),
            lockstep,
            record,
        ))
    }

    /// The first game that differed, or else the whole of the last.
    pub(crate) fn game_to_judge(&self) -> &Record {
        // Leaving early must not pass a record whose end has not been compared.
        let longer = cmp::max_by_key(&self.record, self.game.lockstep.played(), |it| {
            it.answers.len()
        });
        self.first_to_differ.as_ref().unwrap_or(longer)
    }

    /// Each side's label and set: one above the other where the area is upright.
    fn sets(&self, viewport: &Viewport) -> [(Rect, Television); 2] {
        let area = viewport.area;
        let halves = match area.width > area.height {
            true => area.split_left(area.width / 2.0),
            false => area.split_top(area.height / 2.0),
        };
        let has_a_board = !self.game.lockstep.played().answers.is_empty();
        let zoom = (viewport.is_zoomed() && has_a_board).then_some(&marks::ZOOM);
        let label_height = 1.4 * lettering::LARGE * viewport.density;
        <[Rect; 2]>::from(halves).map(|half| {
            let tallest = half.width * if zoom.is_some() { 1.0 } else { 0.78 } + label_height;
            let half = Rect::around(half.centre(), half.width, half.height.min(tallest));
            let (label, rest) = half.split_top(label_height);
            (label, Television::new(rest, viewport.look, zoom))
        })
    }
}

impl Game {
    fn start(lockstep: &Lockstep, record: &Record) -> Self {
        let mut position = Position::start(record);
        record
            .answers
            .iter()
            .for_each(|answer| position.answer(answer));
        Self {
            lockstep: lockstep.clone(),
            typing: Typing::after(&record.answers),
            position,
            hand: Hand::default(),
            wait_left: Duration::ZERO,
            has_differed: false,
            is_held: false,
        }
    }

    /// Whether the two sides show the position, and ask the player.
    fn is_asking(&self) -> bool {
        self.lockstep.state() == State::Asking && !self.typing.is_ahead()
    }

    fn type_key(&mut self, input: Input) -> Result<()> {
        let is_unasked = matches!(input, Input::Key(Key::Answer(_))) && !self.is_asking();
        if !is_unasked && !self.hand.swallows(input) {
            self.is_held = false;
            self.typing
                .edit(input)?
                .inspect(|answer| self.position.answer(answer));
        }
        Ok(())
    }

    fn give(&mut self, answers: Vec<Answer>) {
        for answer in answers {
            self.position.answer(&self.typing.give(answer));
            self.is_held = false;
        }
    }

    fn advance(&mut self, tick: &Tick) {
        self.wait_left = self.wait_left.saturating_sub(tick.elapsed);
        let is_due =
            self.wait_left.is_zero() || !self.typing.is_replaying() || tick.wants_full_speed();
        while is_due
            && !self.is_held
            && self.lockstep.state() == State::Asking
            && let Some(key) = self.typing.next_key()
        {
            self.lockstep.press(key);
        }
        if self.lockstep.state() == State::Asking {
            self.lockstep.run_for(tick.elapsed * 2);
        }
        tick.hurry(|| {
            let runs = self.lockstep.state() == State::Running && !self.is_held;
            if runs && self.lockstep.run_for(Tick::STRIDE) {
                self.is_held = self.lockstep.difference().is_some() && !self.has_differed;
                self.has_differed |= self.is_held;
                self.wait_left = THINKING_TIME;
            }
            runs
        });
    }

    /// How the comparison stands, if the latest event differs.
    fn difference(&self, labels: &[String; 2]) -> Option<String> {
        let difference = self.lockstep.difference()?;
        let [left, right] = labels;
        let detail = match (&difference.emulator, difference.mismatches().first()) {
            (Err(fault), _) => format!(" {right}: {fault}."),
            (_, Some(it)) => format!(
                " {} is {} ({left}) and {} ({right}).",
                it.name, it.port, it.emulator
            ),
            (_, None) => String::new(),
        };
        let (line, fields) = (difference.line(), difference.fields().join(", "));
        Some(format!(
            "Event {}, at line {line}, differs in: {fields}.{detail}",
            self.lockstep.events()
        ))
    }
}

impl Scene for SideBySide {
    fn title(&self) -> String {
        self.title.clone()
    }

    fn input(&mut self, input: Input, viewport: &Viewport) {
        self.complaint.take_if(|_| input.is_deliberate());
        let [(_, left), (_, right)] = self.sets(viewport);
        let game = &mut self.game;
        let done = match input {
            Input::Key(Key::PAUSE) => return game.is_held = !game.is_held,
            Input::Key(Key::NEW_GAME) => return *game = Game::start(&self.fresh, &self.record),
            _ if game.typing.is_replaying() => Ok(()),
            Input::Character(_) | Input::Key(_) => game.type_key(input),
            Input::Press(at) | Input::Move(at) | Input::Release(at) if game.is_asking() => {
                let set = if right.cell_at(at).is_some() {
                    &right
                } else {
                    &left
                };
                let click = game.hand.point(input, set, &game.position);
                click
                    .map(|answers| game.give(answers))
                    .map_err(|why| anyhow!(why))
            }
            _ => Ok(()),
        };
        if let Err(error) = done {
            self.complaint = Some(text::sentence(&error));
        }
    }

    fn cancel(&mut self) -> bool {
        self.game.hand.put_down()
    }

    fn tick(&mut self, tick: &Tick) -> bool {
        self.game.advance(tick);
        if self.game.has_differed && self.first_to_differ.is_none() {
            self.first_to_differ = Some(self.game.lockstep.played().clone());
        }
        let mut has_changed = false;
        for (tube, view) in self.tubes.iter_mut().zip(self.game.lockstep.views()) {
            has_changed |= tube.follow(
                picture_of(view.clone(), tick.host.assets().glyphs()),
                tick.elapsed,
            );
        }
        has_changed
    }

    fn draw(&self, canvas: &mut Canvas, viewport: &Viewport) {
        let (game, sets) = (&self.game, self.sets(viewport));
        for (((label, set), tube), name) in sets.iter().zip(&self.tubes).zip(&self.labels) {
            lettering::centre(
                canvas,
                *label,
                lettering::LARGE * viewport.density,
                name,
                Colour::QUIET,
            );
            set.draw(canvas, tube.picture());
        }
        for (_, set) in &sets {
            if let Some(difference) = game.lockstep.difference() {
                for (cells, colour) in [
                    (difference.undrawn_cells(), UNDRAWN_MARK),
                    (difference.cells(), MARK),
                ] {
                    let cells = cells.into_iter().map(|(row, column)| set.cell(row, column));
                    for cell in cells.filter(|it| set.cell_at(it.centre()).is_some()) {
                        set.frame(canvas, cell, colour);
                    }
                }
            }
            if game.is_asking() && game.lockstep.difference().is_none() {
                marks::draw_reply(canvas, set, &game.position.reply());
            }
            if game.is_asking() {
                marks::draw_hand(canvas, set, viewport, &game.hand, &game.position);
            }
        }
    }

    fn status(&self) -> Status {
        let game = &self.game;
        let mut status = words::invitation(&game.position, &game.hand, game.typing.text());
        if let Some(reply) = words::reply(&game.position.reply()) {
            status.prompt = format!("{reply} {}", status.prompt);
        }
        let instead = match game.lockstep.state() {
            State::Over if game.has_differed || game.position.prompt().is_some() => {
                Some("The game is over.")
            }
            State::Over => None,
            _ if game.is_held => Some("The game is held."),
            _ if game.typing.is_replaying() => Some("The record is playing."),
            _ if game.is_asking() => None,
            _ => Some("The emulator is at work."),
        };
        if let Some(prompt) = instead {
            status = Status {
                prompt: prompt.into(),
                ..Status::default()
            };
        }
        let (events, difference) = (game.lockstep.events(), game.difference(&self.labels));
        let tally = match (&difference, game.has_differed) {
            (Some(_), _) => "The two differ.".into(),
            (None, true) => format!("Event {events} agrees, but an earlier one did not."),
            (None, false) => format!("Events compared: {events}, all equal."),
        };
        status.prompt = format!("{tally} {}", status.prompt);
        status.note = self.complaint.clone().or(status.note).or(difference);
        status
    }

    fn controls(&self) -> Vec<Control> {
        vec![
            Control::button(Key::NEW_GAME, "Start again"),
            Control::switch(Key::PAUSE, "Hold", self.game.is_held),
        ]
    }

    fn view_controls(&self, viewport: &Viewport) -> Vec<Control> {
        vec![viewport.look_control(), viewport.zoom_control()]
    }

    fn help(&self) -> &'static str {
        include_str!("help.txt")
    }

    fn screen_text(&self) -> String {
        match &self.game.lockstep.views()[0] {
            View::Text(screen) => text_screen::plain(&screen.0),
            View::Video(_) => String::new(),
        }
    }
}
