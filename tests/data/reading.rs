//! A read-through: a book, a director and a log of verbs.

use std::cell::RefCell;
use std::rc::Rc;

use downstage::data::{Door, Playbook, Source, Verbs};
use downstage::stage::prelude::*;

pub struct Reading {
    pub book: Playbook,
    pub director: Director,
    pub world: World,
    log: Rc<RefCell<Vec<String>>>,
}

/// The stage's verbs, and `mark`, which does nothing with its values but show in the log.
pub fn verbs() -> Verbs {
    let mut verbs = Verbs::new();
    verbs.add("mark", |_: Vec<downstage::stage::Value>| ());
    verbs
}

impl Reading {
    pub fn with(book: Playbook) -> Self {
        let (log, mut director) = (Rc::<RefCell<Vec<_>>>::default(), Director::new());
        let shared = Rc::clone(&log);
        book.observe(move |step| {
            let verb = Some(step.verb.to_owned()).filter(|verb| verb != "mark");
            let words: Vec<_> =
                verb.into_iter().chain(step.arguments.iter().map(ToString::to_string)).collect();
            shared.borrow_mut().push(format!(
                "{}@{}",
                words.join(" "),
                step.time.as_micros() as f64 / 1e6
            ));
        });
        Stage::of(&mut director).set_auto_play(true);
        Self { book, director, world: World::new(), log }
    }

    /// Loads lines that are parted by ` | `, and starts the first script.
    #[track_caller]
    pub fn new(lines: &str) -> Self {
        let mut reading = Self::with(Playbook::new(verbs()));
        reading.start(lines);
        reading
    }

    #[track_caller]
    pub fn start(&mut self, lines: &str) -> Script<Result<(), Stopped>> {
        self.book.load([source("a.scene", lines)]).unwrap();
        self.director.spawn(self.book.script(&self.book.scripts()[0]))
    }

    /// Loads a world that must have no warning, and sets it up.
    #[track_caller]
    pub fn of_world(xml: &str) -> Self {
        let mut reading = Self::with(Playbook::new(verbs()));
        assert_eq!(reading.book.load([Source::new("w.xml", xml)]), Ok(vec![]));
        reading.set_up();
        reading
    }

    pub fn set_up(&mut self) {
        let book = self.book.clone();
        self.director.run(&mut self.world, async move { book.set_up() }).unwrap();
    }

    /// Loads files, each a path and its lines.
    #[track_caller]
    pub fn of_files(files: &[(&str, &str)]) -> Self {
        let mut reading = Self::with(Playbook::new(verbs()));
        reading.load(files);
        reading.set_up();
        reading
    }

    #[track_caller]
    pub fn load(&mut self, files: &[(&str, &str)]) {
        self.book.load(files.iter().map(|(path, lines)| source(path, lines))).unwrap();
    }

    pub fn play(&mut self, script: &str) -> &mut Self {
        self.director.spawn(self.book.script(script));
        self
    }

    pub fn change_world(&mut self) {
        self.director.leave_world(&mut self.world);
        self.world = World::new();
    }

    pub fn entity(&self, name: &str) -> Option<Entity> {
        self.world
            .query::<(Entity, &Name)>()
            .iter()
            .find(|(_, own)| own.as_str() == name)
            .map(|(entity, _)| entity)
    }

    #[track_caller]
    pub fn at(&self, name: &str) -> [f32; 2] {
        (*self.world.get::<&Position>(self.entity(name).expect(name)).unwrap()).into()
    }

    pub fn is_open(&self, door: &str) -> bool {
        self.world.get::<&Door>(self.entity(door).unwrap()).unwrap().is_open()
    }

    /// Holds just these buttons: `L`, `R`, `U` and `D`, or for the second player `r`.
    pub fn hold(&mut self, keys: &str) -> &mut Self {
        for (key, button) in [
            ('L', Button::Left),
            ('R', Button::Right),
            ('U', Button::Up),
            ('D', Button::Down),
            ('r', Button::SecondRight),
        ] {
            if keys.contains(key) {
                self.stage().press(button)
            } else {
                self.stage().release(button)
            }
        }
        self
    }

    pub fn tick(&mut self, secs: f64) -> &mut Self {
        self.director.tick(&mut self.world, secs);
        self
    }

    pub fn stage(&mut self) -> &mut Stage {
        Stage::of(&mut self.director)
    }

    pub fn view(&self) -> View<'_> {
        View::new(&self.director, &self.world)
    }

    /// Drains the log of all but `wait`, into one line.
    pub fn log(&mut self) -> String {
        self.log
            .take()
            .into_iter()
            .filter(|entry| !entry.starts_with("wait "))
            .collect::<Vec<_>>()
            .join(", ")
    }

    pub fn reports(&mut self) -> Vec<String> {
        self.director.reports().iter().map(ToString::to_string).collect()
    }
}

pub fn source(path: &str, lines: &str) -> Source {
    Source::new(path, lines.replace(" | ", "\n"))
}

/// Plays for ten seconds at several frame rates, each of which must give this log and no report.
#[track_caller]
pub fn assert_plays(lines: &str, expected: &str) {
    for (ticks, dt) in [(1, 10.0), (70, 1.0 / 7.0), (600, 1.0 / 60.0)] {
        let mut reading = Reading::new(lines);
        (0..ticks).for_each(|_| _ = reading.tick(dt));
        assert_eq!((&*reading.log(), reading.reports()), (expected, vec![]), "with a dt of {dt}");
    }
}

/// Each diagnostic as `line:column message (help)`.
pub fn diagnose(source: Source) -> Vec<String> {
    let found = Playbook::new(verbs()).load([source]).unwrap_or_else(|error| error.diagnostics);
    let brief = |found: downstage::data::Diagnostic| {
        let help =
            found.help.filter(|help| help.starts_with("did you")).map(|help| format!(" ({help})"));
        format!("{}:{} {}{}", found.line, found.column, found.message, help.unwrap_or_default())
    };
    found.into_iter().map(brief).collect()
}
