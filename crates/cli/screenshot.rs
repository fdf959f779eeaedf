//! Saves the ZX81's screen, or a program's listing, as a PNG.

use std::ops::Range;
use std::path::Path;

use anyhow::Result;
use zx81::Picture;

use crate::output::Output;
use crate::store::Files;

/// Pixels of a saved image to one of the ZX81's, each way.
pub(crate) const SCALE: usize = 2;
/// The side of a character, in the ZX81's pixels.
const CELL: usize = 8;
/// The white margin round a listing.
const MARGIN: usize = 2 * CELL;

/// Writes the picture and its border.
pub(crate) fn save(files: &Files, path: &Path, picture: &Picture) -> Result<()> {
    let is_black = |x: usize, y: usize| picture.is_black(x, y);
    Output::Picture.write(
        files,
        path,
        &png(Picture::WIDTH, Picture::HEIGHT, is_black)?,
    )
}

/// Writes any number of rows of character codes, as one tall picture.
pub(crate) fn save_rows(
    files: &Files,
    path: &Path,
    rows: &[[u8; 32]],
    glyphs: &[u8; 512],
) -> Result<()> {
    let screen = |rows: &[[u8; 32]]| {
        let text = std::array::from_fn(|row| rows.get(row).copied().unwrap_or_default());
        Picture::from_text(&text, glyphs)
    };
    let screens: Vec<Picture> = rows.chunks(24).map(screen).collect();
    let is_black = |x: usize, y: usize| {
        let Some(y) = y.checked_sub(MARGIN) else {
            return false;
        };
        let (x, row) = (x + Picture::TEXT_LEFT - MARGIN, y % (24 * CELL));
        let screen: Option<&Picture> = screens.get(y / (24 * CELL));
        screen.is_some_and(|screen| screen.is_black(x, Picture::TEXT_TOP + row))
    };
    let (width, height) = (32 * CELL + 2 * MARGIN, rows.len() * CELL + 2 * MARGIN);
    Output::Picture.write(files, path, &png(width, height, is_black)?)
}

/// A byte for each pixel of part of a picture, enlarged by [`SCALE`].
pub(crate) fn enlarged(
    columns: Range<usize>,
    rows: Range<usize>,
    pixel: impl Fn(usize, usize) -> u8,
) -> Vec<u8> {
    let repeated = |range: Range<usize>| range.flat_map(|at| [at; SCALE]);
    let points = repeated(rows).flat_map(|y| repeated(columns.clone()).map(move |x| (x, y)));
    points.map(|(x, y)| pixel(x, y)).collect()
}

fn png(width: usize, height: usize, is_black: impl Fn(usize, usize) -> bool) -> Result<Vec<u8>> {
    let shade = |x: usize, y: usize| if is_black(x, y) { 0x00 } else { 0xFF };
    let mut file: Vec<u8> = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, (width * SCALE) as u32, (height * SCALE) as u32);
    encoder.set_color(png::ColorType::Grayscale);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&enlarged(0..width, 0..height, shade))?;
    writer.finish()?;
    Ok(file)
}
