//! Printing what happened in a run.

use std::io::{self, Write};
use std::time::Duration;

use downstage::Report;
use downstage::stage::Value;
use serde_json::{Map, Value as Json, json};

use crate::arguments::Unattended;
use crate::log::{Entries, Event};
use crate::outcome::Outcome;
use crate::production::Ending;
use crate::transcript::{self, Remark};
use crate::{print, print_status};

pub fn show(
    run: &Outcome,
    Entries { events, remarks }: &Entries,
    options: &Unattended,
    as_json: bool,
) -> io::Result<()> {
    if as_json {
        return print(|out| write_json(out, run, events, remarks));
    }
    print(|out| write_text(out, run, events, remarks, options))?;
    for report in &run.reports.kept {
        print_status(report);
    }
    Ok(())
}

fn event_to_json(Event { time, script, verb, arguments, .. }: &Event) -> Json {
    let arguments: Vec<_> = arguments.iter().map(to_json).collect();
    json!({ "t": seconds(*time), "script": script, "verb": verb, "args": arguments })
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
        Value::Duration(secs) => to_json(&Value::Number(*secs)),
        other => json!(other.to_string()),
    }
}

fn write_json(
    out: &mut dyn Write,
    run: &Outcome,
    events: &[Event],
    remarks: &[Remark],
) -> io::Result<()> {
    let end = json!(seconds(run.end));
    write!(out, "{{\n  \"end\": {end},")?;
    match run.ending {
        // To programs that know only the older values of `stopped`, it is a run that has ended.
        Ending::EndGame => write!(out, "\n  \"stopped\": \"ended\",\n  \"endgame\": true,")?,
        other => write!(out, "\n  \"stopped\": {},", json!(format!("{other:?}").to_lowercase()))?,
    }
    write!(out, "\n  \"events\": [")?;
    for (index, event) in events.iter().filter(|event| !event.is_blocked).enumerate() {
        write!(out, "{}\n    {}", if index == 0 { "" } else { "," }, event_to_json(event))?;
    }
    write!(out, "\n  ],")?;
    write!(out, "\n  \"dialogue\": [")?;
    for (index, entry) in transcript::to_json(remarks).iter().enumerate() {
        write!(out, "{}\n    {entry}", if index == 0 { "" } else { "," })?;
    }
    write!(out, "\n  ],")?;
    let blocked: Vec<_> =
        events.iter().filter(|event| event.is_blocked).map(event_to_json).collect();
    if !blocked.is_empty() {
        write!(out, "\n  \"blocked\": {},", json!(blocked))?;
    }
    if let Some(map) = &run.map {
        write!(out, "\n  \"map\": {},", json!(map))?;
    }
    let actors: Map<_, _> = run.actors.iter().cloned().collect();
    let vars: Map<_, _> =
        run.vars.iter().map(|(name, value)| (name.to_owned(), to_json(value))).collect();
    let reports =
        run.reports.kept.iter().map(|Report { kind, name, message, file, line, .. }| {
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
        Value::Number(number) if number.abs() < 1e15 => {
            Value::from((number * 1e4).round() / 1e4).to_string()
        }
        other => other.to_string(),
    }
}

/// The verbs, with the choices and answers among them.
fn write_rows(out: &mut dyn Write, events: &[Event], remarks: &[Remark]) -> io::Result<()> {
    let scripts = events.iter().map(|event| &event.script);
    let scripts = scripts.chain(remarks.iter().map(|remark| &remark.line.script));
    let width = scripts.map(|script| script.chars().count()).max().unwrap_or(0).min(40);
    let mut remarks = remarks.iter().peekable();
    for index in 0..=events.len() {
        while let Some(Remark { line, .. }) = remarks.next_if(|it| it.after_events <= index) {
            if let Some(text) = transcript::to_text(line) {
                writeln!(out, "{:8.3}  {:width$}  {text}", seconds(line.time), line.script)?;
            }
        }
        if let Some(Event { time, script, verb, arguments, is_blocked }) = events.get(index) {
            let arguments: String =
                arguments.iter().map(|value| format!(" {}", shown(value))).collect();
            let ending = if *is_blocked { "  (ended blocked)" } else { "" };
            writeln!(out, "{:8.3}  {script:width$}  {verb}{arguments}{ending}", seconds(*time))?;
        }
    }
    Ok(())
}

fn write_text(
    out: &mut dyn Write,
    run: &Outcome,
    events: &[Event],
    remarks: &[Remark],
    options: &Unattended,
) -> io::Result<()> {
    write_rows(out, events, remarks)?;
    let ending = match run.ending {
        Ending::Ended if options.input.is_some() => "the script and the input file ended",
        Ending::Ended => "the script ended",
        Ending::Time => "time was up",
        Ending::Input if options.input.is_some() && options.length.is_some() => {
            "time was up, while waiting for the player"
        }
        Ending::Input if options.input.is_some() => {
            "waiting for the player; the input file has ended"
        }
        Ending::Input => "waiting for the player; `--choose` answers a choice",
        Ending::Quit => "a script quit",
        Ending::EndGame => "the game ended",
        Ending::Fault => "the script had a fault",
    };
    writeln!(out, "{:8.3}  {ending}\n", seconds(run.end))?;
    if let Some(map) = &run.map {
        writeln!(out, "the map is {map}")?;
    }
    for (name, state) in &run.actors {
        let [x, y] = ["x", "y"].map(|axis| shown(&state[axis].as_f64().unwrap_or(f64::NAN).into()));
        let how = match (state["open"].as_bool(), state["moving"].as_bool()) {
            (Some(open), _) => (if open { "open" } else { "closed" }).to_owned(),
            (_, Some(moving)) => (if moving { "moving" } else { "still" }).to_owned(),
            _ => format!("facing {}", state["facing"].as_str().unwrap_or_default()),
        };
        let map = state["map"].as_str().map(|map| format!(", on {map}")).unwrap_or_default();
        writeln!(out, "{name} is at {x}, {y}, {how}{map}")?;
        let items = state["items"].as_object().into_iter().flatten();
        let items: Vec<_> = items.map(|(item, count)| format!("{count} {item}")).collect();
        if !items.is_empty() {
            writeln!(out, "{name} has {}", items.join(", "))?;
        }
    }
    run.vars.iter().try_for_each(|(name, value)| writeln!(out, "{name} = {}", shown(value)))
}
