//! The source's shape: imports run one way, and no folder, file or import cycle is large.

mod imports;

use std::collections::{BTreeMap, BTreeSet};

use imports::{Graph, Sources};

/// In each folder, a module may use only those before it. Siblings that share a string are free to
/// use each other.
const LAYERS: [(&str, &[&str]); 7] = [
    (
        "",
        &[
            "util",
            "director",
            "action",
            "flow",
            "entity",
            "toolkit prelude",
            "save",
            "internal",
            "stage",
            "data",
            "lsp",
            "render",
            "player",
            "editor",
        ],
    ),
    (
        "director",
        &[
            "ids",
            "time",
            "diagnostics",
            "journal",
            "resources",
            "tweens",
            "parts",
            "executor",
            "leaf",
            "api",
            "services",
        ],
    ),
    (
        "stage",
        &[
            "base",
            "values",
            "text",
            "components",
            "parts",
            "state",
            "view",
            "actor screen audio story physics trigger",
            "fingerprint saving",
            "prelude",
        ],
    ),
    (
        "data",
        &[
            "text",
            "assets",
            "program",
            "declarations",
            "compile",
            "screenplay",
            "runtime",
            "staging",
            "world",
            "verbs",
            "wording",
            "ink",
            "front_end",
            "includes",
            "playbook",
            "saving",
            "game",
            "shipping",
            "lines",
            "probe",
            "authoring",
            "index",
        ],
    ),
    (
        "lsp",
        &[
            "uri positions",
            "document",
            "game",
            "workspace",
            "diagnostics navigation hover",
            "completion",
            "server",
        ],
    ),
    (
        "player",
        &[
            "console",
            "output",
            "input",
            "keys",
            "front",
            "options",
            "saving",
            "audio",
            "playback",
            "record",
            "shell",
            "files",
            "window web",
        ],
    ),
    ("editor", &["document", "widgets", "tests"]),
];
const CORE: [&str; 4] = ["director", "action", "flow", "entity"];
const MAX_CYCLE: usize = 10;
/// Files, besides its `mod.rs`.
const MAX_IN_FOLDER: usize = 14;
const MAX_LINES: usize = 500;

/// The imports that go against [`LAYERS`].
fn wrong_way(graph: &Graph) -> Vec<String> {
    let mut found = Vec::new();
    for (folder, layers) in LAYERS {
        let layer = |module: &str| {
            let inside = module.strip_prefix(folder)?.trim_start_matches('/');
            let child = inside.split('/').next().filter(|child| !child.is_empty())?;
            let layer = layers.iter().position(|names| names.split(' ').any(|name| name == child));
            Some(layer.unwrap_or_else(|| panic!("`{module}` has no place in LAYERS")))
        };
        for (user, used) in graph {
            for other in used {
                if layer(user).zip(layer(other)).is_some_and(|(own, theirs)| own < theirs) {
                    found.push(format!("{user} uses {other}"));
                }
            }
        }
    }
    found
}

/// The largest set of modules in which each leads to every other.
fn largest_cycle(graph: &Graph) -> Vec<&str> {
    let reached: BTreeMap<_, _> = graph.keys().map(|from| (&**from, reach(graph, from))).collect();
    let cycles = reached.iter().map(|(from, others)| {
        others.iter().copied().filter(|other| reached[other].contains(from)).collect::<Vec<_>>()
    });
    cycles.max_by_key(Vec::len).unwrap_or_default()
}

fn reach<'a>(graph: &'a Graph, from: &'a str) -> BTreeSet<&'a str> {
    let mut seen = BTreeSet::new();
    let mut to_visit = vec![from];
    while let Some(module) = to_visit.pop() {
        if seen.insert(module) {
            to_visit.extend(graph[module].iter().map(String::as_str));
        }
    }
    seen
}

#[test]
fn each_module_uses_only_those_before_it() {
    assert_eq!(wrong_way(&Sources::read().graph()), [""; 0]);
}

#[test]
fn the_stage_and_all_after_it_use_the_core_only_by_its_public_names_and_internal() {
    let sources = Sources::read();
    let top = |module: &str| module.split('/').next().unwrap_or_default().to_owned();
    for module in sources.0.keys() {
        if ["stage", "data", "lsp", "render", "player", "editor"].contains(&&*top(module)) {
            for path in sources.paths_in(module) {
                assert!(!CORE.contains(&&*top(&path)), "{module} uses {path}");
            }
        }
    }
}

#[test]
fn no_import_cycle_is_large() {
    let graph = Sources::read().graph();
    let cycle = largest_cycle(&graph);
    assert!(cycle.len() <= MAX_CYCLE, "{} files import each other: {cycle:#?}", cycle.len());
}

#[test]
fn folders_and_files_are_small_and_say_what_they_are_for() {
    let mut children = BTreeMap::<_, usize>::new();
    let sources = Sources::read();
    for (module, text) in &sources.0 {
        assert!(text.starts_with("//! "), "{module} does not say what it is for");
        assert!(text.lines().count() <= MAX_LINES, "{module} is too long");
        let is_folder = sources.0.keys().any(|other| other.starts_with(&format!("{module}/")));
        if let Some((folder, _)) = module.rsplit_once('/').filter(|_| !is_folder) {
            *children.entry(folder).or_default() += 1;
        }
    }
    children.retain(|_, count| *count > MAX_IN_FOLDER);
    assert_eq!(children, BTreeMap::new());
}

/// These give other bits as wasm than natively, so what a script can see comes from `libm`.
#[test]
fn only_drawing_and_sound_use_the_standard_librarys_sines_and_powers() {
    let names =
        "sin cos tan sin_cos asin acos atan atan2 hypot exp exp2 ln log2 log10 powi powf cbrt";
    for (module, text) in &Sources::read().0 {
        if !["render", "player", "editor"].iter().any(|folder| module.starts_with(folder)) {
            for name in names.split(' ') {
                assert!(!text.contains(&format!(".{name}(")), "{module} calls `{name}`");
            }
        }
    }
}

#[test]
fn a_cycle_and_an_import_the_wrong_way_are_found_through_re_exports() {
    let files = [
        ("", "pub use flow::group::{join, select};"),
        ("director", "use crate::{join, util::{self, lock}}; // crate::stage"),
        ("flow", ""),
        ("flow/group", "fn join() { super::super::director::tick() }"),
        ("stage", ""),
        ("util", ""),
    ];
    let graph = Sources(files.map(|(module, text)| (module.into(), text.into())).into()).graph();
    assert_eq!(wrong_way(&graph), ["director uses flow/group"]);
    assert_eq!(largest_cycle(&graph), ["director", "flow/group"]);
}
