//! The loaded files, and starting them.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use clap::error::ErrorKind;
use downstage::data::{LoadError, Playbook, Source};
use downstage::player::InputFile;
pub use downstage::player::files::blank_book;
use downstage::player::files::story::{self, Opening};
use downstage::stage::Value;
use downstage::stage::prelude::*;
use same_file::is_same_file;

use crate::arguments::{Files, Language, Scene, Start, Unattended};
use crate::presets::Answer;
use crate::print_status;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Ended,
    Time,
    Input,
    Fault,
    Quit,
    EndGame,
}

/// Who presses the buttons.
#[derive(Clone)]
enum Buttons {
    AutoPlay,
    Keyboard,
    /// With the file's path.
    File(InputFile, PathBuf),
}

#[derive(Clone)]
pub struct Production {
    pub book: Playbook,
    pub title: String,
    /// Whether scripts keep what a save needs. It is off unless something may save or load.
    pub is_saving: bool,
    /// The file of `--load`.
    pub first_save: Option<PathBuf>,
    /// `None` if the files have no script.
    script: Option<String>,
    seed: u64,
    buttons: Buttons,
    variables: Vec<(String, Value)>,
    answers: Vec<Answer>,
    /// The hand-overs that the user has been told of. A scene may be set up many times.
    announced: Rc<RefCell<BTreeSet<String>>>,
}

/// Loads the files, and tells the user of any warnings.
pub fn load(files: &Files, language: &Language) -> Result<Playbook, LoadError> {
    load_counting_warnings(files, language).map(|(book, _)| book)
}

pub fn load_counting_warnings(
    files: &Files,
    language: &Language,
) -> Result<(Playbook, usize), LoadError> {
    let book = blank_book();
    let warnings = book.load(files.sources(language))?;
    for warning in warnings.iter() {
        print_status(format_args!("{warning}\n"));
    }
    Ok((book, warnings.len()))
}

impl Production {
    pub fn new(scene: &Scene) -> Result<Self, Box<dyn Error>> {
        Self::of(load(&scene.files, &scene.language)?, scene)
    }

    /// `book` has the scene's files.
    pub fn of(book: Playbook, scene: &Scene) -> Result<Self, Box<dyn Error>> {
        let script = scene.script.clone().or_else(|| book.scripts().into_iter().next());
        script.as_ref().map_or(Ok(()), |script| book.check(script))?;
        let title = scene.files.files.first().and_then(|path| path.file_name()).unwrap_or_default();
        Ok(Self {
            is_saving: cfg!(feature = "save") && book.makes_requests(),
            first_save: None,
            book,
            title: title.to_string_lossy().into_owned(),
            script,
            seed: scene.seed,
            buttons: Buttons::Keyboard,
            variables: scene.variables.clone(),
            answers: Vec::new(),
            announced: Rc::default(),
        })
    }

    /// Turns saving on, for this flag.
    pub fn saving(self, flag: &str) -> Result<Self, String> {
        if !cfg!(feature = "save") {
            return Err(format!(
                "this build has no saves, which `{flag}` needs; in the source folder, run `cargo \
                install --path . --features save`"
            ));
        }
        Ok(Self { is_saving: true, ..self })
    }

    /// Starts from the save of `--load`, if there is one.
    pub fn loading(self, start: &Start) -> Result<Self, String> {
        let Some(path) = &start.load else {
            return Ok(self);
        };
        Ok(Self { first_save: Some(path.clone()), ..self.saving("--load")? })
    }

    /// Has auto-play or an input file take the keyboard's place.
    pub fn unattended(self, options: &Unattended) -> Result<Self, LoadError> {
        let buttons = match &options.input {
            Some(path) => {
                let input = InputFile::load(Source::file(path))?;
                Buttons::File(input.skip_at(options.skip_at.unwrap_or(f64::INFINITY)), path.clone())
            }
            None => Buttons::AutoPlay,
        };
        let answers = options.choose.iter().flat_map(|answers| answers.0.clone()).collect();
        Ok(Self { buttons, answers, ..self })
    }

    /// The input file, with the skip of `--skip-at` in it.
    pub fn input(&self) -> Option<&InputFile> {
        match &self.buttons {
            Buttons::File(input, _) => Some(input),
            Buttons::AutoPlay | Buttons::Keyboard => None,
        }
    }

    pub fn check_output(&self, output: &Path) -> Result<(), clap::Error> {
        check_output(output, self.first_save.iter().cloned().collect())?;
        self.check_save_output(output)
    }

    /// A save may replace the one that was loaded, since that is how a game is carried on.
    pub fn check_save_output(&self, output: &Path) -> Result<(), clap::Error> {
        let mut inputs = self.book.paths();
        if let Buttons::File(_, path) = &self.buttons {
            inputs.push(path.clone());
        }
        check_output(output, inputs)
    }

    /// Whether the files are a world with no script.
    pub fn is_bare_world(&self) -> bool {
        self.script.is_none() && self.book.has_world()
    }

    /// Starts a game that is neither drawn nor saved.
    pub fn start(&self, director: &mut Director) -> Script {
        let opening = self.open(director);
        self.attend(director);
        story::start(director, &self.book, opening)
    }

    /// Readies the stage for a new game.
    pub fn open(&self, director: &mut Director) -> Opening {
        let stage = Stage::of(director);
        stage.set_seed(self.seed);
        for answer in &self.answers {
            answer.queue(stage);
        }
        story::set_all(stage, &self.variables);
        // An input file says how long a world with no script is played. A save may be played on
        // without that file.
        let is_endless = self.is_bare_world() && (self.input().is_none() || self.is_saving);
        Opening { script: self.script.clone(), variables: self.variables.clone(), is_endless }
    }

    /// Does the host's part in any director, and returns the script for it if there is one.
    pub fn attend(&self, director: &mut Director) -> Option<Script> {
        if let Buttons::AutoPlay = self.buttons {
            Stage::of(director).set_auto_play(true);
            return None;
        }
        Some(story::answer_hand_overs(director, Rc::clone(&self.announced)))
    }
}

/// Refuses an output that would replace a file that was read, however its path is spelled.
pub fn check_output(output: &Path, inputs: Vec<PathBuf>) -> Result<(), clap::Error> {
    for input in inputs {
        // Comparing opens both files, which would block on a pipe.
        if output.is_file() && input.is_file() && is_same_file(&input, output).unwrap_or(false) {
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
