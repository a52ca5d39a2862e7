//! A game in a folder of its own.

use std::fs;
use std::path::{Path, PathBuf};

pub use downstage::data::{Diagnostic, Playbook, Source, Verbs};
pub use downstage::stage::prelude::*;
use downstage::stage::{Bitmap, Credits};

/// A new folder for this test, with these files.
pub fn folder(files: &[(&str, &[u8])]) -> PathBuf {
    let test = std::thread::current().name().unwrap().replace("::", "-");
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("cards").join(test);
    let _ = fs::remove_dir_all(&folder);
    for (name, bytes) in files {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

/// A screenplay in which ` | ` parts the lines.
pub fn source(path: impl Into<PathBuf>, lines: &str) -> Source {
    Source::new(path, lines.replace(" | ", "\n"))
}

/// The errors or else the warnings of a load, each after its line and column.
pub fn problems(book: &Playbook, sources: impl IntoIterator<Item = Source>) -> Vec<String> {
    let all = book.load(sources).unwrap_or_else(|error| error.diagnostics);
    all.iter().map(|it: &Diagnostic| format!("{}:{} {}", it.line, it.column, it.message)).collect()
}

pub fn problems_of(lines: &str) -> Vec<String> {
    problems(&Playbook::new(Verbs::new()), [source("a.scene", lines)])
}

pub fn plain(size: [u32; 2], color: [u8; 4]) -> Sheet {
    let mut bitmap = Bitmap::new(size);
    bitmap.pixels_mut().fill(color);
    Sheet::new(bitmap)
}

#[derive(Default)]
pub struct Game {
    pub director: Director,
    pub world: World,
}

impl Game {
    /// Starts the book's first script.
    pub fn start(book: &Playbook) -> (Self, Script<Result<(), Stopped>>) {
        let mut game = Self::default();
        let script = game.director.spawn(book.script(&book.scripts()[0]));
        (game, script)
    }

    /// Starts a screenplay that has the art `a` and `b`, and the credits `c.txt`.
    pub fn of(lines: &str) -> (Self, Script<Result<(), Stopped>>) {
        let folder = folder(&[("c.txt", b"# Cast\nThe goose")]);
        let book = Playbook::new(Verbs::new());
        let text = format!(r#"art a "a.png" | art b "b.png" | {lines}"#);
        book.load([source(folder.join("a.scene"), &text)]).unwrap();
        Self::start(&book)
    }

    pub fn stage(&mut self) -> &mut Stage {
        Stage::of(&mut self.director)
    }

    pub fn tick(&mut self, secs: f64) -> &mut Self {
        self.director.tick(&mut self.world, secs);
        self
    }

    pub fn view(&self) -> View<'_> {
        View::new(&self.director, &self.world)
    }

    /// Its name and alpha, or `-`.
    pub fn picture(&self) -> String {
        self.view().picture().map_or("-".to_owned(), |it| format!("{} {:.2}", it.sheet, it.alpha))
    }

    pub fn credits(&self) -> Option<Credits> {
        self.view().credits()
    }

    /// Headings are in angle brackets.
    pub fn credit_lines(&self) -> Vec<String> {
        let lines = self.credits().unwrap().lines;
        let lines = lines.iter();
        lines
            .map(|it| if it.is_heading { format!("<{}>", it.text) } else { it.text.clone() })
            .collect()
    }

    pub fn reports(&mut self) -> Vec<String> {
        self.director.reports().into_iter().map(|report| report.message).collect()
    }
}
