//! Internal to zx81-draughts: the browser, as a host.
//!
//! This is one wasm module. The page uses [`Page`], and its workers use [`worker`].

mod browser;
mod host;
mod keys;
mod page;
mod store;
mod view;
pub mod worker;

use draughts_app::assets::Assets;
use wasm_bindgen::JsError;

pub use keys::is_our_key;
pub use page::{Page, is_rom};

static ASSETS: Assets = Assets {
    firmware: include_bytes!("../../../roms/builtin.rom"),
    original: include_str!("../../../listings/draughts.bas"),
    repaired: include_str!("../../../listings/draughts-repaired.bas"),
    tape: include_bytes!("../../../listings/draughts.p"),
};

/// An error for JavaScript, with all its causes.
fn thrown(error: anyhow::Error) -> JsError {
    JsError::new(&format!("{error:#}"))
}

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("plain data is JSON")
}
