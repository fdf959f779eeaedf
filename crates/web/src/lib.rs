//! Internal to zx81-draughts: what the page and its worker have in common.

use draughts_app::host::Assets;
use draughts_app::text;
use wasm_bindgen::JsError;

/// Built into each module, so that the first game waits for one download.
pub static ASSETS: Assets = Assets {
    firmware: include_bytes!("../../../roms/builtin.rom"),
    original: include_str!("../../../listings/draughts.bas"),
    repaired: include_str!("../../../listings/draughts-repaired.bas"),
};

/// An error for JavaScript, whose message is a sentence for the visitor.
pub fn thrown(error: anyhow::Error) -> JsError {
    JsError::new(&text::sentence(&error))
}
