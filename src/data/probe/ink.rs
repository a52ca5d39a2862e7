//! The part of a state that ink stories keep.
//!
//! ink counts every turn and every visit. With all of that, no state would ever come twice.

use serde_json::{Map, Value as Json};

use crate::Director;
use crate::data::program::story::Counts;
use crate::data::runtime::ink::engine::Engines;
use crate::stage::base::digest::Digest;

/// A story is taken not to tell this many visits or turns from any more.
const MOST_COUNTED: i64 = 12;
/// These only count up, or say which script ran last.
const LEFT_OUT: [&str; 4] =
    ["threadCounter", "threadIndex", "originalThreadIndex", "currentFlowName"];

pub(super) fn digest(director: &Director, digest: &mut Digest) {
    for engine in director.resource().into_iter().flat_map(|Engines(all)| all) {
        let engine = engine.borrow();
        let saved = engine.ink.save_state().unwrap_or_default();
        let mut state: Map<String, Json> = serde_json::from_str(&saved).unwrap_or_default();
        limit_counts(&mut state, &engine.story.counts);
        add(&Json::Object(state), digest);
    }
}

fn limit_counts(state: &mut Map<String, Json>, counts: &Counts) {
    let turn = state.remove("turnIdx").and_then(|turn| turn.as_i64()).unwrap_or(0);
    let last_turns = state.remove("turnIndices");
    if counts.reads_turns {
        let since = |then: &Json| (turn - then.as_i64().unwrap_or(0)).min(MOST_COUNTED);
        let all = last_turns.iter().filter_map(Json::as_object).flatten();
        let turns_since = all.map(|(path, then)| (path.clone(), since(then).into())).collect();
        state.insert("turnIndices".into(), Json::Object(turns_since));
        state.insert("turnIdx".into(), turn.min(MOST_COUNTED).into());
    }
    let visits = state.get_mut("visitCounts").and_then(Json::as_object_mut);
    for (path, visits) in visits.into_iter().flatten() {
        let name = path.rsplit('.').next().unwrap_or_default();
        // A sequence has no name, and `^` is whichever container the reader is in.
        let is_read = name.parse::<usize>().is_ok()
            || counts.visits.contains(name)
            || (counts.visits.contains("^") && !name.starts_with("c-"));
        // A choice that comes only once needs to know of its first visit.
        let most = if is_read { MOST_COUNTED } else { 1 };
        *visits = visits.as_i64().unwrap_or(0).min(most).into();
    }
}

fn add(value: &Json, digest: &mut Digest) {
    match value {
        Json::Object(fields) => {
            let mut fields: Vec<_> =
                fields.iter().filter(|(key, _)| !LEFT_OUT.contains(&key.as_str())).collect();
            fields.sort_by_key(|(key, _)| *key);
            digest.add(fields.len());
            for (key, value) in fields {
                // Threads are listed by their numbers, which only count up.
                let is_number = key.parse::<usize>().is_ok();
                digest.add(if is_number { "" } else { key });
                add(value, digest);
            }
        }
        Json::Array(items) => {
            digest.add(items.len());
            for item in items {
                add(item, digest);
            }
        }
        other => digest.add(other),
    }
}
