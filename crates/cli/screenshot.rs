//! Saves a picture as a PNG.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use zx81::Picture;

use crate::store::Files;

const SCALE: usize = 2;

/// Long enough for a television that has just been switched on to lock and show a whole frame.
pub(crate) const EXPOSURE: Duration = Duration::from_millis(200);

/// Writes the picture and its border, black on white.
pub(crate) fn save(files: &Files, path: &Path, picture: &Picture) -> Result<()> {
    let (width, height) = (Picture::WIDTH * SCALE, Picture::HEIGHT * SCALE);
    let shade = |x: usize, y: usize| {
        if picture.is_black(x / SCALE, y / SCALE) {
            0x00
        } else {
            0xFF
        }
    };
    let pixels: Vec<u8> = (0..height)
        .flat_map(|y| (0..width).map(move |x| shade(x, y)))
        .collect();

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
    encoder.set_color(png::ColorType::Grayscale);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels)?;
    writer.finish()?;
    files.write(path, &file)
}
