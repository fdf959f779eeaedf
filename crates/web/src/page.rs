//! The app in a web page. The scripts in site/ give it events, and show what it gives back.

use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use anyhow::Context;
use draughts_app::diff::check::Plan;
use draughts_app::opening::Kind;
use draughts_app::play::{self, Engines};
use draughts_app::ui::{Canvas, Input, Key, Point, Rect};
use draughts_app::{App, Host, Start, link};
use serde::Serialize;
use wasm_bindgen::prelude::wasm_bindgen;
use wasm_bindgen::{Clamped, JsError};

use crate::bookmark::Bookmark;
use crate::browser::Browser;
use crate::host::Tab;
use crate::store::{GAMES, Given, Unread};
use crate::view::{self, View};
use crate::{keys, thrown};

/// Whether a key is the app's, and not the browser's.
#[wasm_bindgen]
pub fn is_our_key(name: &str) -> bool {
    keys::input_named(name).is_some()
}

/// Whether a file of this name is a ROM image.
#[wasm_bindgen]
pub fn is_rom(name: &str) -> bool {
    Kind::named(Path::new(name)) == Some(Kind::Rom)
}

/// The app, and what it needs of one tab.
#[wasm_bindgen]
pub struct Page {
    pub(crate) tab: Rc<Tab>,
    pub(crate) app: App,
    canvas: Canvas,
    /// Where the glass was, if the last painting followed a tick and could have been of that alone.
    glass: Option<Rect>,
    /// The keys that are physically down, each with the code of its place on the keyboard.
    held: Vec<(String, Input)>,
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("plain data is JSON")
}

#[wasm_bindgen]
impl Page {
    /// Opens on the visitor's unfinished 1980s game, or on a new one.
    #[wasm_bindgen(constructor)]
    pub fn new(browser: Browser) -> Result<Self, JsError> {
        let tab = Rc::new(Tab::new(browser));
        let host: Rc<dyn Host> = tab.clone();
        let session = play::Session::begin(&host, Engines::Port, None, None, None);
        let session = session.map_err(thrown)?;
        let mut app = App::new(&host, Start::Play(session.into()));
        app.input(Input::Key(Key::RESUME));
        app.scenes().resume_the_others();
        Ok(Self {
            tab,
            app,
            canvas: Canvas::new(1, 1),
            glass: None,
            held: Vec::new(),
        })
    }

    /// Takes the canvas's size in the display's pixels, and how many of those a CSS pixel has.
    pub fn resize(&mut self, width: u32, height: u32, density: f32) {
        self.canvas = Canvas::new(width, height);
        self.app.resize(self.canvas.bounds(), density);
    }

    /// Lets time pass, and says whether there is anything new to show.
    pub fn tick(&mut self, seconds: f64) -> bool {
        self.tab.notes.take();
        let held: Vec<Input> = self.held.iter().map(|it| it.1).collect();
        let elapsed = Duration::try_from_secs_f64(seconds).unwrap_or_default();
        self.app.tick(elapsed, &held)
    }

    /// Draws the picture.
    pub fn paint(&mut self) {
        self.glass = None;
        self.app.draw(&mut self.canvas);
        self.show_part(self.canvas.bounds());
    }

    /// Draws what ticks alone have changed, which is mostly the television's glass and no more.
    pub fn repaint(&mut self) {
        let glass = self.app.draw_glass(&mut self.canvas);
        match glass {
            Some(part) if glass == self.glass => self.show_part(part),
            _ => self.paint(),
        }
        self.glass = glass;
    }

    fn show_part(&self, part: Rect) {
        let pixels = Clamped(self.canvas.pixels().as_flattened());
        let part = [part.x, part.y, part.width, part.height];
        self.tab.browser.paint(pixels, self.canvas.size().0, &part);
    }

    /// The rest of what is shown, as JSON.
    pub fn view(&mut self) -> String {
        let file = Bookmark::of(self).shown_game().map(|it| it.name);
        json(&View::of(&mut self.app, file))
    }

    /// Takes a key, by its name and the code of its place.
    pub fn key_down(&mut self, name: &str, code: String) {
        if let Some(input) = keys::input_named(name) {
            self.key_up(&code);
            self.held.push((code, input));
            self.app.input(input);
        }
    }

    /// A key has come up.
    pub fn key_up(&mut self, code: &str) {
        self.held.retain(|it| it.0 != code);
    }

    /// Focus has left, and no more keys will be seen to come up.
    pub fn release_keys(&mut self) {
        self.held.clear();
    }

    /// Uses a control, if it is still on offer.
    pub fn press(&mut self, id: &str) {
        let controls = view::controls(&self.app);
        let is_here = |it: &_| self.app.places().contains(it) && it.on == Some(true);
        let found = controls.iter().find(|it| it.key.to_string() == id);
        if let Some(control) = found.filter(|it| !is_here(*it)) {
            self.app.input(Input::Key(control.key));
        }
    }

    /// The pointer has gone down on the canvas.
    pub fn pointer_down(&mut self, x: f32, y: f32) {
        self.app.input(Input::Press(Point::new(x, y)));
    }

    /// It has moved while down.
    pub fn pointer_move(&mut self, x: f32, y: f32) {
        self.app.input(Input::Move(Point::new(x, y)));
    }

    /// It has come up.
    pub fn pointer_up(&mut self, x: f32, y: f32) {
        self.app.input(Input::Release(Point::new(x, y)));
    }

    /// The wheel has turned by so many lines.
    pub fn wheel(&mut self, x: f32, y: f32, lines: i32) {
        self.app.input(Input::Wheel(Point::new(x, y), lines));
    }

    /// What [`Self::restore`] needs to come back to this.
    pub fn bookmark(&mut self) -> String {
        json(&Bookmark::of(self))
    }

    /// Goes back to a bookmark. Like each way of opening something, it gives a report as JSON.
    pub fn restore(&mut self, bookmark: &str) -> String {
        json(&self.report(|page| {
            let bookmark: Bookmark = serde_json::from_str(bookmark).context("a bad bookmark")?;
            bookmark.restore(page)
        }))
    }

    /// Opens the game in the fragment of an address, if it holds one.
    pub fn open_link(&mut self, fragment: &str) -> String {
        json(&self.report(|page| page.open_fragment(fragment)))
    }

    /// The report on a file that is too large, so that it need never be read.
    pub fn refusal(&mut self, name: &str, size: f64) -> Option<String> {
        let tried = self.open_given(Path::new(name), Given::unread(size as u64), None);
        let error = tried.err().filter(|it| !it.is::<Unread>())?;
        Some(json(&self.report(|_| Err(error))))
    }

    /// Opens a file that was dropped or picked.
    pub fn open_file(&mut self, name: &str, content: Vec<u8>) -> String {
        let given = Given::new(content, Path::new(GAMES).join(name));
        json(&self.report(|page| page.open_given(Path::new(name), given, None)))
    }

    /// Opens a file from the browser's storage.
    pub fn open_stored(&mut self, name: &str) -> String {
        json(&self.report(|page| page.open(Path::new(name), None)))
    }

    /// The fragment of a link to the game on show.
    pub fn link(&mut self) -> Option<String> {
        let game = Bookmark::of(self).shown_game()?;
        link::write(game.kind, &game.text)
    }

    /// Gives the game on show as a download.
    pub fn download(&mut self) {
        if let Some(game) = Bookmark::of(self).shown_game() {
            self.tab.browser.download(game.name, game.text.as_bytes());
        }
    }

    /// What the worker needs for "Check it yourself", as JSON.
    pub fn plan_check(&self) -> Result<String, JsError> {
        Ok(json(&Plan::new(&*self.tab).map_err(thrown)?))
    }

    /// Keeps any typed lines. Games are kept already, and nobody is left to tell of a failure.
    pub fn close(&mut self) {
        let _ = self.app.close();
    }
}
