//! The Inside panel: a program's listing and variables, beside its picture.

mod cells;
mod facts;
mod listing;
mod panel;
mod sheet;

use std::cell::Cell;
use std::time::Duration;

use draughts_harness::driver::Driver;
use zx81::tape::Lines;

pub(crate) use facts::{Fact, is_array, variables};

use crate::action::Action;
use crate::scene::{Control, Tick};
use crate::ui::{Canvas, Input, Key, Point, Rect, Viewport};

/// The lines that PageUp and PageDown scroll by, which the smallest panel still shows.
const PAGE: i32 = 6;

/// What the panel shows.
#[derive(Default)]
pub(crate) struct Contents<'a> {
    /// The stored lines.
    pub(crate) program: &'a [u8],
    /// The line that the emulator is at.
    pub(crate) current: Option<u16>,
    /// Whether that line is running, and not waiting for the user.
    pub(crate) is_running: bool,
    /// Why the computer made its last move, and the line that decided it.
    pub(crate) reason: Option<Fact>,
    pub(crate) deciding: Option<u16>,
    /// The lines that had a part in that move, or in the player's before it.
    pub(crate) involved: Vec<u16>,
    pub(crate) facts: Vec<Fact>,
    /// The 1980s game's A(100).
    pub(crate) cells: Option<Vec<f64>>,
    /// Subscripts of it: the computer's last move, and the cell that it is looking at.
    pub(crate) moved: Vec<usize>,
    pub(crate) scanned: Option<usize>,
}

impl<'a> Contents<'a> {
    /// The listing of any program on the emulator.
    pub(crate) fn of(driver: &'a Driver, is_waiting: bool) -> Self {
        // A direct command has a number that no line has.
        let mut numbers = Lines::of(driver.program()).map(|line| line.number());
        Self {
            program: driver.program(),
            current: numbers.find(|&number| number == driver.line()),
            is_running: !is_waiting,
            ..Self::default()
        }
    }

    /// What there is to tell while a tape loads, when memory holds only part of a program.
    pub(crate) fn while_loading(driver: &Driver) -> Option<Self> {
        let percent = driver.machine().percent_loaded()?;
        let progress = Fact {
            heading: "Loading from tape".into(),
            text: format!("{percent}% has been read. The listing will appear when it is whole."),
        };
        Some(Self {
            facts: vec![progress],
            ..Self::default()
        })
    }

    /// The paragraphs as text, for screen readers.
    pub(crate) fn text(&self) -> String {
        let line = self.current.map(|line| format!("At line {line}."));
        let facts = self.reason.iter().chain(&self.facts);
        let facts = facts.map(|fact| format!("{}\n{}", fact.heading, fact.text));
        Vec::from_iter(line.into_iter().chain(facts)).join("\n")
    }
}

#[derive(Default)]
pub(crate) struct Inside {
    is_open: bool,
    is_paused: bool,
    /// Whether the program is on its way to the next line, although it is paused.
    is_stepping: bool,
    has_stepped: bool,
    /// How many lines the user has scrolled. Only drawing knows where the panel ends, so drawing
    /// keeps this within range.
    scrolled: Cell<i32>,
    dragged_from: Option<Point>,
}

impl Inside {
    pub(crate) fn new(is_open: bool) -> Self {
        Self {
            is_open,
            ..Self::default()
        }
    }

    pub(crate) fn is_open(&self) -> bool {
        self.is_open
    }

    pub(crate) fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// Says whether it was open.
    pub(crate) fn close(&mut self) -> bool {
        std::mem::take(self).is_open
    }

    /// Ends any pause.
    pub(crate) fn carry_on(&mut self) {
        self.is_paused = false;
        self.scrolled.set(0);
    }

    /// Does an action, if it is the panel's. Only a program on the emulator can be paused.
    pub(crate) fn act(&mut self, action: Action, can_pause: bool) {
        match action {
            Action::Inside => self.is_open = !self.close(),
            Action::Pause | Action::Step if self.is_open && can_pause => {
                self.is_paused = !self.is_paused || action == Action::Step;
                self.is_stepping = true;
            }
            _ => {}
        }
    }

    /// Says whether the input was for the panel.
    pub(crate) fn input(&mut self, input: Input, panel: Option<Rect>, viewport: &Viewport) -> bool {
        let is_over = |point| panel.is_some_and(|panel| panel.contains(point));
        match (input, self.dragged_from) {
            _ if !self.is_open => return false,
            (Input::Key(Key::PageUp), _) => *self.scrolled.get_mut() -= PAGE,
            (Input::Key(Key::PageDown), _) => *self.scrolled.get_mut() += PAGE,
            (Input::Wheel(at, lines), _) if is_over(at) => *self.scrolled.get_mut() += lines,
            (Input::Press(at), _) if is_over(at) => self.dragged_from = Some(at),
            (Input::Move(at), Some(from)) => {
                let lines = ((from.y - at.y) / viewport.text_size()).trunc();
                *self.scrolled.get_mut() += lines as i32;
                self.dragged_from = Some(from.offset(0.0, -lines * viewport.text_size()));
            }
            (Input::Release(_), Some(_)) => self.dragged_from = None,
            _ => return false,
        }
        true
    }

    /// Passes a tick while paused. `run_to_line` says whether a line began within the time given.
    ///
    /// A machine that waits for the user runs on, so that typing shows, up to its next line.
    pub(crate) fn step<E>(
        &mut self,
        tick: &Tick,
        is_waiting: bool,
        mut run_to_line: impl FnMut(Duration) -> Result<bool, E>,
    ) -> Result<(), E> {
        if is_waiting {
            self.is_stepping = !run_to_line(tick.elapsed)?;
        } else if self.is_stepping {
            self.has_stepped = true;
            tick.try_at_full_speed(|| {
                self.is_stepping = !run_to_line(Tick::STRIDE)?;
                Ok(self.is_stepping)
            })?;
        }
        Ok(())
    }

    /// Whether the program has moved on in this tick, so that the panel must follow it.
    pub(crate) fn has_moved(&mut self, was_waiting: bool) -> bool {
        let has_moved = std::mem::take(&mut self.has_stepped) || !(was_waiting || self.is_paused);
        if has_moved {
            self.scrolled.set(0);
        }
        has_moved && self.is_open
    }

    pub(crate) fn controls(&self, can_pause: bool) -> Vec<Control> {
        let mut controls = vec![Control::switch(Action::Inside, self.is_open)];
        if self.is_open && can_pause {
            controls.push(Control::switch(Action::Pause, self.is_paused));
            controls.push(Control::button(Action::Step));
        }
        controls
    }

    pub(crate) fn draw(
        &self,
        canvas: &mut Canvas,
        panel: Rect,
        viewport: &Viewport,
        contents: &Contents,
    ) {
        let scrolled = panel::draw(canvas, panel, viewport, contents, self.scrolled.get());
        self.scrolled.set(scrolled);
    }
}
