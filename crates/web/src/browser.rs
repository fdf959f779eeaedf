//! What the page's JavaScript does for us: site/scripts/browser.js.

use draughts_app::store::Time;
use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    /// The browser's services.
    #[derive(Clone)]
    pub type Browser;

    #[wasm_bindgen(method)]
    pub(crate) fn milliseconds(this: &Browser) -> f64;

    #[wasm_bindgen(method)]
    pub(crate) fn random(this: &Browser) -> u64;

    /// The year, month, day, hour and minute at which a stored file was written or, with no name, now.
    #[wasm_bindgen(method)]
    fn time(this: &Browser, name: Option<&str>) -> Vec<i16>;

    /// Whether the visitor has only a touch screen, and so probably no keyboard.
    #[wasm_bindgen(method, js_name = isTouchOnly)]
    pub(crate) fn is_touch_only(this: &Browser) -> bool;

    /// The names in storage, latest first.
    #[wasm_bindgen(method)]
    pub(crate) fn names(this: &Browser) -> Vec<String>;

    #[wasm_bindgen(method)]
    pub(crate) fn get(this: &Browser, name: &str) -> Option<Vec<u8>>;

    /// Gives the name of the exception, if the browser would not store it.
    #[wasm_bindgen(method)]
    pub(crate) fn put(this: &Browser, name: &str, content: &[u8]) -> Option<String>;

    #[wasm_bindgen(method)]
    pub(crate) fn erase(this: &Browser, name: &str);

    #[wasm_bindgen(method)]
    pub(crate) fn download(this: &Browser, name: &str, content: &[u8]);

    /// Shows the part of the pixels that is given as x, y, width and height.
    #[wasm_bindgen(method)]
    pub(crate) fn paint(this: &Browser, pixels: Clamped<&[u8]>, width: u32, part: &[f32]);

    /// Puts a question to the worker, and gives a ticket for the reply.
    #[wasm_bindgen(method)]
    pub(crate) fn ask(this: &Browser, question: &str) -> u32;

    /// The reply, once it has come. It is empty if the worker failed.
    #[wasm_bindgen(method)]
    pub(crate) fn reply(this: &Browser, ticket: u32) -> Option<String>;
}

impl Browser {
    pub(crate) fn time_of(&self, name: Option<&str>) -> Option<Time> {
        let [year, month, day, hour, minute] = self.time(name).try_into().ok()?;
        Some(((year, month as i8, day as i8), hour as i8, minute as i8))
    }
}
