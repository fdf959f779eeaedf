//! The app in a web page. The scripts in site/ give it events, and show what it gives back.

use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use anyhow::Result;
use draughts_app::diff::check::Plan;
use draughts_app::notice::Severity;
use draughts_app::ui::{Canvas, Input, Key, Point, Rect};
use draughts_app::{App, Document, Host, Kind, Notice, Remedy, link, stored};
use wasm_bindgen::prelude::wasm_bindgen;
use wasm_bindgen::{Clamped, JsError};

use crate::browser::Browser;
use crate::host::Tab;
use crate::view::{self, Message, View};
use crate::{ASSETS, json, keys, thrown};

/// Whether a file of this name is a ROM image.
#[wasm_bindgen]
pub fn is_rom(name: &str) -> bool {
    Kind::named(name) == Some(Kind::Rom)
}

/// The app in one tab. Each way of opening something returns a list of messages, as JSON.
#[wasm_bindgen]
pub struct Page {
    tab: Rc<Tab>,
    app: App,
    canvas: Canvas,
    /// Where the television's glass was at the last [`Self::repaint`], unless all was drawn since.
    glass: Option<Rect>,
    /// The keys that are physically down, each with the code of its place on the keyboard.
    held: Vec<(String, Input)>,
    /// What was given last, if it was a listing with a mistake or with two readings.
    refused: Option<Document>,
}

#[wasm_bindgen]
impl Page {
    /// Opens on the visitor's unfinished 1980s game, or on a new one.
    #[wasm_bindgen(constructor)]
    pub fn new(browser: Browser) -> Result<Self, JsError> {
        let tab = Rc::new(Tab::new(browser));
        let host: Rc<dyn Host> = tab.clone();
        Ok(Self {
            tab,
            app: App::resuming(&host).map_err(thrown)?,
            canvas: Canvas::new(1, 1),
            glass: None,
            held: Vec::new(),
            refused: None,
        })
    }

    /// Takes the canvas's size in the display's pixels, and how many of those a CSS pixel has.
    pub fn resize(&mut self, width: u32, height: u32, density: f32) {
        self.canvas = Canvas::new(width, height);
        self.app.resize(self.canvas.bounds(), density);
    }

    /// Lets time pass, and says whether there is anything new to show.
    pub fn tick(&mut self, seconds: f64) -> bool {
        let held: Vec<Input> = self.held.iter().map(|&(_, input)| input).collect();
        let elapsed = Duration::try_from_secs_f64(seconds).unwrap_or_default();
        self.app.tick(elapsed, &held)
    }

    /// Draws the picture.
    pub fn paint(&mut self) {
        self.glass = None;
        self.app.draw(&mut self.canvas);
        self.show_part(self.canvas.bounds());
    }

    /// Draws what has changed with time alone, which is usually just the television's glass.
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
    pub fn view(&self) -> String {
        json(&View::of(&self.app))
    }

    /// Takes a key, by its name and the code of its place.
    pub fn key_down(&mut self, name: &str, code: String) {
        if let Some(input) = keys::input_named(name) {
            self.key_up(&code);
            self.held.push((code, input));
            self.app.input(input);
        }
    }

    /// Shift types nothing, but a program can see that it is down.
    pub fn shift_down(&mut self, code: String) {
        self.key_up(&code);
        self.held.push((code, Input::Key(Key::Shift)));
    }

    /// A key has come up.
    pub fn key_up(&mut self, code: &str) {
        self.held.retain(|(held, _)| held != code);
    }

    /// Focus has left, and no more keys will be seen to come up.
    pub fn release_keys(&mut self) {
        self.held.clear();
    }

    /// Uses a control, if it is still on offer.
    pub fn press(&mut self, id: &str) {
        if let Some(action) = view::action_with_id(&self.app, id) {
            self.app.act(action);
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
    pub fn state(&self) -> String {
        self.app.state()
    }

    /// Opens a state's files again. If it is another release's, this opens the stored games and gives nothing.
    pub fn restore(&mut self, state: &str) -> Option<String> {
        let notices = self.app.restore(state)?;
        Some(self.messages(&notices))
    }

    /// Opens the game in the fragment of an address, if it holds one.
    pub fn open_link(&mut self, fragment: &str) -> String {
        match link::read(fragment).transpose() {
            Some(document) => self.open(document),
            None => self.messages(&[]),
        }
    }

    /// Refuses a file that is too large, before it is read.
    pub fn refusal(&self, name: &str, size: f64) -> Option<String> {
        let error = Document::check_size(name, size as u64).err()?;
        Some(self.messages(&[error.into()]))
    }

    /// Opens a file that was dropped or picked.
    pub fn open_file(&mut self, name: &str, content: Vec<u8>) -> String {
        self.open(Document::given(name, content))
    }

    /// Opens text that was pasted.
    pub fn open_text(&mut self, text: &str) -> String {
        self.open(Document::pasted(text))
    }

    /// Opens a file from the browser's storage.
    pub fn open_stored(&mut self, path: &str) -> String {
        self.open(Document::read(self.tab.store(), Path::new(path)))
    }

    /// The text of the listing that has just been refused, to be mended.
    pub fn refused_listing(&self) -> Option<String> {
        self.refused.as_ref().map(Document::text)
    }

    /// Opens that listing in a dialect. The choice goes into its text, so that it is stored with it.
    pub fn open_refused_as(&mut self, dialect: &str) -> String {
        let Some(mut listing) = self.refused.take() else {
            return self.messages(&[]);
        };
        listing.bytes = format!("# dialect: {dialect}\n{}", listing.text()).into();
        self.open(Ok(listing))
    }

    fn open(&mut self, document: Result<Document>) -> String {
        self.refused = document
            .as_ref()
            .ok()
            .filter(|given| given.kind == Kind::Listing)
            .cloned();
        let notices = self.app.open(document);
        let is_about_its_text = |notice: &Notice| {
            let asks = matches!(notice.remedy, Some(Remedy::NameDialect(_)));
            notice.severity == Severity::Error && (asks || !notice.details.is_empty())
        };
        self.refused
            .take_if(|_| !notices.iter().any(is_about_its_text));
        self.messages(&notices)
    }

    fn messages(&self, notices: &[Notice]) -> String {
        let message = |notice| Message::of(&self.app, notice);
        json(&Vec::from_iter(notices.iter().map(message)))
    }

    /// Describes each stored file, as JSON.
    pub fn stored(&self) -> String {
        json(&stored::list(&*self.tab).unwrap_or_default())
    }

    /// The stored file that is on show.
    pub fn file(&self) -> Option<String> {
        Some(self.app.file()?.display().to_string())
    }

    /// The fragment of a link to the game on show.
    pub fn link(&self) -> Option<String> {
        link::write(&self.app.document()?)
    }

    /// The game on show, as text.
    pub fn record(&self) -> Option<String> {
        Some(self.app.document()?.text())
    }

    /// Gives the game on show as a download.
    pub fn download(&self) {
        if let Some(game) = self.app.document() {
            self.tab.download(&game);
        }
    }

    /// Gives the published listing as a download.
    pub fn download_listing(&self) {
        (self.tab.browser).download("draughts.bas", ASSETS.original.as_bytes());
    }

    /// Gives the tape that the listing saves as a download.
    pub fn download_tape(&self) {
        self.tab.browser.download("draughts.p", ASSETS.tape);
    }

    /// What the worker needs for "Check it yourself", as JSON.
    pub fn plan_check(&self) -> Result<String, JsError> {
        Ok(json(&Plan::new(&*self.tab).map_err(thrown)?))
    }

    /// Tries again to store whatever is not stored, and lets go of what has been deleted.
    pub fn save(&mut self) {
        self.app.close();
        if self.tab.has_lost_its_rom() {
            self.app.restore(&self.app.state());
        }
    }
}
