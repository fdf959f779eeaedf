//! Draws the status line and the controls, for a host that has no widgets of its own.

use crate::action::Action;
use crate::app::App;
use crate::scene::Control;
use crate::ui::lettering::{self, LARGE, SMALL};
use crate::ui::{Canvas, Colour, Input, Key, Point, Rect, help};

const MARGIN: f32 = 8.0;
const GAP: f32 = 5.0;
const BUTTON: f32 = 24.0;
const ROW: f32 = BUTTON + GAP;
/// Room is kept for a prompt, with its choices, and a note of these lengths, so that the picture
/// does not jump when one appears.
const LONG_PROMPT: usize = 112;
const LONG_NOTE: usize = 250;
const RESERVED_ROWS: usize = 2;

const FACE: Colour = Colour(0x33363B);
const FACE_ON: Colour = Colour(0xD9D6CC);
const KEY_ON: Colour = Colour(0x4A4D52);

/// The whole window: the places above, the picture, and the status line and controls below.
pub struct Frame {
    canvas: Canvas,
    buttons: Vec<Button>,
    /// The picture's part of the canvas.
    area: Rect,
    /// How many lines the help has been scrolled.
    help_scroll: i32,
}

struct Button {
    control: Control,
    rect: Rect,
    is_choice: bool,
}

/// Lays buttons out like words.
struct Flow {
    at: Point,
    width: f32,
    buttons: Vec<Button>,
}

impl Flow {
    fn new(width: f32) -> Self {
        Self {
            at: Point::new(MARGIN, GAP),
            width,
            buttons: Vec::new(),
        }
    }

    fn add(&mut self, controls: impl IntoIterator<Item = Control>, is_choice: bool) {
        for control in controls {
            let width = button_width(&control);
            if self.at.x > MARGIN && self.at.x + width > self.width - MARGIN {
                self.new_row();
            }
            let rect = Rect::new(self.at.x, self.at.y, width, BUTTON);
            self.at.x += width + GAP;
            self.buttons.push(Button {
                control,
                rect,
                is_choice,
            });
        }
    }

    fn new_row(&mut self) {
        self.at = Point::new(MARGIN, self.at.y + ROW);
    }

    /// Moves to where these controls would end at the right edge, if there is room.
    fn align_right(&mut self, controls: &[Control]) {
        let wanted: f32 = controls
            .iter()
            .map(|control| button_width(control) + GAP)
            .sum();
        self.at.x = self.at.x.max(self.width - MARGIN + GAP - wanted);
    }
}

fn button_width(control: &Control) -> f32 {
    lettering::width(&format!(" {} {}", control.label, key_name(control)), SMALL)
}

fn key_name(control: &Control) -> String {
    control.key.map_or(String::new(), |key| format!("{key} "))
}

/// How the status line is set, in a window of some width.
struct Type {
    prompt_size: f32,
    prompt_columns: usize,
    note_columns: usize,
}

impl Type {
    fn for_width(width: f32) -> Self {
        let columns = |size| lettering::columns(width - 2.0 * MARGIN, size).max(1);
        let prompt_size = if columns(LARGE) >= LONG_PROMPT {
            LARGE
        } else {
            SMALL
        };
        Self {
            prompt_size,
            prompt_columns: columns(prompt_size),
            note_columns: columns(SMALL),
        }
    }

    fn reserved_height(&self) -> f32 {
        let more_lines = LONG_PROMPT.div_ceil(self.prompt_columns) - 1;
        let lines = more_lines + LONG_NOTE.div_ceil(self.note_columns);
        GAP + ROW + lines as f32 * SMALL + GAP
    }
}

impl Default for Frame {
    fn default() -> Self {
        Self {
            canvas: Canvas::new(1, 1),
            buttons: Vec::new(),
            area: Rect::default(),
            help_scroll: 0,
        }
    }
}

impl Frame {
    /// How much of a window of this width the bars above and below the picture usually take.
    pub fn bars_height(width: u32) -> u32 {
        let status = Type::for_width(width as f32).reserved_height();
        (GAP + ROW + status + RESERVED_ROWS as f32 * ROW) as u32
    }

    /// The pixels that were last drawn.
    pub fn canvas(&self) -> &Canvas {
        &self.canvas
    }

    /// Passes input on to the app, or the action of a control that is clicked.
    pub fn input(&mut self, app: &mut App, input: Input) {
        self.help_scroll += input.lines_scrolled().unwrap_or(0);
        let Input::Press(point) = input else {
            return app.input(input);
        };
        let is_hit = |button: &&Button| button.rect.inset(-GAP / 2.0).contains(point);
        match self.buttons.iter().find(is_hit) {
            Some(button) => app.act(button.control.action),
            None if self.area.contains(point) => app.input(input),
            None => {}
        }
    }

    /// Draws everything, for a window of this width and height.
    pub fn draw(&mut self, app: &mut App, size: (u32, u32)) {
        if self.canvas.size() != size {
            self.canvas = Canvas::new(size.0, size.1);
            // The controls depend on the picture's size, which depends on them: begin with a guess.
            let height = size.1.saturating_sub(Self::bars_height(size.0));
            app.resize(Rect::new(0.0, 0.0, size.0 as f32, height as f32), 1.0);
        }
        let window = self.canvas.bounds();
        let top = Self::top_bar(app, window.width);
        let (mut bottom, lines) = Self::bottom_bar(app, window.width);
        let (top_bar, rest) = window.split_top(top.at.y);
        let (area, bottom_bar) = rest.split_top(rest.height - bottom.at.y);

        self.area = area;
        app.resize(area, 1.0);
        if let Some(page) = app.help() {
            self.help_scroll = help::draw(&page, &mut self.canvas, area, self.help_scroll);
        } else {
            self.help_scroll = 0;
            app.draw(&mut self.canvas);
        }
        self.canvas.fill(top_bar, Colour::PANEL);
        self.canvas.fill(bottom_bar, Colour::PANEL);
        for Line(y, size, text, colour) in lines {
            let at = Point::new(MARGIN, bottom_bar.y + y);
            lettering::write(&mut self.canvas, at, size, &text, colour);
        }
        for button in &mut bottom.buttons {
            button.rect.y += bottom_bar.y;
        }
        self.buttons = top.buttons.into_iter().chain(bottom.buttons).collect();
        for button in &self.buttons {
            button.draw(&mut self.canvas);
        }
    }

    fn top_bar(app: &App, width: f32) -> Flow {
        let mut flow = Flow::new(width);
        flow.add(app.places(), false);
        let right = [app.help_control()];
        flow.align_right(&right);
        flow.add(right, false);
        flow.new_row();
        flow
    }

    fn bottom_bar(app: &App, width: f32) -> (Flow, Vec<Line>) {
        let (status, setting) = (app.status(), Type::for_width(width));
        let (mut flow, mut lines) = (Flow::new(width), Vec::new());
        let size = setting.prompt_size;
        flow.at.y -= size;
        for text in lettering::wrap(&status.prompt, setting.prompt_columns) {
            flow.at = Point::new(
                2.0 * MARGIN + lettering::width(&text, size),
                flow.at.y + size,
            );
            lines.push(Line(
                flow.at.y + (BUTTON - size) / 2.0,
                size,
                text,
                Colour::PLAIN,
            ));
        }
        flow.add(status.choices, true);
        flow.new_row();
        let notices = Vec::from_iter(status.notices.iter().map(|notice| app.sentence(notice)));
        for text in lettering::wrap(&notices.join(" "), setting.note_columns) {
            lines.push(Line(flow.at.y - 2.0, SMALL, text, Colour::GOLD));
            flow.at.y += SMALL;
        }

        let first_row = (flow.at.y + GAP).max(setting.reserved_height());
        flow.at.y = first_row;
        flow.add(app.controls(), false);
        flow.new_row();
        flow.add(app.view_controls(), false);
        let quit = [Control {
            key: Some(Key::Escape),
            ..Control::button(Action::Quit)
        }];
        flow.align_right(&quit);
        flow.add(quit, false);
        flow.new_row();
        (flow, lines)
    }
}

/// A line of the status: how far down its bar, and its size.
struct Line(f32, f32, String, Colour);

impl Button {
    fn is_on(&self) -> bool {
        self.control.on == Some(true)
    }

    fn draw(&self, canvas: &mut Canvas) {
        let (face, label, key) = match (self.is_choice, self.is_on()) {
            (true, _) => (Colour::GOLD, Colour::BLACK, KEY_ON),
            (_, true) => (FACE_ON, Colour::BLACK, KEY_ON),
            _ => (FACE, Colour::WHITE, Colour::QUIET),
        };
        canvas.fill_rounded(self.rect, GAP, face);
        let at = self.rect.corner().offset(0.0, (BUTTON - SMALL) / 2.0);
        let at = lettering::write(
            canvas,
            at,
            SMALL,
            &format!(" {} ", self.control.label),
            label,
        );
        lettering::write(canvas, at, SMALL, &key_name(&self.control), key);
    }
}
