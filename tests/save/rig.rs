//! Plays a scene straight and through saves, and compares what happens.

use std::cell::RefCell;
use std::fmt::Display;
use std::rc::Rc;
use std::time::Duration;

pub use downstage::save::{self, Error, Saves, saved, saved_loop, side_effect};
pub use downstage::toolkit::*;
use downstage::{Report, root_clock};
use serde::{Deserialize, Serialize};

pub use crate::pos::*;

/// The lengths of a frame that each scene is played at, in milliseconds.
const FRAME_LENGTHS: [u64; 2] = [250, 50];

thread_local! {
    /// It is outside the game, so an effect that a load repeats shows here.
    pub static EVENTS: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

/// Logs `what@seconds`, by the root clock.
pub fn log(what: impl Display) {
    side_effect(|| {
        let event = format!("{what}@{}", root_clock().now().as_secs_f64());
        EVENTS.with_borrow_mut(|events| events.push(event));
    });
}

pub async fn log_after(secs: f64, what: impl Display) {
    wait(secs).await;
    log(what);
}

/// Logs when dropped.
pub fn guard(what: &'static str) -> downstage::Defer {
    defer(move || log(what))
}

pub async fn forever() {
    wait(f32::INFINITY).await;
}

/// The seeds that the environment asks for, or else the first `usual` ones.
pub fn seeds(usual: u64) -> std::ops::Range<u64> {
    let Ok(text) = std::env::var("SEEDS") else {
        return 0..usual;
    };
    let (first, end) = text.split_once("..").unwrap();
    first.parse().unwrap()..end.parse().unwrap()
}

/// Drains the log into one line.
pub fn events() -> String {
    EVENTS.take().join(" ")
}

pub fn x_of(entity: Entity) -> f32 {
    entity.get::<Pos>().map_or(f32::NAN, |pos| pos.x)
}

#[derive(Default, Serialize, Deserialize)]
pub struct Score(pub f32);

/// What a scene's script is given. The host has it as a resource.
#[derive(Clone, Serialize, Deserialize)]
pub struct Cast {
    pub hero: Entity,
    pub troll: Entity,
    pub bell: Signal<u32>,
    pub clock: Clock,
}

/// The host's handle to a scene's script.
#[derive(Serialize, Deserialize)]
struct Main(Script);

pub struct Game {
    pub director: Director,
    pub world: World,
    pub saves: Saves,
}

fn set_up(saves: &Saves) -> Director {
    let mut director = Director::new();
    director.allow_saving(saves.clone());
    director
}

/// Registers the rig's own types, and `script` as "main".
pub fn saves_with<F: IntoFuture + 'static>(script: impl Fn(Cast) -> F + 'static) -> Saves {
    Saves::new("test", 1)
        .component::<Pos>("pos")
        .resource::<Score>("score")
        .resource::<Cast>("cast")
        .resource::<Main>("main")
        .script("main", script)
}

impl Game {
    /// A new game in which "main" has been spawned.
    pub fn new(saves: Saves) -> Self {
        let (mut director, mut world) = (set_up(&saves), World::new());
        let [hero, troll] = [(); 2].map(|()| world.spawn((Pos::default(),)));
        let cast = Cast { hero, troll, bell: Signal::saved(), clock: director.clock().child() };
        let main = director.spawn(saved("main", cast.clone()));
        director.insert_resource(Main(main));
        director.insert_resource(cast);
        director.insert_resource(Score::default());
        Self { director, world, saves }
    }

    pub fn load(bytes: &[u8], saves: Saves) -> Result<(Self, Vec<Report>), Error> {
        let loaded = save::load(bytes, || set_up(&saves))?;
        Ok((Self { director: loaded.director, world: loaded.world, saves }, loaded.restarted))
    }

    pub fn cast(&self) -> Cast {
        self.director.resource::<Cast>().unwrap().clone()
    }

    pub fn main(&self) -> Script {
        self.director.resource::<Main>().unwrap().0.clone()
    }

    pub fn tick(&mut self, millis: u64) {
        self.director.tick(&mut self.world, Duration::from_millis(millis));
    }

    #[track_caller]
    pub fn save(&mut self) -> Vec<u8> {
        self.director.save(&mut self.world).unwrap_or_else(|error| panic!("{error}"))
    }

    /// Saves, and goes on in the loaded game.
    #[track_caller]
    pub fn reload(&mut self) {
        let loaded = Self::load(&self.save(), self.saves.clone());
        let (game, restarted) = loaded.unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(restarted, []);
        *self = game;
    }

    /// The positions in the order of a query, the score, and the number of scripts.
    pub fn state(&mut self) -> String {
        let positions: Vec<_> = self.world.query_mut::<(Entity, &Pos)>().into_iter().collect();
        let score = self.director.resource::<Score>().unwrap().0;
        format!("{positions:?}, score {score}, {} scripts", self.director.len())
    }

    pub fn reports(&mut self) -> Vec<String> {
        self.director.reports().into_iter().map(|report| report.message).collect()
    }
}

type HostStep = Rc<dyn Fn(&mut Game)>;

pub struct Scene {
    saves: Saves,
    millis: u64,
    host_steps: Vec<(u64, HostStep)>,
    reports: usize,
}

#[derive(Debug, PartialEq)]
struct Played {
    events: String,
    reports: Vec<String>,
    states: Vec<String>,
}

/// A scene of three seconds.
pub fn scene<F: IntoFuture + 'static>(script: impl Fn(Cast) -> F + 'static) -> Scene {
    Scene { saves: saves_with(script), millis: 3000, host_steps: Vec::new(), reports: 0 }
}

impl Scene {
    pub fn saves(self, add: impl FnOnce(Saves) -> Saves) -> Self {
        Self { saves: add(self.saves), ..self }
    }

    /// Has the host act at this time, just before any save.
    pub fn at(mut self, millis: u64, step: impl Fn(&mut Game) + 'static) -> Self {
        self.host_steps.push((millis, Rc::new(step)));
        self
    }

    pub fn with_reports(self, reports: usize) -> Self {
        Self { reports, ..self }
    }

    fn play(&self, frame_length: u64, between_ticks: impl Fn(&mut Game, u64)) -> Played {
        let mut game = Game::new(self.saves.clone());
        let (mut states, mut reports) = (Vec::new(), Vec::new());
        for frame in 0..self.millis / frame_length {
            for (millis, step) in &self.host_steps {
                if *millis == frame * frame_length {
                    step(&mut game);
                }
            }
            between_ticks(&mut game, frame);
            game.tick(frame_length);
            states.push(game.state());
            reports.extend(game.reports());
        }
        Played { events: events(), reports, states }
    }

    /// The scene must give these events straight, with a load at any one frame, with a load at
    /// every frame, and with a save at every frame that is never loaded.
    #[track_caller]
    pub fn gives(self, expected: &str) {
        self.gives_by_rate([expected; 2]);
    }

    /// The same, with the events for long frames and for short ones.
    #[track_caller]
    pub fn gives_by_rate(self, expected: [&str; 2]) {
        for (length, expected) in FRAME_LENGTHS.into_iter().zip(expected) {
            let straight = self.play(length, |_, _| ());
            assert_eq!(straight.reports.len(), self.reports, "{:?}", straight.reports);
            assert_eq!(straight.events, expected, "straight, in frames of {length} ms");
            let compare = |how: String, played: Played| {
                assert_eq!(played.events, expected, "{how}, in frames of {length} ms");
                assert_eq!(played, straight, "{how}, in frames of {length} ms");
            };
            compare("only saved".to_owned(), self.play(length, |game, _| drop(game.save())));
            for stop in 0..self.millis / length {
                let load_once = |game: &mut Game, frame| {
                    if frame == stop {
                        game.reload();
                    }
                };
                compare(format!("loaded before frame {stop}"), self.play(length, load_once));
            }
            compare("loaded in a chain".to_owned(), self.play(length, |game, _| game.reload()));
        }
    }
}
