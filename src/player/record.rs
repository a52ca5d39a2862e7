//! Playing a scene into a GIF or a PNG.

use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::time::Duration;

use super::console::print_status;
use super::input::file::InputFile;
use super::options::Player;
use super::output::{replaced_input, write_file};
use super::playback::Playback;
use crate::render::{GifWriter, write_png};
use crate::{ReportKind, Seconds, Skipped};

/// Viewers slow down a GIF that has more frames a second than about this.
const GIF_RATE: f64 = 34.0;

/// How [`Player::record`] plays a scene.
#[derive(Clone, Debug, PartialEq)]
pub struct Recording {
    fps: f64,
    linger: f64,
    limit: f64,
    skip_at: f64,
    input: Option<InputFile>,
}

impl Default for Recording {
    fn default() -> Self {
        Self { fps: 25.0, linger: 1.0, limit: 120.0, skip_at: f64::INFINITY, input: None }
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

    /// [Plays this file](Playback::with_input) in place of auto-play.
    #[must_use]
    pub fn input(self, input: InputFile) -> Self {
        Self { input: Some(input), ..self }
    }

    /// Cuts a scene that goes on for longer. The default is two minutes.
    #[must_use]
    pub fn limit(self, secs: impl Seconds) -> Self {
        Self { limit: secs.to_secs().max(0.0), ..self }
    }
}

impl Player {
    /// Plays the scene with no window, on auto-play, and writes it as a GIF, or its last frame as a
    /// PNG if that is the path's file extension. `progress` gets the time played so far.
    ///
    /// Returns how many faults there were. Reports go to the standard error.
    ///
    /// # Errors
    /// If the file cannot be [written](write_file), or is one that the player
    /// [watches](Self::watch). An older one is replaced only by a whole new one.
    pub fn record(
        &self,
        path: &Path,
        recording: &Recording,
        progress: impl FnMut(Duration),
    ) -> io::Result<usize> {
        self.check_size()?;
        self.check_output(path)?;
        let is_still =
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png"));
        let mut show = match &recording.input {
            Some(input) => Playback::with_input(self, input.clone()),
            None => Playback::unattended(self),
        };
        let written =
            write_file(path, |file| write(&mut show, file, is_still, recording, progress));
        let reports = show.reports();
        for report in reports.iter() {
            print_status(report);
        }
        written
            .map(|()| reports.iter().filter(|report| report.kind != ReportKind::Warning).count())
            .map_err(|cause| {
                io::Error::new(cause.kind(), format!("cannot write {}: {cause}", path.display()))
            })
    }

    /// Refuses an output that would replace one of the scene's own files.
    pub(crate) fn check_output(&self, path: &Path) -> io::Result<()> {
        let mut inputs = self.reload.as_ref().map(|(paths, _)| paths.clone()).unwrap_or_default();
        inputs.extend(self.first_save.as_ref().map(|(path, _)| path.clone()));
        let Some(input) = replaced_input(path, &inputs) else {
            return Ok(());
        };
        let problem = format!(
            "the output {} would replace the input {}; choose another name",
            path.display(),
            input.display()
        );
        Err(io::Error::new(ErrorKind::InvalidInput, problem))
    }
}

fn write(
    show: &mut Playback<'_>,
    mut file: &mut dyn Write,
    is_still: bool,
    recording: &Recording,
    mut progress: impl FnMut(Duration),
) -> io::Result<()> {
    let Recording { fps, linger, limit, mut skip_at, .. } = *recording;
    let mut gif = (!is_still).then(|| GifWriter::new(&mut file, show.draw().size())).transpose()?;
    let stride = (fps / GIF_RATE).ceil() as u64;
    let dt = Duration::from_secs_f64(1.0 / fps);
    let mut end = limit;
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
                if let Skipped::Limit { waiting_on } = show.skip() {
                    print_status(format_args!(
                        "warning: cannot skip a script with no end; it waits on: {waiting_on}"
                    ));
                }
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
    Ok(())
}
