//! Running with no window, and printing what happened.

use std::cell::RefCell;
use std::io::{self, Write};
use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use downstage::data::{Door, Platform};
use downstage::stage::prelude::*;
use downstage::stage::{Value, skip_scene};
use downstage::{Report, ReportKind, root_clock};
use serde_json::{Map, Value as Json, json};

use crate::arguments::Unattended;
use crate::production::{Ending, Production, supervise};
use crate::{Faults, print, tell};

/// A run stops when it has had this many events.
const MAX_EVENTS: usize = 1_000_000;
/// Reports past this many are only counted.
const MAX_REPORTS: usize = 1000;

struct Event {
    time: f64,
    script: String,
    verb: String,
    arguments: Vec<Value>,
}

struct Run {
    director: Director,
    world: World,
    ending: Ending,
    reports: Vec<Report>,
    faults: usize,
}

fn perform(production: &Production, options: &Unattended, traces: bool) -> Run {
    let (mut director, mut world) = (Director::new(), World::new());
    if traces {
        director.start_trace();
    }
    let scene = production.start(&mut director);
    let (main, mut skip_at) = (scene.handle(), options.skip_at);
    let supervisor = supervise(&mut director, scene, options);
    let (mut reports, mut faults) = (Vec::new(), 0);
    while supervisor.is_running() {
        let (dt, now) = (1.0 / options.fps, director.clock().now().as_secs_f64());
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
    production.book.observe(move |step| {
        let (time, script, verb) =
            (seconds(step.time), step.script.to_owned(), step.verb.to_owned());
        log.borrow_mut().push(Event { time, script, verb, arguments: step.arguments.clone() });
        if log.borrow().len() == MAX_EVENTS {
            report_warning(format_args!("the run was stopped after {MAX_EVENTS} events"));
            root_clock().pause();
            root_clock().cancel_all();
        }
    });
    let mut run = perform(production, options, trace.is_some());
    if let Some(path) = trace {
        std::fs::write(path, run.director.finish_trace().to_string())
            .map_err(|cause| format!("cannot write {}: {cause}", path.display()))?;
    }
    let events = events.take();
    if as_json {
        print(|out| write_json(out, &mut run, &events))?;
    } else {
        print(|out| write_text(out, &mut run, &events))?;
        run.reports.iter().for_each(tell);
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
    let named = world
        .query_mut::<(&Name, Option<&Position>, Option<&Facing>, Option<&Door>, Option<&Platform>)>(
        );
    let mut actors: Vec<_> = named.into_iter().map(|(name, at, facing, door, platform)| {
        let [x, y] = <[f32; 2]>::from(at.copied().unwrap_or_default()).map(|at| Value::from(at).number() + 0.0);
        let mut state = json!({ "x": x, "y": y, "facing": facing.copied().unwrap_or_default().to_string() });
        door.inspect(|door| state["open"] = json!(door.is_open()));
        platform.inspect(|platform| state["moving"] = json!(platform.is_moving()));
        (name.as_str().to_owned(), state)
    }).collect();
    actors.sort_by_cached_key(|(name, _)| name.to_lowercase());
    actors
}

fn write_json(out: &mut dyn Write, run: &mut Run, events: &[Event]) -> io::Result<()> {
    let (end, stopped) =
        (json!(seconds(run.director.clock().now())), format!("{:?}", run.ending).to_lowercase());
    write!(out, "{{\n  \"end\": {end},\n  \"stopped\": {},\n  \"events\": [", json!(stopped))?;
    for (index, Event { time, script, verb, arguments }) in events.iter().enumerate() {
        let arguments: Vec<_> = arguments.iter().map(to_json).collect();
        let event = json!({ "t": time, "script": script, "verb": verb, "args": arguments });
        write!(out, "{}\n    {event}", if index == 0 { "" } else { "," })?;
    }
    let actors: Map<_, _> = actors(&mut run.world).into_iter().collect();
    let vars: Map<_, _> = Stage::of(&mut run.director)
        .vars()
        .map(|(name, value)| (name.to_owned(), to_json(value)))
        .collect();
    let reports = run.reports.iter().map(|Report { kind, name, message, file, line, .. }| {
        json!({ "kind": format!("{kind:?}").to_lowercase(), "script": name, "message": message, "file": file, "line": line })
    });
    writeln!(
        out,
        "\n  ],\n  \"actors\": {},\n  \"vars\": {},\n  \"reports\": {}\n}}",
        json!(actors),
        json!(vars),
        Json::from_iter(reports)
    )
}

/// Text is in quotes unless it is one word.
fn shown(value: &Value) -> String {
    match value {
        Value::Text(text)
            if text.is_empty()
                || !text.chars().all(|letter| letter.is_alphanumeric() || letter == '_') =>
        {
            json!(text).to_string()
        }
        Value::Number(number) => Value::from((number * 1e4).round() / 1e4).to_string(),
        other => other.to_string(),
    }
}

fn write_text(out: &mut dyn Write, run: &mut Run, events: &[Event]) -> io::Result<()> {
    let width = events.iter().map(|event| event.script.chars().count()).max().unwrap_or(0).min(40);
    for Event { time, script, verb, arguments } in events {
        let arguments: String =
            arguments.iter().map(|value| format!(" {}", shown(value))).collect();
        writeln!(out, "{time:8.3}  {script:width$}  {verb}{arguments}")?;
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
