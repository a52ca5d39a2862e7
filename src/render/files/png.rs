//! Still pictures.

use std::io::{self, Read, Write};

use crate::stage::Bitmap;
use crate::stage::values::png::decode_png;

/// Reads a PNG of any colour type and depth.
///
/// ```
/// let file = std::fs::File::open("examples/screenplays/art/cook.png")?;
/// assert!(!downstage::render::read_png(file)?.pixels().is_empty());
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// # Errors
/// If it is no whole PNG, or has more pixels than 4096 × 4096, or is over 128 MiB.
pub fn read_png(file: impl Read) -> io::Result<Bitmap> {
    decode_png(file)
}

/// Writes a picture as a PNG.
///
/// ```
/// use downstage::render::{read_png, write_png};
/// use downstage::stage::Bitmap;
///
/// let (picture, mut file) = (Bitmap::new([3, 2]), Vec::new());
/// write_png(&picture, &mut file)?;
/// assert_eq!(read_png(&*file)?, picture);
/// # Ok::<(), std::io::Error>(())
/// ```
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
