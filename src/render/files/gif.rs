//! Moving pictures.

use std::fmt;
use std::io::{self, Write};

use gif::{DisposalMethod, Encoder, Frame, Repeat};

use super::palette;
use crate::stage::Bitmap;

/// Writes frames as a looping GIF, storing only what changes from one to the next.
///
/// ```
/// use downstage::{render::GifWriter, stage::Bitmap};
///
/// let mut gif = GifWriter::new(Vec::new(), [4, 4])?;
/// gif.add(&Bitmap::new([4, 4]), 4)?;
/// assert!(gif.finish()?.starts_with(b"GIF89a"));
/// # std::io::Result::Ok(())
/// ```
pub struct GifWriter<W: Write> {
    encoder: Encoder<W>,
    size: [u32; 2],
    shown: Option<Bitmap>,
    /// It is held back so that unchanged frames can add to its time.
    pending: Option<Frame<'static>>,
}

fn invalid(message: String) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, message)
}

fn to_io(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}

impl<W: Write> GifWriter<W> {
    /// Starts a GIF of this width and height.
    ///
    /// # Errors
    /// If a side is not from 1 to 65,535, or writing fails.
    pub fn new(out: W, size: [u32; 2]) -> io::Result<Self> {
        let [Ok(width @ 1..), Ok(height @ 1..)] = size.map(u16::try_from) else {
            return Err(invalid(format!("a GIF cannot be {} x {} pixels", size[0], size[1])));
        };
        let mut encoder = Encoder::new(out, width, height, &[]).map_err(to_io)?;
        encoder.set_repeat(Repeat::Infinite).map_err(to_io)?;
        Ok(Self { encoder, size, shown: None, pending: None })
    }

    /// Adds a frame that shows for this many hundredths of a second. Its alpha is ignored.
    ///
    /// # Errors
    /// If it is not of the GIF's size, or writing fails.
    pub fn add(&mut self, bitmap: &Bitmap, hundredths: u16) -> io::Result<()> {
        if bitmap.size() != self.size {
            return Err(invalid(format!("{bitmap:?} does not fit a GIF of {:?}", self.size)));
        }
        match (self.changes(bitmap), &mut self.pending) {
            (None, Some(pending)) => pending.delay = pending.delay.saturating_add(hundredths),
            (changes, _) => {
                self.flush()?;
                self.pending = changes.map(|frame| Frame { delay: hundredths, ..frame });
                self.shown = Some(bitmap.clone());
            }
        }
        Ok(())
    }

    /// The smallest rectangle that holds every changed pixel, with the others in it clear.
    fn changes(&self, bitmap: &Bitmap) -> Option<Frame<'static>> {
        let width = self.size[0] as usize;
        let changed = |at: usize| {
            self.shown.as_ref().is_none_or(|shown| shown.pixels()[at] != bitmap.pixels()[at])
        };
        let places = (0..bitmap.pixels().len()).filter(|at| changed(*at));
        let corners = places.map(|at| [at % width, at / width, at % width, at / width]);
        let [left, top, right, bottom] = corners
            .reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])?;
        let places = (top..=bottom).flat_map(|y| y * width + left..=y * width + right);
        let pixels: Vec<_> = places.map(|at| changed(at).then(|| bitmap.pixels()[at])).collect();
        let (palette, indices) = palette::reduce(&pixels);
        Some(Frame {
            left: left as u16,
            top: top as u16,
            width: (right - left + 1) as u16,
            height: (bottom - top + 1) as u16,
            dispose: DisposalMethod::Keep,
            transparent: Some(palette::CLEAR),
            palette: Some(palette),
            buffer: indices.into(),
            ..Frame::default()
        })
    }

    fn flush(&mut self) -> io::Result<()> {
        self.pending.take().map_or(Ok(()), |frame| self.encoder.write_frame(&frame).map_err(to_io))
    }

    /// Writes the last frame and the end mark, and gives the writer back.
    ///
    /// # Errors
    /// If writing fails.
    pub fn finish(mut self) -> io::Result<W> {
        self.flush()?;
        let mut out = self.encoder.into_inner().map_err(to_io)?;
        out.flush()?;
        Ok(out)
    }
}

impl<W: Write> fmt::Debug for GifWriter<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GifWriter").field("size", &self.size).finish_non_exhaustive()
    }
}
