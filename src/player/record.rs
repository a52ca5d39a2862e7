//! Playing a scene into a GIF.

use std::fs::{self, File};
use std::io::{self, BufWriter};
use std::path::Path;
use std::time::Duration;

use super::show::Show;
use crate::render::GifWriter;

/// A GIF counts hundredths of a second, so it runs at 25 frames a second.
const HUNDREDTHS: u16 = 4;
const STEP: Duration = Duration::from_millis(HUNDREDTHS as u64 * 10);
/// Frames after the scene's end, before the GIF loops.
const LINGER: u32 = 25;
/// A scene that goes on is cut after two minutes.
const MAX_FRAMES: u32 = 3000;

/// An older file at `path` is replaced only by a whole GIF.
pub(super) fn record(show: &mut Show, path: &Path) -> io::Result<()> {
    if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
        return write(show, path);
    }
    let draft = path.with_added_extension("part");
    let result = write(show, &draft).and_then(|()| fs::rename(&draft, path));
    if result.is_err() {
        let _ = fs::remove_file(&draft);
    }
    result
}

fn write(show: &mut Show, path: &Path) -> io::Result<()> {
    let mut gif = GifWriter::new(BufWriter::new(File::create(path)?), show.draw().size())?;
    let mut linger = LINGER;
    for _ in 0..MAX_FRAMES {
        gif.add(show.draw(), HUNDREDTHS)?;
        linger -= u32::from(!show.script.is_running());
        if linger == 0 {
            break;
        }
        show.step(STEP);
    }
    gif.finish().map(drop)
}
