//! Saving what is pressed in the window as an input file.

use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::controls::Controls;
use crate::player::console::print_status;
use crate::player::output::{Stream, check_writable, replaced_input, write_file};

/// The file is saved this often, so that Ctrl+C or a crash loses little.
const SAVE_EVERY: Duration = Duration::from_secs(2);

pub(crate) struct Recorder {
    path: PathBuf,
    /// When to save next. `None` for a pipe or a device, which can be written only once.
    due: Option<Instant>,
}

impl Recorder {
    /// Fails now if the file cannot be written, and not after the game has been played.
    pub fn new(path: &Path) -> io::Result<Self> {
        check_writable(path).map_err(|cause| cannot_write(path, &cause))?;
        let due = Stream::at(path).is_none().then(|| Instant::now() + SAVE_EVERY);
        Ok(Self { path: path.to_owned(), due })
    }

    pub fn save_if_due(&mut self, controls: &Controls<'_>, now: Instant) {
        if self.due.is_some_and(|due| due <= now) {
            // A failure may pass. If it does not, the last save reports it.
            let _ = self.save(controls);
            self.due = Some(Instant::now() + SAVE_EVERY);
        }
    }

    /// Saves for the last time. If that fails, the recording goes to the standard error.
    pub fn finish(&self, controls: &Controls<'_>) -> io::Result<()> {
        if controls.error.is_some() {
            print_status("warning: the recording is of the files as they last loaded");
        }
        if let Err(cause) = self.save(controls) {
            print_status(format_args!("# The recording:\n{}", controls.playback.to_input()));
            return Err(cannot_write(&self.path, &format_args!("{cause}; the recording is above")));
        }
        print_status(format_args!("wrote {}", self.path.display()));
        Ok(())
    }

    fn save(&self, controls: &Controls<'_>) -> io::Result<()> {
        // A reload may have brought in more files.
        if let Some(input) = replaced_input(&self.path, controls.watched_paths()) {
            return Err(io::Error::other(format!("it is now the input {}", input.display())));
        }
        let input = controls.playback.to_input();
        write_file(&self.path, |out| write!(out, "# Downstage input, version 1\n{input}"))
    }
}

fn cannot_write(path: &Path, cause: &dyn std::fmt::Display) -> io::Error {
    io::Error::other(format!("cannot write {}: {cause}", path.display()))
}
