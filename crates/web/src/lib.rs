//! Internal to zx81-draughts: the browser, as a host.
//!
//! This is one wasm module. The page uses [`Page`], and its workers use [`worker`].

mod bookmark;
mod browser;
mod host;
mod keys;
mod opening;
mod page;
mod searcher;
mod store;
mod view;
pub mod worker;

use draughts_app::host::Assets;
use draughts_app::text;
use wasm_bindgen::JsError;

pub use page::{Page, is_our_key, is_rom};

static ASSETS: Assets = Assets {
    firmware: include_bytes!("../../../roms/builtin.rom"),
    original: include_str!("../../../listings/draughts.bas"),
    repaired: include_str!("../../../listings/draughts-repaired.bas"),
};

/// An error for JavaScript, whose message is a sentence for the visitor.
fn thrown(error: anyhow::Error) -> JsError {
    JsError::new(&text::sentence(&error))
}
