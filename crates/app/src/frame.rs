//! Draws the status line and the controls, for a host that has no widgets of its own.

use crate::action::Action;
use crate::app::App;
use crate::scene::Control;
use crate::ui::lettering::{self, LARGE, SMALL};
use crate::ui::{Canvas, Colour, Input, Key, Point, Rect, help};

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

/// The sizes of things in a window of some width and height, in pixels.
#[derive(Clone, Copy)]
struct Measures {
    width: f32,
    /// How many times their usual size they all are.
    growth: f32,
    margin: f32,
    gap: f32,
    button: f32,
    text: f32,
    prompt: f32,
}

impl Measures {
    fn new(width: f32, height: f32) -> Self {
        let growth = lettering::growth(width, height);
        let mut measures = Self {
            width,
            growth,
            margin: 8.0 * growth,
            gap: (5.0 * growth).round(),
            button: 24.0 * growth,
            text: SMALL * growth,
            prompt: LARGE * growth,
        };
        if measures.columns(measures.prompt) < LONG_PROMPT {
            measures.prompt = measures.text;
        }
        measures
    }

    fn row(self) -> f32 {
        self.button + self.gap
    }

    /// How many characters of this size fit across the window.
    fn columns(self, size: f32) -> usize {
        lettering::columns(self.width - 2.0 * self.margin, size).max(1)
    }

    fn button_width(self, control: &Control) -> f32 {
        lettering::width(
            &format!(" {} {}", control.label, key_name(control)),
            self.text,
        )
    }

    fn status_height(self) -> f32 {
        let more_lines = LONG_PROMPT.div_ceil(self.columns(self.prompt)) - 1;
        let lines = more_lines + LONG_NOTE.div_ceil(self.columns(self.text));
        2.0 * self.gap + self.row() + lines as f32 * self.text
    }

    fn bars_height(self) -> f32 {
        self.gap + self.status_height() + (1 + RESERVED_ROWS) as f32 * self.row()
    }
}

/// Lays buttons out like words.
struct Flow {
    at: Point,
    measures: Measures,
    buttons: Vec<Button>,
}

impl Flow {
    fn new(measures: Measures) -> Self {
        Self {
            at: Point::new(measures.margin, measures.gap),
            measures,
            buttons: Vec::new(),
        }
    }

    fn add(&mut self, controls: impl IntoIterator<Item = Control>, is_choice: bool) {
        let measures = self.measures;
        for control in controls {
            let width = measures.button_width(&control);
            if self.at.x > measures.margin && self.at.x + width > measures.width - measures.margin {
                self.new_row();
            }
            let rect = Rect::new(self.at.x, self.at.y, width, measures.button);
            self.at.x += width + measures.gap;
            self.buttons.push(Button {
                control,
                rect,
                is_choice,
            });
        }
    }

    /// Adds a control at the right edge, or on a new row if there is no room.
    fn add_last(&mut self, control: Control) {
        let measures = self.measures;
        let left = measures.width - measures.margin - measures.button_width(&control);
        self.at.x = self.at.x.max(left.floor());
        self.add([control], false);
        self.new_row();
    }

    fn new_row(&mut self) {
        self.at = Point::new(self.measures.margin, self.at.y + self.measures.row());
    }
}

fn key_name(control: &Control) -> String {
    control.key.map_or(String::new(), |key| format!("{key} "))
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
        Measures::new(width as f32, f32::INFINITY).bars_height() as u32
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
        // The gap between two buttons belongs to the nearer.
        let is_hit =
            |button: &&Button| button.rect.inset(-0.1 * button.rect.height).contains(point);
        match self.buttons.iter().find(is_hit) {
            Some(button) => app.act(button.control.action),
            None if self.area.contains(point) => app.input(input),
            None => {}
        }
    }

    /// Draws everything, for a window of this width and height.
    pub fn draw(&mut self, app: &mut App, size: (u32, u32)) {
        let measures = Measures::new(size.0 as f32, size.1 as f32);
        if self.canvas.size() != size {
            self.canvas = Canvas::new(size.0, size.1);
            // The controls depend on the picture's size, which depends on them: begin with a guess.
            let height = size.1 as f32 - measures.bars_height();
            app.resize(Rect::new(0.0, 0.0, measures.width, height), measures.growth);
        }
        let window = self.canvas.bounds();
        let top = Self::top_bar(app, measures);
        let (mut bottom, lines) = Self::bottom_bar(app, measures);
        let (top_bar, rest) = window.split_top(top.at.y);
        let (area, bottom_bar) = rest.split_top(rest.height - bottom.at.y);

        self.area = area;
        app.resize(area, measures.growth);
        if let Some(page) = app.help() {
            self.help_scroll = help::draw(
                &page,
                &mut self.canvas,
                area,
                measures.growth,
                self.help_scroll,
            );
        } else {
            self.help_scroll = 0;
            app.draw(&mut self.canvas);
        }
        self.canvas.fill(top_bar, Colour::PANEL);
        self.canvas.fill(bottom_bar, Colour::PANEL);
        for Line(y, size, text, colour) in lines {
            let at = Point::new(measures.margin, bottom_bar.y + y);
            lettering::write(&mut self.canvas, at, size, &text, colour);
        }
        for button in &mut bottom.buttons {
            button.rect.y += bottom_bar.y;
        }
        self.buttons = top.buttons.into_iter().chain(bottom.buttons).collect();
        for button in &self.buttons {
            button.draw(&mut self.canvas, measures);
        }
    }

    fn top_bar(app: &App, measures: Measures) -> Flow {
        let mut flow = Flow::new(measures);
        flow.add(app.places(), false);
        flow.add_last(app.help_control());
        flow
    }

    fn bottom_bar(app: &App, measures: Measures) -> (Flow, Vec<Line>) {
        let (status, size) = (app.status(), measures.prompt);
        let (mut flow, mut lines) = (Flow::new(measures), Vec::new());
        flow.at.y -= size;
        for text in lettering::wrap(&status.prompt, measures.columns(size)) {
            flow.at.x = 2.0 * measures.margin + lettering::width(&text, size);
            flow.at.y += size;
            let y = flow.at.y + (measures.button - size) / 2.0;
            lines.push(Line(y, size, text, Colour::PLAIN));
        }
        flow.add(status.choices, true);
        flow.new_row();
        let notices = Vec::from_iter(status.notices.iter().map(|notice| app.sentence(notice)));
        for text in lettering::wrap(&notices.join(" "), measures.columns(measures.text)) {
            lines.push(Line(flow.at.y - 2.0, measures.text, text, Colour::GOLD));
            flow.at.y += measures.text;
        }

        flow.at.y = (flow.at.y + measures.gap).max(measures.status_height());
        flow.add(app.controls(), false);
        flow.new_row();
        flow.add(app.view_controls(), false);
        flow.add_last(Control {
            key: Some(Key::Escape),
            ..Control::button(Action::Quit)
        });
        (flow, lines)
    }
}

/// A line of the status: how far down its bar, and its size.
struct Line(f32, f32, String, Colour);

impl Button {
    fn draw(&self, canvas: &mut Canvas, measures: Measures) {
        let (face, label, key) = match (self.is_choice, self.control.on) {
            (true, _) => (Colour::GOLD, Colour::BLACK, KEY_ON),
            (_, Some(true)) => (FACE_ON, Colour::BLACK, KEY_ON),
            _ => (FACE, Colour::WHITE, Colour::QUIET),
        };
        canvas.fill_rounded(self.rect, measures.gap, face);
        let size = measures.text;
        let at = self
            .rect
            .corner()
            .offset(0.0, (measures.button - size) / 2.0);
        let at = lettering::write(
            canvas,
            at,
            size,
            &format!(" {} ", self.control.label),
            label,
        );
        lettering::write(canvas, at, size, &key_name(&self.control), key);
    }
}
