//! Keeps the user's place in a collection or a review, for `--resume`.

use std::path::Path;
use std::rc::Rc;

use anyhow::Result;
use draughts_app::Host;
use draughts_app::checkers::Session;

use crate::console;

const FILE: &str = "checkers-bookmark.json";

/// Writes the session's state, or drops the old one if the saved game is all there is to resume.
pub(super) fn keep(host: &dyn Host, session: &Session) {
    let write = || -> Result<()> {
        let (store, path) = (host.store(), host.store().data_path(FILE)?);
        store.remove(&path)?;
        if session.has_a_place_to_keep() {
            store.create(&path, session.state().to_string().as_bytes())?;
        }
        Ok(())
    };
    if let (Err(why), true) = (write(), session.has_a_place_to_keep()) {
        console::note(format_args!("your place will not be remembered: {why:#}"));
    }
}

/// The session as it was left, unless a game has been played since.
pub(super) fn restore(host: &Rc<dyn Host>, latest_game: Option<&Path>) -> Option<Session> {
    let path = host.store().data_path(FILE).ok()?;
    let modified = |path: &Path| path.metadata().and_then(|file| file.modified()).ok();
    if latest_game.and_then(modified) > Some(modified(&path)?) {
        return None;
    }
    let state = serde_json::from_slice(&std::fs::read(path).ok()?).ok()?;
    // The game's file may have been deleted, or named from another folder.
    let session = Session::restore(host, state).ok()?;
    session.file().is_none_or(Path::exists).then_some(session)
}
