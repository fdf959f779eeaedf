//! `draughts stored`: lists the games and tapes in the data folder.

use anyhow::Result;
use draughts_app::store::Store;
use draughts_app::stored::{self, Summary};

use super::Verdict;
use crate::console;
use crate::host::Desktop;

pub(super) fn run() -> Result<Verdict> {
    let host = Desktop::new(&Default::default());
    let folder = host.files.data_path("")?;
    let files = stored::list(&*host)?;
    if files.is_empty() {
        let folder = folder.display();
        console::note(format_args!(
            "nothing is stored in {folder}; a game is listed from your first move"
        ));
    }
    for Summary {
        path,
        title,
        details,
    } in files
    {
        console::say(format_args!("{title}: {details}\n    {}", path.display()))?;
    }
    Ok(Verdict::Fine)
}
