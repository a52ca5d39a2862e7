//! A scene as a program: its command line, and what it does when there is no display.

use std::ffi::OsString;

use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::console::tell;
use super::options::Player;
use super::record::Recording;
use super::window::{self, Failure};

const MAX_SIDE: u32 = 8192;

const USAGE: &str = "\
With no argument the scene plays in a window. The arrows or WASD steer, Enter or Space confirms,
and Backspace backs out. The line beneath the scene shows the other keys.

Options:
  --render OUT.gif   write it to a GIF instead; needs no display
  -h, --help         show this";

enum Request {
    Play,
    Render(PathBuf),
    Help,
}

fn parse(mut arguments: impl Iterator<Item = OsString>) -> Result<Request, String> {
    let mut request = Request::Play;
    while let Some(argument) = arguments.next() {
        let text = argument.to_string_lossy();
        let path = match (&*text, text.strip_prefix("--render=")) {
            ("-h" | "--help", _) => return Ok(Request::Help),
            ("--render", _) => arguments.next().unwrap_or_default(),
            (_, Some(path)) => path.into(),
            _ => return Err(format!("unknown argument `{text}`")),
        };
        let path = PathBuf::from(path);
        if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gif")) {
            return Err("`--render` needs a file name that ends in `.gif`".to_owned());
        }
        request = Request::Render(path);
    }
    Ok(request)
}

impl Player {
    /// Does what the program's command line asks, and gives its exit status.
    ///
    /// With no argument it [plays](Self::play), and with `--render OUT.gif` it [records](Self::record).
    ///
    /// Reports go to the standard error. The status is 1 after a fault or an error, and 2 for a
    /// wrong call. It does not panic.
    pub fn main(self) -> ExitCode {
        let request = match parse(std::env::args_os().skip(1)) {
            Ok(request) => request,
            Err(problem) => {
                tell(format_args!("error: {problem}\n\n{USAGE}"));
                return ExitCode::from(2);
            }
        };
        // The panic hook has shown the message of any panic that gets this far.
        let served = panic::catch_unwind(AssertUnwindSafe(|| self.serve(request)));
        match served.unwrap_or_else(|_| Err(io::Error::other("the scene could not go on"))) {
            Ok(0) => ExitCode::SUCCESS,
            Ok(_) => ExitCode::FAILURE,
            Err(problem) => {
                tell(format_args!("error: {problem}"));
                ExitCode::FAILURE
            }
        }
    }

    fn serve(&self, request: Request) -> io::Result<usize> {
        match request {
            Request::Help => writeln!(io::stdout(), "{}\n\n{USAGE}", self.title).map(|()| 0),
            Request::Render(path) => self.render(&path),
            Request::Play => self.play(),
        }
    }

    /// Plays in a window, scaled by a whole number, until Esc. A strip beneath the scene has a timeline
    /// to drag, and shows the keys that skip, pause, step, seek and inspect. The arrows or WASD, Enter
    /// or Space, and Backspace are the [buttons](crate::stage::Button).
    ///
    /// Without a GPU driver it draws on the CPU, and without a sound device it plays in silence.
    /// With no display it records a GIF in the current folder, and says where.
    ///
    /// Returns how many faults there were. Reports go to the standard error.
    ///
    /// # Errors
    /// If the frame's size is out of range, or neither a window nor the GIF works.
    pub fn play(&self) -> io::Result<usize> {
        self.check_size()?;
        match window::play(self) {
            Ok(faults) => Ok(faults),
            Err(Failure::Broken(reason)) => {
                Err(io::Error::other(format!("the window failed: {reason}")))
            }
            Err(Failure::NoDisplay(reason)) => {
                tell(format_args!(
                    "cannot open a window ({}), so writing a GIF",
                    without_source_place(&reason)
                ));
                self.render(&self.unused_gif_name())
            }
        }
    }

    pub(super) fn check_size(&self) -> io::Result<()> {
        let size = self.frame_size();
        if size.iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            return Ok(());
        }
        Err(io::Error::other(format!("a frame's sides must be from 1 to {MAX_SIDE}, not {size:?}")))
    }

    fn render(&self, path: &Path) -> io::Result<usize> {
        let faults = self.record(path, &Recording::default(), |_| ())?;
        tell(format_args!(
            "wrote {}",
            std::path::absolute(path).as_deref().unwrap_or(path).display()
        ));
        Ok(faults)
    }

    /// A name in the current folder, made from the title, that overwrites nothing.
    fn unused_gif_name(&self) -> PathBuf {
        let words = self
            .title
            .split(|letter: char| !letter.is_alphanumeric())
            .filter(|word| !word.is_empty());
        let stem = Some(words.collect::<Vec<_>>().join("-").to_lowercase())
            .filter(|stem| !stem.is_empty());
        let stem = stem.as_deref().unwrap_or("scene");
        let mut path = PathBuf::from(format!("{stem}.gif"));
        for number in 2_u32.. {
            if !path.exists() {
                break;
            }
            path = format!("{stem}-{number}.gif").into();
        }
        path
    }
}

/// winit's errors begin with the line of its source that raised them.
fn without_source_place(reason: &str) -> &str {
    let place = reason.strip_prefix("os error at ").and_then(|rest| rest.split_once(": "));
    place.map_or(reason, |(_, cause)| cause).trim_end_matches('.')
}
