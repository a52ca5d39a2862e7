//! Stories in a save.
//!
//! ink saves its own state, but names each place by its position among its neighbours. In a knot
//! that has been edited, that position may be another branch. So a save holds a hash of each knot,
//! and a script that was in one which has changed starts that knot again.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::engine::{Engine, Engines};
use crate::data::compile::file::translation;
use crate::data::program::code::Op;
use crate::data::program::story::{KnotHashes, Story};
use crate::data::runtime::library::{Library, LibraryId, SavedLibraries};
use crate::data::text::diagnostic::quoted;
use crate::data::text::word::Word;
use crate::internal::{Encoded, Fit, decode, encode};
use crate::save::Part;
use crate::toolkit::try_with_resource;
use crate::util::StableHash;
use crate::{init_resource, with_resource};

#[derive(Serialize, Deserialize)]
struct SavedStory {
    library: LibraryId,
    /// The scripts that lead into it. Any that is still there finds it.
    scripts: Vec<Word>,
    language: Option<String>,
    knots: KnotHashes,
    flows: BTreeSet<usize>,
    state: String,
}

pub(crate) fn part() -> Part {
    let load = |text: &str| decode::<Vec<SavedStory>>(text)?.into_iter().try_for_each(restore);
    Part {
        name: "downstage.stories".to_owned(),
        save: Rc::new(|| try_with_resource(|Engines(all): &mut Engines| save_all(all))),
        load: Rc::new(load),
        after_load: None,
        carry_over: None,
    }
}

fn stories_of(library: &Library) -> impl Iterator<Item = (Word, Rc<Story>)> {
    library.scripts().into_iter().filter_map(|code| match &code.ops[..] {
        [(Op::Ink(knot), _)] => Some((code.name.clone(), Rc::clone(&knot.story))),
        _ => None,
    })
}

fn language_of(library: &Library) -> Option<String> {
    translation(&library.files()).map(|(_, po)| po.language.clone())
}

fn save_all(engines: &[Rc<RefCell<Engine>>]) -> Encoded {
    let mut saved = Vec::new();
    for engine in engines.iter().map(|engine| engine.borrow()) {
        for library in &SavedLibraries::current().0 {
            let own = stories_of(library).filter(|(_, story)| Rc::ptr_eq(story, &engine.story));
            let scripts: Vec<_> = own.map(|(name, _)| name).collect();
            if scripts.is_empty() {
                continue;
            }
            let state = engine.ink.save_state().map_err(|error| error.to_string())?;
            let mut state: Json = serde_json::from_str(&state).map_err(|it| it.to_string())?;
            // ink lists its counts in the order of a hash map, which differs from run to run.
            state.sort_all_objects();
            saved.push(SavedStory {
                library: library.id(),
                scripts,
                language: language_of(library),
                knots: knots_of(&engine.story).clone(),
                flows: engine.flows.clone(),
                state: state.to_string(),
            });
        }
    }
    encode(&saved)
}

fn restore(saved: SavedStory) -> Result<(), String> {
    let library = SavedLibraries::find(saved.library)?;
    // If the story is gone, the load is refused only for a script that was in it.
    let Some((_, story)) = stories_of(&library).find(|(name, _)| saved.scripts.contains(name))
    else {
        return Ok(());
    };
    // A translation has other words for its choices, in the same order.
    let compared = if saved.language == language_of(&library) { 2 } else { 1 };
    let now = knots_of(&story);
    let has_changed = |knot: &str| {
        let hashes = |all: &KnotHashes| all.get(knot).map(|both| both[..compared].to_vec());
        hashes(&saved.knots) != hashes(now)
    };
    let mut state: Json = serde_json::from_str(&saved.state).map_err(|it| it.to_string())?;
    let lost = take_lost_flows(&mut state, &saved.flows, &has_changed);
    if saved.knots.keys().any(|knot| has_changed(knot)) {
        forget_counts(&mut state, &story, &has_changed);
        forget_origins(&mut state, &has_changed);
    }

    let mut engine = Engine::new(&story, 0)?;
    engine.ink.load_state(&state.to_string()).map_err(|error| error.to_string())?;
    engine.flows = saved.flows;
    for (flow, knot) in lost {
        let fit = start_again(&mut engine, &library, flow, knot);
        engine.misfits.insert(flow, fit);
    }
    init_resource(Engines::default);
    with_resource(|Engines(all): &mut Engines| all.push(Rc::new(RefCell::new(engine))));
    Ok(())
}

/// Removes the flows that are in a knot which has changed. Each is given with the knot to start
/// again, unless it is inside a tunnel or a function and has more than one.
fn take_lost_flows(
    state: &mut Json,
    flows: &BTreeSet<usize>,
    has_changed: &impl Fn(&str) -> bool,
) -> BTreeMap<usize, Option<String>> {
    let mut lost = BTreeMap::new();
    let Some(all) = state.get_mut("flows").and_then(Json::as_object_mut) else {
        return lost;
    };
    for key in flows {
        let Some(flow) = all.get(&key.to_string()) else {
            continue;
        };
        let mut knots = BTreeSet::new();
        add_knots(flow, &mut knots);
        if knots.iter().any(|knot| has_changed(knot)) {
            let calls = flow.pointer("/callstack/threads/0/callstack").and_then(Json::as_array);
            let is_plain = knots.len() == 1 && calls.is_some_and(|calls| calls.len() == 1);
            lost.insert(*key, knots.pop_first().filter(|_| is_plain));
            all.remove(&key.to_string());
        }
    }
    if !lost.is_empty() {
        state["currentFlowName"] = "DEFAULT_FLOW".into();
    }
    lost
}

/// The knot that a path is in. What comes before the first knot has no name.
fn knot_of(path: &str) -> &str {
    path.split('.').next().filter(|first| first.parse::<usize>().is_err()).unwrap_or_default()
}

/// Adds the knots that a flow will go on in: those of its calls, and of the choices that it offers.
fn add_knots(json: &Json, knots: &mut BTreeSet<String>) {
    match json {
        Json::Object(fields) => {
            for (key, value) in fields {
                match value.as_str().filter(|_| key == "cPath" || key == "targetPath") {
                    Some(path) => _ = knots.insert(knot_of(path).to_owned()),
                    None => add_knots(value, knots),
                }
            }
        }
        Json::Array(items) => items.iter().for_each(|item| add_knots(item, knots)),
        _ => {}
    }
}

/// Drops the counts of what is gone. One that is kept by position goes with any change to its knot,
/// since it might hide the wrong choice.
fn forget_counts(state: &mut Json, story: &Story, has_changed: &impl Fn(&str) -> bool) {
    let json: Json = serde_json::from_str(&story.json).unwrap_or_default();
    let is_by_position = |path: &str| {
        let last = path.rsplit('.').next().unwrap_or_default();
        last.starts_with("c-") || last.starts_with("g-") || last.parse::<usize>().is_ok()
    };
    let is_there = |path: &str| path.split('.').try_fold(&json["root"], inside).is_some();
    for list in ["visitCounts", "turnIndices"] {
        if let Some(counts) = state.get_mut(list).and_then(Json::as_object_mut) {
            counts.retain(|path, _| {
                !has_changed(knot_of(path)) || (!is_by_position(path) && is_there(path))
            });
        }
    }
}

/// The container that has this position or name in another.
fn inside<'a>(container: &'a Json, step: &str) -> Option<&'a Json> {
    let items = container.as_array()?;
    let is_named =
        |item: &&Json| item.as_array().and_then(|it| it.last()).is_some_and(|it| it["#n"] == step);
    let found = match step.parse::<usize>() {
        Ok(position) => items.get(position),
        Err(_) => items.last()?.get(step).or_else(|| items.iter().find(is_named)),
    };
    found.filter(|found| found.is_array())
}

/// A flow also notes where it has come from, which may be in a knot that has changed.
fn forget_origins(json: &mut Json, has_changed: &impl Fn(&str) -> bool) {
    match json {
        Json::Object(fields) => {
            fields.retain(|key, path| {
                key != "previousContentObject"
                    || !has_changed(knot_of(path.as_str().unwrap_or_default()))
            });
            fields.values_mut().for_each(|value| forget_origins(value, has_changed));
        }
        Json::Array(items) => items.iter_mut().for_each(|item| forget_origins(item, has_changed)),
        _ => {}
    }
}

fn start_again(engine: &mut Engine, library: &Library, flow: usize, knot: Option<String>) -> Fit {
    let Some(knot) = knot else {
        return Fit::Gone("it was in a tunnel or a thread of a knot that has changed".to_owned());
    };
    let name = if knot.is_empty() { "the story's start".to_owned() } else { quoted(&knot) };
    let has_parameters =
        library.entry(&knot, false).is_ok_and(|(_, it)| it.check_count("", 0).is_err());
    let mut start = || {
        engine.ink.switch_flow(&flow.to_string())?;
        if knot.is_empty() { Ok(()) } else { engine.ink.choose_path_string(&knot, true, None) }
    };
    if has_parameters || start().is_err() {
        return Fit::Gone(format!("it was in {name}, which is gone or cannot start again"));
    }
    Fit::Changed(format!("it was in {name}, which has changed"))
}

fn knots_of(story: &Story) -> &KnotHashes {
    story.knots.get_or_init(|| {
        let json: Json = serde_json::from_str(&story.json).unwrap_or_default();
        let root = json["root"].as_array().map(Vec::as_slice).unwrap_or_default();
        let named = root.last().and_then(Json::as_object).into_iter().flatten();
        let all = named
            .map(|(name, knot)| (name.as_str(), knot))
            .chain(root.first().map(|top| ("", top)));
        let hash = |knot| {
            let mut hashes = [StableHash::new(); 2];
            add_to_hashes(knot, false, &mut hashes);
            hashes.map(|hash| hash.finish() as u32)
        };
        all.map(|(name, knot)| (name.to_owned(), hash(knot))).collect()
    })
}

/// The first hash is of the shape alone. The second is of the choices' words.
fn add_to_hashes(json: &Json, mut is_choice: bool, hashes: &mut [StableHash; 2]) {
    let [shape, words] = hashes;
    match json {
        Json::String(text) if text.starts_with('^') => {
            *shape = shape.text("^");
            // The numbers are the trail of lines, which moves with any edit above.
            if is_choice && text[1..].trim().parse::<usize>().is_err() {
                *words = words.text(text);
            }
        }
        Json::Array(items) => {
            *shape = shape.number(items.len() as u64);
            let was_choice = is_choice;
            for item in items {
                is_choice = was_choice || item == "str" || (is_choice && item != "/str");
                add_to_hashes(item, is_choice, hashes);
            }
        }
        Json::Object(fields) => {
            // `#f` says what ink counts, which other knots decide.
            let fields: BTreeMap<_, _> = fields.iter().filter(|(key, _)| *key != "#f").collect();
            for (key, value) in fields {
                hashes[0] = hashes[0].text(key);
                add_to_hashes(value, is_choice || key == "s", hashes);
            }
        }
        // Other numbers, names and targets can change without moving anything.
        _ => *shape = shape.text(""),
    }
}
