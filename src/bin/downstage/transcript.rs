//! What was said and picked in a run.

use std::collections::HashMap;

use downstage::stage::Spoken;
use serde_json::{Value as Json, json};

/// A line as it got the box, or as it was answered.
pub struct Remark {
    /// How many of the run's events came before it.
    pub after_events: usize,
    pub line: Spoken,
}

fn is_answer(line: &Spoken) -> bool {
    line.picked.is_some() || line.typed.is_some()
}

fn picked_option(line: &Spoken) -> Option<&String> {
    line.options.get(line.picked?)
}

/// One entry for each line, with its answer in it.
pub fn to_json(remarks: &[Remark]) -> Vec<Json> {
    let mut entries = Vec::new();
    // After a load the numbers start elsewhere, and an answer may come to a line from before it.
    let mut places = HashMap::new();
    for Remark { line, .. } in remarks {
        if !is_answer(line) || !places.contains_key(&line.number) {
            places.insert(line.number, entries.len());
            let time = line.time.as_nanos() as f64 / 1e9;
            entries.push(json!({ "t": time, "speaker": line.name, "text": line.text }));
        }
        let entry = &mut entries[places[&line.number]];
        if !line.options.is_empty() {
            entry["options"] = json!(line.options);
            entry["picked"] = json!(picked_option(line));
        }
        if !line.tags.is_empty() {
            entry["tags"] = json!(line.tags);
        }
        if let Some(typed) = &line.typed {
            entry["typed"] = json!(typed);
        }
    }
    entries
}

/// Its row in the timeline. A plain line has none, since its verb has one.
pub fn to_text(line: &Spoken) -> Option<String> {
    if let Some(typed) = &line.typed {
        return Some(format!("typed {}", json!(typed)));
    }
    if let Some((index, option)) = line.picked.zip(picked_option(line)) {
        return Some(format!("picked {} {}", index + 1, json!(option)));
    }
    if line.options.is_empty() {
        return None;
    }
    let speaker = line.name.as_ref().map(|name| format!(" {name}")).unwrap_or_default();
    let numbered = (1..).zip(&line.options);
    let options: Vec<_> =
        numbered.map(|(number, text)| format!("{number} {}", json!(text))).collect();
    Some(format!("choice{speaker} {}  [{}]", json!(line.text), options.join(", ")))
}
