//! `draughts diff --window`: both sides on screen, played by the user or by one record.

use std::rc::Rc;

use anyhow::Result;
use draughts_app::App;
use draughts_app::diff::SideBySide;
use draughts_harness::Record;

use super::setup::Setup;
use crate::host::Desktop;
use crate::window::{Display, Window, WindowArgs};

/// Shows a game until the window is closed, and returns what was played.
pub(super) fn show(
    display: Display,
    view: &WindowArgs,
    host: &Rc<Desktop>,
    setup: &Setup,
    record: Record,
) -> Result<Record> {
    let sides = setup.comparison.sides();
    let headings = sides.map(|side| side[..1].to_uppercase() + &side[1..]);
    let lockstep = setup.referee().start_record(&record);
    let scene = SideBySide::new(
        &setup.firmware.to_string(),
        headings,
        lockstep,
        record.clone(),
    );
    let mut app = App::new(&host.shared(), scene);
    let ending = Window::open(display, view, 2)?.show(&mut app)?;
    let scene = app.scene::<SideBySide>();
    // A difference that has been seen is reported, however the window was closed.
    if !scene.is_some_and(SideBySide::has_differed) {
        ending.obey()?;
    }
    Ok(scene.map_or(record, |scene| scene.game_to_judge().clone()))
}
