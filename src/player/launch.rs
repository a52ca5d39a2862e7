//! A scene as a program: its command line, and what it does when there is no display.

use std::ffi::OsString;

use std::io::Write;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::console::tell;
use super::options::Player;
use super::record::record;
use super::show::Show;
use super::window::{self, Failure};

const MAX_SIDE: u32 = 8192;

const USAGE: &str = "\
With no argument the scene plays in a window. The arrows or WASD steer, Enter or Space confirms,
Backspace backs out, R plays it again, and Esc quits.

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
    /// With no argument it opens a window, scaled by a whole number; R replays and Esc quits.
    /// The arrows or WASD, Enter or Space, and Backspace are the [buttons](crate::stage::Button).
    /// Without a GPU driver it draws on the CPU, and without a sound device it plays on in silence.
    ///
    /// With `--render OUT.gif`, or if there
    /// is no display, it writes a GIF of up to two minutes on auto-play, and says where.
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
        match served.unwrap_or_else(|_| Err("the scene could not go on".to_owned())) {
            Ok(status) => status,
            Err(problem) => {
                tell(format_args!("error: {problem}"));
                ExitCode::FAILURE
            }
        }
    }

    fn serve(&self, request: Request) -> Result<ExitCode, String> {
        if let Request::Help = request {
            let _ = writeln!(std::io::stdout(), "{}\n\n{USAGE}", self.title);
            return Ok(ExitCode::SUCCESS);
        }
        let size = self.frame_size();
        if !size.iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            return Err(format!("a frame's sides must be from 1 to {MAX_SIDE}, not {size:?}"));
        }
        let had_fault = match request {
            Request::Render(path) => render(self, &path)?,
            _ => match window::play(self) {
                Ok(had_fault) => had_fault,
                Err(Failure::Broken(reason)) => return Err(format!("the window failed: {reason}")),
                Err(Failure::NoDisplay(reason)) => {
                    tell(format_args!(
                        "cannot open a window ({}), so writing a GIF",
                        without_source_place(&reason)
                    ));
                    render(self, &self.unused_gif_name())?
                }
            },
        };
        Ok(if had_fault { ExitCode::FAILURE } else { ExitCode::SUCCESS })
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

/// Returns whether a script had a fault.
fn render(player: &Player, path: &Path) -> Result<bool, String> {
    let mut show = Show::unattended(player);
    record(&mut show, path).map_err(|error| format!("cannot write {}: {error}", path.display()))?;
    let whole = std::path::absolute(path);
    tell(format_args!("wrote {}", whole.as_deref().unwrap_or(path).display()));
    Ok(show.had_fault)
}

/// winit's errors begin with the line of its source that raised them.
fn without_source_place(reason: &str) -> &str {
    let place = reason.strip_prefix("os error at ").and_then(|rest| rest.split_once(": "));
    place.map_or(reason, |(_, cause)| cause).trim_end_matches('.')
}
