//! The 1980s game: the port, its records, and playing it.

mod properties;
mod quirks;
mod records;
mod replay;
mod rom;
mod terminal;

use std::path::PathBuf;

use crate::support::repo;

/// The 24 games that were played on the original ROM. Each has its trace beside it.
fn recorded_games() -> Vec<PathBuf> {
    let mut games: Vec<PathBuf> = std::fs::read_dir(repo("tests/games"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| {
            path.extension()
                .is_some_and(|extension| extension == "game")
        })
        .collect();
    games.sort();
    assert_eq!(games.len(), 24);
    games
}

/// An image in black (`true`) and white.
#[derive(Debug, PartialEq)]
pub(crate) struct Bitmap(pub(crate) Vec<Vec<bool>>);

impl Bitmap {
    pub(crate) fn from_png(path: &std::path::Path) -> Self {
        let mut decoder = png::Decoder::new(std::io::Cursor::new(std::fs::read(path).unwrap()));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let mut reader = decoder.read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut bytes).unwrap();
        let row = |row: &[u8]| {
            row.chunks(frame.color_type.samples())
                .map(|pixel| pixel[0] < 128)
                .collect()
        };
        Self(bytes.chunks(frame.line_size).map(row).collect())
    }

    /// The original ROM's pixels at the end of `midgame.game`, in a white border and enlarged.
    pub(crate) fn midgame(scale: usize) -> Self {
        let text = Self::from_png(&repo("tests/screen/midgame.png")).0;
        let black =
            |x: usize, y: usize| Some(*text.get(y.checked_sub(24)?)?.get(x.checked_sub(32)?)?);
        let row = |y: usize| {
            (0..320 * scale)
                .map(|x| black(x / scale, y / scale) == Some(true))
                .collect()
        };
        Self((0..240 * scale).map(row).collect())
    }
}
