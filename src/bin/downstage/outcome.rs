//! Running with no window, and the state that a run ends in.

use std::io;
use std::time::Duration;

use downstage::data::{Door, Platform};
use downstage::player::Playback;
use downstage::stage::prelude::*;
use downstage::stage::{OnMap, Value, skip_scene};
use downstage::{Report, ReportKind, Trace};
use serde_json::{Value as Json, json};

use crate::arguments::Unattended;
use crate::log::Log;
use crate::players::{Stepper, supervised_player};
use crate::production::{Ending, Production};
use crate::supervisor::Supervisor;

/// Reports past this many are only counted.
const MAX_REPORTS: usize = 1000;

#[derive(Default)]
pub struct Reports {
    pub kept: Vec<Report>,
    pub faults: usize,
}

impl Reports {
    fn add(&mut self, new: Vec<Report>) {
        self.faults += new.iter().filter(|report| report.kind != ReportKind::Warning).count();
        self.kept.extend(new.into_iter().take(MAX_REPORTS - self.kept.len()));
    }
}

pub struct Outcome {
    /// On the game's clock.
    pub end: Duration,
    /// How much time the run played, which is another figure once there has been a load.
    pub length: Duration,
    /// The game at its end, if that was asked for.
    pub save: Option<Result<Vec<u8>, String>>,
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
            length: director.clock().now(),
            save: None,
            ending: ending.unwrap_or(Ending::Time),
            actors,
            reports,
            trace: director.finish_trace(),
        }
    }
}

/// Runs to the end, and saves there if `saves` says so.
///
/// # Errors
/// If the save of `--load` is refused.
pub fn perform(
    production: &Production,
    options: &Unattended,
    log: &Log,
    saves: bool,
) -> io::Result<Outcome> {
    // Only a playback has a dialogue box for an input file, and serves saves and requests.
    if production.input().is_some() || production.is_saving || production.book.makes_requests() {
        return play_back(production, options, log, saves);
    }
    Ok(auto_play(production, options, log))
}

fn auto_play(production: &Production, options: &Unattended, log: &Log) -> Outcome {
    let mut director = Director::new();
    let mut world = World::new();
    log.watch(&mut director);
    let main = production.start(&mut director);
    let mut skip_at = options.skip_at;
    let supervisor = Supervisor::new(production, options).start(&mut director);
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
        reports.add(director.reports());
    }
    Outcome::new(&mut director, actors(&world), Some(supervisor), reports)
}

fn play_back(
    production: &Production,
    options: &Unattended,
    log: &Log,
    saves: bool,
) -> io::Result<Outcome> {
    let (player, supervisor) = supervised_player(production, options, log)?;
    let mut stepper = Stepper::new(&player, production, options);
    let mut reports = Reports::default();
    reports.add(stepper.playback.reports());
    while stepper.playback.is_running() {
        stepper.step();
        reports.add(stepper.playback.reports());
    }
    let playback = &mut stepper.playback;
    let actors = actors(playback.world());
    let mut outcome = Outcome::new(playback.director(), actors, supervisor.take(), reports);
    outcome.length = playback.time();
    if playback.has_quit() {
        outcome.ending = Ending::Quit;
    }
    if playback.has_ended_game() {
        outcome.ending = Ending::EndGame;
    }
    if saves {
        outcome.save = Some(save(playback));
    }
    Ok(outcome)
}

#[cfg(feature = "save")]
fn save(playback: &mut Playback<'_>) -> Result<Vec<u8>, String> {
    // The supervisor has stopped all time, and the loaded game must go on.
    playback.director().clock().resume();
    playback.save().map_err(|error| error.to_string())
}

#[cfg(not(feature = "save"))]
fn save(_: &mut Playback<'_>) -> Result<Vec<u8>, String> {
    Err("this build lacks the feature `save`".to_owned())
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
