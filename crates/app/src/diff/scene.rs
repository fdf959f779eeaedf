//! The port and the emulator side by side, fed the same answers.

use std::cmp;
use std::rc::Rc;

use anyhow::Result;
use draughts_harness::diff::{self, Lockstep};
use draughts_harness::text_screen;
use draughts_harness::{ChangedListing, Record, View};
use draughts_port::Answer;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::game::Game;
use crate::action::{Action, Place};
use crate::document::Document;
use crate::host::Host;
use crate::key_map::Binding::{self, Does};
use crate::key_map::shared;
use crate::kind::Kind;
use crate::notice::Notice;
use crate::play::{Engines, marks};
use crate::saving::{self, Saver};
use crate::scene::{Control, Scene, Status, Tick};
use crate::ui::television::Television;
use crate::ui::tube::Tube;
use crate::ui::{Canvas, Colour, Input, Key, Rect, Viewport, lettering, picture_of};

#[rustfmt::skip]
const KEYS: &[Binding] = &[
    Does(Key::Control('N'), Action::StartAgain, "Plays the game again from its start"),
    Does(Key::Control('P'), Action::Pause, "Stops both sides"),
    shared::HOLD_TAB, shared::LOOK, shared::ZOOM, shared::CANCEL,
];

const MARK: Colour = Colour(0xE0281E);
const UNDRAWN_MARK: Colour = Colour(0x1E78E6);

/// One game on two engines.
pub struct SideBySide {
    title: String,
    /// What to call the two sides.
    labels: [String; 2],
    fresh: Lockstep,
    /// The game that plays by itself at the start.
    record: Record,
    saving: Saving,
    game: Game,
    tubes: [Tube; 2],
    first_to_differ: Option<Record>,
}

/// Where the moves that are made here go.
enum Saving {
    /// Into the 1980s game in play, which this is.
    ByPlay,
    /// Into a new record, which names the changed listing if there is one.
    Own(Rc<dyn Host>, Box<Saver>, Option<ChangedListing>),
    Nowhere,
}

#[derive(Serialize, Deserialize)]
struct State {
    paused_at: Option<usize>,
}

impl SideBySide {
    /// Plays a record on a lockstep that is at its start. `firmware` names the emulator's.
    pub fn new(firmware: &str, labels: [String; 2], lockstep: Lockstep, record: Record) -> Self {
        Self {
            title: format!("Draughts diff ({} edition, {firmware})", record.edition),
            labels,
            game: Game::start(&lockstep, &record),
            fresh: lockstep,
            record,
            saving: Saving::Nowhere,
            tubes: Default::default(),
            first_to_differ: None,
        }
    }

    /// Saves the moves that are made here as a new game. The record that was given is left alone.
    #[must_use]
    pub fn saving(mut self, host: &Rc<dyn Host>, listing: Option<ChangedListing>) -> Self {
        let mut saver = Saver::new(Kind::Record);
        saver.next_game(host.store());
        self.saving = Saving::Own(Rc::clone(host), saver.into(), listing);
        self
    }

    /// The game in play, on the port and on the listing that it is played on.
    pub(crate) fn following(host: &dyn Host, engines: &Engines, record: &Record) -> Result<Self> {
        let computer = host.computer()?.without_waiting()?;
        let firmware = computer.firmware.to_string();
        let emulator = Engines::Emulator(computer.clone(), engines.listing().cloned());
        let listing = emulator.load(host.assets(), record.edition)?;
        let mut plan = super::editions::plan(host.assets(), &computer)?;
        plan.listing = listing.map(|listing| (Default::default(), listing));
        let lockstep = plan.start(record);
        let labels = ["Port".into(), format!("Emulator: {firmware}")];
        let mut scene = Self::new(&firmware, labels, lockstep, record.clone());
        (scene.saving, scene.game.is_catching_up) = (Saving::ByPlay, true);
        Ok(scene)
    }

    pub(crate) fn restored(mut self, state: Value) -> Result<Self> {
        self.game.pauses_at = serde_json::from_value::<State>(state)?.paused_at;
        Ok(self)
    }

    pub(crate) fn follows_play(&self) -> bool {
        matches!(self.saving, Saving::ByPlay)
    }

    /// The game, with every answer so far.
    pub(crate) fn record(&self) -> &Record {
        &self.game.given
    }

    fn take(&mut self, answers: Vec<Answer>) {
        if answers.is_empty() {
            return;
        }
        let was_finished = self.game.position.prompt().is_none();
        self.game.take(answers);
        match &mut self.saving {
            Saving::ByPlay => self.record = self.game.given.clone(),
            Saving::Own(host, saver, listing) => {
                if was_finished && listing.is_none() {
                    saver.make_final();
                }
                let mut record = self.game.given.clone();
                record.listing = listing.clone();
                saver.save(host.store(), record.to_string().into());
            }
            Saving::Nowhere => {}
        }
    }

    /// Whether any game has differed.
    pub fn has_differed(&self) -> bool {
        self.first_to_differ.is_some()
    }

    /// The first game that differed, or else the whole of the last.
    pub fn game_to_judge(&self) -> &Record {
        // Leaving early must not pass a record whose end has not been compared.
        let played = self.game.lockstep.played();
        let longer = cmp::max_by_key(&self.record, played, |record| record.answers.len());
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
        let has_ended = self.game.position.prompt().is_none();
        let zoom = (viewport.is_zoomed() && has_a_board).then(|| marks::zoom(has_ended));
        let label_height = 1.75 * viewport.text_size();
        <[Rect; 2]>::from(halves).map(|half| {
            let tallest = half.width * if zoom.is_some() { 1.0 } else { 0.78 } + label_height;
            let half = Rect::around(half.centre(), half.width, half.height.min(tallest));
            let (label, rest) = half.split_top(label_height);
            (label, Television::new(rest, viewport.look, zoom.as_ref()))
        })
    }
}

impl Scene for SideBySide {
    fn place(&self) -> Place {
        Place::SideBySide
    }

    fn title(&self) -> String {
        self.title.clone()
    }

    fn keys(&self) -> Vec<Binding> {
        KEYS.into()
    }

    fn act(&mut self, action: Action) -> Result<(), Notice> {
        let game = &mut self.game;
        match action {
            Action::Pause => game.is_paused = !game.is_paused,
            Action::StartAgain => {
                *game = Game::start(&self.fresh, &self.record);
                if let Saving::Own(host, saver, _) = &mut self.saving {
                    saver.next_game(host.store());
                }
            }
            Action::Answer(is_yes) if game.is_asking() => {
                let answers = game.entry.choose(is_yes, &game.position);
                self.take(answers);
            }
            _ => {}
        }
        Ok(())
    }

    fn input(&mut self, input: Input, viewport: &Viewport) -> Result<(), Notice> {
        let [(_, left), (_, right)] = self.sets(viewport);
        let game = &mut self.game;
        let answers = match input {
            _ if game.entry.is_replaying() || game.lockstep.state() == diff::State::Over => {
                Vec::new()
            }
            Input::Character(_) | Input::Key(_) => {
                game.is_paused = false;
                game.entry.key(input)?
            }
            Input::Press(at) | Input::Move(at) | Input::Release(at) if game.is_asking() => {
                let set = right.cell_at(at).map_or(&left, |_| &right);
                game.entry.point(input, set, &game.position)?
            }
            _ => Vec::new(),
        };
        self.take(answers);
        Ok(())
    }

    fn cancel(&mut self) -> bool {
        self.game.entry.put_down() || self.game.entry.rub_out()
    }

    fn tick(&mut self, tick: &Tick) -> Result<bool, Notice> {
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
        Ok(has_changed)
    }

    fn draw(&self, canvas: &mut Canvas, viewport: &Viewport) {
        let (game, sets) = (&self.game, self.sets(viewport));
        for (((label, set), tube), name) in sets.iter().zip(&self.tubes).zip(&self.labels) {
            lettering::centre(
                canvas,
                *label,
                1.25 * viewport.text_size(),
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
                    for cell in cells.filter(|cell| set.cell_at(cell.centre()).is_some()) {
                        set.frame(canvas, cell, colour);
                    }
                }
            }
            if game.is_asking() && game.lockstep.difference().is_none() {
                marks::draw_reply(canvas, set, game.position.reply());
            }
            if game.is_asking() {
                game.entry.draw(canvas, set, viewport, &game.position);
            }
        }
    }

    fn status(&self) -> Status {
        let game = &self.game;
        let is_cut_short = game.has_differed || game.position.prompt().is_some();
        let mut status = match game.lockstep.state() {
            diff::State::Over if is_cut_short => Status::saying("The game is over."),
            diff::State::Over => game.entry.status(&game.position),
            _ if game.is_paused => Status::saying("The game is paused."),
            _ if game.entry.is_replaying() => Status::saying("The record is playing."),
            _ if game.is_asking() => game.entry.status(&game.position),
            _ => Status::saying("The emulator is working."),
        };
        let (events, difference) = (
            game.lockstep.events(),
            super::verdict::difference(&game.lockstep, &self.labels),
        );
        let tally = match (&difference, game.has_differed) {
            (Some(_), _) => "The two differ.".into(),
            (None, true) => format!("Event {events} agrees, but an earlier one did not."),
            (None, false) => format!("Events compared: {events}, all equal."),
        };
        status.prompt = format!("{tally} {}", status.prompt);
        status.notices.extend(difference.map(Notice::warning));
        if let Saving::Own(_, saver, _) = &self.saving {
            status.notices.extend(saver.notices());
        }
        status
    }

    fn controls(&self) -> Vec<Control> {
        vec![
            Control::button(Action::StartAgain),
            Control::switch(Action::Pause, self.game.is_paused),
        ]
    }

    fn view_controls(&self, viewport: &Viewport) -> Vec<Control> {
        vec![Control::look(viewport), Control::zoom(viewport)]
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

    fn document(&self) -> Option<Document> {
        let record = self.game.given.to_string();
        Some(Document::new(
            saving::file_name(Kind::Record),
            Kind::Record,
            record,
        ))
    }

    fn state(&self) -> Value {
        json!(State {
            paused_at: (self.game.is_paused).then(|| self.game.lockstep.events()),
        })
    }

    fn close(&mut self) -> Result<Option<Notice>, Notice> {
        let Saving::Own(host, saver, _) = &mut self.saving else {
            return Ok(None);
        };
        let written = saver.close(host.store())?;
        Ok(written.as_deref().map(saving::note_of_record))
    }
}
