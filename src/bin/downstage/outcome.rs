//! Running with no window, and the state that a run ends in.

use std::time::Duration;

use downstage::data::{Door, Platform};
use downstage::player::{InputFile, Playback};
use downstage::stage::prelude::*;
use downstage::stage::{OnMap, Value, skip_scene};
use downstage::{Report, ReportKind, Trace};
use serde_json::{Value as Json, json};

use crate::arguments::Unattended;
use crate::players::supervised_player;
use crate::production::{Ending, Production};
use crate::supervisor::supervise;

/// Reports past this many are only counted.
const MAX_REPORTS: usize = 1000;

#[derive(Default)]
pub struct Reports {
    pub kept: Vec<Report>,
    pub faults: usize,
}

impl Reports {
    fn take_from(&mut self, director: &mut Director) {
        let new = director.reports();
        self.faults += new.iter().filter(|report| report.kind != ReportKind::Warning).count();
        self.kept.extend(new.into_iter().take(MAX_REPORTS - self.kept.len()));
    }
}

pub struct Outcome {
    pub end: Duration,
    pub ending: Ending,
    /// The map on screen.
    pub map: Option<String>,
    pub actors: Vec<(String, Json)>,
    pub vars: Vec<(String, Value)>,
    pub reports: Reports,
    /// It is empty unless a trace was started.
    pub trace: Trace,
}

impl Outcome {
    fn new(
        director: &mut Director,
        actors: Vec<(String, Json)>,
        supervisor: Option<Script<Ending>>,
        reports: Reports,
    ) -> Self {
        let ending = supervisor.and_then(|script| script.take_result()?.ok());
        let stage = Stage::of(director);
        Self {
            map: stage.map_name().map(str::to_owned),
            vars: stage.vars().map(|(name, value)| (name.to_owned(), value.clone())).collect(),
            end: director.clock().now(),
            ending: ending.unwrap_or(Ending::Time),
            actors,
            reports,
            trace: director.finish_trace(),
        }
    }
}

/// Runs to the end. `before` is called at the start of each set-up, of which the last one counts.
pub fn perform(
    production: &Production,
    options: &Unattended,
    before: impl Fn(&mut Director) + 'static,
) -> Outcome {
    match production.input() {
        Some(input) => play_input(production, options, input, before),
        None => auto_play(production, options, before),
    }
}

fn auto_play(
    production: &Production,
    options: &Unattended,
    before: impl Fn(&mut Director),
) -> Outcome {
    let mut director = Director::new();
    let mut world = World::new();
    before(&mut director);
    let scene = production.start(&mut director);
    let main = scene.handle();
    let mut skip_at = options.skip_at;
    let supervisor = supervise(&mut director, scene, options);
    let mut reports = Reports::default();
    while supervisor.is_running() {
        let dt = 1.0 / options.fps;
        let now = director.clock().now().as_secs_f64();
        match skip_at.take_if(|at| *at < now + dt) {
            Some(at) => {
                director.tick(&mut world, (at - now).max(0.0));
                skip_scene(&mut director, &mut world, &main, |_, _| ());
            }
            None => director.tick(&mut world, dt),
        }
        reports.take_from(&mut director);
    }
    Outcome::new(&mut director, actors(&world), Some(supervisor), reports)
}

fn play_input(
    production: &Production,
    options: &Unattended,
    input: &InputFile,
    before: impl Fn(&mut Director) + 'static,
) -> Outcome {
    let (player, supervisor) = supervised_player(production, options, before);
    let mut playback = Playback::with_input(&player, input.clone());
    let mut reports = Reports::default();
    reports.take_from(playback.director());
    while playback.is_running() {
        playback.step(1.0 / options.fps);
        reports.take_from(playback.director());
    }
    let actors = actors(playback.world());
    Outcome::new(playback.director(), actors, supervisor.take(), reports)
}

/// Each actor's name and state, by name.
fn actors(world: &World) -> Vec<(String, Json)> {
    type Actor<'a> = (
        &'a Name,
        Option<&'a Position>,
        Option<&'a Facing>,
        Option<&'a Door>,
        Option<&'a Platform>,
        Option<&'a OnMap>,
        Option<&'a Items>,
    );
    let mut actors = Vec::new();
    for (name, at, facing, door, platform, on_map, items) in &mut world.query::<Actor<'_>>() {
        // A `Value` shows an `f32` as it was written, and adding zero turns -0 into 0.
        let at = <[f32; 2]>::from(at.copied().unwrap_or_default());
        let [x, y] = at.map(|at| Value::from(at).number() + 0.0);
        let facing = facing.copied().unwrap_or_default().to_string();
        let mut state = json!({ "x": x, "y": y, "facing": facing });
        if let Some(door) = door {
            state["open"] = json!(door.is_open());
        }
        if let Some(platform) = platform {
            state["moving"] = json!(platform.is_moving());
        }
        if let Some(on_map) = on_map {
            state["map"] = json!(on_map.name());
        }
        let items = items.into_iter().flat_map(Items::iter);
        state["items"] = items.map(|(item, count)| (item, json!(count))).collect();
        actors.push((name.as_str().to_owned(), state));
    }
    actors.sort_by_cached_key(|(name, _)| name.to_lowercase());
    actors
}
