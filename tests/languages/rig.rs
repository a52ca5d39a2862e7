//! A game whose files are in a folder of their own, and a record of what it says.

use std::cell::RefCell;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::rc::Rc;

use downstage::data::{Diagnostic, Playbook, Source, Verbs};
use downstage::player::read_sound;
use downstage::render::{Renderer, read_png};
use downstage::stage::prelude::*;
use downstage::stage::{DialogueBox, Translation};

pub struct Folder(pub PathBuf);

impl Folder {
    /// It is named for the running test, and has only these files.
    pub fn with(files: &[(&str, &str)]) -> Self {
        let test = std::thread::current().name().unwrap().replace("::", "-");
        let folder = Self(Path::new(env!("CARGO_TARGET_TMPDIR")).join("languages").join(test));
        if folder.0.exists() {
            fs::remove_dir_all(&folder.0).unwrap();
        }
        for (name, text) in files {
            folder.write(name, text.as_bytes());
        }
        folder
    }

    pub fn write(&self, name: &str, bytes: &[u8]) {
        let path = self.0.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    /// The book, and each error or warning as `file:line message`.
    pub fn load(&self, names: &[&str]) -> (Playbook, Vec<String>) {
        let book = Playbook::new(Verbs::new());
        book.read_media(read_png, read_sound);
        Renderer::new([320, 192]).zoom(2).check_text(&book);
        let loaded = book.load(names.iter().map(|name| Source::file(self.0.join(name))));
        let brief = |problem: Diagnostic| {
            let file = problem.file.strip_prefix(&self.0).unwrap().display().to_string();
            format!("{file}:{} {}", problem.line, problem.message)
        };
        (book, loaded.unwrap_or_else(|error| error.diagnostics).into_iter().map(brief).collect())
    }

    /// The exit status, the standard output and the standard error.
    pub fn run(&self, program: &str, arguments: &str) -> (i32, String, String) {
        let mut command = Command::new(program);
        let output = command.current_dir(&self.0).args(arguments.split(' ')).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        (output.status.code().unwrap(), out, err)
    }

    pub fn downstage(&self, arguments: &str) -> (i32, String, String) {
        self.run(env!("CARGO_BIN_EXE_downstage"), arguments)
    }
}

/// What loading these files, and no others, says of them.
pub fn problems(files: &[(&str, &str)]) -> Vec<String> {
    let names: Vec<_> = files.iter().map(|(name, _)| *name).collect();
    Folder::with(files).load(&names).1
}

pub fn translation(language: &str, texts: &[(&str, &str)]) -> Option<Translation> {
    let mut translation = Translation::new(language);
    for (text, translated) in texts {
        translation.insert(None, text, translated);
    }
    Some(translation)
}

pub struct Game {
    pub director: Director,
    pub world: World,
    said: Rc<RefCell<Vec<String>>>,
}

impl Game {
    pub fn new() -> Self {
        let (mut director, said) = (Director::new(), Rc::<RefCell<Vec<_>>>::default());
        let log = Rc::clone(&said);
        Stage::of(&mut director).observe_dialogue(move |line| {
            let name = line.name.as_ref().map(|name| format!("{name}> ")).unwrap_or_default();
            let options: String = line.options.iter().map(|option| format!("[{option}]")).collect();
            if line.picked.is_none() {
                let time = line.time.as_secs_f64();
                log.borrow_mut().push(format!("{time:.2} {name}{}{options}", line.text));
            }
        });
        Self { director, world: World::new(), said }
    }

    /// Starts a book's first script, on auto-play.
    pub fn of_book(book: &Playbook) -> Self {
        let mut game = Self::new();
        game.stage().set_auto_play(true);
        game.director.spawn(book.script(&book.scripts()[0]));
        game
    }

    /// The same for files that must load with no warning.
    #[track_caller]
    pub fn of(files: &[(&str, &str)]) -> Self {
        let names: Vec<_> = files.iter().map(|(name, _)| *name).collect();
        let (book, problems) = Folder::with(files).load(&names);
        assert_eq!(problems, [""; 0]);
        Self::of_book(&book)
    }

    pub fn stage(&mut self) -> &mut Stage {
        Stage::of(&mut self.director)
    }

    pub fn view(&self) -> View<'_> {
        View::new(&self.director, &self.world)
    }

    pub fn dialogue(&self) -> DialogueBox {
        self.view().dialogue().expect("the box is open")
    }

    pub fn tick(&mut self, secs: f64) -> &mut Self {
        self.director.tick(&mut self.world, secs);
        self
    }

    /// Each line since the last call, after its time.
    pub fn said(&self) -> Vec<String> {
        self.said.take()
    }

    /// The same without the times.
    pub fn texts(&self) -> Vec<String> {
        self.said().iter().map(|line| line.split_once(' ').unwrap().1.to_owned()).collect()
    }

    pub fn reports(&mut self) -> Vec<String> {
        self.director.reports().iter().map(ToString::to_string).collect()
    }
}
