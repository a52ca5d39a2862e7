//! Which of the library's files use which. A module is written as `stage/parts/camera`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// For each module, those that define the items that it names.
pub type Graph = BTreeMap<String, BTreeSet<String>>;

/// The text of each module.
pub struct Sources(pub BTreeMap<String, String>);

impl Sources {
    pub fn read() -> Self {
        let mut sources = Self(BTreeMap::new());
        sources.add_folder(Path::new("src"), "");
        sources.0.retain(|module, _| !module.starts_with("bin/"));
        sources
    }

    fn add_folder(&mut self, folder: &Path, module: &str) {
        for entry in fs::read_dir(folder).unwrap() {
            let path = entry.unwrap().path();
            let name = path.file_stem().unwrap().to_str().unwrap();
            if path.is_dir() {
                self.add_folder(&path, &join(module, name));
            } else {
                let own = if matches!(name, "mod" | "lib") { "" } else { name };
                self.0.insert(join(module, own), fs::read_to_string(&path).unwrap());
            }
        }
    }

    pub fn graph(&self) -> Graph {
        let exports: BTreeMap<_, _> =
            self.0.keys().flat_map(|module| self.exports(module)).collect();
        let home = |mut path: String| {
            // Follow re-exports, and then drop the names of items.
            loop {
                if let Some(target) = exports.get(&path) {
                    path = target.clone();
                } else if self.0.contains_key(&path) {
                    return path;
                } else {
                    path = parent(&path).to_owned();
                }
            }
        };
        let used = |module| self.paths_in(module).into_iter().map(home).collect();
        self.0.keys().map(|module| (module.clone(), used(module))).collect()
    }

    /// The paths within the crate that a module names, apart from its re-exports and its tests.
    pub fn paths_in(&self, module: &str) -> Vec<String> {
        let mut paths = Vec::new();
        for statement in self.code(module).split(';').filter(|text| re_export(text).is_none()) {
            let mut rest = statement;
            let starts = ["crate::", "super::", "self::"];
            while let Some(start) = starts.iter().filter_map(|word| rest.find(word)).min() {
                rest = &rest[start..];
                read_tree(&mut rest, module, &mut paths);
            }
        }
        paths
    }

    /// Each item that a module re-exports, with the path that it has there and where it comes from.
    fn exports(&self, module: &str) -> Vec<(String, String)> {
        let mut targets = Vec::new();
        for mut tree in self.code(module).split(';').filter_map(re_export) {
            read_tree(&mut tree, module, &mut targets);
        }
        let own_path = |target: &str| join(module, target.rsplit('/').next().unwrap_or_default());
        let exports = targets.into_iter().map(|target| (own_path(&target), target));
        // A function may have the name of a module, and an external crate has no module here.
        exports.filter(|(own, target)| own != target && !self.0.contains_key(own)).collect()
    }

    fn code(&self, module: &str) -> String {
        let text = self.0[module].split("mod tests {").next().unwrap_or_default();
        text.lines().map(|line| line.split("//").next().unwrap_or_default()).collect()
    }
}

fn re_export(statement: &str) -> Option<&str> {
    let starts = ["pub use ", "pub(crate) use ", "pub(super) use "];
    starts.iter().find_map(|start| Some(statement.split_once(start)?.1))
}

fn join(module: &str, name: &str) -> String {
    format!("{module}/{name}").trim_matches('/').to_owned()
}

fn parent(module: &str) -> &str {
    module.rsplit_once('/').map_or("", |(parent, _)| parent)
}

/// Reads a path or a `use` tree from the start of `text`, and adds each path in it.
fn read_tree(text: &mut &str, base: &str, paths: &mut Vec<String>) {
    *text = text.trim_start();
    if let Some(list) = text.strip_prefix('{') {
        *text = list;
        loop {
            read_tree(text, base, paths);
            let end = text.find([',', '}']).expect("a list of imports is closed");
            let is_last = text[end..].starts_with('}');
            *text = &text[end + 1..];
            if is_last {
                return;
            }
        }
    }
    let length = text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len());
    let (name, rest) = text.split_at(length);
    *text = rest;
    let path = match name {
        "" => return,
        "crate" => String::new(),
        "self" => base.to_owned(),
        "super" => parent(base).to_owned(),
        _ => join(base, name),
    };
    match rest.strip_prefix("::").filter(|rest| !rest.starts_with(['<', '*'])) {
        Some(rest) => {
            *text = rest;
            read_tree(text, &path, paths);
        }
        None => paths.push(path),
    }
}
