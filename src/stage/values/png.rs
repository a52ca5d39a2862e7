//! Decoding a PNG. It is not in `render`, since the reader of Tiled maps needs it for the images
//! that a map embeds.

use std::io::{self, Cursor, ErrorKind, Read};

use super::art::Bitmap;

const MAX_BYTES: u64 = 128 << 20;
const MAX_PIXELS: u64 = 4096 * 4096;

pub(crate) fn decode_png(file: impl Read) -> io::Result<Bitmap> {
    let mut bytes = Vec::new();
    let refuse = |cause: String| io::Error::new(ErrorKind::InvalidData, cause);
    if file.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES {
        return Err(refuse("a picture's file may have at most 128 MiB".to_owned()));
    }
    let damaged = |cause| refuse(format!("it is not a whole PNG file ({cause})"));
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    if u64::from(width) * u64::from(height) > MAX_PIXELS {
        return Err(refuse(format!(
            "it is {width} × {height}, and the limit is as many pixels as 4096 × 4096"
        )));
    }
    let mut reader = decoder.read_info().map_err(damaged)?;
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let frame = reader.next_frame(&mut samples).map_err(damaged)?;
    let mut bitmap = Bitmap::new([frame.width, frame.height]);
    for (pixel, from) in
        bitmap.pixels_mut().iter_mut().zip(samples.chunks_exact(frame.color_type.samples()))
    {
        *pixel = match *from {
            [grey] => [grey, grey, grey, 255],
            [grey, alpha] => [grey, grey, grey, alpha],
            [r, g, b] => [r, g, b, 255],
            _ => from.try_into().unwrap_or_default(),
        };
    }
    Ok(bitmap)
}
