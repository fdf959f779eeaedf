//! The check's plan for the two published listings.

use anyhow::{Context, Result};
use draughts_harness::diff::Plan;

use crate::assets::Assets;
use crate::firmware::Computer;

/// The port against the published listings, with no inputs yet.
pub fn plan(assets: &Assets, computer: &Computer) -> Result<Plan> {
    let Computer { firmware, model } = computer;
    let listings = [assets.original, assets.repaired];
    Plan::new(firmware.to_string(), &firmware.rom, *model, listings)
        .with_context(|| format!("cannot start the listing on {}", firmware.origin()))
}
