//! `draughts diff --window`: both sides on screen, played by the user or by one record.

use std::rc::Rc;

use anyhow::{Context, Result, bail};
use draughts_app::diff::SideBySide;
use draughts_app::play::Engines;
use draughts_app::{App, Host};
use draughts_harness::Record;
use draughts_harness::diff::{Name, Plan};

use super::args::Args;
use crate::host::Desktop;
use crate::window::{Display, Window};

/// Shows a game until the window is closed, and returns what was played.
pub(super) fn play(
    display: Result<Display>,
    args: &Args,
    host: &Rc<Desktop>,
    plan: &Plan,
    engines: Option<Engines>,
) -> Result<(Name, Record)> {
    let record = match &plan.records[..] {
        [] => {
            let seed = args
                .seed
                .map_or_else(|| Ok(fastrand::u16(..)), u16::try_from);
            let seed =
                (seed.ok()).context("with --window, --seed is the ZX81's SEED, from 0 to 65535")?;
            Record::new(
                args.edition.or(plan.usual_edition()).unwrap_or_default(),
                seed,
            )
        }
        [(_, record)] => record.clone(),
        records => bail!("--window shows one game, not {}", records.len()),
    };
    let headings = plan
        .sides()
        .map(|side| side[..1].to_uppercase() + &side[1..]);
    let scene = SideBySide::new(
        &plan.firmware,
        headings,
        plan.start(&record),
        record.clone(),
    );
    let changed =
        (engines.unwrap_or(Engines::Port)).changed_listing(host.assets(), record.edition)?;
    let mut app = App::new(&host.shared(), scene.saving(&host.shared(), changed));
    let ending = Window::open(display?, &args.view, 2)?.show(&mut app)?;
    let scene = app.scene::<SideBySide>();
    // A difference that has been seen is reported, however the window was closed.
    if !scene.is_some_and(SideBySide::has_differed) {
        ending.obey()?;
    }
    let name = Name {
        shown: "the game that was played".into(),
        quoted: None,
    };
    Ok((
        name,
        scene.map_or(record, |scene| scene.game_to_judge().clone()),
    ))
}
