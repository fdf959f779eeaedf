//! Searches and checks, which site/worker.js runs in a worker so that the page stays responsive.

use std::sync::atomic::AtomicBool;

use draughts_app::diff::check::Check;
use draughts_app::search::Search;
use draughts_checkers::{Side, endings, pdn};
use serde::Deserialize;
use wasm_bindgen::JsError;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{ASSETS, json, thrown};

/// With this many pieces left, a search soon reaches the endings of kings alone.
const FEW_PIECES: u32 = 10;

/// Answers the questions of checkers.
#[wasm_bindgen]
#[derive(Default)]
pub struct Thinker(Search);

#[wasm_bindgen]
impl Thinker {
    /// Starts with empty tables.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes a question and gives its reply, both as JSON.
    pub fn answer(&mut self, question: &str) -> Result<String, JsError> {
        let question = serde_json::from_str(question)?;
        let reply = self.0.answer(&question, &AtomicBool::new(false));
        Ok(json(&reply))
    }
}

/// Whether the endings are missing, and would help with a question.
#[wasm_bindgen]
pub fn wants_endings(question: &str) -> bool {
    #[derive(Deserialize)]
    struct About {
        pdn: String,
    }
    let pieces = || {
        let about: About = serde_json::from_str(question).ok()?;
        let record = pdn::read(&about.pdn).next()?.ok()?;
        let position = record.game().position();
        Some(position.count(Side::Black) + position.count(Side::White))
    };
    endings::bytes().is_none() && pieces().is_some_and(|it| it <= FEW_PIECES)
}

/// Gives the endings to every search from now on.
#[wasm_bindgen]
pub fn supply_endings(table: Vec<u8>) -> Result<(), JsError> {
    Ok(endings::supply(table)?)
}

/// "Check it yourself".
#[wasm_bindgen]
pub struct Campaign(Check);

#[wasm_bindgen]
impl Campaign {
    /// Takes the page's plan, as JSON.
    #[wasm_bindgen(constructor)]
    pub fn new(plan: &str) -> Result<Self, JsError> {
        let check = Check::new(&ASSETS, serde_json::from_str(plan)?).map_err(thrown)?;
        Ok(Self(check))
    }

    /// Does the next step, and gives the progress as JSON.
    pub fn play(&mut self) -> Result<String, JsError> {
        Ok(json(&self.0.play().map_err(thrown)?))
    }
}
