//! The loaded files, and running them to an exact end.

use std::error::Error;
use std::future::pending;
use std::path::Path;

use clap::error::ErrorKind;
use downstage::data::{LoadError, Playbook, Source, Verbs};
use downstage::player::read_sound;
use downstage::render::read_png;
use downstage::root_clock;
use downstage::stage::prelude::*;
use same_file::is_same_file;

use crate::arguments::{Files, Scene, Unattended};
use crate::print_status;

/// The seconds after which a script that has not ended is stopped.
pub const LIMIT: f64 = 600.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Ended,
    Time,
    Input,
    Fault,
}

#[derive(Clone)]
pub struct Production {
    pub book: Playbook,
    pub title: String,
    /// `None` if the files have no script.
    script: Option<String>,
    seed: u64,
}

pub fn blank_book() -> Playbook {
    Playbook::new(Verbs::new()).read_media(read_png, read_sound).clone()
}

/// Loads the files, and tells the user of any warnings.
pub fn load(Files { files }: &Files) -> Result<Playbook, LoadError> {
    let book = blank_book();
    let warnings = book.load(files.iter().map(Source::file))?;
    for warning in warnings.iter() {
        print_status(format_args!("{warning}\n"));
    }
    Ok(book)
}

impl Production {
    pub fn new(scene: &Scene) -> Result<Self, Box<dyn Error>> {
        let book = load(&scene.files)?;
        let script = scene.script.clone().or_else(|| book.scripts().into_iter().next());
        script.as_ref().map_or(Ok(()), |script| book.check(script))?;
        let title = scene.files.files.first().and_then(|path| path.file_name()).unwrap_or_default();
        Ok(Self { book, title: title.to_string_lossy().into_owned(), script, seed: scene.seed })
    }

    /// Refuses an output that would replace a file that was read, however its path is spelled.
    pub fn check_output(&self, output: &Path) -> Result<(), clap::Error> {
        for input in self.book.paths() {
            // Comparing opens both files, which would block on a pipe.
            if output.is_file() && input.is_file() && is_same_file(&input, output).unwrap_or(false)
            {
                let problem = format!(
                    "the output {} would replace the input {}; choose another name\n",
                    output.display(),
                    input.display()
                );
                return Err(clap::Error::raw(ErrorKind::ArgumentConflict, problem));
            }
        }
        Ok(())
    }

    pub fn start(&self, director: &mut Director) -> Script<Ending> {
        Stage::of(director).set_seed(self.seed);
        let Self { book, script, .. } = self.clone();
        director
            .spawn(async move {
                book.set_up();
                let result = match script {
                    Some(script) => book.script(&script).await,
                    None if book.has_world() => pending().await,
                    None => Ok(()),
                };
                if result == Err(Stopped::Faulted) { Ending::Fault } else { Ending::Ended }
            })
            .named("downstage")
    }
}

/// Stands in for a player, and stops all time at the instant that the run is over. So what comes
/// out does not depend on where that falls in a frame.
pub fn supervise(
    director: &mut Director,
    scene: Script<Ending>,
    options: &Unattended,
) -> Script<Ending> {
    let stage = Stage::of(director);
    let length = options.length;
    stage.set_auto_play(true);
    stage.queue_answers(options.choose.iter().map(|option| option.get() - 1));
    let need = stage.next_need();
    director
        .spawn(async move {
            match length {
                Some(length) => wait(length).await,
                None => {
                    select((scene.handle(), need, wait(LIMIT))).await;
                }
            }
            // Everything else in this instant happens first.
            pending::<()>().timeout(0.0).await;
            let is_waiting = with_resource(|stage: &mut Stage| stage.is_player_needed());
            root_clock().pause();
            match scene.take_result() {
                Some(Ok(Ending::Fault) | Err(_)) => Ending::Fault,
                Some(Ok(ending)) if length.is_none() => ending,
                _ if is_waiting => Ending::Input,
                _ => Ending::Time,
            }
        })
        .named("auto-play")
}
