//! `endings FILE` writes the solved endings, for a build that leaves them out to fetch.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let file = std::env::args_os().nth(1).ok_or("name the file to write")?;
    let endings = draughts_checkers::endings::bytes().ok_or("this build has no endings")?;
    Ok(std::fs::write(file, endings)?)
}
