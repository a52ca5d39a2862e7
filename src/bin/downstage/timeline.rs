//! Running with no window, and printing what happened.

use std::cell::RefCell;
use std::io::{self, Write};
use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use downstage::data::{Door, Platform, Step};
use downstage::stage::prelude::*;
use downstage::stage::{Value, skip_scene};
use downstage::{Report, ReportKind, root_clock};
use serde_json::{Map, Value as Json, json};

use crate::arguments::Unattended;
use crate::production::{Ending, Production, supervise};
use crate::{Faults, print, print_status};

/// A run stops when it has had this many events.
const MAX_EVENTS: usize = 1_000_000;
/// Reports past this many are only counted.
const MAX_REPORTS: usize = 1000;

struct Event {
    time: f64,
    script: String,
    verb: String,
    arguments: Vec<Value>,
    /// It is the end of a walk that found no way, and not the start of a verb.
    is_blocked: bool,
}

impl Event {
    fn new(step: &Step<'_>) -> Self {
        Self {
            time: seconds(step.time),
            script: step.script.to_owned(),
            verb: step.verb.to_owned(),
            arguments: step.arguments.clone(),
            is_blocked: false,
        }
    }

    fn to_json(&self) -> Json {
        let arguments: Vec<_> = self.arguments.iter().map(to_json).collect();
        json!({ "t": self.time, "script": self.script, "verb": self.verb, "args": arguments })
    }
}

/// Adds an event, and stops the run if there are too many.
fn record(events: &RefCell<Vec<Event>>, event: Event) {
    events.borrow_mut().push(event);
    if events.borrow().len() == MAX_EVENTS {
        report_warning(format_args!("the run was stopped after {MAX_EVENTS} events"));
        root_clock().pause();
        root_clock().cancel_all();
    }
}

struct Run {
    director: Director,
    world: World,
    ending: Ending,
    reports: Vec<Report>,
    faults: usize,
}

fn perform(production: &Production, options: &Unattended, traces: bool) -> Run {
    let mut director = Director::new();
    let mut world = World::new();
    if traces {
        director.start_trace();
    }
    let scene = production.start(&mut director);
    let main = scene.handle();
    let mut skip_at = options.skip_at;
    let supervisor = supervise(&mut director, scene, options);
    let mut reports = Vec::new();
    let mut faults = 0;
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
        let new = director.reports();
        faults += new.iter().filter(|report| report.kind != ReportKind::Warning).count();
        reports.extend(new.into_iter().take(MAX_REPORTS - reports.len()));
    }
    let ending = supervisor.take_result().and_then(Result::ok).unwrap_or(Ending::Time);
    Run { director, world, ending, reports, faults }
}

/// How long a run takes, and why it stops.
pub fn rehearse(production: &Production, options: &Unattended) -> (Duration, Ending) {
    let run = perform(production, options, false);
    (run.director.clock().now(), run.ending)
}

pub fn run(
    production: &Production,
    options: &Unattended,
    as_json: bool,
    trace: Option<&Path>,
) -> Faults {
    let events = Rc::new(RefCell::new(Vec::new()));
    let log = Rc::clone(&events);
    production.book.observe(move |step| record(&log, Event::new(step)));
    let log = Rc::clone(&events);
    production.book.observe_blocked(move |step| {
        record(&log, Event { is_blocked: true, ..Event::new(step) });
    });
    let mut run = perform(production, options, trace.is_some());
    if let Some(path) = trace {
        let trace = run.director.finish_trace();
        downstage::player::write_file(path, |out| write!(out, "{trace}"))
            .map_err(|cause| format!("cannot write {}: {cause}", path.display()))?;
    }
    let events = events.take();
    if as_json {
        print(|out| write_json(out, &mut run, &events))?;
    } else {
        print(|out| write_text(out, &mut run, &events))?;
        for report in &run.reports {
            print_status(report);
        }
    }
    Ok(run.faults)
}

fn seconds(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1e9
}

fn to_json(value: &Value) -> Json {
    match value {
        Value::Bool(value) => json!(value),
        Value::Number(number) if number.fract() == 0.0 && number.abs() < 9e15 => {
            json!(*number as i64)
        }
        Value::Number(number) => json!(number),
        other => json!(other.to_string()),
    }
}

/// Each actor's name and state, by name.
fn actors(world: &mut World) -> Vec<(String, Json)> {
    type Actor<'a> = (
        &'a Name,
        Option<&'a Position>,
        Option<&'a Facing>,
        Option<&'a Door>,
        Option<&'a Platform>,
    );
    let mut actors = Vec::new();
    for (name, at, facing, door, platform) in world.query_mut::<Actor<'_>>() {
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
        actors.push((name.as_str().to_owned(), state));
    }
    actors.sort_by_cached_key(|(name, _)| name.to_lowercase());
    actors
}

fn write_json(out: &mut dyn Write, run: &mut Run, events: &[Event]) -> io::Result<()> {
    let end = json!(seconds(run.director.clock().now()));
    let stopped = format!("{:?}", run.ending).to_lowercase();
    write!(out, "{{\n  \"end\": {end},\n  \"stopped\": {},\n  \"events\": [", json!(stopped))?;
    for (index, event) in events.iter().filter(|event| !event.is_blocked).enumerate() {
        write!(out, "{}\n    {}", if index == 0 { "" } else { "," }, event.to_json())?;
    }
    write!(out, "\n  ],")?;
    let blocked: Vec<_> =
        events.iter().filter(|event| event.is_blocked).map(Event::to_json).collect();
    if !blocked.is_empty() {
        write!(out, "\n  \"blocked\": {},", json!(blocked))?;
    }
    let actors: Map<_, _> = actors(&mut run.world).into_iter().collect();
    let vars: Map<_, _> = Stage::of(&mut run.director)
        .vars()
        .map(|(name, value)| (name.to_owned(), to_json(value)))
        .collect();
    let reports = run.reports.iter().map(|Report { kind, name, message, file, line, .. }| {
        let kind = format!("{kind:?}").to_lowercase();
        json!({ "kind": kind, "script": name, "message": message, "file": file, "line": line })
    });
    writeln!(
        out,
        "\n  \"actors\": {},\n  \"vars\": {},\n  \"reports\": {}\n}}",
        json!(actors),
        json!(vars),
        Json::from_iter(reports)
    )
}

/// Text is in quotes unless it is one word.
fn shown(value: &Value) -> String {
    match value {
        Value::Text(text)
            if text.is_empty() || !text.chars().all(|c| c.is_alphanumeric() || c == '_') =>
        {
            json!(text).to_string()
        }
        Value::Number(number) => Value::from((number * 1e4).round() / 1e4).to_string(),
        other => other.to_string(),
    }
}

fn write_text(out: &mut dyn Write, run: &mut Run, events: &[Event]) -> io::Result<()> {
    let width = events.iter().map(|event| event.script.chars().count()).max().unwrap_or(0).min(40);
    for Event { time, script, verb, arguments, is_blocked } in events {
        let arguments: String =
            arguments.iter().map(|value| format!(" {}", shown(value))).collect();
        let ending = if *is_blocked { "  (ended blocked)" } else { "" };
        writeln!(out, "{time:8.3}  {script:width$}  {verb}{arguments}{ending}")?;
    }
    let ending = match run.ending {
        Ending::Ended => "the script ended",
        Ending::Time => "time was up",
        Ending::Input => "waiting for the player; `--choose` answers a choice",
        Ending::Fault => "the script had a fault",
    };
    writeln!(out, "{:8.3}  {ending}\n", seconds(run.director.clock().now()))?;
    for (name, state) in actors(&mut run.world) {
        let [x, y] = ["x", "y"].map(|axis| shown(&state[axis].as_f64().unwrap_or(f64::NAN).into()));
        let how = match (state["open"].as_bool(), state["moving"].as_bool()) {
            (Some(open), _) => (if open { "open" } else { "closed" }).to_owned(),
            (_, Some(moving)) => (if moving { "moving" } else { "still" }).to_owned(),
            _ => format!("facing {}", state["facing"].as_str().unwrap_or_default()),
        };
        writeln!(out, "{name} is at {x}, {y}, {how}")?;
    }
    Stage::of(&mut run.director)
        .vars()
        .try_for_each(|(name, value)| writeln!(out, "{name} = {}", shown(value)))
}
