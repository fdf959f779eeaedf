//! `draughts licences`: prints the notices that `licences/generate.sh` wrote.

use anyhow::Result;

use super::Verdict;
use crate::console;

pub(super) fn run() -> Result<Verdict> {
    console::say(include_str!("../../../licences/NOTICES.txt").trim_end())?;
    Ok(Verdict::Fine)
}
