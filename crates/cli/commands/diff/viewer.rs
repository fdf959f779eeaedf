//! `diff --window`: the port and the emulator side by side, fed the same keys.

use std::cell::RefCell;
use std::cmp;
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::Result;
use draughts_harness::basic::character_code;
use draughts_harness::diff::Difference;
use draughts_harness::driver::{EmulatorEngine, LoadedListing};
use draughts_harness::{
    Draft, Engine, Event, EventKind, Fault, Keystroke, PortEngine, Record, View,
};
use zx81::Picture;

use super::setup::Setup;
use crate::screenshot;
use crate::window::{
    Canvas, Colour, Footer, HelpLine, Input, Key, Notice, Point, Scene, Size, Tick, Window,
    WindowArgs,
};

const SIZE: Size = Size::new(2 * Size::TELEVISION.width, Size::TELEVISION.height);
const MARK: Colour = Colour(0xE0281E);
const UNDRAWN_MARK: Colour = Colour(0x1E78E6);
const LABEL: Colour = Colour(0x8E9398);
const HOLD: Key = Key::Control('P');

/// How long the emulator runs between two looks at the keyboard, and in what steps of its own time.
const BURST: Duration = Duration::from_millis(16);
const STRIDE: Duration = Duration::from_millis(100);
/// How long a record waits before each answer.
const BEAT: Duration = Duration::from_millis(400);

const HELP: &str = "\
# The port and the emulator, side by side
Both get the same keys. At every PAUSE, INPUT and report they are compared:
the screen, the board A(), the scores, SEED and the line. Cells that differ
are framed in red, and squares that differ in A() but have yet to be drawn
in blue. The game is held at the first difference.

The emulator runs at full speed. A record plays by itself, and when it runs
out the keyboard takes over. The verdict is printed when the window closes.

# Keys
Typing, Enter | Answer the question: Y or N, or a square such as F3
Backspace, arrows | Mend the answer
Ctrl-N | Start again
Ctrl-P | Hold the game, or carry on
Esc | Close this page; quit";

/// Shows a game until the window closes. Gives the first that differed, or else the whole of the last.
pub(super) fn show(setup: &Setup, record: Record, args: &WindowArgs) -> Result<Record> {
    let window = Window::open(SIZE, args)?;
    let result = Rc::new(RefCell::new(record.clone()));
    let listing = setup.loaded(record.edition).clone();
    let viewer = Viewer {
        title: format!(
            "Draughts diff ({} edition, {})",
            record.edition, setup.firmware
        ),
        pair: Pair::start(&listing, &record),
        listing,
        record,
        first_to_differ: None,
        result: Rc::clone(&result),
    };
    window.show(Box::new(viewer), None)?;
    Ok(result.borrow().clone())
}

struct Viewer {
    title: String,
    listing: LoadedListing,
    record: Record,
    pair: Pair,
    first_to_differ: Option<Record>,
    result: Rc<RefCell<Record>>,
}

/// One game on both engines.
struct Pair {
    port: PortEngine,
    emulator: EmulatorEngine,
    views: [View; 2],
    state: State,
    /// Keys that wait for an INPUT, and how many of them are a record's.
    backlog: VecDeque<Keystroke>,
    recorded_keys: usize,
    beat_left: Duration,
    draft: Draft,
    played: Record,
    events: usize,
    difference: Option<Difference>,
    has_differed: bool,
    held: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Running,
    Asking,
    /// The program has stopped, or the two are no longer at the same place in it.
    Over,
}

impl Pair {
    fn start(listing: &LoadedListing, record: &Record) -> Self {
        let backlog: VecDeque<_> = record.answers.iter().flat_map(Keystroke::spell).collect();
        Self {
            port: PortEngine::new(record.edition, record.seed),
            emulator: listing.start(record.seed),
            views: [(); 2].map(|()| View::Text(Box::default())),
            state: State::Running,
            recorded_keys: backlog.len(),
            backlog,
            beat_left: Duration::ZERO,
            draft: Draft::default(),
            played: Record::new(record.edition, record.seed),
            events: 0,
            difference: None,
            has_differed: false,
            held: false,
        }
    }

    fn type_key(&mut self, key: Keystroke) {
        if self.recorded_keys == 0 {
            self.backlog.push_back(key);
            self.held = false;
        }
    }

    fn advance(&mut self, tick: Tick) {
        if self.state == State::Asking && !self.held {
            self.beat_left = self.beat_left.saturating_sub(tick.elapsed);
            if self.beat_left.is_zero() || self.recorded_keys == 0 || tick.full_speed {
                self.feed();
            }
        }
        if self.state == State::Asking {
            // Nothing but the typing can happen at an INPUT.
            let _ = self.emulator.run_for(tick.elapsed * 4);
            self.views = [self.port.view(), self.emulator.view()];
        }
        let start = Instant::now();
        while self.state == State::Running && !self.held && start.elapsed() < BURST {
            if let Some(found) = self.emulator.run_for(STRIDE).transpose() {
                self.compare(found);
            }
        }
    }

    fn feed(&mut self) {
        while self.state == State::Asking
            && let Some(key) = self.backlog.pop_front()
        {
            self.recorded_keys = self.recorded_keys.saturating_sub(1);
            if self.draft.allows(key)
                && let Ok(finished) = self.draft.press(key)
            {
                self.port.press(key);
                self.emulator.press(key);
                if let Some(answer) = finished {
                    self.played.answers.push(answer);
                    self.state = State::Running;
                }
            }
        }
    }

    fn compare(&mut self, found: Result<Event, Fault>) {
        let Ok(expected) = self.port.next_event() else {
            self.state = State::Over;
            return;
        };
        self.events += 1;
        self.difference = Difference::between(self.events, &expected, &found);
        self.held = self.difference.is_some() && !self.has_differed;
        self.has_differed |= self.held;
        self.beat_left = BEAT;
        self.state = match &found {
            Ok(found) if found.kind != expected.kind => State::Over,
            Ok(found) if found.kind == EventKind::Pause => State::Running,
            Ok(found) if found.kind == EventKind::Input => State::Asking,
            _ => State::Over,
        };
        let emulator = match found {
            // The television has yet to be sent a picture, and a pause may end before it has one.
            Ok(found) if found.kind == EventKind::Pause => View::Text(Box::new(found.screen)),
            _ => {
                let _ = self.emulator.run_for(STRIDE);
                self.emulator.view()
            }
        };
        self.views = [self.port.view(), emulator];
    }

    fn notice(&self) -> Notice {
        let next = match self.state {
            State::Over => "Ctrl-N starts again.",
            _ if self.held => "Ctrl-P carries on.",
            _ if self.recorded_keys > 0 => "The record is playing.",
            State::Asking => "Type an answer and press Enter.",
            State::Running => "The emulator is at work.",
        };
        let Some(difference) = &self.difference else {
            return Notice::Hint(match self.has_differed {
                true => format!(
                    "Event {} agrees, but an earlier one did not. {next}",
                    self.events
                ),
                false => format!("Events compared: {}, all equal. {next}", self.events),
            });
        };
        let detail = match (&difference.emulator, difference.mismatches().first()) {
            (Err(fault), _) => format!("On the emulator, {fault}. "),
            (_, Some(it)) => {
                format!(
                    "{} is {} in the port and {} on the emulator. ",
                    it.name, it.port, it.emulator
                )
            }
            (_, None) => String::new(),
        };
        let (line, fields) = (difference.line(), difference.fields().join(", "));
        Notice::Alert(format!(
            "Event {}, at line {line}, differs in: {fields}. {detail}{next}",
            self.events
        ))
    }
}

impl Scene for Viewer {
    fn title(&self) -> String {
        self.title.clone()
    }

    fn size(&self) -> Size {
        SIZE
    }

    fn input(&mut self, input: Input) -> Result<()> {
        let pair = &mut self.pair;
        match input {
            Input::Character(typed) => {
                pair.type_key(Keystroke::Character(typed.to_ascii_uppercase()))
            }
            Input::Key(Key::Enter) => pair.type_key(Keystroke::Enter),
            Input::Key(Key::Backspace) => pair.type_key(Keystroke::Rubout),
            Input::Key(Key::Left) => pair.type_key(Keystroke::Left),
            Input::Key(Key::Right) => pair.type_key(Keystroke::Right),
            Input::Key(HOLD) => pair.held = !pair.held,
            Input::Key(Key::NEW_GAME) => *pair = Pair::start(&self.listing, &self.record),
            _ => {}
        }
        Ok(())
    }

    fn tick(&mut self, tick: Tick) -> Result<bool> {
        let before = (self.pair.views.clone(), self.pair.notice());
        self.pair.advance(tick);
        if self.pair.has_differed && self.first_to_differ.is_none() {
            self.first_to_differ = Some(self.pair.played.clone());
        }
        Ok(before.0 != self.pair.views || before.1 != self.pair.notice())
    }

    fn draw(&self, canvas: &mut Canvas) {
        let marks = self
            .pair
            .difference
            .as_ref()
            .map(|it| [(it.undrawn_cells(), UNDRAWN_MARK), (it.cells(), MARK)]);
        let lefts = [0, Size::TELEVISION.width];
        for ((view, label), left) in self.pair.views.iter().zip(["PORT", "EMULATOR"]).zip(lefts) {
            canvas.picture(Point::new(left, 0), &screenshot::picture(view.clone()));
            let text = Point::new(left + Picture::TEXT_LEFT as i32, Picture::TEXT_TOP as i32);
            for (column, code) in (0..).zip(label.chars().filter_map(character_code)) {
                canvas.glyph(text.offset(8 * column, -16), code, LABEL);
            }
            for (cells, colour) in marks.iter().flatten() {
                for &(row, column) in cells {
                    let cell = text.offset(8 * column as i32, 8 * row as i32);
                    canvas.outline(cell.offset(-1, -1), Size::new(10, 10), *colour);
                }
            }
        }
        canvas.fill(Point::new(lefts[1], 0), Size::new(1, SIZE.height), LABEL);
    }

    fn footer(&self) -> Footer {
        let hold = if self.pair.held { "carry on" } else { "hold" };
        Footer {
            notice: self.pair.notice(),
            keys: vec![(Key::NEW_GAME, "start again"), (HOLD, hold)],
        }
    }

    fn help(&self) -> Vec<HelpLine> {
        HelpLine::page(HELP)
    }

    fn close(&mut self) {
        // Leaving early must not pass a record whose end has not been compared.
        let longer = cmp::max_by_key(&self.record, &self.pair.played, |it| it.answers.len());
        let game = self.first_to_differ.as_ref().unwrap_or(longer);
        self.result.replace(game.clone());
    }
}
