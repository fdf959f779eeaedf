//! Turns a text file into UTF-8 as the desktop would. Its tables load only once a file is opened.

use wasm_bindgen::prelude::wasm_bindgen;

fn main() {}

/// The same text in UTF-8, with no byte-order mark.
#[wasm_bindgen]
pub fn in_utf8(file: &[u8]) -> Vec<u8> {
    draughts_app::text::detect(file).0.into()
}
