//! What the page's JavaScript does for us: site/scripts/browser.js.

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

    /// The year, month and day.
    #[wasm_bindgen(method)]
    pub(crate) fn today(this: &Browser) -> Vec<i16>;

    /// The names in storage, from the one written last.
    #[wasm_bindgen(method)]
    pub(crate) fn names(this: &Browser) -> Vec<String>;

    #[wasm_bindgen(method)]
    pub(crate) fn read(this: &Browser, name: &str) -> Option<Vec<u8>>;

    /// Gives the name of the exception, if the browser would not store it.
    #[wasm_bindgen(method)]
    pub(crate) fn write(this: &Browser, name: &str, content: &[u8]) -> Option<String>;

    #[wasm_bindgen(method)]
    pub(crate) fn download(this: &Browser, name: &str, content: &[u8]);

    /// Shows the part of the pixels that is given as x, y, width and height.
    #[wasm_bindgen(method)]
    pub(crate) fn paint(this: &Browser, pixels: Clamped<&[u8]>, width: u32, part: &[f32]);

    /// Puts a question to the worker, and gives a ticket for the reply.
    #[wasm_bindgen(method)]
    pub(crate) fn ask(this: &Browser, question: &str) -> u32;

    #[wasm_bindgen(method)]
    pub(crate) fn reply(this: &Browser, ticket: u32) -> Option<String>;
}
