//! Still pictures.

use std::io::{self, Write};

use crate::stage::Bitmap;

/// Writes a picture as a PNG.
///
/// # Errors
/// If the picture is empty, or writing fails.
pub fn write_png(bitmap: &Bitmap, out: impl Write) -> io::Result<()> {
    let [width, height] = bitmap.size();
    let mut encoder = png::Encoder::new(out, width, height);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(bitmap.pixels().as_flattened())?;
    Ok(writer.finish()?)
}
