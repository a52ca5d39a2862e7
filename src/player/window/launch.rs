//! A scene as a program: its command line, and what it does when there is no display.

use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Arg, ArgAction, Command};

use super::app::Failure;
use super::tools::recorder::Recorder;
use crate::player::console::print_status;
use crate::player::options::Player;
use crate::player::record::Recording;
use crate::util::catch_panic;

const KEYS: &str = "\
With no argument the scene plays in a window. The arrows or WASD steer, Enter or Space confirms,
and Backspace backs out. The window shows the other keys.";

fn command_line(title: &str) -> Command {
    let render = Arg::new("render")
        .long("render")
        .value_name("OUT.gif")
        .value_parser(PathBufValueParser::new().try_map(gif_path))
        .help("Write it to a GIF instead; needs no display");
    let release = Arg::new("release")
        .long("release")
        .action(ArgAction::SetTrue)
        .help("Play it as a finished game, with a title screen and no tools");
    let about = format!("{title}\n\n{KEYS}");
    Command::new("scene").about(about).args_override_self(true).args([render, release])
}

fn gif_path(path: PathBuf) -> Result<PathBuf, &'static str> {
    let is_gif = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gif"));
    if is_gif { Ok(path) } else { Err("the file's name must end in `.gif`") }
}

impl Player {
    /// Does what the program's command line asks, and gives its exit status.
    ///
    /// With no argument it [plays](Self::play), and with `--render OUT.gif` it
    /// [records](Self::record). `--release` turns [`release`](Self::release) on.
    ///
    /// Reports go to the standard error. The status is 1 after a fault or an error, and 2 for a
    /// wrong call. It does not panic.
    pub fn main(mut self) -> ExitCode {
        let output = match command_line(&self.title).try_get_matches() {
            Ok(mut matches) => {
                self.front.is_release |= matches.get_flag("release");
                matches.remove_one::<PathBuf>("render")
            }
            Err(help_or_error) => {
                // If nobody listens, the status still says what happened.
                let _ = help_or_error.print();
                return ExitCode::from(if help_or_error.use_stderr() { 2 } else { 0 });
            }
        };
        if let Some(path) = &output
            && let Err(problem) = self.check_output(path)
        {
            print_status(format_args!("error: {problem}"));
            return ExitCode::from(2);
        }
        // The panic hook has shown the message of any panic that gets this far.
        let served = catch_panic(|| match &output {
            Some(path) => self.render(path),
            None => self.play(),
        });
        match served.unwrap_or_else(|_| Err(io::Error::other("the scene could not go on"))) {
            Ok(0) => ExitCode::SUCCESS,
            Ok(_) => ExitCode::FAILURE,
            Err(problem) => {
                print_status(format_args!("error: {problem}"));
                ExitCode::FAILURE
            }
        }
    }

    /// Plays in a window, scaled by a whole number, until Esc. A strip beneath the scene has a
    /// timeline to drag, and shows the keys that skip, pause, step, seek and inspect. The arrows or
    /// WASD, Enter or Space, and Backspace are the [buttons](crate::stage::Button), and the
    /// mouse works the dialogue box. A [`release`](Self::release) has menus in place of the strip.
    ///
    /// Without a GPU driver it draws on the CPU, and without a sound device it plays in silence.
    /// With no display it records a GIF in the current folder, and says where.
    ///
    /// Returns how many faults there were. Reports go to the standard error.
    ///
    /// # Errors
    /// If the frame's size is out of range, or neither a window nor the GIF works.
    pub fn play(&self) -> io::Result<usize> {
        self.open_window(None)
    }

    /// [Plays](Self::play) in a window, and saves the timeline as an
    /// [input file](crate::player::InputFile), every two seconds and at the end.
    ///
    /// ```no_run
    /// use downstage::player::Player;
    /// use downstage::stage::prelude::*;
    ///
    /// let player = Player::new("Hello", [320, 192], |director, _| director.spawn(say("Hello.")));
    /// player.play_and_record("hello.input".as_ref())?;
    /// # Ok::<(), std::io::Error>(())
    /// ```
    ///
    /// # Errors
    /// At once, if there is no display, or the file cannot be written or is one that the player
    /// [watches](Self::watch). If it cannot be written at the end, its text goes to the standard
    /// error.
    pub fn play_and_record(&self, path: &Path) -> io::Result<usize> {
        self.check_output(path)?;
        self.open_window(Some(Recorder::new(path)?))
    }

    fn open_window(&self, recorder: Option<Recorder>) -> io::Result<usize> {
        self.check_size()?;
        let is_recording = recorder.is_some();
        match super::app::play(self, recorder) {
            Ok(faults) => Ok(faults),
            Err(Failure::Unsaved(cause)) => Err(cause),
            Err(Failure::NoDisplay(reason)) if is_recording => Err(io::Error::other(format!(
                "cannot open a window ({reason}), so there is nothing to record"
            ))),
            Err(Failure::Broken(reason)) => {
                Err(io::Error::other(format!("the window failed: {reason}")))
            }
            Err(Failure::NoDisplay(reason)) => {
                print_status(format_args!("cannot open a window ({reason}), so writing a GIF"));
                self.render(&self.unused_gif_name())
            }
        }
    }

    fn render(&self, path: &Path) -> io::Result<usize> {
        let faults = self.record(path, &Recording::default(), |_| ())?;
        print_status(format_args!(
            "wrote {}",
            std::path::absolute(path).as_deref().unwrap_or(path).display()
        ));
        Ok(faults)
    }

    /// A name in the current folder, made from the title, that overwrites nothing.
    fn unused_gif_name(&self) -> PathBuf {
        let words =
            self.title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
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
