//! Playing a scene into a GIF or a PNG.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::time::Duration;

use super::console::tell;
use super::options::Player;
use super::playback::Playback;
use crate::render::{GifWriter, write_png};
use crate::{ReportKind, Seconds};

/// Viewers slow down a GIF that has more frames a second than about this.
const GIF_RATE: f64 = 34.0;

/// How [`Player::record`] plays a scene.
#[derive(Clone, Debug, PartialEq)]
pub struct Recording {
    fps: f64,
    linger: f64,
    limit: f64,
    skip_at: f64,
}

impl Default for Recording {
    fn default() -> Self {
        Self { fps: 25.0, linger: 1.0, limit: 120.0, skip_at: f64::INFINITY }
    }
}

impl Recording {
    /// Ticks this often a second, from 0.01 up; the default is 25. A GIF keeps at most 34 of them.
    #[must_use]
    pub fn fps(self, fps: f64) -> Self {
        Self { fps: fps.max(0.01), ..self }
    }

    /// Goes on for this long after the scene's end. The default is a second.
    #[must_use]
    pub fn linger(self, secs: impl Seconds) -> Self {
        Self { linger: secs.to_secs().max(0.0), ..self }
    }

    /// [Skips](Playback::skip) the scene that is playing at this moment.
    #[must_use]
    pub fn skip_at(self, secs: impl Seconds) -> Self {
        Self { skip_at: secs.to_secs(), ..self }
    }

    /// Cuts a scene that goes on for longer. The default is two minutes.
    #[must_use]
    pub fn limit(self, secs: impl Seconds) -> Self {
        Self { limit: secs.to_secs().max(0.0), ..self }
    }
}

impl Player {
    /// Plays the scene with no window, on auto-play, and writes it as a GIF, or its last frame as a
    /// PNG if that is the path's ending. `progress` gets the time played so far.
    ///
    /// Returns how many faults there were. Reports go to the standard error.
    ///
    /// # Errors
    /// If the file cannot be written. An older one is replaced only by a whole new one.
    pub fn record(
        &self,
        path: &Path,
        recording: &Recording,
        progress: impl FnMut(Duration),
    ) -> io::Result<usize> {
        self.check_size()?;
        let is_still = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("png"));
        let is_special = fs::metadata(path).is_ok_and(|found| !found.is_file());
        let draft = if is_special { path.to_owned() } else { path.with_added_extension("part") };
        let mut show = Playback::unattended(self);
        let written = write(&mut show, &draft, is_still, recording, progress)
            .and_then(|()| if is_special { Ok(()) } else { fs::rename(&draft, path) });
        if written.is_err() && !is_special {
            let _ = fs::remove_file(&draft);
        }
        let reports = show.reports();
        reports.iter().for_each(tell);
        written
            .map(|()| reports.iter().filter(|report| report.kind != ReportKind::Warning).count())
            .map_err(|cause| {
                io::Error::new(cause.kind(), format!("cannot write {}: {cause}", path.display()))
            })
    }
}

fn write(
    show: &mut Playback<'_>,
    path: &Path,
    is_still: bool,
    recording: &Recording,
    mut progress: impl FnMut(Duration),
) -> io::Result<()> {
    let (mut file, Recording { fps, linger, limit, mut skip_at }) =
        (BufWriter::new(File::create(path)?), recording.clone());
    let mut gif = (!is_still).then(|| GifWriter::new(&mut file, show.draw().size())).transpose()?;
    let (stride, dt, mut end) =
        ((fps / GIF_RATE).ceil() as u64, Duration::from_secs_f64(1.0 / fps), limit);
    for tick in (0_u64..).step_by(stride as usize) {
        let time = tick as f64 / fps;
        // A GIF counts hundredths of a second.
        let [from, to] = [tick, tick + stride].map(|tick| (tick as f64 / fps * 100.0).round());
        gif.as_mut().map(|gif| gif.add(show.draw(), (to - from) as u16)).transpose()?;
        progress(show.time());
        if !show.is_running() {
            end = end.min(time + linger);
        }
        if time >= end {
            break;
        }
        for _ in 0..stride {
            let left = skip_at - show.time().as_secs_f64();
            if left < dt.as_secs_f64() {
                show.step(left.max(0.0));
                show.skip();
                skip_at = f64::INFINITY;
            } else {
                show.step(dt);
            }
        }
    }
    gif.map(GifWriter::finish).transpose()?;
    if is_still {
        write_png(show.draw(), &mut file)?;
    }
    file.flush()
}
