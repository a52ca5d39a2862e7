//! Plays files straight and through saves, and compares what happens.

use std::cell::RefCell;
use std::rc::Rc;

pub use downstage::data::{Playbook, Source, Verbs};
pub use downstage::save::{self, Saves};
use downstage::stage::Value;
pub use downstage::stage::prelude::*;

thread_local! {
    /// It is outside the game, so whatever a load repeats shows here.
    static EVENTS: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

pub fn log(event: String) {
    EVENTS.with_borrow_mut(|events| events.push(event));
}

/// Drains the log into one line.
pub fn events() -> String {
    EVENTS.take().join(" ")
}

/// The built-in verbs, and `note WORD`, which logs the word and the time.
pub fn verbs() -> Verbs {
    let mut verbs = Verbs::new();
    verbs.add("note", |what: Value| log(format!("{what}@{}", now().as_secs_f64()))).for_pilots();
    verbs
}

#[track_caller]
pub fn book_with(verbs: Verbs, files: &[(&str, &str)]) -> Playbook {
    let book = Playbook::new(verbs);
    let sources = files.iter().map(|(name, text)| Source::new(name, *text));
    book.load(sources).unwrap_or_else(|error| panic!("{error}"));
    book
}

#[track_caller]
pub fn book(files: &[(&str, &str)]) -> Playbook {
    book_with(verbs(), files)
}

#[track_caller]
pub fn screenplay(text: &str) -> Playbook {
    book(&[("test.scene", text)])
}

pub fn set_up(book: &Playbook) -> Director {
    let mut director = Director::new();
    director.allow_saving(Saves::new("test", 1).playbook(book).script("start", {
        let book = book.clone();
        move |()| {
            book.set_up();
            async {}
        }
    }));
    Stage::of(&mut director).observe_dialogue(|line| {
        log(match line.picked {
            Some(picked) => format!("picked:{}", line.options[picked]),
            None => format!("\"{}\"", line.text),
        });
    });
    director
}

pub struct Game {
    pub director: Director,
    pub world: World,
    pub book: Playbook,
    /// The messages of the last load's restarts.
    pub restarted: Vec<String>,
}

impl Game {
    /// Starts the book's first script, if it has one.
    pub fn new(book: &Playbook) -> Self {
        let mut director = set_up(book);
        match book.scripts().into_iter().find(|name| book.check(name).is_ok()) {
            Some(first) => _ = director.spawn(book.script(&first)),
            None => _ = director.spawn(save::saved("start", ())),
        }
        Self { director, world: World::new(), book: book.clone(), restarted: Vec::new() }
    }

    pub fn load(bytes: &[u8], book: &Playbook) -> Result<Self, save::Error> {
        let save::Loaded { director, world, restarted, .. } = save::load(bytes, || set_up(book))?;
        let restarted = restarted.into_iter().map(|report| report.message).collect();
        Ok(Self { director, world, book: book.clone(), restarted })
    }

    #[track_caller]
    pub fn save(&mut self) -> Vec<u8> {
        self.director.save(&mut self.world).unwrap_or_else(|error| panic!("{error}"))
    }

    /// Saves, and loads with other files. The log is emptied.
    pub fn patch(&mut self, book: &Playbook) -> Result<Self, save::Error> {
        events();
        Self::load(&self.save(), book)
    }

    #[track_caller]
    pub fn reload(&mut self) {
        let loaded = Self::load(&self.save(), &self.book);
        *self = loaded.unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(self.restarted, [""; 0]);
    }

    pub fn stage(&mut self) -> &mut Stage {
        Stage::of(&mut self.director)
    }

    /// Ticks in quarters of a second.
    pub fn play(&mut self, secs: f64) -> &mut Self {
        for _ in 0..(secs * 4.0) as usize {
            self.director.tick(&mut self.world, 0.25);
        }
        self
    }

    pub fn tap(&mut self, button: Button) -> &mut Self {
        self.stage().press(button);
        self.stage().release(button);
        self
    }

    pub fn reports(&mut self) -> Vec<String> {
        self.director.reports().into_iter().map(|report| report.message).collect()
    }

    pub fn find(&self, name: &str) -> Option<Entity> {
        let mut all = self.world.query::<(Entity, &Name)>();
        all.iter().find(|(_, own)| own.as_str() == name).map(|(entity, _)| entity)
    }

    /// All that a player can see, and where each script is.
    pub fn state(&mut self) -> String {
        let view = View::new(&self.director, &self.world);
        let stage = view.stage();
        let look =
            |it: &Sprite| (stage.sheet(&it.sheet).is_some(), it.frame, it.offset, it.visible);
        let mut all = self.world.query::<(Entity, Option<&Position>, Option<&Sprite>)>();
        let entities: Vec<_> =
            all.iter().map(|(id, at, it)| (id, at.copied(), it.map(look))).collect();
        drop(all);
        format!(
            "{entities:?} {:?} {:?} {:?} {:?} {} {} {:?} {:?}",
            (view.dialogue(), view.picture(), view.credits()),
            view.huds(),
            view.camera(),
            stage.vars().collect::<Vec<_>>(),
            view.letterbox(),
            stage.is_input_locked(),
            self.book.bookmarks(&self.director),
            self.director.inspect().iter().map(|task| (&task.name, task.depth)).collect::<Vec<_>>(),
        )
    }
}

type HostStep = Rc<dyn Fn(&mut Game)>;

pub struct Scene {
    book: Playbook,
    millis: u64,
    host_steps: Vec<(u64, HostStep)>,
    reports: usize,
}

pub fn scene(book: Playbook, secs: u64) -> Scene {
    Scene { book, millis: secs * 1000, host_steps: Vec::new(), reports: 0 }
}

impl Scene {
    /// Has the host act at this time, just before any save.
    pub fn at(mut self, millis: u64, step: impl Fn(&mut Game) + 'static) -> Self {
        self.host_steps.push((millis, Rc::new(step)));
        self
    }

    pub fn taps(self, button: Button, times: &[u64]) -> Self {
        times.iter().fold(self, |scene, at| scene.at(*at, move |game| _ = game.tap(button)))
    }

    pub fn with_reports(self, reports: usize) -> Self {
        Self { reports, ..self }
    }

    /// The events, the reports, and the state after each frame.
    fn play(
        &self,
        length: u64,
        loads_at: impl Fn(u64) -> bool,
    ) -> (String, Vec<String>, Vec<String>) {
        let mut game = Game::new(&self.book);
        let (mut reports, mut states) = (Vec::new(), Vec::new());
        for frame in 0..self.millis / length {
            for (_, step) in self.host_steps.iter().filter(|(at, _)| *at == frame * length) {
                step(&mut game);
            }
            if loads_at(frame) {
                game.reload();
            }
            game.director.tick(&mut game.world, std::time::Duration::from_millis(length));
            states.push(game.state());
            reports.extend(game.reports());
        }
        (events(), reports, states)
    }

    /// The scene must give these events straight, with a load at any one long frame, and with a
    /// load at every long or short frame.
    #[track_caller]
    pub fn gives(self, expected: &str) {
        for length in [250, 50] {
            let (events, reports, states) = self.play(length, |_| false);
            assert_eq!(reports.len(), self.reports, "{reports:?}");
            assert_eq!(events, expected, "straight, in frames of {length} ms");
            let singles = (0..self.millis / length).filter(|_| length == 250).map(Some);
            for only in singles.chain([None]) {
                let played = self.play(length, |frame| only.is_none_or(|only| only == frame));
                let how = format!("loaded at {only:?}, in frames of {length} ms");
                assert_eq!((&played.0, &played.1), (&events, &reports), "{how}");
                for (frame, (found, wanted)) in played.2.iter().zip(&states).enumerate() {
                    assert_eq!(found, wanted, "after frame {frame}, {how}");
                }
            }
        }
    }
}
